package dump

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	overviewSymbols = 150
	// overviewFiles is how many of the largest files fill in where few symbols are used elsewhere.
	overviewFiles = 20
)

type node struct{ path, id string }

// overview emits a hit for the README, then hits for the project's own symbols, most used first.
func overview(snapshot *store.Snapshot, kept keep.Files, pipe *stream.Pipe) {
	var code []store.File
	var readme *store.File
	for _, file := range snapshot.Content.Sorted() {
		name := strings.ToLower(file.Path())
		if file.Row().Flags == 0 && kept.Holds(file) {
			code = append(code, file)
		}
		if readme == nil && !file.Skipped() && strings.TrimSuffix(name, path.Ext(name)) == "readme" {
			readme = &file
			pipe.Emit(record.Hit{Path: file.Path(), ID: snapshot.Head(file).ID, Kind: record.KindFile})
		}
	}
	uses := countUses(snapshot)
	maps.DeleteFunc(uses, func(n node, _ int) bool { return !kept.Has(n.path) })
	nodes := slices.SortedFunc(maps.Keys(uses), func(a, b node) int {
		return cmp.Or(uses[b]-uses[a], strings.Compare(a.id, b.id))
	})
	nodes = append(nodes, unusedDefinitions(code, uses)...)
	for _, n := range nodes[:min(len(nodes), overviewSymbols)] {
		pipe.Emit(record.Hit{Path: n.path, ID: n.id, Uses: uses[n]})
	}
}

// countUses counts, for each symbol of the project's own code, the other files that refer to it.
func countUses(snapshot *store.Snapshot) map[node]int {
	uses := map[node]int{}
	for _, layer := range snapshot.Edges {
		for key, postings := range layer.WithPrefix(segment.FieldToNode, "") {
			var n node
			n.path, n.id, _ = strings.Cut(key, "\x00")
			file, ok := snapshot.Indexed(n.path)
			if !ok || file.Row().Flags != 0 || n.id == snapshot.Head(file).ID {
				continue
			}
			if count := layer.CountOthers(postings, n.path); count > 0 {
				uses[n] += count
			}
		}
	}
	return uses
}

func unusedDefinitions(code []store.File, uses map[node]int) []node {
	slices.SortStableFunc(code, func(a, b store.File) int { return cmp.Compare(b.Row().Lines, a.Row().Lines) })
	var nodes []node
	for _, file := range code[:min(len(code), overviewFiles)] {
		for _, symbol := range file.Layer.Symbols(file.Number) {
			n := node{symbol.Path, symbol.ID}
			if uses[n] == 0 && symbol.Parent == "" && !symbol.Test && (symbol.Kind.IsType() || symbol.Kind.IsCallable()) {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}
