package record

// The types of the records about sharing memory.
const (
	TypeBundle     = "bundle"
	TypeMerged     = "merged"
	TypeSharedEdge = "shared_edge"
	TypeForgotten  = "forgotten"
	TypeGovernance = "governance"
)

// CodeInherit is the diagnostic of memory that could not be taken in, and is worth another try.
const CodeInherit = "inherit"

// The scopes of publishing.
const (
	ScopePersonal = "personal" // nothing is published
	ScopeShared   = "shared"   // only the shared namespace
	ScopeBoth     = "both"     // one's own memory too
)

// Bundle is a file of associations that was exported or published.
type Bundle struct {
	Namespace string `json:"namespace"`
	// Location is where it was written. Without one, Text is its content.
	Location string       `json:"location,omitempty"`
	Text     string       `json:"text,omitempty"`
	Counts   BundleCounts `json:"counts"`
	// Hash identifies the entries and retractions.
	Hash string `json:"content_hash"`
	// Unchanged means that the file already held all of it.
	Unchanged bool `json:"unchanged,omitempty"`
	// Resolved means that the two sides of a git conflict were merged.
	Resolved   bool    `json:"resolved,omitempty"`
	Governance *Policy `json:"governance,omitempty"`
	LeftOut    LeftOut `json:"left_out"`
}

// BundleCounts is how many entries a bundle has.
type BundleCounts struct {
	Synapses    int `json:"synapses"`
	Transitions int `json:"transitions"`
}

// LeftOut counts the entries that were not passed on, by cause.
type LeftOut struct {
	BelowThreshold int `json:"below_threshold"`
	Retracted      int `json:"retracted"`
	// Private entries name a word of a prompt, a place outside the project, or a file that it ignores.
	Private   int `json:"private,omitempty"`
	OverLimit int `json:"over_limit,omitempty"`
}

// Policy is the rules that a bundle was published under.
type Policy struct {
	Scope           string  `json:"scope"`
	WeightThreshold float64 `json:"weight_threshold"`
}

// Merged is what a bundle, or the Python NeuralMind's database, added to the memory.
type Merged struct {
	// From is the file.
	From string `json:"from"`
	// Namespace is empty when each association kept its own.
	Namespace   string `json:"namespace"`
	Synapses    int    `json:"synapses"`
	Transitions int    `json:"transitions"`
	// Pending is how many synapses were queued for review.
	Pending int `json:"review_required"`
	// Retracted is how many associations left the shared namespace.
	Retracted int `json:"retracted"`
	// Unresolved is how many of those added name something that this checkout lacks.
	Unresolved int `json:"unresolved"`
	// LeftOut is how many were private, or over the limit.
	LeftOut int `json:"left_out"`
}

// SharedEdge is a synapse that is in the shared namespace, or waits to enter it.
type SharedEdge struct {
	Source string `json:"source"`
	Target string `json:"target"`
	// SourcePath and TargetPath are the files that hold the nodes, if this checkout has them.
	SourcePath string  `json:"source_path,omitempty"`
	TargetPath string  `json:"target_path,omitempty"`
	Weight     float64 `json:"weight"`
	Count      int     `json:"activation_count"`
	// Reason says why it waits for review, and Hint what to look for.
	Reason string `json:"reason,omitempty"`
	Hint   string `json:"reviewer_hint,omitempty"`
}

// Forgotten is what was removed from one namespace.
type Forgotten struct {
	Namespace   string `json:"namespace"`
	Edges       int    `json:"edges"`
	Transitions int    `json:"transitions"`
	// Lessons are prompts that led to files.
	Lessons int `json:"lessons"`
	// Published is how many entries left the team's file.
	Published int `json:"published,omitempty"`
}

// Governance is the user's rules on what may be published.
type Governance struct {
	Enabled         bool    `json:"enabled"`
	Scope           string  `json:"publishing_scope" jsonschema:"enum=personal,enum=shared,enum=both"`
	WeightThreshold float64 `json:"weight_threshold"`
	// HalfLife is kept for the Python NeuralMind, and has no effect.
	HalfLife float64 `json:"auto_decay_half_life"`
	Admins   int     `json:"admin_count"`
	// Configured is false until the file at Location exists. No rule applies until then.
	Configured bool   `json:"configured"`
	Location   string `json:"location"`
}

func (Bundle) Type() string     { return TypeBundle }
func (Merged) Type() string     { return TypeMerged }
func (SharedEdge) Type() string { return TypeSharedEdge }
func (Forgotten) Type() string  { return TypeForgotten }
func (Governance) Type() string { return TypeGovernance }
