// Package merge is "nm-select merge": it makes one ranking of several projects' hits.
package merge

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"neuralmind/nm-select/internal/rank"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "merge",
	Summary: "Make one ranking of the hits of several projects",
	Details: `
Reads whole streams, one after another, each with a searched record and ranked
hits for the same query. Produces one stream: the query, a searched and a ranked
record for them all, and the best hits. Each has its "project", a path that can be
opened, and a score that is weighed by how well its project matches the question.
A stream that stops short is left out, with a diagnostic.`,
	Example: `ask() { (cd "$1" && echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank | nm-index get); }
{ ask api; ask web; } | nm-select merge --from . | nm-select render --text`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Top      int      `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"Keep this many hits"`
	Floor    float64  `long:"floor" value-name:"SHARE" description:"After the first five, drop hits below this share of the best score"`
	Projects []string `long:"project" value-name:"NAME=ROOT" description:"What to call a project (default: its folder's name); may be repeated"`
	From     string   `long:"from" value-name:"FOLDER" description:"Give paths from this folder where that is shorter (default: absolute)"`
}

// answer is what one project's stream holds.
type answer struct {
	root     string
	query    stream.Line
	searched record.Searched
	ranked   record.Ranked
	hits     []record.Hit
	notices  []record.Diagnostic
	ended    bool
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Top < 1 {
		return cli.Usagef("--top must be at least 1")
	}
	var from project.Project
	answers, err := read(std.In)
	if err == nil && c.From != "" {
		from, err = project.Find(c.From)
	}
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, from)
	var whole []*answer
	for _, a := range answers {
		if !a.ended {
			pipe.Emit(record.Diagnostic{Code: record.CodeProjectFailed, Reason: "not searched: " + c.nameOf(a.root) + " (its stream stopped short)"})
			continue
		}
		for _, notice := range a.notices {
			pipe.Emit(notice)
		}
		for i, hit := range a.hits {
			a.hits[i].Project, a.hits[i].Path = c.nameOf(a.root), locate(a.root, hit.Path, from.Root)
		}
		whole = append(whole, a)
	}
	if len(whole) == 0 {
		return stream.ErrTruncated
	}
	if err := c.write(pipe, whole); err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) write(pipe *stream.Pipe, answers []*answer) error {
	hits, err := order(answers)
	if err != nil {
		return err
	}
	hits, ranked := rank.Cut(hits, c.Top, c.Floor)
	var searched record.Searched
	for _, a := range answers {
		searched.Files, searched.Bytes = searched.Files+a.searched.Files, searched.Bytes+a.searched.Bytes
		ranked.ExactDropped += a.ranked.ExactDropped
	}
	if query := answers[0].query; query.Type != "" {
		pipe.Pass(query)
	}
	pipe.Emit(searched)
	pipe.Emit(ranked)
	for _, hit := range hits {
		pipe.Emit(hit)
	}
	return nil
}

func read(in io.Reader) (answers []*answer, err error) {
	for reader := stream.NewReader(in); ; {
		line, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return answers, nil
		case err != nil:
			return nil, err
		case line.Type == record.TypeStream:
			var header record.Stream
			header, err = stream.DecodeHeader(line)
			answers = append(answers, &answer{root: header.Root})
		case len(answers) == 0:
			err = line.Errorf("each project's records must start with a stream record")
		default:
			err = answers[len(answers)-1].take(line)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (a *answer) take(line stream.Line) (err error) {
	switch line.Type {
	case record.TypeQuery:
		a.query = line.Clone()
	case record.TypeSearched:
		a.searched, err = stream.Decode[record.Searched](line)
	case record.TypeRanked:
		a.ranked, err = stream.Decode[record.Ranked](line)
	case record.TypeHit:
		err = stream.Collect(line, &a.hits)
	case record.TypeDiagnostic:
		err = stream.Collect(line, &a.notices)
	case record.TypeEnd:
		a.ended = true
	}
	return err
}

func (c *command) nameOf(root string) string {
	for _, given := range c.Projects {
		if name, named, _ := strings.Cut(given, "="); named == root {
			return name
		}
	}
	return filepath.Base(root)
}

// locate spells a project's file so that it can be opened from a folder, or from anywhere if that is empty.
func locate(root, path, from string) string {
	location := filepath.FromSlash(path)
	if !filepath.IsAbs(location) {
		location = filepath.Join(root, location)
	}
	if relative, err := filepath.Rel(from, location); err == nil && len(relative) < len(location) {
		location = relative
	}
	return filepath.ToSlash(location)
}
