package record

// The types of the records that change what was learned.
const (
	TypeFeedback = "feedback"
	TypeBranch   = "branch"
)

// The verdicts on an answer.
const (
	Good = "good"
	Bad  = "bad"
)

// Feedback says what a verdict on the last answer changed.
type Feedback struct {
	// Signal is good or bad.
	Signal string `json:"signal"`
	// Query is the question that was answered, if there was one, and AskedAt its time in RFC 3339.
	Query     string `json:"query,omitempty"`
	AskedAt   string `json:"asked_at,omitempty"`
	Namespace string `json:"namespace"`
	// Files will rank higher, or lower, for questions like it.
	Files []string `json:"files"`
	// Edges counts the associations that were strengthened or weakened.
	Edges int `json:"edges"`
}

// Branch is a git branch that has lessons of its own.
type Branch struct {
	Name string `json:"name"`
	// Merged is set once its own commits have reached the commit that is checked out.
	Merged bool `json:"merged,omitempty"`
}

func (Feedback) Type() string { return TypeFeedback }
func (Branch) Type() string   { return TypeBranch }
