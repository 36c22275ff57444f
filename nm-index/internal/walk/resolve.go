package walk

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"neuralmind/nm-index/internal/lookup"
	"neuralmind/schema/record"
)

const nearMisses = 8

// resolve reads text as a place, a name, a node id or a path, in that order.
func (g *graph) resolve(text string) record.Resolved {
	text = strings.TrimSpace(text)
	for _, find := range []func(string) []record.Node{g.atLine, g.named, g.withID, g.filesAt} {
		nodes := find(text)
		if len(nodes) == 0 {
			continue
		}
		slices.SortFunc(nodes, inReadingOrder)
		groups := g.sameThings(nodes)
		if len(groups) == 1 {
			return record.Resolved{Resolution: record.ResolvedExact, Nodes: g.withTwins(groups[0])}
		}
		resolved := record.Resolved{Resolution: record.ResolvedAmbiguous}
		for _, group := range groups {
			resolved.Nodes = append(resolved.Nodes, group[0])
		}
		return resolved
	}
	return record.Resolved{Resolution: record.ResolvedNone, Nodes: g.nodes(lookup.Near(g.snapshot, text, nearMisses))}
}

func (g *graph) nodes(definitions []lookup.Definition) []record.Node {
	nodes := []record.Node{}
	for _, d := range definitions {
		f := g.file(d.File.Path())
		nodes = append(nodes, f.nodeOf(f.symbols[d.Number-d.File.Row().FirstSymbol]))
	}
	return nodes
}

// named leaves out a constructor that only repeats the name of its class.
func (g *graph) named(text string) []record.Node {
	nodes := g.nodes(lookup.Named(g.snapshot, text))
	types := map[string]bool{}
	for _, node := range nodes {
		if node.Kind.IsType() {
			types[node.Label] = true
		}
	}
	return slices.DeleteFunc(nodes, func(node record.Node) bool {
		symbol := g.symbol(node)
		return node.Kind.IsCallable() && types[strings.TrimSuffix(symbol.Qualified, "."+symbol.Name)] && symbol.Qualified != symbol.Name
	})
}

// atLine also takes "path:10-20" and "path:10:4", as answers and compilers print them.
func (g *graph) atLine(text string) []record.Node {
	match := regexp.MustCompile(`^(.+?):(\d+)(?:[-:]\d+)?$`).FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	line, _ := strconv.Atoi(match[2])
	var nodes []record.Node
	for _, file := range g.filesAt(match[1]) {
		if file.Lines.Contains(record.Span{line, line}) {
			nodes = append(nodes, g.innermost(file, line))
		}
	}
	return nodes
}

// innermost prefers a function to a field that is assigned in it, and of two that start on the line, the outer.
func (g *graph) innermost(file record.Node, line int) record.Node {
	f, best := g.file(file.Path), file
	for _, symbol := range f.symbols {
		span := record.Span{cmp.Or(symbol.DocLine, symbol.Lines.First()), symbol.Lines.Last()}
		settled := best.Kind != record.KindFile && best.Lines.First() == line || best.Kind.IsCallable() && symbol.Kind == record.KindField
		if span.Contains(record.Span{line, line}) && !settled {
			best = f.nodeOf(symbol)
		}
	}
	return best
}

func (g *graph) withID(id string) []record.Node {
	for file := range g.snapshot.Content.Files() {
		if head := file.Layer.Head(file.Number); head.ID != "" && (id == head.ID || strings.HasPrefix(id, head.ID+"__")) {
			if node, ok := g.node(head.Path, id); ok {
				return []record.Node{node}
			}
		}
	}
	return nil
}

func (g *graph) filesAt(name string) []record.Node {
	var nodes []record.Node
	for _, file := range lookup.Files(g.snapshot, name) {
		nodes = append(nodes, g.file(file.Path()).node())
	}
	return nodes
}

// sameThings groups the nodes that a user would take for one symbol: overloads
// in one file, and prototypes with their only definition. Definitions come first.
func (g *graph) sameThings(nodes []record.Node) [][]record.Node {
	var groups [][]record.Node
	for _, declarations := range []bool{false, true} {
		for _, node := range nodes {
			if g.symbol(node).Declaration != declarations {
				continue
			}
			if i := g.groupOf(node, groups); i >= 0 {
				groups[i] = append(groups[i], node)
			} else {
				groups = append(groups, []record.Node{node})
			}
		}
	}
	return groups
}

func (g *graph) groupOf(node record.Node, groups [][]record.Node) int {
	declared, matches := -1, 0
	for i, group := range groups {
		if group[0].Label != node.Label {
			continue
		}
		if group[0].Path == node.Path {
			return i
		}
		if family(g.file(group[0].Path).head.Language) == "c" && family(g.file(node.Path).head.Language) == "c" {
			declared, matches = i, matches+1
		}
	}
	if matches == 1 && g.symbol(node).Declaration {
		return declared
	}
	return -1
}

// withTwins adds the definition of a declaration that was picked by line or id, since edges lead there.
func (g *graph) withTwins(group []record.Node) []record.Node {
	symbol := g.symbol(group[0])
	if !symbol.Declaration {
		return group
	}
	for _, twins := range g.sameThings(g.nodes(lookup.Bare(g.snapshot, symbol.Name))) {
		if slices.Contains(twins, group[0]) {
			return twins
		}
	}
	return group
}
