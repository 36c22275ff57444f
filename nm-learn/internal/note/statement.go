package note

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"neuralmind/schema/words"
)

// class is what a word does in a statement. Statements that differ in a word from name up are never merged.
type class int

const (
	filler class = iota
	plain
	name
	number
	// turning is a word that reverses or narrows a statement, such as "not" or "before".
	turning
)

var classes = sync.OnceValue(func() map[string]class {
	classes := map[string]class{}
	for class, list := range map[class]string{
		filler: `a an the is are be been being am it its it's this that these those there we you i our your us to of in on at for with by as and so
			do does has have please always also just really very must should need needs ensure remember make sure note tip important now currently`,
		number: `zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty hundred thousand million once twice half`,
		turning: `not no none nothing nobody neither nor without avoid stop stopped off except unless instead rarely seldom hardly only
			before after until false wrong disable disabled deprecated obsolete forbidden skip formerly previously`,
	} {
		for word := range strings.FieldsSeq(list) {
			classes[word] = class
		}
	}
	return classes
})

// word is one word of a statement.
type word struct {
	// key is the same for the spellings and inflections of a word.
	key string
	// cased is the word as typed, if its capitals tell it from another, as those of userID and -V do.
	cased string
	class class
}

// statement is what a lesson says, in a form that can be compared.
type statement []word

// spellings returns a text's words without the punctuation around them, and without articles.
func spellings(text string) (spelled []string) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, "’", "'")) {
		bare := strings.TrimRight(strings.TrimLeft(field, "\"'`([“‘"), "\"'`)]”.,;:!?。")
		switch {
		case bare == "":
			spelled = append(spelled, field) // as in "git add ."
		case bare != "a" && !strings.EqualFold(bare, "an") && !strings.EqualFold(bare, "the") && (bare != "A" || len(spelled) > 0):
			spelled = append(spelled, bare)
		}
	}
	return spelled
}

// digest is the same for texts that differ only in case, spacing, punctuation and articles.
func digest(text string) uint32 { return uint32(hash(folded(text)) >> 32) }

func folded(text string) string { return strings.ToLower(strings.Join(spellings(text), " ")) }

// repeats reports whether two texts are the same lesson.
func repeats(a, b string) bool { return folded(a) == folded(b) && !parse(a).respells(parse(b)) }

func parse(text string) (s statement) {
	for _, spelled := range spellings(text) {
		if w := classify(spelled, len(s) == 0); w.class != filler {
			s = append(s, w)
		}
	}
	return s
}

func classify(spelled string, opens bool) word {
	lower := strings.ToLower(spelled)
	if strings.HasSuffix(lower, "n't") || slices.Contains([]string{"never", "cannot", "dont"}, lower) {
		lower = "not"
	}
	if class, known := classes()[lower]; known && (len(spelled) > 1 || spelled != "A") {
		return word{key: lower, class: class}
	}
	lower = strings.TrimSuffix(lower, "'s")
	w := word{key: lower, class: name}
	if spelled[0] == '-' || strings.ContainsFunc(spelled, unicode.IsLower) && strings.ContainsFunc(spelled[1:], unicode.IsUpper) {
		w.cased = spelled
	}
	switch capitals := strings.ContainsFunc(spelled, unicode.IsUpper); {
	case strings.ContainsFunc(lower, unicode.IsDigit):
		w.class = number
	case strings.ContainsFunc(lower, func(r rune) bool { return !unicode.IsLower(r) }):
	case !capitals || opens && (words.IsChatWord(lower) || words.IsStop(lower)):
		w.key, w.class = words.Stem(lower), plain
	default:
		w.key = words.Stem(lower)
	}
	return w
}

func (s statement) has(w word) bool {
	return slices.ContainsFunc(s, func(own word) bool { return own.key == w.key })
}

// split divides a statement into the keys that another has too, and the words that it lacks.
func (s statement) split(other statement) (shared []string, own statement) {
	for _, w := range s {
		if other.has(w) {
			shared = append(shared, w.key)
		} else {
			own = append(own, w)
		}
	}
	return shared, own
}

func (s statement) holds(least, most class) bool {
	return slices.ContainsFunc(s, func(w word) bool { return w.class >= least && w.class <= most })
}

// respells reports whether a name has other capitals in the other statement.
func (s statement) respells(other statement) bool {
	return slices.ContainsFunc(s, func(w word) bool {
		return w.cased != "" && !slices.Contains(other, w) && slices.ContainsFunc(other, func(o word) bool { return o.key == w.key && o.cased != "" })
	})
}

// rewords reports whether a statement is an older one with a few plain words more, or fewer.
// One word in place of another is never a rewording: it may be a name in lower case, or an opposite.
func (s statement) rewords(old statement) bool {
	kept, lost := old.split(s)
	shared, added := s.split(old)
	if len(shared) < 2 || len(lost) > 0 && len(added) > 0 || slices.Concat(lost, added).holds(name, turning) || s.respells(old) {
		return false
	}
	// A clause may move from one end to the other, but "a before b" is not "b before a".
	inOrder := len(kept) == len(shared) && strings.Contains(" "+strings.Join(slices.Concat(kept, kept), " ")+" ", " "+strings.Join(shared, " ")+" ")
	return inOrder && 3*len(added) <= 2*len(shared) && 4*len(lost) <= len(shared)
}
