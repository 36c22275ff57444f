package declared

import (
	"slices"
	"testing"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

var (
	region = record.Argument{Name: "region", Kind: record.ArgumentEnum, Values: []string{"New York", "York", "US"}}
	person = record.Argument{Name: "person", Kind: record.ArgumentPattern, Pattern: `\w+`}
	shop   = []record.Probe{
		{Name: "open", Source: "shop", Triggers: []string{"open orders"}, Arguments: []record.Argument{region}},
		{Name: "best", Triggers: []string{"top {n} customers"}, Arguments: []record.Argument{{Name: "n", Kind: record.ArgumentInteger, Min: new(int64(1)), Max: new(int64(25)), Default: "10"}}},
		{Name: "albums", Triggers: []string{"albums by"}, Arguments: []record.Argument{{Name: "artist", Kind: record.ArgumentPattern, Pattern: `albums (?:by|of)\s+(.+)`}}},
		{Name: "boss", Triggers: []string{"who manages {person}"}, Arguments: []record.Argument{person}},
		{Name: "staff", Triggers: []string{"who does {person} manage"}, Arguments: []record.Argument{person}},
	}
)

func TestMatch(t *testing.T) {
	for text, want := range map[string]string{
		"Show me the open orders in new york":    "open (region: New York)",
		"York open order":                        "open (region: York)",
		"open orders from the US region in shop": "open (region: US)",
		"show us open orders":                    "missing_argument",
		"open orders in Paris":                   "unconsumed",
		"open orders not in York":                "unconsumed",
		"open orders in York and US":             "unconsumed",
		"opened orders in York":                  "",
		"top customers":                          "best (n: 10)",
		"the top five customers please":          "best (n: 5)",
		"top 26 customers":                       "out_of_range",
		"top 99999999999999999999 customers":     "out_of_range",
		"top 2.5 customers":                      "unconsumed",
		"albums by The Who":                      "albums (artist: The Who)",
		`albums by "Sly and Robbie"`:             "albums (artist: Sly and Robbie)",
		"albums by Queen before 1980":            "unconsumed",
		"who managed Ann":                        "boss (person: Ann)",
		"who does Ann manage?":                   "staff (person: Ann)",
		"who is managed by Ann":                  "",
	} {
		got := ""
		if outcome := New(shop).Match(question.New(text)); outcome.Call != nil {
			got = outcome.Call.Reading
		} else if outcome.Refusal != nil {
			got = outcome.Refusal.Code
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLint(t *testing.T) {
	if findings := New(shop).Lint(); len(findings) > 0 {
		t.Errorf("a sound menu has findings: %v", findings)
	}
	var got []string
	for _, f := range New([]record.Probe{
		{Name: "a", Triggers: []string{"late orders"}},
		{Name: "b", Triggers: []string{"late orders", "(oops", "sales in {nowhere}"}},
		{Name: "c", Triggers: []string{"refunds", "the refund"}, Examples: []string{"refunds in May"}},
	}).Lint() {
		got = append(got, f.Properties["probe"]+" "+f.Rule)
	}
	if want := []string{"a collision", "b unreadable", "b unreadable", "b collision", "c bloat", "c astray"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzTrigger(f *testing.F) {
	f.Add("[the] (a|b) {x}'s in {region}", `(\d+)?|a(.+)`, "b 12's in York")
	f.Fuzz(func(t *testing.T, trigger, pattern, text string) {
		x := record.Argument{Name: "x", Kind: record.ArgumentPattern, Pattern: pattern}
		m := New([]record.Probe{{Name: "p", Triggers: []string{trigger}, Arguments: []record.Argument{x, region}}})
		m.Lint()
		if call := m.Match(question.New(text)).Call; call != nil && !slices.Contains(region.Values, call.Arguments["region"]) {
			t.Errorf("%q left its cage: %v", text, call.Arguments)
		}
	})
}
