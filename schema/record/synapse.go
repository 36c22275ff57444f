package record

// The types of the records that show and tend the memory.
const (
	TypeMemory      = "memory"
	TypeTended      = "tended"
	TypeAssociation = "association"
)

// Memory says what has been learned, from work and from commits.
type Memory struct {
	// Exists is false until something is remembered.
	Exists bool `json:"exists"`
	// Problem is why the memory cannot be read. Only History is then known.
	Problem  string   `json:"problem,omitempty"`
	Synapses Synapses `json:"synapses"`
	Learning Learning `json:"learning"`
	History  History  `json:"history"`
}

// Synapses describes the links between files. Weights are as they are now, after decay.
type Synapses struct {
	Edges int `json:"edges"`
	// LongTerm counts the edges that are used enough never to be pruned.
	LongTerm         int     `json:"ltp_edges"`
	Nodes            int     `json:"nodes"`
	TotalWeight      float64 `json:"total_weight"`
	AverageWeight    float64 `json:"avg_weight"`
	Transitions      int     `json:"transitions"`
	TransitionWeight float64 `json:"transition_weight"`
	// Stale counts the edges unused for 30 days, and Dormant those used only once.
	Stale   int   `json:"stale_30d"`
	Dormant int   `json:"dormant"`
	Hubs    []Hub `json:"hubs,omitempty"`
	// HalfLives describes the edges that have learned one of their own.
	HalfLives HalfLives `json:"learned_half_lives"`
	// LastDecay is in RFC 3339.
	LastDecay string `json:"last_decay,omitempty"`
	DBPath    string `json:"db_path"`
	// Namespace is the one being written to.
	Namespace     string               `json:"namespace"`
	Namespaces    map[string]Namespace `json:"namespaces"`
	SchemaVersion int                  `json:"schema_version"`
}

// Hub is a node with many edges.
type Hub struct {
	Node   string `json:"node"`
	Degree int    `json:"degree"`
	// Path is the file that holds it, where known.
	Path string `json:"path,omitempty"`
}

// HalfLives sums up some edges' half-lives, in days.
type HalfLives struct {
	Edges    int     `json:"edges"`
	Shortest float64 `json:"min_days,omitempty"`
	Median   float64 `json:"median_days,omitempty"`
	Longest  float64 `json:"max_days,omitempty"`
}

// Namespace is what one namespace holds.
type Namespace struct {
	Edges            int     `json:"edges"`
	Weight           float64 `json:"weight"`
	Transitions      int     `json:"transitions"`
	TransitionWeight float64 `json:"transition_weight"`
	Nodes            int     `json:"nodes"`
	Lessons          int     `json:"lessons"`
}

// Learning says how the memory has been used and has grown.
type Learning struct {
	// Days is the window that Queries, RepeatRate and the deltas cover.
	Days    int `json:"days"`
	Queries int `json:"queries"`
	// RepeatRate is the share of them whose best file was also that of the question before.
	RepeatRate float64 `json:"re_query_rate"`
	// LastQuery is in Unix seconds.
	LastQuery        float64 `json:"last_query_ts,omitempty"`
	TotalQueries     int     `json:"total_queries"`
	Edges            int     `json:"edges"`
	EdgesDelta       int     `json:"edges_delta"`
	Transitions      int     `json:"transitions"`
	TransitionsDelta int     `json:"transitions_delta"`
	Sessions         int     `json:"sessions"`
	// Lessons counts the prompts and questions that are known to have led to some file.
	Lessons int `json:"lessons"`
	// Good and Bad count the lessons that have such feedback.
	Good int `json:"feedback_good"`
	Bad  int `json:"feedback_bad"`
}

// Tended says what one pass of upkeep removed, and what is left.
type Tended struct {
	// Skipped is why nothing was done, or empty.
	Skipped              string `json:"skipped"`
	EdgesPruned          int    `json:"edges_pruned"`
	EdgesRemaining       int    `json:"edges_remaining"`
	TransitionsPruned    int    `json:"transitions_pruned"`
	TransitionsRemaining int    `json:"transitions_remaining"`
	LessonsPruned        int    `json:"lessons_pruned"`
	ReadsPruned          int    `json:"read_cache_pruned"`
}

// Tie says how an association's file stands to the other.
type Tie string

// The ties.
const (
	TieAfter  Tie = "after"  // it is worked on after the other
	TieWith   Tie = "with"   // it is worked on, or changed, with the other
	TieActive Tie = "active" // it has changed much lately; there is no other
)

// What an association was learned from.
const (
	FromWork    = "work"
	FromHistory = "history"
)

// Association is a file that memory brings to mind.
type Association struct {
	Path string `json:"path"`
	// ID is the file's node id.
	ID  string `json:"id"`
	Tie Tie    `json:"tie"`
	// Other is the path of the file that it is tied to.
	Other string `json:"other,omitempty"`
	// Source is "work" or "history".
	Source string `json:"source"`
	// Strength compares only the associations of one answer.
	Strength float64 `json:"strength"`
	// Observations is how many moves or commits the strength is a share of, where it is one.
	Observations int    `json:"observations,omitempty"`
	Reason       string `json:"reason"`
}

func (Memory) Type() string      { return TypeMemory }
func (Tended) Type() string      { return TypeTended }
func (Association) Type() string { return TypeAssociation }
