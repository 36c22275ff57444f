package grammar

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"neuralmind/schema/words"
)

var (
	//go:embed vocabulary.txt
	vocabularyText string
	//go:embed thesaurus.txt
	thesaurusText string
)

// entries calls use with the two sides of each line of a word list.
func entries(text string, use func(left, right string)) {
	for line := range strings.Lines(text) {
		if left, right, ok := strings.Cut(strings.TrimSpace(line), " = "); ok && line[0] != '#' {
			use(left, right)
		}
	}
}

func phrases(list string) []string { return strings.Split(list, ", ") }

// vocabulary gives the meanings of each phrase that means the same in every table.
var vocabulary = sync.OnceValue(func() map[string][]meaning {
	all := map[string][]meaning{",": {{items: []item{{kind: "comma"}}}}}
	entries(vocabularyText, func(kinds, list string) {
		var m meaning
		for _, field := range strings.Fields(kinds) {
			kind, arg, _ := strings.Cut(field, ":")
			m.items = append(m.items, item{kind: kind, arg: arg})
		}
		for _, phrase := range phrases(list) {
			phrase = strings.ReplaceAll(phrase, "/", " ")
			all[phrase] = append(all[phrase], m)
		}
	})
	return all
})

// thesaurus gives the lines of each kind.
var thesaurus = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	entries(thesaurusText, func(kind, list string) { all[kind] = append(all[kind], list) })
	return all
})

// listed returns the phrases of one kind in the thesaurus.
func listed(kind string) []string { return phrases(strings.Join(thesaurus()[kind], ", ")) }

var spellings = sync.OnceValue(func() map[string]string {
	first := map[string]string{}
	for _, line := range thesaurus()["same"] {
		group := phrases(line)
		for _, word := range group {
			first[words.Stem(word)] = words.Stem(group[0])
		}
	}
	return first
})

// root is what the inflections and abbreviations of a word in a column's name have in common.
func root(word string) string {
	stem := words.Stem(word)
	if first, ok := spellings()[stem]; ok {
		return first
	}
	return stem
}

func roots(phrase []string) []string {
	all := make([]string, len(phrase))
	for i, word := range phrase {
		all[i] = root(word)
	}
	return all
}

var classes = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for kind := range thesaurus() {
		if name, ok := strings.CutPrefix(kind, "class:"); ok {
			all[name] = roots(listed(kind))
		}
	}
	return all
})

// inClass reports whether any of the roots is in a class of the thesaurus.
func inClass(class string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(r string) bool { return slices.Contains(classes()[class], r) })
}

// senseOf returns the argument that a phrase has as the given kind, if it can be one.
func senseOf(phrase, kind string) (arg string, ok bool) {
	for _, m := range vocabulary()[phrase] {
		if len(m.items) == 1 && m.items[0].kind == kind {
			return m.items[0].arg, true
		}
	}
	return "", false
}

var irregularPlurals = map[string]string{
	"men": "man", "women": "woman", "children": "child", "people": "person", "geese": "goose", "mice": "mouse",
}

// singular is what a noun and its plural have in common. Unlike a stem, it keeps different names apart.
func singular(word string) string {
	if one, ok := irregularPlurals[word]; ok {
		return one
	}
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	if stem, ok := strings.CutSuffix(word, "ie"); ok && len(stem) > 1 {
		return stem + "y"
	}
	for _, ending := range []string{"sse", "xe", "che", "she"} {
		if strings.HasSuffix(word, ending) {
			return word[:len(word)-1]
		}
	}
	return word
}

func isPlural(word string) bool {
	return irregularPlurals[word] != "" || strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

func nounKeys(list []string) []string {
	keys := make([]string, len(list))
	for i, phrase := range list {
		keys[i] = nounKey(strings.Fields(phrase))
	}
	return keys
}

var valueGroups = sync.OnceValue(func() (groups [][]string) {
	for _, line := range thesaurus()["value"] {
		groups = append(groups, nounKeys(phrases(line)))
	}
	return groups
})

var valueSuffixes = sync.OnceValue(func() []string { return nounKeys(listed("suffix")) })
