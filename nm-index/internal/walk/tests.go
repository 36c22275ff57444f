package walk

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// constructors are called by naming their class.
var constructors = []string{"__init__", "__new__", "__post_init__", "constructor", "initialize"}

// testsReaching returns the test cases from which proven calls lead to the nodes or their members, nearest first.
func (g *graph) testsReaching(start []record.Node) (tests []record.Neighbor) {
	frontier := g.withMembers(start)
	reached := map[string]bool{}
	for _, node := range frontier {
		reached[node.ID] = true
	}
	for hop := 1; len(frontier) > 0; hop++ {
		callable := map[string]bool{}
		for _, node := range frontier {
			callable[node.ID] = node.Kind.IsCallable()
		}
		ring := g.neighbors(frontier, record.Inward)
		frontier = nil
		for _, n := range ring {
			// A function that is passed on is about to be called, but a type that is only named is not made.
			if n.Relation != record.Calls && (n.Relation != record.References || hop > 1 && !callable[n.Via]) {
				continue
			}
			for _, node := range g.withOwners(n.Node) {
				if reached[node.ID] || node.Kind == record.KindFile {
					continue
				}
				reached[node.ID], frontier = true, append(frontier, node)
				if g.isTestCase(node) {
					n.Node, n.Hop = node, hop
					tests = append(tests, n)
				}
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b record.Neighbor) int { return cmp.Or(a.Hop-b.Hop, inReadingOrder(a.Node, b.Node)) })
	return tests
}

func (g *graph) withMembers(nodes []record.Node) []record.Node {
	all := slices.Clone(nodes)
	for _, node := range nodes {
		f, prefix := g.file(node.Path), g.symbol(node).Qualified+"."
		for _, s := range f.symbols {
			if node.Kind == record.KindFile || node.Kind.IsType() && strings.HasPrefix(s.Qualified, prefix) {
				all = append(all, f.nodeOf(s))
			}
		}
	}
	return all
}

// withOwners adds what runs a node without a call by its name: a constructor's class, or the test that it is nested in.
func (g *graph) withOwners(node record.Node) []record.Node {
	nodes := []record.Node{node}
	for node.Kind != record.KindTest && (node.Test || slices.Contains(constructors, g.symbol(node).Name)) {
		parent, ok := g.node(node.Path, g.symbol(node).Parent)
		if !ok {
			break
		}
		if !node.Test || parent.Kind.IsCallable() || parent.Kind == record.KindTest {
			nodes = append(nodes, parent)
		}
		node = parent
	}
	return nodes
}

// isTestCase tells a test from the helpers and fixtures around it, by its name or its annotation.
func (g *graph) isTestCase(node record.Node) bool {
	if !node.Test || !node.Kind.IsCallable() {
		return node.Kind == record.KindTest
	}
	symbol := g.symbol(node)
	if parent, ok := g.node(node.Path, symbol.Parent); ok && (parent.Kind.IsCallable() || parent.Kind == record.KindTest) {
		return false
	}
	name := strings.ToLower(symbol.Name)
	if strings.HasPrefix(name, "test") || g.file(node.Path).head.Language == "go" && (strings.HasPrefix(name, "fuzz") || strings.HasPrefix(name, "example")) {
		return true
	}
	file, _ := g.snapshot.Indexed(node.Path)
	for line := range strings.Lines(strings.ToLower(file.Layer.Text(file.Number, node.Lines))) {
		if line = strings.TrimSpace(line); line == "" || !strings.ContainsAny(line[:1], "@#[") {
			break
		}
		annotation, _, _ := strings.Cut(strings.TrimRight(line, "]"), "(")
		if strings.HasSuffix(annotation, "test") || slices.Contains([]string{"[fact", "[theory", "[testmethod", "[testcase"}, annotation) {
			return true
		}
	}
	return false
}
