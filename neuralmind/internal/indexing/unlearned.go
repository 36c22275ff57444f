package indexing

// The Python NeuralMind reports its learned associations under these keys.
// This index ranks without any, so programs that read them find none.

// Synapses is the "synapses" of "stats" and the "stats" of "status".
type Synapses struct {
	Edges            int       `json:"edges"`
	LTPEdges         int       `json:"ltp_edges"`
	Nodes            int       `json:"nodes"`
	TotalWeight      float64   `json:"total_weight"`
	AverageWeight    float64   `json:"avg_weight"`
	Transitions      int       `json:"transitions"`
	TransitionWeight float64   `json:"transition_weight"`
	TopHubs          [0]string `json:"top_hubs"`
	DBPath           string    `json:"db_path"`
	Namespace        string    `json:"namespace"`
	Namespaces       struct{}  `json:"namespaces"`
	SchemaVersion    int       `json:"schema_version"`
}

type learning struct {
	Days             int      `json:"days"`
	Queries          int      `json:"queries"`
	LastQuery        *float64 `json:"last_query_ts"`
	Builds           int      `json:"builds"`
	Edges            int      `json:"edges"`
	EdgesDelta       int      `json:"edges_delta"`
	Transitions      int      `json:"transitions"`
	TransitionsDelta int      `json:"transitions_delta"`
}
