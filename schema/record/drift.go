package record

// TypeDrift is the type of [Drift].
const TypeDrift = "drift"

// Drift is how the functions that a change adds or edits compare with their peers.
type Drift struct {
	// Checked counts the new and edited functions and routes.
	Checked   int        `json:"checked"`
	Omissions []Omission `json:"omissions"`
	// Unlisted counts the omissions beyond the limit.
	Unlisted int `json:"unlisted,omitempty"`
}

// Omission is a function that skips what its peers do.
type Omission struct {
	Node  string `json:"node"`
	Label string `json:"label"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	// Skips is the node id of what is skipped, or its name if the project does not define it exactly once.
	Skips      string `json:"skips"`
	SkipsLabel string `json:"skips_label"`
	// Peers of the GroupSize functions in the group, which counts this one, do it.
	Peers     int     `json:"peers"`
	GroupSize int     `json:"group_size"`
	Share     float64 `json:"share"`
	// Removed is set when the function did it before the change.
	Removed bool   `json:"removed"`
	Message string `json:"message"`
	// Likeness says what makes the peers alike.
	Likeness string `json:"likeness"`
	// Evidence is where each peer does it.
	Evidence []Related `json:"evidence"`
}

func (Drift) Type() string { return TypeDrift }
