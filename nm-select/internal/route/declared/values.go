package declared

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

// maxValueWords bounds a pattern's match, unless it is quoted.
const maxValueWords = 12

// value is a run of words that fits an argument.
type value struct {
	// end is the position after its last word.
	end  int
	text string
	// outOfRange marks an integer that the argument does not allow.
	outOfRange bool
}

// cage is an argument that is ready to be found.
type cage struct {
	record.Argument
	pattern *regexp.Regexp
}

func newCage(a record.Argument) (c cage, err error) {
	if c.Argument = a; a.Kind == record.ArgumentPattern {
		if _, err = regexp.Compile(a.Pattern); err == nil {
			c.pattern, err = regexp.Compile(`(?i)^(?:` + a.Pattern + `)$`)
		}
	}
	return c, err
}

func (c cage) required() bool { return !c.Optional && c.Default == "" }

// find returns, for each position, the values that start there.
func (c cage) find(text string, words []word) [][]value {
	found := make([][]value, len(words)+1)
	switch c.Kind {
	case record.ArgumentEnum:
		c.findEnum(words, found)
	case record.ArgumentInteger:
		c.findInteger(words, found)
	case record.ArgumentPattern:
		c.findPattern(text, words, found)
	}
	return found
}

func spacedOut(text string) string {
	return strings.NewReplacer("_", " ", "-", " ").Replace(strings.ToLower(text))
}

// findEnum prefers a value as it is spelled to one in another case, and that to a plural.
func (c cage) findEnum(words []word, found [][]value) {
	spellings := make([]string, len(c.Values))
	for i, v := range c.Values {
		var parts []string
		for _, e := range literal(v) {
			parts = append(parts, e.word)
		}
		spellings[i] = spacedOut(strings.Join(parts, " "))
	}
	for start, first := range words {
		phrase := ""
		for end := start + 1; end <= min(len(words), start+maxValueWords); end++ {
			phrase = strings.TrimSpace(phrase + " " + spacedOut(words[end-1].Word))
			single := end == start+1
			for _, fits := range []func(int) bool{
				func(i int) bool {
					return single && c.Values[i] == first.Text && !(first.skippable && len(first.Text) == 1)
				},
				func(i int) bool { return !(single && first.idle) && spellings[i] == phrase },
				func(i int) bool { return !(single && first.idle) && sameNumber(spellings[i], phrase) },
			} {
				before := len(found[start])
				for i, v := range c.Values {
					if fits(i) {
						found[start] = append(found[start], value{end: end, text: v})
					}
				}
				if len(found[start]) > before {
					break
				}
			}
		}
	}
}

var (
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
	tens        = map[string]int{"thirty": 30, "forty": 40, "fifty": 50, "hundred": 100}
)

// digits respells a whole number, and returns "" for any other word.
func digits(word string) string {
	if n := slices.Index(numberWords, word); n >= 0 {
		return strconv.Itoa(n)
	}
	if n, ok := tens[word]; ok {
		return strconv.Itoa(n)
	}
	word = strings.TrimPrefix(word, "#")
	groups := strings.Split(strings.TrimPrefix(word, "-"), ",")
	for i, group := range groups {
		if group == "" || strings.Trim(group, "0123456789") != "" || i > 0 && len(group) != 3 {
			return ""
		}
	}
	return strings.ReplaceAll(word, ",", "")
}

func (c cage) findInteger(words []word, found [][]value) {
	low, high := c.bounds()
	for i, w := range words {
		text := digits(w.Word)
		if text == "" {
			continue
		}
		n, err := strconv.ParseInt(text, 10, 64)
		if err == nil {
			text = strconv.FormatInt(n, 10)
		}
		found[i] = []value{{end: i + 1, text: text, outOfRange: err != nil || n < low || n > high}}
	}
}

func (c cage) bounds() (low, high int64) {
	low, high = math.MinInt64, math.MaxInt64
	if c.Min != nil {
		low = *c.Min
	}
	if c.Max != nil {
		high = *c.Max
	}
	return low, high
}

func (c cage) findPattern(text string, words []word, found [][]value) {
	for start := range words {
		for end := start + 1; end <= min(len(words), start+maxValueWords); end++ {
			from, phrase := words[start].Start, words[start].Text
			if end > start+1 {
				phrase = text[from:words[end-1].End]
			}
			match := c.pattern.FindStringSubmatchIndex(phrase)
			if match == nil {
				continue
			}
			group := match[min(2, len(match)-2):]
			first, last := start, end-1
			for first < last && words[first].End <= from+group[0] {
				first++
			}
			for last > first && words[last].Start >= from+group[1] {
				last--
			}
			if group[0] >= group[1] || !plainValue(words[first:last+1]) {
				continue
			}
			captured := phrase[group[0]:group[1]]
			if first == last && words[first].Quoted && end > start+1 {
				captured = words[first].Text
			}
			// The pattern's words around the value may be the trigger's too.
			for i := start; i <= first; i++ {
				for j := last + 1; j <= end; j++ {
					found[i] = append(found[i], value{end: j, text: captured})
				}
			}
		}
	}
}

// plainValue keeps a wide pattern from swallowing a condition, as in "albums by Queen before 1980".
func plainValue(words []word) bool {
	if words[0].idle || words[len(words)-1].idle {
		return false
	}
	return len(words) == 1 || !slices.ContainsFunc(words, func(w word) bool { return w.Quoted || w.idle && !w.skippable })
}

// expected says what fits the argument.
func (c cage) expected() string {
	const listed = 12
	switch {
	case c.Kind == record.ArgumentEnum && len(c.Values) > listed:
		return fmt.Sprintf("one of %s and %d more", strings.Join(c.Values[:listed], ", "), len(c.Values)-listed)
	case c.Kind == record.ArgumentEnum:
		return "one of " + strings.Join(c.Values, ", ")
	case c.Kind == record.ArgumentPattern:
		return "text that matches " + c.Pattern
	case c.Min != nil && c.Max != nil:
		return fmt.Sprintf("a whole number from %d to %d", *c.Min, *c.Max)
	case c.Min != nil:
		return fmt.Sprintf("a whole number from %d up", *c.Min)
	case c.Max != nil:
		return fmt.Sprintf("a whole number up to %d", *c.Max)
	}
	return "a whole number"
}

// introduces reports whether a word may stand before a value that has no slot. "From" may mean a
// start or a direction, so it goes only with an argument that is named as a place of origin.
func (c cage) introduces(w word) bool {
	for part := range strings.FieldsSeq(spacedOut(c.Name)) {
		if sameNumber(part, w.Word) || w.Word == "from" && list(" country city region state origin source ").has(part) {
			return true
		}
	}
	return w.Word == "in" && c.Kind != record.ArgumentInteger || w.Word == "in" && strings.Contains(c.Name, "year")
}
