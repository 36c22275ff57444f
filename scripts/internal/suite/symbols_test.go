package suite

import (
	"testing"

	"neuralmind/schema/record"
)

func TestOnlyAnExcerptOfItsFileShowsADefinition(t *testing.T) {
	const text = "def f():\n    a\n    b\n    c\n    d\n    e\n"
	symbol := record.Symbol{Path: "x.py", Name: "f", Lines: record.Span{1, 6}}
	for context, want := range map[string]bool{
		"x.py:1-6 f()\ndef f():\na\nb\nc\nd\n… cut 6\n":   true,
		"x.py:1-6 f()\ndef f():\na\n… cut 3-6\n":          false,
		"x.py:1-6 f()\na\nb\nc\nd\ne\n":                   false,
		"y.py:1-6 f()\n" + text + "\nAlso:\nx.py:1-6 f\n": false,
	} {
		if ShowsSource(context, symbol, text) != want {
			t.Errorf("want %v for:\n%s", want, context)
		}
	}
}

func TestOurOwnQuestionsLoad(t *testing.T) {
	sets, err := Load("symbols")
	if err != nil || len(Family(sets, Symbols)) == 0 || len(sets[0].Questions[0].Symbols) == 0 {
		t.Errorf("got %d sets and %v", len(sets), err)
	}
}
