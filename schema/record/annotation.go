package record

// The types of the records that tie code to the controls of compliance frameworks.
const (
	TypeAnnotation = "annotation"
	TypeSurveyed   = "surveyed"
)

// Effect says what a change did to an annotation.
type Effect string

// What a change can do to an annotation.
const (
	EffectAdded   Effect = "added"
	EffectInside  Effect = "inside"  // what it annotates has changed
	EffectNearby  Effect = "nearby"  // its file changed elsewhere, or was renamed
	EffectRemoved Effect = "removed" // its line is in the earlier version
	EffectDeleted Effect = "deleted" // it went with its file
)

// Gone reports whether the annotation no longer exists.
func (e Effect) Gone() bool { return e == EffectRemoved || e == EffectDeleted }

// Annotation is a line that claims to meet a control.
type Annotation struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Framework is "CMMC", "NIST", "SOX ITGC", "HIPAA", "ISO 27001" or "SOC2".
	Framework string `json:"framework"`
	ControlID string `json:"control_id"`
	// Label is what follows the id on its line.
	Label string `json:"label"`
	// Text is the line from the marker on, and Offsets where that starts and ends, in characters of the file.
	Text    string `json:"text"`
	Offsets [2]int `json:"offsets"`
	// NodeID is what it annotates: the symbol that it is in or just above, or else the file.
	NodeID string `json:"node_id"`
	// Symbol and Lines are absent for a whole file.
	Symbol   string   `json:"symbol,omitempty"`
	Lines    Span     `json:"lines,omitzero"`
	FileKind FileKind `json:"file_kind"`
	// Effect is set when a change was looked at.
	Effect Effect `json:"effect,omitempty" jsonschema:"enum=added,enum=inside,enum=nearby,enum=removed,enum=deleted"`
}

// Control names the annotation's control among those of all frameworks.
func (a Annotation) Control() string { return a.Framework + " " + a.ControlID }

// Happened puts the annotation's effect in words.
func (a Annotation) Happened() string {
	subject := a.Path
	if a.Symbol != "" {
		subject = a.Symbol + " in " + a.Path
	}
	switch a.Effect {
	case EffectAdded:
		return "the annotation of " + subject + " is new"
	case EffectRemoved:
		return "the annotation of " + subject + " was removed"
	case EffectDeleted:
		return a.Path + " was deleted"
	case EffectNearby:
		return a.Path + " changed, though not in what is annotated"
	}
	return subject + " changed"
}

// Surveyed follows the last annotation, and says what was searched.
type Surveyed struct {
	// Files counts those that were read, and Unread those that should have been and could not.
	Files  int `json:"files"`
	Unread int `json:"unread"`
	// Commit is git's HEAD, and Uncommitted says that the working tree differs from it. Both come only on request.
	Commit      string `json:"commit,omitempty"`
	Uncommitted bool   `json:"uncommitted,omitempty"`
}

func (Annotation) Type() string { return TypeAnnotation }
func (Surveyed) Type() string   { return TypeSurveyed }
