package store

import (
	"slices"
	"testing"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func TestEdgesAreTheSameHoweverOftenTheyAreWrittenOut(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	want := map[string][]int{"a.c": {0, 1, 4, 9}, "b.c": {8}, "c.c": nil, "d.c": {7}}
	for _, most := range []int{1, 2, 3, 100} {
		update := NewUpdate(project.Project{Root: t.TempDir()})
		defer update.Close()
		update.edges.most = most
		for line, path := range []string{"a.c", "a.c", "b.c", "c.c", "a.c", "b.c", "c.c", "d.c", "b.c", "a.c"} {
			if !update.relinked[path] || line == 8 {
				update.Relink(path)
			}
			edge := record.Edge{Path: path, Line: line, Relation: record.Calls, Source: "f", Target: "g", TargetPath: "g.c"}
			if err := update.AddEdge(edge); err != nil {
				t.Fatal(err)
			}
		}
		update.Remove("c.c")
		stack, err := update.edges.finish()
		if err != nil || len(stack) > 1 != (most < 100) {
			t.Fatalf("%d at a time: %d segments, %v", most, len(stack), err)
		}
		for path, lines := range want {
			var got []int
			edges, _ := (&Snapshot{Edges: stack}).EdgesFrom(path)
			for _, edge := range edges {
				got = append(got, edge.Line)
			}
			if !slices.Equal(got, lines) {
				t.Errorf("%d at a time: %s has edges on lines %v, want %v", most, path, got, lines)
			}
		}
	}
}
