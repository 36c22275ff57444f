package embedding

import "testing"

// A change to these results needs a new preparation number.
func TestPrepare(t *testing.T) {
	for _, c := range []struct {
		recordType, path, text string
		want                   Text
	}{
		{"chunk", "src/http/retryPolicy.go", "func MaxRetries(n int) {}\n", Text{"http retry policy: func max retries n int", 96}},
		{"card", "setup.py", "Build it.", Text{"setup: build it", 128}},
		{"other", "a/.gitignore", "", Text{"a gitignore: ", 96}},
		{"query", "", "Where is parseURL?", Text{"where is parse url", 256}},
	} {
		if got := Prepare(c.recordType, c.path, c.text); got != c.want {
			t.Errorf("%s %s: got %+v, want %+v", c.recordType, c.path, got, c.want)
		}
	}
}
