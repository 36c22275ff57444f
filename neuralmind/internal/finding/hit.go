package finding

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// hit is a hit as both "query" and "search" print it.
type hit struct {
	ID         string            `json:"id"`
	Label      string            `json:"label"`
	SourceFile string            `json:"source_file"`
	FileType   string            `json:"file_type"`
	Lines      record.Span       `json:"lines"`
	Page       int               `json:"page,omitempty"`
	Kind       record.SymbolKind `json:"kind"`
	Signature  string            `json:"signature"`
	Role       record.Role       `json:"role,omitempty"`
	Score      float64           `json:"score"`
	Shown      record.Shown      `json:"shown,omitempty"`
	// Project is set when several are asked. OldProject repeats it for the Python NeuralMind's clients.
	Project    string `json:"project,omitempty"`
	OldProject string `json:"_project,omitempty"`
	// Reasons, Signals and Points come with --explain.
	Reasons []string           `json:"reasons,omitempty"`
	Signals record.Signals     `json:"signals,omitempty"`
	Points  map[string]float64 `json:"points,omitempty"`
}

func newHit(h record.Hit, explain bool) hit {
	view := hit{
		ID: h.ID, Label: h.Label, SourceFile: h.Path, FileType: "document", Lines: h.Lines, Page: h.Page,
		Kind: h.Kind, Signature: h.Signature, Role: h.Role, Score: h.Score, Shown: h.Shown, Project: h.Project, OldProject: h.Project,
	}
	if h.FileKind == record.FileCode {
		view.FileType = "code"
	}
	if explain {
		view.Reasons, view.Signals, view.Points = h.Reasons, h.Signals, h.Points
	}
	return view
}

func (h hit) place() string {
	return record.Hit{Path: h.SourceFile, Lines: h.Lines, Page: h.Page, Project: h.Project}.Place()
}

func strongestFirst(points map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(points), func(a, b string) int {
		return cmp.Or(cmp.Compare(math.Abs(points[b]), math.Abs(points[a])), strings.Compare(a, b))
	})
}

// explanation lists what each signal added, largest first, in lines that start with indent.
func (h hit) explanation(indent string) string {
	const width = 96
	lines := []string{indent}
	if h.Signals[record.SignalExact] > 0 {
		lines[0] += "exact name  "
	}
	for _, name := range strongestFirst(h.Points) {
		entry := fmt.Sprintf("%s %+.2f  ", name, h.Points[name])
		if len(lines[len(lines)-1])+len(entry) > width {
			lines = append(lines, indent)
		}
		lines[len(lines)-1] += entry
	}
	for _, reason := range h.Reasons {
		lines = append(lines, indent+reason)
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
