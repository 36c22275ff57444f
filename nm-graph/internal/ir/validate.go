package ir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// maxOrphans is how many nodes without edges are named.
const maxOrphans = 50

// checker finds the issues that the Python NeuralMind does, under the same codes.
type checker struct {
	record.Verdict
	// connected has an entry for each node id, which is true once an edge touches it.
	connected map[string]bool
}

func (doc *document) validate() record.Validation {
	result := record.Validation{
		IRHeader: doc.IRHeader,
		Nodes:    len(doc.Nodes), Edges: len(doc.Edges), Clusters: len(doc.Clusters), Synapses: len(doc.Synapses),
		NodeKinds: map[string]int{}, Languages: map[string]int{},
	}
	c := checker{Verdict: record.Verdict{Issues: []record.Issue{}}, connected: map[string]bool{}}
	for _, n := range doc.Nodes {
		n.Kind = cmp.Or(n.Kind, kindSymbol)
		if result.NodeKinds[n.Kind]++; n.Language != "" {
			result.Languages[n.Language]++
		}
		c.checkNode(n)
	}
	for _, e := range doc.Edges {
		c.checkEdge(e)
	}
	c.checkOrphans()
	c.checkSynapses(doc)
	c.OK = c.Errors == 0
	result.Verdict = c.Verdict
	return result
}

func (c *checker) fail(code, format string, args ...any) {
	c.Errors++
	c.Issues = append(c.Issues, record.Issue{Severity: "error", Code: code, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) warn(code, format string, args ...any) {
	c.Warnings++
	c.Issues = append(c.Issues, record.Issue{Severity: "warning", Code: code, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) has(id string) bool {
	_, ok := c.connected[id]
	return ok
}

func (c *checker) checkNode(n node) {
	if n.ID == "" {
		c.fail("node_missing_id", "the node labelled %q lacks an id", n.Label)
		return
	}
	if c.has(n.ID) {
		c.fail("duplicate_node_id", "more than one node is called %q", n.ID)
	}
	if c.connected[n.ID] = false; n.Label == "" {
		c.warn("node_missing_label", "%q lacks a label", n.ID)
	}
	switch n.Kind {
	case kindFile, kindDocument, kindSymbol, "module", "function", "class", "method", "cluster":
	default:
		c.warn("unknown_node_kind", "%q is of the kind %q, which version %d does not define", n.ID, n.Kind, version)
	}
}

func (c *checker) checkEdge(e edge) {
	if e.Source == "" || e.Target == "" {
		c.fail("edge_missing_endpoint", "the %q edge from %q to %q lacks an end", e.Relation, e.Source, e.Target)
		return
	}
	c.checkEnd("dangling_edge_source", e.Source, e)
	c.checkEnd("dangling_edge_target", e.Target, e)
	switch _, known := relationOf(e.Relation); e.Relation {
	case contains, rationaleFor, "defines", "describes", "shares_data_with":
	default:
		if !known {
			c.warn("unknown_edge_relation", "%q %s %q, a relation that version %d does not define", e.Source, e.Relation, e.Target, version)
		}
	}
}

func (c *checker) checkEnd(code, id string, e edge) {
	if c.has(id) {
		c.connected[id] = true
	} else {
		c.fail(code, "%q %s %q, but there is no node %q", e.Source, e.Relation, e.Target, id)
	}
}

// checkOrphans is silent about a graph with no edges at all.
func (c *checker) checkOrphans() {
	orphans := slices.DeleteFunc(slices.Sorted(maps.Keys(c.connected)), func(id string) bool { return c.connected[id] })
	if len(orphans) == len(c.connected) {
		return
	}
	for _, id := range orphans[:min(len(orphans), maxOrphans)] {
		c.warn("orphaned_node", "no edge touches %q", id)
	}
}

func (c *checker) checkSynapses(doc *document) {
	if len(doc.Synapses) == 0 {
		return
	}
	others := doc.pseudoNodes()
	known := func(id string) bool {
		return c.has(id) || others[id] || strings.HasPrefix(id, "compliance:") || strings.HasPrefix(id, "query:")
	}
	stale := 0
	for _, s := range doc.Synapses {
		if s.Source == "" || s.Target == "" {
			c.fail("synapse_missing_endpoint", "the synapse from %q to %q lacks an end", s.Source, s.Target)
		} else if !known(s.Source) || !known(s.Target) {
			stale++
		}
	}
	if stale > 0 {
		c.warn("stale_synapse", "synapses that name a node which is gone: %d", stale)
	}
}

// pseudoNodes are what memory may name besides nodes: communities, and the chapters of a book.
func (doc *document) pseudoNodes() map[string]bool {
	names := map[string]bool{}
	for _, c := range doc.Clusters {
		names[fmt.Sprint("community_", c.ID)] = true
	}
	for _, n := range doc.Nodes {
		if n.Cluster != nil && *n.Cluster > noCluster {
			names[fmt.Sprint("community_", *n.Cluster)] = true
		}
		name, _ := projectPath(&n)
		if chapter, ok := strings.CutPrefix(name, "chapters/"); ok && strings.HasSuffix(chapter, ".md") && !strings.Contains(chapter, "/") {
			names[chapter] = true
		}
	}
	return names
}
