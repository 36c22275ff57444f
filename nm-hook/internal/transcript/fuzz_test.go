package transcript

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func FuzzAHalfWrittenLogLosesNoPrompt(f *testing.F) {
	for _, agent := range []string{"claude", "codex", "gemini"} {
		log, err := os.ReadFile("testdata/" + agent + ".jsonl")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(log), uint(len(log)/2))
	}
	f.Fuzz(func(t *testing.T, log string, written uint) {
		first, err := readText(t, log[:written%uint(len(log)+1)])
		if err != nil {
			return
		}
		rest, restErr := readText(t, log, first.mark)
		whole, err := readText(t, log)
		if err != nil || restErr != nil {
			return // what looked like a whole line went on
		}
		if rest.mark.Offset != whole.mark.Offset {
			t.Errorf("two readings end at %d, and one at %d", rest.mark.Offset, whole.mark.Offset)
		}
		for _, turn := range whole.turns {
			if strings.HasPrefix(turn, "user:") && !slices.Contains(first.turns, turn) && !slices.Contains(rest.turns, turn) {
				t.Errorf("%q was lost", turn)
			}
		}
	})
}
