package note

import (
	"context"
	"errors"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// vectorsAtOnce bounds the work that an interruption loses, and how long other writers wait.
const vectorsAtOnce = 1000

var unembeddedVerb = cli.Verb{
	Name:    "unembedded",
	Usage:   "[PATH]",
	Summary: "List the notes that have no vector",
	Details: `Reads nothing, and produces note records that ask for a vector.`,
	Example: "nm-learn note unembedded | nm-embed | nm-learn note vectors",
	New:     func() cli.Command { return new(unembeddedCommand) },
}

type unembeddedCommand struct {
	Model string                `long:"model" value-name:"NAME" description:"List all notes if their vectors are not this model's"`
	Limit int                   `short:"n" long:"limit" value-name:"N" default:"10000" description:"The most to list, from the newest"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *unembeddedCommand) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	var rows []row
	err = Read(ctx, p, func(s Store) error {
		census, err := s.Census(c.Model)
		if err == nil && census.Embedded < census.Total {
			rows, err = s.rows("? OR number NOT IN (SELECT note FROM note_vectors) ORDER BY number DESC LIMIT ?", census.Embedded == 0, c.Limit)
		}
		return err
	})
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	for _, r := range rows {
		pipe.Emit(record.Note{ID: r.ID, Kind: r.Kind, Title: r.Title, Text: r.Text, Embedding: record.Embedding{Embed: true}})
	}
	return pipe.Close()
}

var vectorsVerb = cli.Verb{
	Name:    "vectors",
	Summary: "Store the vectors of notes",
	Details: `
Consumes note records, and keeps the vector of each whose text is still the same.
Vectors of a new model replace all others. Produces a notes record.`,
	Example: "nm-learn note unembedded | nm-embed | nm-learn note vectors",
	New:     func() cli.Command { return new(vectorsCommand) },
}

type vectorsCommand struct{}

func (vectorsCommand) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := openPipe(std)
	if err != nil {
		return err
	}
	var waiting []record.Note
	var census record.Notes
	store := func() (err error) {
		if len(waiting) > 0 {
			err = Write(ctx, p, func(s Store) error { return s.setVectors(waiting) })
		}
		waiting = waiting[:0]
		return err
	}
	err = eachNote(pipe, func(n record.Note) error {
		if len(n.Vector) > 0 {
			waiting = append(waiting, n)
		}
		if len(waiting) < vectorsAtOnce {
			return nil
		}
		return store()
	})
	err = errors.Join(err, store(), Read(ctx, p, func(s Store) (err error) {
		census, err = s.Census("")
		return err
	}))
	if err != nil {
		return err
	}
	pipe.Emit(census)
	return pipe.Close()
}

func (s Store) setVectors(notes []record.Note) error {
	return s.edit(func(e *editor) error {
		for _, n := range notes {
			r, err := s.find(n.ID)
			if err == nil && r.Title == n.Title && r.Text == n.Text {
				err = e.setVector(r.number, n.Embedding)
			}
			if err != nil && !Unknown(err) {
				return err
			}
		}
		return nil
	})
}

func openPipe(std cli.IO) (pipe *stream.Pipe, p project.Project, err error) {
	if pipe, err = stream.Open(std.In, std.Out); err == nil {
		p, err = pipe.Project()
	}
	return pipe, p, err
}

// eachNote consumes the notes of the input, and passes the rest on.
func eachNote(pipe *stream.Pipe, use func(record.Note) error) error {
	return pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeNote {
			pipe.Pass(line)
			return nil
		}
		n, err := stream.Decode[record.Note](line)
		if err != nil {
			return err
		}
		return use(n)
	})
}
