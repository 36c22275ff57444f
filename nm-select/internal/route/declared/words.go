package declared

import (
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-select/internal/route/question"
)

// list is words with a space before and after each.
type list string

func (l list) has(word string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(string(l), " "+word+" ")
}

const (
	// empty words change no question's meaning, wherever they stand.
	empty list = " the a an what which that is are was were be been being do does did there 's , please " +
		"our my all any currently actually exactly "
	// links are empty too, unless nothing follows them: "what is it a subclass of".
	links list = " of for "
	// A question may open with courtesies, a request and the words that go with it.
	courtesies list = " please hey hi ok okay so just can could would will you i i'd we want need like to let's help me , "
	requests   list = " show list give find get tell display print name identify enumerate know see return report fetch "
	askers     list = " me us out every "
	// openers make a question one of yes or no.
	openers list = " is are was were do does did "
	passive list = " is are was were be been being get gets got "
	// shifters change a meaning, so a value holds one only between quotation marks.
	shifters list = " not no never non nor neither except excluding without but and or only also than before after since until " +
		"between during per by in from to with where when who why how if unless last over under above below "
	pronouns     list = " it its this these those they them he she i me we us you something anything everything nothing each every "
	prepositions list = " in of for at on by from to with "
)

// word is a token with what its place in the question makes of it.
type word struct {
	question.Token
	// skippable words need not be consumed, and idle ones are no value unless spelled just like one.
	skippable, idle bool
	// passive marks a participle after a form of "be".
	passive bool
}

func read(q question.Question) []word {
	var words []word
	for _, token := range q.Tokens {
		for _, part := range uncontracted(token) {
			words = append(words, word{Token: part})
		}
	}
	lead, afterBe, followed := leadIn(q.Text, words), false, false
	for i := range words {
		w := &words[i]
		w.passive = afterBe && strings.HasSuffix(w.Word, "ed")
		afterBe = afterBe || passive.has(w.Word) && i >= lead
	}
	for i := len(words) - 1; i >= 0; i-- {
		w := &words[i]
		if named(q.Text, *w, i) {
			followed = true
			continue
		}
		w.skippable = i < lead || empty.has(w.Word) || links.has(w.Word) && followed
		w.idle = w.skippable || links.has(w.Word) || shifters.has(w.Word) || pronouns.has(w.Word) || strings.HasSuffix(w.Word, "n't")
		if i == 0 && openers.has(w.Word) && (len(words) == 1 || words[1].Word != "there") {
			w.skippable = false
		}
		followed = followed || !w.skippable
	}
	return words
}

// uncontracted parts "Ann's" into the name and its ending, and reads "what's" as "what is".
func uncontracted(t question.Token) []question.Token {
	stem, found := strings.CutSuffix(t.Word, "'s")
	cut := strings.LastIndexAny(t.Text, "'’")
	if !found || t.Quoted || cut < 1 || stem == "let" {
		return []question.Token{t}
	}
	ending := question.Token{Text: t.Text[cut:], Word: "'s", Start: t.Start + cut, End: t.End}
	if list(" what where who that there how why ").has(stem) {
		ending.Word = "is"
	}
	name := strings.TrimSuffix(strings.Trim(t.Text[:cut], "`"), "()")
	return []question.Token{{Text: name, Word: strings.ToLower(name), Start: t.Start, End: ending.Start}, ending}
}

// named reports whether quotation marks, brackets or a capital show that a word is a name.
func named(text string, w word, position int) bool {
	capital := position > 0 && strings.ContainsFunc(w.Text, unicode.IsUpper) && strings.ContainsFunc(text, unicode.IsLower)
	return w.Quoted || strings.HasPrefix(text[w.End:], "(") || capital && w.Word != "i" && w.Word != "i'd"
}

// leadIn counts the words of an opening such as "could you show me a list".
func leadIn(text string, words []word) int {
	at := 0
	skip := func(l list, most int) {
		for ; most > 0 && at < len(words) && l.has(words[at].Word) && !named(text, words[at], at); most-- {
			at++
		}
	}
	skip(courtesies, len(words))
	before := at
	if skip(requests, 1); at > before {
		skip(askers, 1)
	}
	is := func(offset int, l list) bool { return at+offset < len(words) && l.has(words[at+offset].Word) }
	if is(0, " a the ") && is(1, " list ") && is(2, " of ") {
		at += 2
	}
	return at
}

// sameNumber reports whether two words differ at most by a plural's or a verb's "s".
func sameNumber(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	const shortest = 3
	if a == b || len(a) < shortest || len(b) > len(a)+2 || !strings.HasSuffix(b, "s") {
		return a == b
	}
	sibilant := strings.ContainsAny(a[len(a)-1:], "sxzho")
	return b == a+"s" || sibilant && b == a+"es" || strings.HasSuffix(a, "y") && b == a[:len(a)-1]+"ies"
}

// tenseOf reports whether form is the "-ed" or "-ing" of a verb.
func tenseOf(verb, form string) bool {
	stem, found := strings.CutSuffix(form, "ed")
	if !found {
		stem, found = strings.CutSuffix(form, "ing")
	}
	if !found || len(stem) < 2 || verb[0] != stem[0] {
		return false
	}
	bases := []string{stem, stem + "e"}
	if last := len(stem) - 1; stem[last] == stem[last-1] {
		bases = append(bases, stem[:last])
	} else if stem[last] == 'i' {
		bases = append(bases, stem[:last]+"y")
	}
	return slices.ContainsFunc(bases, func(base string) bool { return sameNumber(base, verb) })
}
