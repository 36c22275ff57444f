package anchor

import (
	"slices"
	"strings"
	"testing"
)

func FuzzTrailersKeepTheirIdsWhenAMessageIsRespaced(f *testing.F) {
	f.Add("Cache prices\n\nSubjects: cart\nDecision: Keep `Total()` pure. It is\n  called twice.\ndecision: Round late\nSubjects: tax, `vat`\n")
	f.Add("Decision:\n\nDecision:\n\t`\n")
	ids := func(t *testing.T, message string) (ids []string) {
		for _, d := range parseTrailers(message) {
			if d.Text == "" || strings.Contains(d.Text, "\n") || slices.Contains(d.Tags, "") {
				t.Errorf("got %+v", d.Note)
			}
			ids = append(ids, d.ID)
		}
		return ids
	}
	f.Fuzz(func(t *testing.T, message string) {
		respaced := strings.NewReplacer("\n", "\r\n", " ", " \t").Replace(message)
		if got, want := ids(t, respaced), ids(t, message); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
