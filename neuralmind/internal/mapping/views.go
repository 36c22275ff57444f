// Package mapping holds the commands that show the project as a map, and one place on it.
package mapping

import "neuralmind/schema/record"

// Picture is the view of "map".
type Picture struct {
	Project string `json:"project"`
	record.Mapped
	// Nodes are what is drawn. Opened are the containers that they stand in for, outermost first.
	Nodes  []record.MapNode `json:"nodes"`
	Opened []record.MapNode `json:"opened"`
	Edges  []record.MapEdge `json:"edges"`
	// Diagnostics name, with the code "unknown_node", the ids that were ignored.
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	Stale       []string            `json:"stale,omitempty"`

	// inOrder is all nodes, each followed by what it holds.
	inOrder []record.MapNode
}

// Panel is the view of "show".
type Panel struct {
	Symbol     string            `json:"symbol"`
	Resolution record.Resolution `json:"resolution"`
	// Node is what was found. Otherwise there are only Candidates or NearMisses, and the command fails.
	Node       *record.Node  `json:"node,omitempty"`
	Candidates []record.Node `json:"candidates,omitempty"`
	NearMisses []record.Node `json:"near_misses,omitempty"`

	Source Source `json:"source,omitzero"`
	// Callers depend on the node, and it depends on Callees. Each says by which relation, calls first.
	Callers List[record.Neighbor] `json:"callers"`
	Callees List[record.Neighbor] `json:"callees"`
	// Possible holds the calls that might reach the node and are not proven to.
	Possible List[record.Neighbor] `json:"possible"`
	// Members are the symbols directly inside it.
	Members List[record.Node] `json:"members"`
	// ChangesWith holds the files that were committed or worked on with its file, strongest first.
	ChangesWith List[record.Association] `json:"changes_with"`
	// Decisions and Lessons are about it or its file.
	Decisions List[record.Note] `json:"decisions"`
	Lessons   List[record.Note] `json:"lessons"`

	Diagnostics []record.Diagnostic `json:"diagnostics"`
	Stale       []string            `json:"stale,omitempty"`
}

// Source is the text of a symbol with its comment, or of a file: the first 300 lines at most.
type Source struct {
	Language  string `json:"language,omitempty"`
	Signature string `json:"signature,omitempty"`
	Doc       string `json:"doc,omitempty"`
	// Lines is what Text covers.
	Lines record.Span `json:"lines"`
	Text  string      `json:"text"`
}

// List is the first few of some things, and how many there are.
type List[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
}
