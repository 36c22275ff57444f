package syntax

import (
	"iter"
	"slices"
)

// entry mirrors flat_node in flatten.h.
type entry struct {
	start, end              uint32
	parent, previous, after uint32
	symbol                  uint16
	field, flags            uint8
}

const (
	flagNamed = 1 << iota
	flagMissing
	flagHasError
)

type tree struct {
	grammar *Grammar
	text    string
	entries []entry
}

// Node is a place in a tree. A step that finds nothing gives an absent node,
// which has no kind, text or relatives, so steps can be chained without checks.
type Node struct {
	tree  *tree
	index uint32
}

var absent entry

func (n Node) entry() *entry {
	if n.index == 0 {
		return &absent
	}
	return &n.tree.entries[n.index]
}

func (n Node) at(index uint32) Node {
	if index == 0 {
		return Node{}
	}
	return Node{n.tree, index}
}

// Exists reports whether the step that gave n found a node.
func (n Node) Exists() bool { return n.index != 0 }

// KindID is the node's index in [Grammar.Kinds]. The node must exist.
func (n Node) KindID() int { return min(int(n.entry().symbol), len(n.tree.grammar.kinds)-1) }

// Kind is the grammar's name for the node. That of a keyword or operator is its text.
func (n Node) Kind() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.grammar.kinds[n.KindID()]
}

// Is reports whether the node has one of the kinds.
func (n Node) Is(kinds ...string) bool { return slices.Contains(kinds, n.Kind()) }

// FieldName is the name of the place that the node has in its parent, if any.
func (n Node) FieldName() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.grammar.fields[n.entry().field]
}

// Named reports whether the node is more than a keyword or punctuation.
func (n Node) Named() bool { return n.entry().flags&flagNamed != 0 }

// Missing reports whether the parser made the node up to get past an error.
func (n Node) Missing() bool { return n.entry().flags&flagMissing != 0 }

// HasError reports whether there is a syntax error anywhere within the node.
func (n Node) HasError() bool { return n.entry().flags&flagHasError != 0 }

// Leaf reports whether the node has no children.
func (n Node) Leaf() bool { return n.entry().after <= n.index+1 }

// Start is the offset of the node's first byte.
func (n Node) Start() int { return int(n.entry().start) }

// End is the offset just past the node's last byte.
func (n Node) End() int { return int(n.entry().end) }

// Text is the node's source.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.text[n.Start():n.End()]
}

// Parent is the node that holds this one.
func (n Node) Parent() Node { return n.at(n.entry().parent) }

// Previous is the sibling before, named or not.
func (n Node) Previous() Node { return n.at(n.entry().previous) }

// Next is the sibling after, named or not.
func (n Node) Next() Node {
	if after := n.entry().after; after < n.Parent().entry().after {
		return n.at(after)
	}
	return Node{}
}

// First is the first child, named or not.
func (n Node) First() Node {
	if n.Leaf() {
		return Node{}
	}
	return n.at(n.index + 1)
}

// Children yields the named children.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := n.First(); child.Exists(); child = child.Next() {
			if child.Named() && !yield(child) {
				return
			}
		}
	}
}

// FirstNamed is the first named child.
func (n Node) FirstNamed() Node {
	for child := range n.Children() {
		return child
	}
	return Node{}
}

// LastNamed is the last named child.
func (n Node) LastNamed() (last Node) {
	for child := range n.Children() {
		last = child
	}
	return last
}

// Child is the first child, named or not, that has one of the kinds.
func (n Node) Child(kinds ...string) Node {
	child := n.First()
	for child.Exists() && !child.Is(kinds...) {
		child = child.Next()
	}
	return child
}

// Field is the first child in the named place.
func (n Node) Field(name string) Node {
	child := n.First()
	for child.Exists() && child.FieldName() != name {
		child = child.Next()
	}
	return child
}

// Fields yields the named children in the named place.
func (n Node) Fields(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Children() {
			if child.FieldName() == name && !yield(child) {
				return
			}
		}
	}
}

// Walk yields the node and everything within it, parents first, in source order.
func (n Node) Walk() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, after := n.index, n.entry().after; i < after && yield(Node{n.tree, i}); i++ {
		}
	}
}

// Find is the first node of [Node.Walk] that has one of the kinds.
func (n Node) Find(kinds ...string) Node {
	for inner := range n.Walk() {
		if inner.Is(kinds...) {
			return inner
		}
	}
	return Node{}
}

// Contains reports whether inner is the node or lies within it.
func (n Node) Contains(inner Node) bool {
	return n.index <= inner.index && inner.index < n.entry().after
}
