//go:build unix

// The examples of README.md and docs/ run here, each page as one shell session in a built sample project.
//
// An "sh" block must succeed. In a "console" block each "$ " command must also print what is shown under it,
// where "..." stands for any text, or alone on a line for any lines. A comment above a block changes that:
//
//	<!-- not run: REASON -->   only its commands and flags are checked
//	<!-- exit: 1 -->           it ends with this code
//	<!-- file: PATH -->        it is written there, for later blocks to use
//
// <!-- set-up: SHELL --> runs where it stands, unseen by readers.
// Give "go test" -count=1: its cache sees neither the pages nor the programs.

package main

import (
	"strings"
	"testing"
)

// faults tries a page's examples, and says what is wrong with them.
func faults(t *testing.T, text string) []string {
	page, err := parsePage(text)
	if err != nil {
		return []string{err.Error()}
	}
	return append(undeclared(declared(t), page.snippets), runSession(t, page.steps)...)
}

func TestExamples(t *testing.T) {
	for path, text := range pages(t) {
		t.Run(strings.TrimPrefix(path, "docs/"), func(t *testing.T) {
			t.Parallel()
			for _, fault := range faults(t, text) {
				t.Errorf("%s:%s", path, fault)
			}
		})
	}
}

func TestWrongExamplesAreCaught(t *testing.T) {
	// Go's raw strings cannot hold a backtick, so ´ stands for one.
	for name, c := range map[string]struct{ page, want string }{
		"other output":       {"´´´console\n$ neuralmind search add_tax -n 1\nshop/cart.py:...\n´´´", "2: the output differs"},
		"more output":        {"´´´console\n$ seq 3\n1\n...\n2\n´´´", "2: the output differs"},
		"failure":            {"´´´sh\ntrue\nneuralmind impact nothing && true\ntrue\n´´´", "3: exit code 1, not 0"},
		"failure in a pipe":  {"´´´sh\nfalse | cat\n´´´", "2: exit code 1, not 0"},
		"success":            {"<!-- exit: 1 -->\n´´´sh\ntrue\n´´´", "3: exit code 0, not 1"},
		"broken file":        {"<!-- file: run.sh -->\n´´´bash\nexit 3\n´´´\n<!-- set-up: sh run.sh -->", "5: exit code 3, not 0"},
		"command":            {"<!-- not run: slow -->\n´´´sh\ncd x && neuralmind lessons lost\n´´´", `3: neuralmind lessons has no command "lost"`},
		"flag":               {"´´´yaml\n- run: nm-graph files . | nm-index write --replac\n´´´", "2: nm-index write has no flag --replac"},
		"flag in prose":      {"Use ´neuralmind query \"a | b\" -Z´.", "1: neuralmind query has no flag -Z"},
		"program":            {"´nm-grap files´", "1: there is no program nm-grap"},
		"no reason":          {"<!-- not run: -->\n´´´sh\nfalse\n´´´", `1: "not run" needs a value`},
		"mark with no block": {"<!-- not run: slow -->\ntext", "1: the mark is not right above a block"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := faults(t, strings.ReplaceAll(c.page, "´", "`")); len(got) != 1 || !strings.HasPrefix(got[0], c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
