package record

// The types of the records that a walk of the graph produces.
const (
	TypeResolved = "resolved"
	TypeNeighbor = "neighbor"
)

// Node is a symbol or a file, with its place.
type Node struct {
	ID    string     `json:"id"`
	Path  string     `json:"path"`
	Label string     `json:"label"`
	Kind  SymbolKind `json:"kind"`
	Lines Span       `json:"lines"`
	Test  bool       `json:"test"`
}

// Resolution says what a name came to.
type Resolution string

// The resolutions. A name is never resolved by guessing.
const (
	ResolvedExact     Resolution = "exact"
	ResolvedAmbiguous Resolution = "ambiguous"
	ResolvedNone      Resolution = "none"
)

// Resolved says which node a query names.
type Resolved struct {
	Resolution Resolution `json:"resolution"`
	// Nodes holds the node and then its overloads and declarations; or the
	// candidates; or, when there is none, near misses.
	Nodes []Node `json:"nodes"`
}

// Direction says which end of an edge a walk started from.
type Direction string

// The directions.
const (
	Inward  Direction = "in"  // the neighbor depends on the node
	Outward Direction = "out" // the node depends on the neighbor
)

// Contains relates a node to the symbols nested in it. It follows from their parents, and is no edge.
const Contains Relation = "contains"

// Neighbor is a node that a walk reached.
type Neighbor struct {
	Node
	Relation  Relation  `json:"relation"`
	Direction Direction `json:"direction"`
	// Hop counts the edges from the start, and Via is the id of the node before.
	Hop int    `json:"hop"`
	Via string `json:"via"`
	// At holds the lines of the edges, in the file of their source.
	At         []int   `json:"at,omitempty"`
	Evidence   string  `json:"evidence,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	// Possible marks a call that might reach the node and is not proven to.
	Possible bool `json:"possible,omitempty"`
}

func (Resolved) Type() string { return TypeResolved }
func (Neighbor) Type() string { return TypeNeighbor }
