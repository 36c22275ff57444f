package fact

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"neuralmind/nm-learn/internal/jsonlist"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "fact",
	Summary: "Keep and find statements of subject, predicate and object",
	Example: "nm-learn fact neighbors checkout",
	Verbs: []cli.Verb{{
		Name:    "add",
		Usage:   "[FILE]",
		Summary: "Keep all the facts of a file, or of standard input, or none",
		Details: `Consumes: "fact" records, framed or not, whose type may be left out.
Produces: each "fact" as it is kept, with its outcome.`,
		Example: `echo '{"subject":"checkout","predicate":"uses","object":"Stripe"}' | nm-learn fact add`,
		New:     func() cli.Command { return new(add) },
	}, {
		Name:    "invalidate",
		Summary: "End the belief in the facts that match",
		Details: `Produces: each "fact" that held until now.`,
		Example: "nm-learn fact invalidate --subject checkout --predicate uses",
		New:     func() cli.Command { return new(invalidate) },
	}, queryVerb, neighborsVerb},
}

type located struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

// write runs work as one transaction, and then produces its facts.
func (c located) write(ctx context.Context, std cli.IO, work func(store) ([]record.Fact, error)) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	if noLearn := settings.Get(p, settings.NoLearn); noLearn.On() {
		return fmt.Errorf("%s keeps the memory from being written, so nothing was changed; unset it", noLearn)
	}
	var facts []record.Fact
	err = note.Write(ctx, p, func(notes note.Store) (err error) {
		facts, err = work(store{notes.Tx(), notes})
		return err
	})
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, p)
	for _, f := range facts {
		out.Emit(f)
	}
	return out.Close()
}

type add struct {
	located
	Args struct{ File string } `positional-args:"yes"`
}

func (c *add) Run(ctx context.Context, std cli.IO) error {
	if c.Args.File != "" && c.Args.File != "-" {
		file, err := os.Open(c.Args.File)
		if err != nil {
			return cli.Usagef("%v", err)
		}
		defer file.Close()
		std.In = file
	}
	rows, err := parse(std.In, time.Now())
	if err != nil {
		return err
	}
	return c.write(ctx, std, func(s store) (facts []record.Fact, err error) {
		facts = make([]record.Fact, len(rows))
		for i := 0; i < len(rows) && err == nil; i++ {
			facts[i], err = s.add(rows[i])
		}
		return facts, err
	})
}

// typedFact is a fact record, whose type may be left out.
type typedFact struct {
	Type string
	record.Fact
}

func parse(in io.Reader, now time.Time) (rows []row, err error) {
	err = jsonlist.Each(in, `{"subject":"shop","predicate":"uses","object":"Stripe"}`, func(f typedFact) error {
		if f.Type == record.TypeStream || f.Type == record.TypeEnd {
			return nil
		}
		r, err := newRow(f.Fact, now)
		if err != nil {
			return &jsonlist.Fault{Cause: err}
		}
		rows = append(rows, r)
		return nil
	})
	if fault, ok := errors.AsType[*jsonlist.Fault](err); ok {
		if fault.Line == 1 { // as is a fact that was typed as arguments, and has no line to name
			err = fault.Cause
		}
		return nil, cli.Usagef("%v", err)
	}
	return rows, err
}

// names choose facts by their parts, however those are spelled.
type names struct {
	Subject   string `long:"subject" value-name:"NAME" description:"Only facts with this subject"`
	Predicate string `long:"predicate" value-name:"NAME" description:"Only facts with this predicate"`
	Object    string `long:"object" value-name:"NAME" description:"Only facts with this object"`
}

type invalidate struct {
	located
	names
	ID string `long:"id" value-name:"ID" description:"Only the fact with this id"`
}

func (c *invalidate) Run(ctx context.Context, std cli.IO) error {
	if entityKey(c.Subject)+entityKey(c.Object)+c.ID == "" {
		return cli.Usagef("say which facts: give a subject, an object or an id")
	}
	return c.write(ctx, std, func(s store) (facts []record.Fact, err error) {
		f := filter{subject: c.Subject, predicate: c.Predicate, object: c.Object}
		chosen := f.clause()
		if c.ID != "" {
			n, err := s.notes.Get(c.ID)
			if err != nil {
				return nil, err
			}
			chosen = chosen.and("note = ?", n.ID)
		}
		rows, err := s.matching(f, chosen, -1)
		facts, now := make([]record.Fact, len(rows)), time.Now().UnixMicro()
		for i := 0; i < len(rows) && err == nil; i++ {
			facts[i], err = s.close(rows[i], now)
		}
		return facts, err
	})
}
