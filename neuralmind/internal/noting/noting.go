// Package noting holds the commands that keep and recall lessons, and gives all notes their vectors.
package noting

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Verbs are the commands.
var Verbs = []cli.Verb{Remember, Recall, Forget, Lessons, backgroundVerb}

// located is the flags of every command here.
type located struct{ command.WithProject }

func stage(args ...string) pipeline.Stage { return pipeline.Learn.With("note").And(args...) }

// at returns the stage of a verb that reads no stream, and so must be told the project.
func at(s *command.Session, verb string) pipeline.Stage {
	return stage(verb, "--project="+s.Project.Root)
}

// run returns a pipeline's notes and their counts.
func run(ctx context.Context, s *command.Session, p pipeline.Pipeline) (notes, record.Notes, error) {
	records, err := s.Run(ctx, p)
	if err != nil {
		return nil, record.Notes{}, plainly(err)
	}
	found, foundErr := command.All[record.Note](records)
	census, censusErr := command.Last[record.Notes](records)
	view := notes{}
	for _, n := range found {
		view = append(view, newNote(n))
	}
	return view, census, errors.Join(foundErr, censusErr)
}

// ErrUnknown means that no note has an id.
var ErrUnknown = errors.New(`"neuralmind recall" shows the ids`)

// plainly is [command.Plainly], with advice for an unknown id.
func plainly(err error) error {
	if failure, ok := pipeline.FailedWith(err, cli.ExitNotFound); ok {
		return fmt.Errorf("%s; %w", failure.LastWords, ErrUnknown)
	}
	return command.Plainly(err)
}

// note is a note with Simba's keys.
type note struct {
	ID         string            `json:"id"`
	Type       string            `json:"type"`
	Content    string            `json:"content"`
	Score      float64           `json:"score,omitempty"`
	Created    string            `json:"created"`
	Kind       record.NoteKind   `json:"kind"`
	Status     record.NoteStatus `json:"status"`
	Confidence float64           `json:"confidence"`
	Title      string            `json:"title,omitempty"`
	Files      []string          `json:"files,omitempty"`
	Tags       []string          `json:"tags,omitempty"`
	Source     string            `json:"source,omitempty"`
	Supersedes string            `json:"supersedes,omitempty"`
	Similarity float64           `json:"similarity,omitempty"`
	Coverage   float64           `json:"coverage,omitempty"`
}

func newNote(n record.Note) note {
	return note{
		ID: n.ID, Type: n.Category, Content: n.Text, Score: n.Score, Created: n.Created, Kind: n.Kind, Status: n.Status, Confidence: n.Confidence,
		Title: n.Title, Files: n.Files, Tags: n.Tags, Source: n.Source, Supersedes: n.Supersedes, Similarity: n.Similarity, Coverage: n.Coverage,
	}
}

func (n note) Text(w *strings.Builder) {
	day, _, _ := strings.Cut(n.Created, "T")
	label := n.Type
	if n.Kind != record.NoteLesson {
		label = strings.TrimSpace(string(n.Kind) + " " + n.Type)
	}
	fmt.Fprintf(w, "%s  %s  %s", n.ID, label, day)
	if n.Status != record.NoteActive {
		fmt.Fprintf(w, "  %s", n.Status)
	}
	if n.Score > 0 {
		fmt.Fprintf(w, "  (%.2f)", n.Score)
	}
	w.WriteString("\n")
	indent(w, "", n.Title)
	indent(w, "", n.Content)
	indent(w, "files: ", strings.Join(n.Files, ", "))
	indent(w, "source: ", n.Source)
}

func indent(w *strings.Builder, label, text string) {
	if text != "" {
		fmt.Fprintf(w, "    %s%s\n", label, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\n    "))
	}
}

type notes []note

func (v notes) Text(w *strings.Builder) {
	if len(v) == 0 {
		w.WriteString("Nothing like that is remembered.\n")
	}
	for _, n := range v {
		n.Text(w)
	}
}
