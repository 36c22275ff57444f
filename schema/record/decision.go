package record

import (
	"cmp"
)

// The types of the records about decisions.
const (
	TypeDecision = "decision"
	TypeBlame    = "blame"
)

// DecisionTypes are the categories of decisions. The first is the default.
var DecisionTypes = []string{"ARCHITECTURE", "DEPENDENCY", "TEST", "REFACTOR", "BUGFIX", "CONFIG"}

// Decision is a note that holds for as long as the code it is about stays the same.
type Decision struct {
	Note
	// Commit is the one that the decision was made at.
	Commit   string   `json:"commit,omitempty"`
	Author   string   `json:"author,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
	Rejected []string `json:"rejected,omitempty"`
	// DependsOn holds the ids of the decisions that this one falls with.
	DependsOn []string `json:"depends_on,omitempty"`
	Anchors   []Anchor `json:"anchors,omitempty"`
	// StaleReason says why the decision does not hold. A scan that finds the code as it was clears its own.
	StaleReason string `json:"stale_reason,omitempty"`
	// Revision counts the edits, so that a scan does not undo one that it ran beside.
	Revision int `json:"revision,omitempty"`
	// Trailer marks what was just read from a commit's message.
	Trailer bool `json:"trailer,omitempty"`
	// Outcome says what a stage has just done to the decision.
	Outcome DecisionOutcome `json:"outcome,omitempty"`
	// Orphaned, from "nm-graph anchor --orphans", means that no branch or tag leads to Commit.
	Orphaned bool `json:"orphaned,omitempty"`
}

// StatedConfidence keeps a confidence of 0 from reading as one that was left out, which means 1.
func StatedConfidence(confidence float64) float64 { return cmp.Or(confidence, 1e-12) }

// DecisionOutcome is what was done to a decision.
type DecisionOutcome string

// The outcomes.
const (
	DecisionImported  DecisionOutcome = "imported"
	DecisionWentStale DecisionOutcome = "went_stale"
	DecisionRevived   DecisionOutcome = "revived"
)

// Anchor is a file, a folder or a symbol that a decision is about.
type Anchor struct {
	Path string `json:"path"`
	// Symbol is a qualified name. Without one, the anchor is the whole file.
	Symbol string `json:"symbol,omitempty"`
	// Fingerprint is a hash of the code that was decided on, without its comments and layout.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Blob is git's id of a version of the file that has that code.
	Blob string `json:"blob,omitempty"`
	// Commit is where the code was last seen, or HEAD when it was decided on.
	Commit string `json:"commit,omitempty"`
	// Was is the file's path in Commit, if it has moved since.
	Was string `json:"was,omitempty"`
	// Change is "changed" or "deleted" if HEAD no longer has the code.
	Change string `json:"change,omitempty"`
}

// The ways in which anchored code can differ.
const (
	AnchorChanged = "changed"
	AnchorDeleted = "deleted"
)

// String spells an anchor as people type it.
func (a Anchor) String() string {
	if a.Symbol == "" {
		return a.Path
	}
	return a.Path + "#" + a.Symbol
}

// Blame is a file or a symbol that a question names, with the commits that last changed it.
type Blame struct {
	Path    string   `json:"path"`
	Symbol  string   `json:"symbol,omitempty"`
	Commits []Commit `json:"commits,omitempty"`
}

func (Decision) Type() string { return TypeDecision }
func (Blame) Type() string    { return TypeBlame }
