package words

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAWordIsSplitAlikeWhereverItStands(f *testing.F) {
	f.Add("parseHTTP2Frame URLs_of İstanbul e\u0301te 検索ー ﬁle\xff")
	f.Fuzz(func(t *testing.T, text string) {
		identifiers := slices.Collect(Identifiers(text))
		if want := strings.FieldsFunc(text, func(r rune) bool { return !isIdentifierRune(r) }); !slices.Equal(identifiers, want) {
			t.Fatalf("got %q, want %q", identifiers, want)
		}
		var alone []string
		for _, identifier := range identifiers {
			alone = append(alone, Parts(identifier)...)
			for _, term := range Terms(identifier) {
				if !utf8.ValidString(term) || strings.ContainsAny(term, " _\x00") {
					t.Errorf("%q has the term %q", identifier, term)
				}
			}
		}
		if together := Parts(strings.Join(identifiers, " ")); !slices.Equal(together, alone) {
			t.Errorf("%q together, and %q alone", together, alone)
		}
	})
}
