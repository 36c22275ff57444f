package schema

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// packages lists each of the workspace's packages with its cgo files and its imports.
func packages(t *testing.T) [][]string {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{len .CgoFiles}} {{join .Imports " "}}`, "work")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var all [][]string
	for line := range strings.Lines(string(out)) {
		all = append(all, strings.Fields(line))
	}
	if len(all) < 10 {
		t.Fatalf("found only %d packages", len(all))
	}
	return all
}

func module(importPath string) string {
	rest, ours := strings.CutPrefix(importPath, "neuralmind/")
	if name, _, _ := strings.Cut(rest, "/"); ours {
		return name
	}
	return ""
}

func TestToolsShareOnlySchema(t *testing.T) {
	owners := map[string]string{"go-tree-sitter": "nm-graph", "onnxruntime_go": "nm-embed"}
	for _, p := range packages(t) {
		own := module(p[0])
		if p[1] != "0" && own != "nm-graph" && own != "nm-embed" {
			t.Errorf("%s uses cgo", p[0])
		}
		for _, imported := range p[2:] {
			if other := module(imported); other != "" && other != own && other != "schema" {
				t.Errorf("%s imports %s", p[0], imported)
			}
			for library, owner := range owners {
				if strings.Contains(imported, library) && own != owner {
					t.Errorf("%s imports %s, which only %s may know", p[0], imported, owner)
				}
			}
		}
	}
}

func TestEachPackageOfSchemaServesTwoTools(t *testing.T) {
	all, users := packages(t), map[string][]string{}
	for _, p := range all {
		for _, imported := range p[2:] {
			if tool := module(p[0]); tool != "schema" && tool != "scripts" && !slices.Contains(users[imported], tool) {
				users[imported] = append(users[imported], tool)
			}
		}
	}
	for _, p := range all {
		if strings.HasPrefix(p[0], "neuralmind/schema/") && len(users[p[0]]) < 2 {
			t.Errorf("%s is imported only by %v, so it belongs there", p[0], users[p[0]])
		}
	}
}

func TestTopLevelHoldsOnlyTheAgreedEntries(t *testing.T) {
	allowed := strings.Fields("nm-graph nm-embed nm-index nm-learn nm-select nm-hook neuralmind schema scripts docs " +
		"go.work go.work.sum Makefile README.md LICENSE bin")
	entries, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !slices.Contains(allowed, name) {
			t.Errorf("%s does not belong at the top level", name)
		}
	}
}
