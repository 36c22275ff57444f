package deciding

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// Decision is a decision as programs get it. The keys up to "tags" are the Python NeuralMind's.
type Decision struct {
	ID          string            `json:"id"`
	Title       string            `json:"title"`
	Rationale   string            `json:"rationale"`
	Commit      string            `json:"commit_sha"`
	Files       []string          `json:"files_affected"`
	Type        string            `json:"decision_type"`
	Confidence  *float64          `json:"confidence"`
	Status      record.NoteStatus `json:"status"`
	Author      *string           `json:"author"`
	Created     string            `json:"created_at"`
	Updated     string            `json:"updated_at"`
	Evidence    []string          `json:"evidence"`
	Rejected    []string          `json:"rejected_alternatives"`
	DependsOn   []string          `json:"dependency_constraints"`
	Tags        []string          `json:"tags"`
	Symbols     []string          `json:"symbols,omitempty"`
	StaleReason string            `json:"stale_reason,omitempty"`
	// Anchors are only in an export.
	Anchors []record.Anchor `json:"anchors,omitempty"`

	places []string
}

func viewOf(d record.Decision) Decision {
	v := Decision{
		ID: d.ID, Title: d.Title, Rationale: d.Text, Commit: d.Commit, Files: list(d.Files), Type: cmp.Or(d.Category, record.DecisionTypes[0]),
		Confidence: new(command.Round(cmp.Or(d.Confidence, 1), 9)), Status: d.Status, Created: d.Created, Updated: cmp.Or(d.Updated, d.Created),
		Evidence: list(d.Evidence), Rejected: list(d.Rejected), DependsOn: list(d.DependsOn), Tags: list(d.Tags), StaleReason: d.StaleReason,
	}
	if d.Author != "" {
		v.Author = &d.Author
	}
	for _, a := range d.Anchors {
		if v.places = append(v.places, a.String()); a.Symbol != "" {
			v.Symbols = append(v.Symbols, a.String())
		}
	}
	return v
}

func viewsOf(decisions []record.Decision) []Decision {
	views := make([]Decision, len(decisions))
	for i, d := range decisions {
		views[i] = viewOf(d)
	}
	return views
}

// list is never null in JSON.
func list(values []string) []string { return append([]string{}, values...) }

// record is the reverse of [viewOf].
func (v Decision) record() record.Decision {
	d := record.Decision{
		Note: record.Note{
			ID: v.ID, Kind: record.NoteDecision, Category: v.Type, Title: v.Title, Text: v.Rationale, Files: v.Files, Tags: v.Tags,
			Status: v.Status, Created: v.Created, Updated: v.Updated,
		},
		Commit: v.Commit, Evidence: v.Evidence, Rejected: v.Rejected, DependsOn: v.DependsOn, Anchors: v.Anchors, StaleReason: v.StaleReason,
	}
	if v.Confidence != nil {
		d.Confidence = record.StatedConfidence(*v.Confidence)
	}
	if v.Author != nil {
		d.Author = *v.Author
	}
	return d
}

func (v Decision) describe(w *strings.Builder) {
	fmt.Fprintf(w, "[%s] %s\n", v.Status, v.Title)
	field := func(name string, values ...string) {
		if text := strings.Join(values, ", "); text != "" {
			fmt.Fprintf(w, "   %s%s\n", name, strings.ReplaceAll(text, "\n", "\n   "))
		}
	}
	if v.Rationale != v.Title {
		field("", v.Rationale)
	}
	field("No longer holds: ", v.StaleReason)
	field("Rejected: ", v.Rejected...)
	field("Files: ", v.places...)
	field("Commit: ", fmt.Sprintf("%.10s", v.Commit))
	field("ID: ", v.ID)
}

// listing is an array of decisions for programs.
type listing struct {
	decisions      []Decision
	heading, empty string
}

func (l listing) MarshalJSON() ([]byte, error) { return json.Marshal(l.decisions) }

func (l listing) Text(w *strings.Builder) {
	if len(l.decisions) == 0 {
		fmt.Fprintln(w, l.empty)
		return
	}
	fmt.Fprintln(w, "#", l.heading)
	for _, d := range l.decisions {
		w.WriteByte('\n')
		d.describe(w)
	}
}

// changed is the one decision that a command wrote.
type changed struct {
	Decision
	done string
}

func (c changed) Text(w *strings.Builder) {
	fmt.Fprintf(w, "%s %s\n  Title: %s\n  Commit: %s\n  Status: %s\n", c.done, c.ID, c.Title, cmp.Or(c.Commit, "none"), c.Status)
	if len(c.places) > 0 {
		fmt.Fprintf(w, "  About: %s\n", strings.Join(c.places, ", "))
	}
}
