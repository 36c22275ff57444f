package fact

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var queryVerb = cli.Verb{
	Name:    "query",
	Summary: "Find facts by their parts, their times, or a question",
	Details: `Consumes: with --asked, a "query" record, with or without a vector.
Produces: "fact" records, the best or else the newest first.`,
	Example: "nm-learn fact query --subject checkout --as-of 2025-03-05",
	New:     func() cli.Command { return new(query) },
}

var neighborsVerb = cli.Verb{
	Name:    "neighbors",
	Usage:   "ENTITY",
	Summary: "Follow facts outward from an entity",
	Details: `Produces: "fact" records, the nearest first, each with its hop.`,
	Example: "nm-learn fact neighbors --depth 2 checkout",
	New:     func() cli.Command { return new(neighbors) },
}

// finding is the flags of the stages that read.
type finding struct {
	located
	All    bool   `long:"all" description:"Include the facts that were invalidated"`
	AsOf   string `long:"as-of" value-name:"TIME" description:"What was believed then; a date means its end"`
	After  string `long:"occurred-after" value-name:"TIME" description:"Only what occurred then or later"`
	Before string `long:"occurred-before" value-name:"TIME" description:"Only what occurred then or earlier"`
	Limit  int    `short:"n" long:"limit" value-name:"N" default:"50" description:"The most facts; 0 for all"`
}

// produce emits what find returns, which is asked for one fact more, to learn whether there are more.
func (c finding) produce(ctx context.Context, out *stream.Pipe, p project.Project, find func(s store, f filter, limit int) ([]row, error)) error {
	const unlimited = 1 << 30
	now := time.Now()
	asOf, asOfErr := parsePeriod(c.AsOf, now)
	after, afterErr := parsePeriod(c.After, now)
	before, beforeErr := parsePeriod(c.Before, now)
	if err := cmp.Or(asOfErr, afterErr, beforeErr); err != nil {
		return err
	}
	if c.Limit < 0 {
		return cli.Usagef("--limit must be 0 or more")
	}
	var rows []row
	limit := min(cmp.Or(c.Limit, unlimited), unlimited)
	err := note.Read(ctx, p, func(notes note.Store) (err error) {
		rows, err = find(store{notes.Tx(), notes}, filter{all: c.All, asOf: asOf, after: after, before: before, zone: now.Location()}, limit+1)
		return err
	})
	if err != nil {
		return err
	}
	for _, r := range first(rows, limit) {
		out.Emit(r.record(""))
	}
	if len(rows) > limit {
		out.Emit(record.Diagnostic{Code: "more_facts", Reason: fmt.Sprintf("there are more than these %d facts", limit), Remedy: "narrow the search, or raise the limit"})
	}
	return out.Close()
}

type query struct {
	finding
	names
	Asked bool `long:"asked" description:"Read a question from standard input"`
}

func (c *query) Run(ctx context.Context, std cli.IO) error {
	out, p, question, err := c.open(std)
	if err != nil {
		return err
	}
	return c.produce(ctx, out, p, func(s store, f filter, limit int) ([]row, error) {
		if f.subject, f.predicate, f.object = c.Subject, c.Predicate, c.Object; c.Asked {
			return s.answering(question, f, limit)
		}
		return s.matching(f, f.clause(), limit)
	})
}

func (c *query) open(std cli.IO) (out *stream.Pipe, p project.Project, question record.Query, err error) {
	if !c.Asked {
		if p, err = project.Find(c.Project); err == nil {
			out = stream.Begin(std.Out, p)
		}
		return out, p, question, err
	}
	if out, err = stream.Open(std.In, std.Out); err != nil {
		return out, p, question, err
	}
	err = out.Each(func(line stream.Line) (err error) {
		if line.Type == record.TypeQuery {
			question, err = stream.Decode[record.Query](line)
		} else {
			out.Pass(line)
		}
		return err
	})
	if err == nil {
		p, err = out.Project()
	}
	return out, p, question, err
}

type neighbors struct {
	finding
	Depth     int    `long:"depth" value-name:"N" default:"1" description:"The most steps"`
	Direction string `long:"direction" choices:"out in both" default:"both" description:"out goes from subject to object"`
	Args      struct {
		Entity string `positional-arg-name:"ENTITY" required:"yes"`
	} `positional-args:"yes"`
}

func (c *neighbors) Run(ctx context.Context, std cli.IO) error {
	if c.Depth < 1 || entityKey(c.Args.Entity) == "" {
		return cli.Usagef("name an entity, and give a --depth of 1 or more")
	}
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	return c.produce(ctx, stream.Begin(std.Out, p), p, func(s store, f filter, limit int) ([]row, error) {
		return s.around(c.Args.Entity, c.Direction, c.Depth, f, limit)
	})
}
