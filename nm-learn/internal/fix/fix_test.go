package fix

import (
	"os"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

// sequence reads a paragraph of testdata/sequences.txt.
func sequence(paragraph string) (events []record.Event, want string) {
	for line := range strings.Lines(paragraph) {
		switch mark, rest, _ := strings.Cut(strings.TrimSpace(line), " "); mark {
		case "$":
			events = append(events, record.Event{Kind: record.EventCommand, Text: rest})
		case "!":
			events[len(events)-1].ExitCode = 1
			events[len(events)-1].Error += rest + "\n"
		case "edit":
			events = append(events, record.Event{Kind: record.EventEdit})
		case "=":
			want = rest
		}
	}
	return events, want
}

func TestOnlyRealFixesAreFound(t *testing.T) {
	data, err := os.ReadFile("testdata/sequences.txt")
	if err != nil {
		t.Fatal(err)
	}
	for paragraph := range strings.SplitSeq(string(data), "\n\n") {
		events, want := sequence(paragraph)
		var found []string
		for i := range events {
			if fix, ok := Find(events[:i+1]); ok {
				found = append(found, strings.Join(fix.Steps, " ; "))
			}
		}
		if got := strings.Join(found, " | "); got != want {
			t.Errorf("found %q in\n%s", got, paragraph)
		}
	}
}

func TestSignatures(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"bash: line 1: python: command not found", "/bin/bash: line 12: python: command not found", true},
		{"bash: python: command not found", "bash: cargo: command not found", false},
		{"File \"/a/x.py\", line 3\nModuleNotFoundError: No module named 'yaml'", "File \"/b/y.py\", line 9\nModuleNotFoundError: No module named 'yaml'", true},
		{"ModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'toml'", false},
		{"\x1b[31mError\x1b[0m: connect ECONNREFUSED 127.0.0.1:5432\r\n", "Error: connect ECONNREFUSED 10.0.0.2:5433", true},
		{"2025-01-02T10:11:12Z fatal: lock /tmp/a1/db held for 3s", "2026-11-30T01:00:59Z fatal: lock /var/db held for 250ms", true},
		{"Mon Jan 5 10:00:01 error: bad object 3fa9c01d", "Tue Feb 17 11:30:00 error: bad object abc1234f", true},
		{"a.go:3:1: undefined: Total\nmake: *** [all] Error 1", "a.go:3:1: undefined: Levy\nmake: *** [all] Error 1", false},
		{"npm error Missing script: \"tests\"\nnpm error A complete log is in /a/1.log", "npm ERR! Missing script: \"tests\"", true},
	} {
		if same := Signature("run", c.a) == Signature("run", c.b); same != c.same {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
	if Signature("./a.sh", "./a.sh: Permission denied") == Signature("./b.sh", "./b.sh: Permission denied") {
		t.Error("a stock message is one error, whatever program gives it")
	}
	if Signature("false", "\n") != "" {
		t.Error("silence has a signature")
	}
}
