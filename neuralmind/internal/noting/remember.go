package noting

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// Remember declares the command.
var Remember = cli.Verb{
	Name:    "remember",
	Usage:   "TEXT",
	Summary: "Keep a lesson for later sessions",
	Details: `
A repeat of a lesson is not stored again, and a rewording takes its place. One that
differs in a number, a name or a negation is kept beside it, and recalled first.
Secrets are masked.

The types are GOTCHA, WORKING_SOLUTION, PATTERN, DECISION, FAILURE, PREFERENCE and EPISODE.`,
	Example: `neuralmind remember "Round the tax once, after summing" --type gotcha --files shop/tax.py shop/cart.py`,
	New:     command.New[remember],
}

type remember struct {
	Type       string   `short:"t" long:"type" value-name:"TYPE" description:"The kind of lesson (default: PATTERN)"`
	Title      string   `long:"title" value-name:"TEXT" description:"A heading, such as when it applies"`
	Files      []string `long:"files" several:"yes" value-name:"FILE..." description:"The files or folders that it is about"`
	Tags       []string `long:"tags" several:"yes" value-name:"TAG..." description:"More words to find it by"`
	Confidence float64  `long:"confidence" value-name:"0..1" default:"1" description:"How sure it is, which breaks ties"`
	Source     string   `long:"source" value-name:"SESSION" description:"Where it came from (default: the agent's session, if one is active)"`
	Supersedes string   `long:"supersedes" value-name:"ID" description:"The lesson that it replaces"`
	indexing.VectorsFlag
	located
	Args struct{ Words []string } `positional-args:"yes"`
}

type remembered struct {
	// Status is the outcome, and hides the note's own, which is always active.
	Status record.NoteOutcome `json:"status"`
	note
	Conflicts []string `json:"conflicts,omitempty"`
}

func (c *remember) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	text := c.text(c.Args.Words)
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	lesson, err := c.lesson(s, text)
	if err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, pipeline.Pipeline{Input: s.Request(lesson), Stages: append(c.QueryEmbedder(), stage("remember"))})
	if err != nil {
		return nil, plainly(err)
	}
	s.TellOnce(record.CodeNoModel)
	result, resultErr := command.Last[record.Remembered](records)
	census, censusErr := command.Last[record.Notes](records)
	if err := errors.Join(resultErr, censusErr); err != nil {
		return nil, err
	}
	return &remembered{result.Outcome, newNote(result.Note), result.Conflicts}, catchUp(ctx, s, c.VectorsFlag, census)
}

func (c *remember) lesson(s *command.Session, text string) (n record.Note, err error) {
	switch {
	case strings.TrimSpace(text) == "":
		return n, cli.Usagef(`the lesson is missing; give it in quotes, before --files`)
	case !(c.Confidence > 0 && c.Confidence <= 1):
		return n, cli.Usagef("--confidence must be above 0 and at most 1")
	}
	n = record.Note{
		Kind: record.NoteLesson, Category: c.Type, Title: redact.Mask(c.Title), Text: redact.Mask(text), // masked here too, since the embedder may be a server
		Tags: c.Tags, Confidence: c.Confidence, Source: c.Source, Supersedes: c.Supersedes, Embedding: record.Embedding{Embed: c.InUse()},
	}
	for _, file := range c.Files {
		path, err := inProject(s, file)
		if err != nil {
			return n, err
		}
		n.Files = append(n.Files, path)
	}
	return n, nil
}

// inProject reads a path from the working directory if it names a file of the project, and else from the root.
func inProject(s *command.Session, name string) (string, error) {
	if _, err := os.Lstat(name); err == nil {
		if path, err := s.Project.Rel(name); err == nil && filepath.IsLocal(path) {
			return path, nil
		}
	}
	path := filepath.Clean(name)
	if filepath.IsAbs(path) {
		path, _ = filepath.Rel(s.Project.Root, path) // a failure leaves no path, which is refused
	}
	if name == "" || !filepath.IsLocal(path) {
		return "", cli.Usagef("%q is not in the project %s; name files that are", name, s.Project.Root)
	}
	if _, err := os.Lstat(filepath.Join(s.Project.Root, path)); err != nil {
		s.Report(record.Diagnostic{Code: "no_file", Path: path, Reason: "there is no such file yet"})
	}
	return filepath.ToSlash(path), nil
}

func (v *remembered) Text(w *strings.Builder) {
	switch v.Status {
	case record.OutcomeDuplicate:
		fmt.Fprintf(w, "Not stored: it is a duplicate of %s.\n", v.ID)
		indent(w, "", v.Content)
	case record.OutcomeSuperseded:
		fmt.Fprintf(w, "Remembered %s (%s). It supersedes %s, which is kept as its old version.\n", v.ID, v.Type, v.Supersedes)
	default:
		fmt.Fprintf(w, "Remembered %s (%s).\n", v.ID, v.Type)
	}
	if len(v.Conflicts) > 0 {
		fmt.Fprintf(w, "It differs in one point from %s, which is kept; forget that if it no longer holds.\n", strings.Join(v.Conflicts, ", "))
	}
}
