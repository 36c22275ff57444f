package sample

import (
	"slices"
	"testing"

	"neuralmind/schema/record"
)

func TestDraftsHaveOneAnswerAndDoNotGiveItAway(t *testing.T) {
	c := code{uses: map[string]int{"Send": 5}}
	for _, s := range [][3]string{
		{"tax.py", "add", "Add the sales tax to a basket. More follows."},
		{"tax.py", "cut", "Take a discount off every basket line."},
		{"net.go", "Send", "Send retries a failed request with backoff."},
		{"a.py", "one", "Render the page with custom headers."},
		{"b.py", "two", "Render the page with custom headers."},
		{"c.py", "readAll", "Like a stream reader, but readAll blocks forever."},
		{"d.py", "size", "The size."},
	} {
		c.symbols = append(c.symbols, record.Symbol{Path: s[0], ID: s[1], Name: s[1], Doc: s[2], Kind: record.KindFunction})
	}
	var got []string
	for _, trial := range c.drafts() {
		got = append(got, trial.Text)
	}
	if want := []string{"What retries a failed request with backoff?", "Where do we add the sales tax to a basket?"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
