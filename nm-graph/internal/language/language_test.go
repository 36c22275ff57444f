package language

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func fixture(t testing.TB, name string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", name+".*"))
	if len(paths) != 1 {
		t.Fatalf("want one fixture for %s, found %v", name, paths)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func outlineOf(t testing.TB, name, text string) *outline.Outline {
	t.Helper()
	found, err := Named(name).Outline(source.NewText(text))
	if err != nil {
		t.Fatal(err)
	}
	found.Identify("f")
	return found
}

func render(found *outline.Outline) string {
	var out strings.Builder
	part := func(present bool, format string, args ...any) {
		if present {
			fmt.Fprintf(&out, format, args...)
		}
	}
	part(found.Package != "", "package %s\n", found.Package)
	for _, i := range found.Imports {
		part(true, "%d import %s", i.Line, i.Module)
		part(i.Alias != "", " as %s", i.Alias)
		part(i.Names != nil, " %v", i.Names)
		part(i.All, " all")
		part(i.Reexport, " reexport")
		out.WriteByte('\n')
	}
	for _, s := range found.Symbols {
		part(true, "%d-%d %s %s | %s | %s", s.Lines.First(), s.Lines.Last(), s.Kind, s.Qualified, s.ID, s.Signature)
		part(s.Doc != "" || s.DocLine > 0, " | %d %q", s.DocLine, s.Doc)
		part(s.Declaration, " | declaration")
		part(s.Test, " | test")
		out.WriteByte('\n')
	}
	part(found.Unread != nil, "unread %v\n", found.Unread)
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		t.Run(name, func(t *testing.T) {
			got := render(outlineOf(t, name, fixture(t, name)))
			path := filepath.Join("testdata", "golden", name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path); err != nil || got != string(want) {
				t.Errorf("the outline differs from %s (%v); review it with -update and git diff:\n%s", path, err, got)
			}
		})
	}
}
