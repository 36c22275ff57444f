package export

import (
	"cmp"
	"path"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

type node struct {
	id, label, kind, path, role string
	line, size                  int
}

func fileNode(f record.File) node {
	return node{id: cmp.Or(f.ID, f.Path), label: path.Base(f.Path), kind: string(record.KindFile), path: f.Path, role: string(f.Role)}
}

func symbolNode(s record.Symbol) node {
	return node{id: s.ID, label: s.Label(), kind: string(s.Kind), path: s.Path, line: s.Lines.First()}
}

// link is an edge between two ids. One that was learned says from what.
type link struct {
	source, target string
	relation       record.Relation
	from           string
}

// edge is a link between two nodes, numbered in the order they were written.
type edge struct {
	link
	tail, head, count int
}

// graph writes nodes as they come. It holds the edges back, summed, until it knows which have both ends.
type graph struct {
	format    format
	result    *record.Exported
	onlyFiles bool
	within    string

	numbers map[string]int
	// paths holds the file of each node of a walk, and fileIDs the id of each file.
	paths, fileIDs map[string]string
	links          []link
	counts         map[link]int
}

func newGraph(f format, result *record.Exported, onlyFiles bool, within string) *graph {
	return &graph{
		format: f, result: result, onlyFiles: onlyFiles, within: within,
		numbers: map[string]int{}, paths: map[string]string{}, fileIDs: map[string]string{}, counts: map[link]int{},
	}
}

func (g *graph) read(line stream.Line, pipe *stream.Pipe) error {
	switch line.Type {
	case record.TypeFile:
		return with(line, g.addFile)
	case record.TypeSymbol:
		if g.onlyFiles {
			return nil
		}
		return with(line, g.addSymbol)
	case record.TypeEdge:
		return with(line, func(e record.Edge) { g.join(e.Source, e.Path, e.Target, e.TargetPath, e.Relation, 1) })
	case record.TypeAssociation:
		return with(line, func(a record.Association) {
			g.addLink(link{source: g.fileIDs[a.Other], target: g.fileIDs[a.Path], from: cmp.Or(a.Source, record.FromWork)}, 1)
		})
	case record.TypeResolved:
		resolved, err := stream.Decode[record.Resolved](line)
		if err != nil {
			return err
		}
		return g.addStart(resolved)
	case record.TypeNeighbor:
		return with(line, g.addNeighbor)
	case record.TypeMapped:
		pipe.Pass(line)
		return with(line, func(m record.Mapped) { g.result.EdgesCut = m.EdgesCut })
	case record.TypeMapNode:
		return with(line, g.addMapNode)
	case record.TypeMapEdge:
		return with(line, func(e record.MapEdge) { g.addLink(link{source: e.Source, target: e.Target, from: e.From}, e.Count) })
	}
	pipe.Pass(line)
	return nil
}

func with[R any](line stream.Line, use func(R)) error {
	return stream.Apply(line, func(r R) error { use(r); return nil })
}

func (g *graph) add(n node) {
	if _, written := g.numbers[n.id]; !written && record.Within(n.path, g.within) {
		g.numbers[n.id] = g.result.Nodes
		g.format.node(g.result.Nodes, n)
		g.result.Nodes++
	}
}

// addFile knows a file by its path in a graph of files, since edges and walks name only the symbols in it.
func (g *graph) addFile(f record.File) {
	n := fileNode(f)
	if g.onlyFiles {
		n.id, n.label = f.Path, f.Path
	}
	g.fileIDs[f.Path] = n.id
	g.add(n)
}

func (g *graph) addSymbol(s record.Symbol) {
	g.add(symbolNode(s))
	g.addLink(link{source: cmp.Or(s.Parent, g.fileIDs[s.Path]), target: s.ID, relation: record.Contains}, 1)
}

func (g *graph) addMapNode(n record.MapNode) {
	if !n.Open {
		g.add(node{id: n.ID, label: n.Name, kind: string(n.Kind), path: n.Path, role: n.Role, line: n.Line, size: n.Size})
	}
}

func (g *graph) addStart(resolved record.Resolved) error {
	if resolved.Resolution != record.ResolvedExact || len(resolved.Nodes) == 0 {
		return cli.Exitf(cli.ExitNotFound, `the name stands for several things or for none; "neuralmind show" lists what it might mean`)
	}
	for _, n := range resolved.Nodes {
		g.addWalked(n)
	}
	return nil
}

func (g *graph) addWalked(n record.Node) {
	if g.paths[n.ID] = n.Path; g.onlyFiles || n.Kind == record.KindFile {
		g.addFile(record.File{ID: n.ID, Path: n.Path})
		return
	}
	g.add(node{id: n.ID, label: n.Label, kind: string(n.Kind), path: n.Path, line: n.Lines.First()})
}

func (g *graph) addNeighbor(n record.Neighbor) {
	if n.Possible {
		return
	}
	via := g.walked(n.Via)
	g.addWalked(n.Node)
	if count := max(1, len(n.At)); n.Direction == record.Inward {
		g.join(n.ID, n.Path, via, g.paths[via], n.Relation, count)
	} else {
		g.join(via, g.paths[via], n.ID, n.Path, n.Relation, count)
	}
}

// walked returns id if the walk has been there, or else that of the file which stood for it.
func (g *graph) walked(id string) string {
	if _, reached := g.paths[id]; reached {
		return id
	}
	file, _, _ := strings.Cut(id, "__")
	return file
}

func (g *graph) join(source, sourcePath, target, targetPath string, relation record.Relation, count int) {
	switch {
	case !record.Within(sourcePath, g.within) || !record.Within(targetPath, g.within):
	case !g.onlyFiles:
		g.addLink(link{source: source, target: target, relation: relation}, count)
	case sourcePath != targetPath:
		g.addLink(link{source: sourcePath, target: targetPath}, count)
	}
}

func (g *graph) addLink(l link, count int) {
	if _, met := g.counts[l]; !met {
		g.links = append(g.links, l)
	}
	g.counts[l] += count
}

func (g *graph) finish() error {
	for _, l := range g.links {
		tail, hasTail := g.numbers[l.source]
		head, hasHead := g.numbers[l.target]
		if !hasTail || !hasHead {
			continue
		}
		g.format.edge(edge{l, tail, head, g.counts[l]})
		if g.result.Edges++; l.from != "" {
			g.result.Learned++
		}
	}
	return g.format.end()
}
