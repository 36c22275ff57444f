package community

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/record"
)

// sketch makes a graph from words that are each a file, or "user>used".
func sketch(text string) *graph.Graph {
	paths := slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(text, ">", " "))))
	g := new(graph.Graph)
	for i, name := range paths {
		file := graph.File{Path: name, Kind: record.FileCode, Size: 1}
		if strings.HasPrefix(name, "tests/") {
			file.Role = record.RoleTest
		}
		if path.Ext(name) == ".md" {
			file.Kind = record.FileDocument
		}
		g.Files, g.Nodes = append(g.Files, file), append(g.Nodes, graph.Node{File: i, Parent: -1})
	}
	for word := range strings.FieldsSeq(text) {
		if user, used, ok := strings.Cut(word, ">"); ok {
			g.Edges = append(g.Edges, graph.Edge{Source: int32(slices.Index(paths, user)), Target: int32(slices.Index(paths, used)), Confidence: 1})
		}
	}
	return g
}

func TestGroupsAndNames(t *testing.T) {
	communities, _ := Find(sketch(`
		src/pay/card.py>src/pay/ledger.py src/pay/bank.py>src/pay/ledger.py src/pay/bank.py>src/pay/card.py
		src/web/page.py>src/web/index.py src/web/form.py>src/web/index.py src/web/form.py>src/web/page.py
		src/web/form.py>src/pay/card.py src/pay/NOTES.md tests/card.py>src/pay/card.py
		tests/all.py>src/pay/bank.py tests/all.py>src/web/page.py tests/all.py>src/web/form.py
		docs/a.md docs/b.md docs/more/c.md README.md lone/x.md`))
	var got []string
	for _, c := range communities {
		got = append(got, fmt.Sprint(c.ID, " ", c.Name, " ", c.Paths))
	}
	want := []string{
		"0 pay: ledger, bank, card [src/pay/NOTES.md src/pay/bank.py src/pay/card.py src/pay/ledger.py tests/card.py]",
		"1 web: page, form [src/web/form.py src/web/index.py src/web/page.py tests/all.py]",
		"2 docs [docs/a.md docs/b.md docs/more/c.md]",
		"3 top-level files [README.md lone/x.md]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestPlantedGroupsAreFoundDespiteAHubAndStrayEdges(t *testing.T) {
	const groups, each = 8, 12
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for group := range groups {
		for file := range each {
			for range 5 {
				fmt.Fprintf(&text, "%d_%d>%d_%d ", group, file, group, random.IntN(each))
			}
			fmt.Fprintf(&text, "%d_%d>hub ", group, file)
		}
		fmt.Fprintf(&text, "%d_0>%d_1 ", group, random.IntN(groups))
	}
	communities, _ := Find(sketch(text.String()))
	for _, c := range communities {
		members := slices.DeleteFunc(c.Paths, func(name string) bool { return name == "hub" })
		if len(members) != each || members[0][0] != members[each-1][0] {
			t.Errorf("%s holds %v", c.Name, members)
		}
	}
	if len(communities) != groups {
		t.Errorf("found %d communities", len(communities))
	}
}

func TestUnlinkedFilesGroupByFolder(t *testing.T) {
	var text strings.Builder
	for i := range 150 {
		fmt.Fprintf(&text, "book/part%d/%d.md notes/%[2]d/note.md ", i%3, i)
	}
	communities, _ := Find(sketch(text.String()))
	var names []string
	for _, c := range communities {
		names = append(names, c.Name)
	}
	if want := []string{"notes", "book/part0", "book/part1", "book/part2"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}
