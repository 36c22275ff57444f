package segment

import (
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/record"
)

// A file's edges are stored as their count, the target of each, and the rest of each.
//
// A target is the number of its key in the segment, as a varint step from the one
// before. The rest is a uvarint of twice the number of the edge's kind among the
// file's kinds, plus 1 if the source changes; the kind, the first time; the
// source, as what it adds to the one before; and a varint step in lines.

const (
	// confidenceScale is how finely an edge's confidence is kept.
	confidenceScale = 1000
	// EdgeBytes is how many bytes of text cost as much to write as one edge.
	EdgeBytes = 32
)

// edgeKind is what many edges have in common.
type edgeKind struct {
	relation   record.Relation
	evidence   string
	confidence int
}

// Targets holds one copy of the key of each target, however many edges lead to it.
type Targets struct {
	keys    map[string]string
	scratch []byte
}

func (t *Targets) key(e record.Edge) string {
	if call, ok := asPossible(e); ok {
		t.scratch = append(append(t.scratch[:0], FieldToName...), call.Name...)
	} else {
		t.scratch = append(append(t.scratch[:0], FieldToNode...), e.TargetPath...)
		t.scratch = append(append(t.scratch, nodeSeparator...), e.Target...)
	}
	key, seen := t.keys[string(t.scratch)]
	if !seen {
		if key = string(t.scratch); t.keys == nil {
			t.keys = map[string]string{}
		}
		t.keys[key] = key
	}
	return key
}

const nodeSeparator = "\x00"

// NodeKey is the key in [FieldToNode] for a node.
func NodeKey(path, id string) string { return path + nodeSeparator + id }

// splitTarget undoes [Targets.key].
func splitTarget(key string) (path, target string, isNode bool) {
	node, isNode := strings.CutPrefix(key, string(FieldToNode))
	if !isNode {
		return "", strings.TrimPrefix(key, string(FieldToName)), false
	}
	path, target, _ = strings.Cut(node, nodeSeparator)
	return path, target, true
}

// EdgeList is the edges of one file. All but their targets is encoded as they arrive.
type EdgeList struct {
	targets []string
	rest    []byte
	kinds   []edgeKind
	source  string
	line    int
}

// Add appends an edge.
func (l *EdgeList) Add(e record.Edge, targets *Targets) {
	l.targets = append(l.targets, targets.key(e))
	kind := edgeKind{e.Relation, e.Evidence, int(math.Round(e.Confidence * confidenceScale))}
	number := slices.Index(l.kinds, kind)
	isNew, moved := number < 0, e.Source != l.source
	if isNew {
		number, l.kinds = len(l.kinds), append(l.kinds, kind)
	}
	l.rest = appendInt(l.rest, 2*number+int(flag(moved, uint16(1))))
	if isNew {
		l.rest = appendInt(appendStrings(l.rest, string(kind.relation), kind.evidence), kind.confidence)
	}
	if moved {
		l.rest = appendAfter(l.rest, l.source, e.Source)
	}
	l.rest, l.source, l.line = appendStep(l.rest, e.Line-l.line), e.Source, e.Line
}

// EdgeList returns a file's edges as a list that more can be added to.
func (s *Segment) EdgeList(file uint32, targets *Targets) *EdgeList {
	list := new(EdgeList)
	for _, edge := range s.readEdges(file) {
		list.Add(edge, targets)
	}
	return list
}

// pendingEdges are a file's edges while their targets' keys have no numbers yet.
type pendingEdges struct {
	file    int
	targets []*postingList
	rest    []byte
}

// AddEdges adds the edges that start in a file.
func (b *Builder) AddEdges(path string, list *EdgeList) {
	row := b.startFile(Head{File: record.File{Path: path}})
	row.Flags = fileOfEdges
	pending := pendingEdges{b.Len(), make([]*postingList, len(list.targets)), list.rest}
	for i, key := range list.targets {
		pending.targets[i] = b.keys.get(key)
		pending.targets[i].add(uint32(b.Len()), 1)
		if targetPath, _, isNode := splitTarget(key); isNode {
			b.keys.list(FieldToFile, targetPath).add(uint32(b.Len()), 1)
			row.Edges++
		}
	}
	b.files, b.edges, b.edgeCount = append(b.files, row), append(b.edges, pending), b.edgeCount+len(list.targets)
}

// writeEdges must wait until the keys are encoded.
func (b *Builder) writeEdges() {
	var data []byte
	for _, pending := range b.edges {
		data = appendInt(data[:0], len(pending.targets))
		previous := 0
		for _, target := range pending.targets {
			data, previous = appendStep(data, int(target.number)-previous), int(target.number)
		}
		data = append(data, pending.rest...)
		b.writeFacts(&b.files[pending.file], data)
	}
}

// readEdges returns a file's edges, with its possible calls in their stored form.
func (s *Segment) readEdges(file uint32) []record.Edge {
	row := rowAt(s.Files(), file)
	c := cursor(s.facts.read(row.FactsOffset, row.FactsSize))
	edges := make([]record.Edge, min(uint(c.int()), uint(len(c))))
	path, number := s.Path(file), 0
	for i := range edges {
		number += c.step()
		edges[i].Path = path
		edges[i].TargetPath, edges[i].Target, _ = splitTarget(s.key(number))
	}
	var kinds []edgeKind
	source, line := "", 0
	for i := range edges {
		tag := c.int()
		if tag/2 == len(kinds) {
			kinds = append(kinds, edgeKind{record.Relation(c.string()), c.string(), c.int()})
		} else if tag < 0 || tag/2 > len(kinds) {
			pack.Fail("an edge is of no kind")
		}
		if tag%2 == 1 {
			source = c.after(source)
		}
		line += c.step()
		e, kind := &edges[i], kinds[tag/2]
		e.Source, e.Line = source, line
		e.Relation, e.Evidence, e.Confidence = kind.relation, kind.evidence, float64(kind.confidence)/confidenceScale
	}
	return edges
}

// A possible call is stored as an edge with no target path, whose target is the name.
const (
	possibleCall       record.Relation = "possible"
	possibleMemberCall record.Relation = "possible member"
)

// PossibleEdge returns a possible call in the form in which it is stored.
func PossibleEdge(p record.Possible) record.Edge {
	edge := record.Edge{Path: p.Path, Line: p.Line, Relation: possibleCall, Source: p.Source, Target: p.Name}
	if p.Member {
		edge.Relation = possibleMemberCall
	}
	return edge
}

func asPossible(e record.Edge) (record.Possible, bool) {
	member := e.Relation == possibleMemberCall
	return record.Possible{Path: e.Path, Line: e.Line, Source: e.Source, Name: e.Target, Member: member}, member || e.Relation == possibleCall
}
