package record

// The types of the records that describe the whole graph.
const (
	TypeCommunity  = "community"
	TypeGap        = "gap"
	TypeAnalyzed   = "analyzed"
	TypeValidation = "validation"
)

// Community is a group of files that depend more on each other than on the rest.
// A symbol is in its file's community. Communities describe the whole graph as
// it was last analysed, and may lag behind edits.
type Community struct {
	// ID counts from 0, largest community first.
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Size counts its nodes: files and symbols.
	Size  int      `json:"size"`
	Paths []string `json:"paths"`
}

// Place names a file or a symbol, and says where it is.
type Place struct {
	NodeID   string `json:"node_id"`
	NodeName string `json:"node_name"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
}

// Gap is a narrow bridge: a node with few neighbours that many of the shortest
// paths between communities run through.
type Gap struct {
	Place
	// Communities holds the ids of its own community and its neighbours', in order.
	Communities []int `json:"communities"`
	// Betweenness is the share of all shortest paths that run through the node.
	Betweenness float64 `json:"betweenness"`
	// Degree counts its neighbours.
	Degree int `json:"degree"`
	// Score is Betweenness / (Degree + 1).
	Score float64 `json:"gap_score"`
	// SuggestedConnections holds, for each other community, the id of its
	// best-connected node that is not yet a neighbour. SuggestedNodes locates them.
	SuggestedConnections []string `json:"suggested_connections"`
	SuggestedNodes       []Place  `json:"suggested_nodes"`
}

// Analyzed follows the gaps, and measures the graph that they were found in.
type Analyzed struct {
	// TotalNodes counts files and symbols.
	TotalNodes int `json:"total_nodes"`
	// TotalEdges counts edges, and one for each symbol's place in its file or parent.
	TotalEdges     int `json:"total_edges"`
	NumCommunities int `json:"num_communities"`
	// Sampled is set when betweenness was estimated from some of the nodes.
	Sampled bool `json:"sampled"`
}

// IRHeader is what an index_ir.json file says of itself.
type IRHeader struct {
	IRVersion           int    `json:"ir_version"`
	GeneratedBy         string `json:"generated_by"`
	SourceBackend       string `json:"source_backend"`
	SourceSchemaVersion *int   `json:"source_schema_version" jsonschema:"nullable"`
	// Coverage is "precise" when the kinds of nodes come from a parser, else "coarse".
	Coverage      string `json:"coverage"`
	BuiltAtCommit string `json:"built_at_commit"`
	CreatedAt     string `json:"created_at"`
}

// Validation summarises an index_ir.json file and lists what is wrong with it.
type Validation struct {
	IRHeader
	Nodes    int `json:"nodes"`
	Edges    int `json:"edges"`
	Clusters int `json:"clusters"`
	Synapses int `json:"synapses"`
	// NodeKinds and Languages count nodes.
	NodeKinds map[string]int `json:"node_kinds"`
	Languages map[string]int `json:"languages"`
	Verdict   Verdict        `json:"validation"`
}

// Verdict is the outcome of a validation. Warnings alone leave it OK.
type Verdict struct {
	OK       bool    `json:"ok"`
	Errors   int     `json:"errors"`
	Warnings int     `json:"warnings"`
	Issues   []Issue `json:"issues"`
}

// Issue is one thing wrong with an index_ir.json file.
type Issue struct {
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
}

func (Community) Type() string  { return TypeCommunity }
func (Gap) Type() string        { return TypeGap }
func (Analyzed) Type() string   { return TypeAnalyzed }
func (Validation) Type() string { return TypeValidation }
