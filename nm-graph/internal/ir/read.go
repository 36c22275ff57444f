package ir

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// content is what a document says about one file.
type content struct {
	file    record.File
	symbols []*node
	edges   []record.Edge
	cluster *int
}

// reader turns a document into records.
type reader struct {
	files map[string]*content
	// pathOf gives the file of each node that has a record.
	pathOf map[string]string
	// parents and docs are by symbol id, and comments holds the text of each rationale node.
	parents, docs, comments map[string]string
	// leftOut counts what no record can carry, by cause.
	leftOut map[string]int
}

// emit produces a document's files by path, each with its symbols and edges, then its communities.
func (doc *document) emit(out *stream.Writer) {
	r := reader{
		files: map[string]*content{}, pathOf: map[string]string{}, leftOut: map[string]int{},
		parents: map[string]string{}, docs: map[string]string{}, comments: map[string]string{},
	}
	for i := range doc.Nodes {
		r.addNode(&doc.Nodes[i])
	}
	for _, e := range doc.Edges {
		r.addEdge(e)
	}
	paths := slices.Sorted(maps.Keys(r.files))
	for _, path := range paths {
		c := r.files[path]
		c.file.ID = graph.FileID(c.file)
		out.Emit(c.file)
		for _, symbol := range r.symbols(c) {
			out.Emit(symbol)
		}
		for _, e := range c.edges {
			out.Emit(e)
		}
	}
	for _, community := range r.communities(paths, doc.Clusters) {
		out.Emit(community)
	}
	for _, cause := range slices.Sorted(maps.Keys(r.leftOut)) {
		out.Emit(record.Diagnostic{Code: "left_out", Reason: fmt.Sprintf("%s, left out: %d", cause, r.leftOut[cause])})
	}
}

// projectPath cleans a source_file, and reports whether it names a file inside the project.
func projectPath(n *node) (string, bool) {
	name := n.SourceFile
	if n.Extra == (extra{}) { // another producer may have run on Windows
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	}
	return name, fs.ValidPath(name) && name != "." && !strings.ContainsRune(name, 0)
}

func (r *reader) addNode(n *node) {
	name, inside := projectPath(n)
	_, repeated := r.pathOf[n.ID]
	switch {
	case n.RawKind == "rationale":
		r.comments[n.ID] = n.Label
		return
	case n.ID == "" || repeated:
		r.leftOut["nodes with no id of their own"]++
		return
	case !inside || n.Extra == (extra{}) && strings.HasPrefix(n.ID, "ext__"):
		r.leftOut["nodes outside the project"]++
		return
	}
	c := r.files[name]
	if c == nil {
		c = &content{file: record.File{Path: name}, cluster: n.Cluster}
		r.files[name] = c
	}
	r.pathOf[n.ID] = name
	if c.file.ID == "" && n.isFile(name) {
		c.file, c.cluster = n.file(name), n.Cluster
	} else {
		c.symbols = append(c.symbols, n)
	}
}

func (r *reader) addEdge(e edge) {
	from, to := r.pathOf[e.Source], r.pathOf[e.Target]
	relation, known := relationOf(e.Relation)
	switch {
	case e.Relation == contains:
		r.parents[e.Target] = e.Source
	case e.Relation == rationaleFor:
		r.docs[e.Target] = r.comments[e.Source]
	case from == "" || to == "":
		r.leftOut["edges to or from a node that is missing"]++
	case !known:
		r.leftOut[fmt.Sprintf("edges of the relation %q", e.Relation)]++
	default:
		r.files[from].edges = append(r.files[from].edges, record.Edge{
			Path: from, Line: max(e.Line, 1), Relation: relation, Source: e.Source, Target: e.Target, TargetPath: to,
			Evidence: cmp.Or(e.Context, "ir"), Confidence: *cmp.Or(e.ConfidenceScore, new(1.0)),
		})
	}
}

func relationOf(name string) (record.Relation, bool) {
	switch relation := record.Relation(name); relation {
	case record.Imports, record.Calls, record.Inherits, record.Implements, record.References:
		return relation, true
	case "imports_from":
		return record.Imports, true
	case "uses":
		return record.References, true
	}
	return "", false
}

// communities numbers the clusters as community records must be: from 0, largest first.
func (r *reader) communities(paths []string, clusters []cluster) []record.Community {
	labels, byID := map[int]string{}, map[int]record.Community{}
	for _, c := range clusters {
		labels[c.ID] = c.Label
	}
	for _, path := range paths {
		if c := r.files[path]; c.cluster != nil && *c.cluster > noCluster {
			id := *c.cluster
			byID[id] = record.Community{
				ID: id, Name: cmp.Or(labels[id], byID[id].Name, path),
				Size: byID[id].Size + 1 + len(c.symbols), Paths: append(byID[id].Paths, path),
			}
		}
	}
	communities := slices.SortedFunc(maps.Values(byID), func(a, b record.Community) int {
		return cmp.Or(b.Size-a.Size, cmp.Compare(a.ID, b.ID))
	})
	for i := range communities {
		communities[i].ID = i
	}
	return communities
}
