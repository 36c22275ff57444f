package declared

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

// sample makes up a question that a trigger should take.
func (p *probe) sample(t *trigger) string {
	words := p.spellOut(t.elements)
	for i, c := range p.cages {
		if t.placed[i] || !c.required() {
			continue
		}
		// A pattern may repeat the trigger's last words.
		added := strings.Fields(c.sample())
		shared := min(len(words), len(added)-1)
		for shared > 0 && !slices.Equal(words[len(words)-shared:], added[:shared]) {
			shared--
		}
		words = append(words, added[max(shared, 0):]...)
	}
	return strings.ReplaceAll(strings.Join(words, " "), " 's", "'s")
}

func (p *probe) spellOut(sequence []element) (words []string) {
	for _, e := range sequence {
		switch {
		case e.slot != "":
			words = append(words, p.cages[slices.IndexFunc(p.cages, func(c cage) bool { return c.Name == e.slot })].sample())
		case e.word != "":
			words = append(words, e.word)
		case e.choices[len(e.choices)-1] != nil:
			words = append(words, p.spellOut(e.choices[0])...)
		}
	}
	return words
}

func (c cage) sample() string {
	switch {
	case c.Kind == record.ArgumentEnum && len(c.Values) > 0:
		return c.Values[0]
	case c.Kind == record.ArgumentInteger:
		const usual = 3
		low, high := c.bounds()
		return cmp.Or(c.Default, strconv.FormatInt(min(max(usual, low), high), 10))
	case c.Kind == record.ArgumentPattern:
		parsed, _ := syntax.Parse(c.Pattern, syntax.Perl) // the cage has compiled it
		return matching(parsed)
	}
	return ""
}

// matching returns a short text that a regular expression matches.
func matching(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(re.Rune))
		}
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "X"
	case syntax.OpCharClass:
		for _, r := range "Xx1 " {
			for span := range slices.Chunk(re.Rune, 2) {
				if span[0] <= r && r <= span[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpCapture, syntax.OpPlus, syntax.OpStar, syntax.OpAlternate:
		return matching(re.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(matching(re.Sub[0]), re.Min)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(matching(part))
		}
		return text.String()
	}
	return ""
}
