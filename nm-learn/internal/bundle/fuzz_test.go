package bundle

import (
	"errors"
	"strings"
	"testing"
)

func FuzzWhatIsReadSurvivesWritingAndMerging(f *testing.F) {
	one := holding(`{"source":"b","target":"a","weight":7,"activation_count":2.5}`)
	f.Add(one)
	f.Add(strings.Replace(one, "{", `{"provenance":{"tool":"x"},"transitions":[{"source":"a","target":"b","weight":-0}],
		"retracted":[{"source":"b","target":"a","retracted_at":"\u001b"}],`, 1))
	f.Add("<<<<<<< ours\n" + one + "\n=======\n" + holding("") + "\n>>>>>>> theirs\n")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Read(strings.NewReader(text))
		usable := err == nil
		if conflict, ok := errors.AsType[*Conflict](err); ok {
			b, usable = conflict.Resolve()
		}
		if !usable {
			return
		}
		back := mustRead(t, string(b.Encode()))
		if back.Hash() != b.Hash() || back.Namespace != b.Namespace {
			t.Errorf("%s came back as %s", b.Encode(), back.Encode())
		}
		if back.Merge(b); back.Hash() != b.Hash() {
			t.Errorf("merged with itself, %s became %s", b.Encode(), back.Encode())
		}
	})
}
