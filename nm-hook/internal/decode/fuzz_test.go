package decode

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

func FuzzEventsStayInsideTheProject(f *testing.F) {
	cases, err := os.ReadFile("testdata/payloads.txt")
	if err != nil {
		f.Fatal(err)
	}
	for block := range strings.SplitSeq(strings.TrimSpace(string(cases)), "\n\n") {
		lines := strings.Split(block, "\n")
		f.Add(strings.Fields(lines[len(lines)-3])[0], lines[len(lines)-2])
	}
	f.Fuzz(func(t *testing.T, action, payload string) {
		root := workIn(t)
		var c command
		var out bytes.Buffer
		c.Args.Action = action
		if c.Run(t.Context(), cli.IO{In: strings.NewReader(strings.ReplaceAll(payload, "ROOT", root)), Out: &out}) != nil {
			return
		}
		for line := range bytes.Lines(out.Bytes()) {
			var e record.Event
			if !json.Valid(line) || bytes.HasPrefix(line, []byte(`{"type":"event"`)) && json.Unmarshal(line, &e) != nil {
				t.Fatalf("%s is no record", line)
			}
			misplaced := slices.ContainsFunc(e.Lines, func(s record.Span) bool { return s.First() < 1 || s.Last() < s.First() })
			if misplaced || e.Path != "" && !filepath.IsLocal(e.Path) {
				t.Errorf("got %s", line)
			}
		}
	})
}
