package record

import "strings"

// The types of the records that draw the project as a map, or for another program.
const (
	TypeMapped   = "mapped"
	TypeMapNode  = "map_node"
	TypeMapEdge  = "map_edge"
	TypeExported = "exported"
)

// Mapped comes before the nodes and edges of one picture.
type Mapped struct {
	// By is "community" or "folder". It is "folder" also while there are no communities.
	By string `json:"by"`
	// Files and Symbols count the whole project.
	Files   int `json:"files"`
	Symbols int `json:"symbols"`
	// EdgesCut counts the weaker edges that were left out.
	EdgesCut int `json:"edges_cut"`
	// Revealed holds, for each name that was to be revealed and exists, the id of its node.
	Revealed []string `json:"revealed,omitempty"`
	// Holders tells which node, or open file, holds a file. Look up its path, then
	// each of its folders with a final slash, innermost first, and last "".
	Holders map[string]string `json:"holders"`
}

// MapKind says what a node of a map stands for.
type MapKind string

// The kinds of node.
const (
	MapGroup  MapKind = "group"
	MapFile   MapKind = "file"
	MapSymbol MapKind = "symbol"
)

// MapNode is a group, a file or a symbol in a picture. It comes after its parent.
type MapNode struct {
	// ID is the node id of a file or symbol. That of a group is opaque, and outlives most edits.
	ID   string  `json:"id"`
	Kind MapKind `json:"kind" jsonschema:"enum=group,enum=file,enum=symbol"`
	// Detail is "community", "folder" or "more" for a group, the language of a file, and the kind of a symbol.
	Detail string `json:"detail,omitempty"`
	// Name is unique among the groups and files of one parent.
	Name string `json:"name"`
	// Title is a longer name, where there is one.
	Title string `json:"title,omitempty"`
	// Parent is the id of the open node that holds it. The top level has none.
	Parent string `json:"parent,omitempty"`
	// Path is the file or, for a folder, the folder.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	// Size counts the files and symbols that it stands for, and Files only the files.
	Size  int `json:"size"`
	Files int `json:"files,omitempty"`
	// Children is how many nodes take its place when it is opened. With 0 it cannot be.
	Children int `json:"children"`
	// Role is "test", "example", "generated", "vendored", "docs" or "data" for what is mostly not the project's own code.
	Role string `json:"role,omitempty"`
	// Open marks a node whose children stand in its place. It has no edges.
	Open bool `json:"open,omitempty"`
}

// The kinds of edge in a map.
const (
	EdgeStructural = "structural"
	EdgeLearned    = "learned"
)

// MapEdge sums up what joins two nodes of a picture.
type MapEdge struct {
	// Source depends on Target, or more so than the other way round. A learned edge has no direction.
	Source string `json:"source"`
	Target string `json:"target"`
	Kind   string `json:"kind" jsonschema:"enum=structural,enum=learned"`
	// From is what a learned edge was learned from: "work" or "history".
	From string `json:"from,omitempty"`
	// Count is how many edges, or learned pairs of files, it stands for.
	Count int `json:"count"`
	// Strength, above 0 and up to 1, compares it with the picture's other edges of its kind.
	Strength float64 `json:"strength"`
}

// Exported is a graph that was written in another program's format.
type Exported struct {
	Format string `json:"format"`
	// Location is the file's absolute path. Without one, Text is its content.
	Location string `json:"location,omitempty"`
	Text     string `json:"text,omitempty"`
	Nodes    int    `json:"nodes"`
	// Edges counts all, and Learned those of them that were learned.
	Edges   int `json:"edges"`
	Learned int `json:"learned"`
	// EdgesCut counts the weaker edges that a map left out.
	EdgesCut int `json:"edges_cut"`
	// Rows counts those of a table, and Pages those of a report.
	Rows  int `json:"rows,omitempty"`
	Pages int `json:"pages,omitempty"`
}

// Within reports whether a path is at or under another, which is "." for the root.
func Within(path, other string) bool {
	rest, ok := strings.CutPrefix(path, other)
	return other == "." || ok && (rest == "" || rest[0] == '/')
}

func (Mapped) Type() string   { return TypeMapped }
func (MapNode) Type() string  { return TypeMapNode }
func (MapEdge) Type() string  { return TypeMapEdge }
func (Exported) Type() string { return TypeExported }
