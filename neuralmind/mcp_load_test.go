//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// server starts one more MCP server on the workbench.
func (w *workbench) server() *served {
	return (&served{t: w.t, root: w.root, env: w.env}).overStdio()
}

func TestFourServersEndInACleanBuildsIndex(t *testing.T) {
	const files = 20
	w := newWorkbench(t, 6)
	servers := []*served{w.server(), w.server(), w.server(), w.server()}
	rewrite := func(file, round int) {
		next := (file + round + 1) % files
		text := fmt.Appendf(nil, "from part%d import step%[1]d_%d\n\ndef step%d_%[2]d():\n    return step%[1]d_%[2]d()\n", next, round, file)
		if err := os.WriteFile(filepath.Join(w.root, fmt.Sprintf("part%d.py", file)), text, 0o644); err != nil {
			t.Error(err)
		}
	}
	for round := range 3 {
		var group sync.WaitGroup
		for n, server := range servers {
			group.Go(func() {
				for file := n; file < files; file += len(servers) {
					rewrite(file, round)
					name := fmt.Sprintf("step%d_%d", file, round)
					answer := server.expect("search", arguments{"query": name}, "0.label", name+"()")
					if strings.Contains(answer, "damaged") {
						t.Errorf("busy was read as damaged: %s", answer)
					}
				}
			})
		}
		group.Wait()
	}
	w.expectClean("after four servers")
}

func TestMCPToolsKeepToABudgetAndSayHowToGoOn(t *testing.T) {
	s := newServed(t)
	var source strings.Builder
	source.WriteString("package busy\n\nfunc Hub() {}\n")
	for i := range 5000 {
		fmt.Fprintf(&source, "\nfunc Visit%d() { Hub() }\n", i)
	}
	s.write("busy.go", source.String())
	s.overStdio()
	for _, call := range []struct {
		tool, onward string
		args         arguments
	}{
		{"structural_neighbors", "offset", arguments{"query": "Hub"}},
		{"structural_neighbors", "offset", arguments{"query": "Hub", "blast_radius": true}},
		{"impact", "offset", arguments{"symbol": "Hub", "depth": 3}},
		{"search", "offset", arguments{"query": "visit"}},
		{"skeleton", "budget", arguments{"file_path": "busy.go"}},
		{"skeleton", "cut", arguments{"file_path": "busy.go", "budget": 1000000}},
		{"ask", "4900 more", arguments{"question": "who calls Hub?"}},
	} {
		if answer := s.expect(call.tool, call.args); len(answer) > 40000 || !strings.Contains(answer, call.onward) {
			t.Errorf("%s %v gave %d bytes, which end in %s", call.tool, call.args, len(answer), answer[max(0, len(answer)-400):])
		}
	}
	first, second := s.expect("impact", arguments{"symbol": "Hub"}), s.expect("impact", arguments{"symbol": "Hub", "offset": 39})
	if last := gjson.Get(first, "dependents.39.at").Str; last == "" || last != gjson.Get(second, "dependents.0.at").Str {
		t.Errorf("the pages do not join up:\n%s\n%s", first, second)
	}
}
