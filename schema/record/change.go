package record

import "slices"

// The types of the records that describe a change, and what it puts at risk.
const (
	TypeChange = "change"
	TypeRisk   = "risk"
)

// SignalLately says how often a file was committed of late. Where no hit has it, there is no history.
const SignalLately = "lately"

// ChangeStatus says what became of a file.
type ChangeStatus string

// What can become of a file.
const (
	ChangeAdded    ChangeStatus = "added"
	ChangeModified ChangeStatus = "modified"
	ChangeRenamed  ChangeStatus = "renamed"
	ChangeDeleted  ChangeStatus = "deleted"
)

// Change is a file that differs from an earlier version, or that someone means to change.
type Change struct {
	Path string `json:"path"`
	// Status is absent for a file that was only named.
	Status ChangeStatus `json:"status,omitempty"`
	// OldPath is where a renamed file was.
	OldPath string `json:"old_path,omitempty"`
	// Lines are the new and rewritten lines. They are absent when the whole file is new.
	Lines []Span `json:"lines,omitempty"`
	// Cuts are the lines after which others were only taken out; 0 is the top of the file.
	Cuts []int `json:"cuts,omitempty"`
	// Gone names the functions and types that the file defined before, and no longer does.
	Gone []string `json:"gone,omitempty"`
}

// Touches reports whether the change is known to reach into a span of the file as it is now.
func (c Change) Touches(span Span) bool {
	return slices.ContainsFunc(c.Lines, span.Overlaps) ||
		slices.ContainsFunc(c.Cuts, func(line int) bool { return span.Contains(Span{line, line + 1}) })
}

// Risk is a file that a change left alone and may need too.
type Risk struct {
	Path string `json:"path"`
	// Likelihood estimates, between 0 and 1, how often such a file is part of such a change.
	Likelihood float64 `json:"likelihood"`
	// Reasons come strongest first.
	Reasons []string `json:"reasons"`
	Signals Signals  `json:"signals,omitempty"`
}

// FileHit returns one piece of evidence about a whole file.
func FileHit(path string, signals Signals, reasons ...string) Hit {
	return Hit{Path: path, Kind: KindFile, Signals: signals, Reasons: reasons}
}

func (Change) Type() string { return TypeChange }
func (Risk) Type() string   { return TypeRisk }
