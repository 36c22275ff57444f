package picture

import (
	"cmp"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// addSymbols gives a file its symbols as children, nested ones too, unless it has them.
func (t *tree) addSymbols(file *node) {
	if file.children != nil {
		return
	}
	symbols := file.stored.Layer.Symbols(file.stored.Number)
	if len(symbols) > maxChildren {
		t.rank(symbols)
	}
	for _, s := range symbols {
		role, name := file.Role, s
		if s.Test {
			role = string(record.RoleTest)
		}
		name.Qualified = s.Name
		file.children = append(file.children, &node{
			MapNode: record.MapNode{
				ID: s.ID, Kind: record.MapSymbol, Detail: string(s.Kind), Name: name.Label(), Title: s.Label(),
				Path: s.Path, Line: s.Lines.First(), Size: 1, Role: role,
			},
			sizes: map[string]int{role: 1},
		})
	}
	t.bound(file, maxChildren)
}

// rank puts first the symbols that are long, or that many files use.
func (t *tree) rank(symbols []record.Symbol) {
	const linesPerUser = 10
	weights := map[string]int{}
	for _, s := range symbols {
		weights[s.ID] = s.Lines.Len()
		for _, layer := range t.snapshot.Edges {
			weights[s.ID] += linesPerUser * layer.CountOthers(layer.Lookup(segment.FieldToNode, segment.NodeKey(s.Path, s.ID)), s.Path)
		}
	}
	slices.SortStableFunc(symbols, func(a, b record.Symbol) int { return cmp.Compare(weights[b.ID], weights[a.ID]) })
}
