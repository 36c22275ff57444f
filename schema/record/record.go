// Package record defines every line that the tools exchange.
//
// A record is one JSON object on one line. Its "type" key is not a field here:
// the stream package writes it from [Record.Type]. Paths are relative to the
// project root, with forward slashes. Readers ignore keys they do not know.
package record

// Version is the stream format. Adding a record type or a key does not change it.
const Version = 1

// Record is a value that can travel in a stream.
type Record interface {
	Type() string
}

// Span is a first and a last line, inclusive and counted from 1.
type Span [2]int

// First returns the span's first line.
func (s Span) First() int { return s[0] }

// Last returns the span's last line.
func (s Span) Last() int { return s[1] }

// Len returns the number of lines.
func (s Span) Len() int { return s[1] - s[0] + 1 }

// Contains reports whether inner lies wholly within s.
func (s Span) Contains(inner Span) bool { return s[0] <= inner[0] && inner[1] <= s[1] }

// Overlaps reports whether the spans share a line.
func (s Span) Overlaps(other Span) bool { return s[0] <= other[1] && other[0] <= s[1] }

// The types of the records in this file.
const (
	TypeStream     = "stream"
	TypeEnd        = "end"
	TypeDiagnostic = "diagnostic"
)

// Stream opens a stream and names the project that later stages work on.
type Stream struct {
	Version int `json:"version"`
	// Root is the project's absolute path.
	Root   string `json:"root,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Head is the commit that is checked out.
	Head string `json:"head,omitempty"`
}

// End closes a stream. Without it, the stream was cut short.
type End struct{}

// Diagnostic reports a problem that did not stop the stage.
type Diagnostic struct {
	// Code names the kind of problem, for programs.
	Code   string `json:"code"`
	Path   string `json:"path,omitempty"`
	Reason string `json:"reason"`
	Remedy string `json:"remedy,omitempty"`
}

// Diagnostic codes that another tool acts on.
const (
	CodeNoModel       = "no_model"        // the embedder passed records on without vectors
	CodeModelMismatch = "model_mismatch"  // the query's model is not the index's
	CodeProjectFailed = "project_failed"  // one of several projects gave no answer
	CodeSyntax        = "syntax"          // a file parsed only in part
	CodeSettings      = "settings"        // a setting was not understood
	CodeImportStale   = "import_outdated" // an imported graph is older than some files
	CodeStale         = "stale"           // a file differs from what the index holds
	CodeFlagIgnored   = "flag_ignored"    // a flag is accepted, and has no effect
)

func (Stream) Type() string     { return TypeStream }
func (End) Type() string        { return TypeEnd }
func (Diagnostic) Type() string { return TypeDiagnostic }
