package note

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var rememberVerb = cli.Verb{
	Name:    "remember",
	Summary: "Store lessons, unless they repeat others",
	Details: `
Consumes note records, with vectors or without, and stores all of them or none.
Produces a remembered record for each, and a notes record.`,
	Example: `echo '{"type":"note","kind":"lesson","text":"Round the tax once.","embed":true}' | nm-embed | nm-learn note remember`,
	New:     func() cli.Command { return new(rememberCommand) },
}

type rememberCommand struct{}

func (rememberCommand) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := openPipe(std)
	if err != nil {
		return err
	}
	var lessons []record.Note
	err = eachNote(pipe, func(n record.Note) error {
		lessons = append(lessons, n)
		return nil
	})
	var results []record.Record
	if err != nil || len(lessons) == 0 {
		return finish(pipe, results, err)
	}
	err = Write(ctx, p, func(s Store) error {
		for _, n := range lessons {
			result, err := s.Remember(n)
			if err != nil {
				return err
			}
			results = append(results, result)
		}
		census, err := s.Census(lessons[0].Model)
		results = append(results, census)
		return err
	})
	return finish(pipe, results, err)
}

// finish writes a verb's results once the memory is closed, since a reader may be slow.
func finish[R record.Record](pipe *stream.Pipe, results []R, err error) error {
	if err != nil {
		return err
	}
	for _, result := range results {
		pipe.Emit(result)
	}
	return pipe.Close()
}

// choosing is the flags that make a [Filter].
type choosing struct {
	Kinds []record.NoteKind `long:"kind" choices:"lesson decision fact" description:"Only notes of this kind; may be repeated"`
	Type  string            `long:"type" value-name:"TYPE" description:"Only notes of this category"`
	All   bool              `long:"all" description:"Also those that no longer hold"`
	Limit int               `short:"n" long:"limit" value-name:"N" description:"The most notes"`
}

func (c choosing) filter() (Filter, error) {
	f := Filter{Kinds: c.Kinds, Category: c.Type, Limit: c.Limit}
	if c.Limit < 0 {
		return f, cli.Usagef("--limit must not be negative")
	}
	if !c.All {
		f.Statuses = Active
	}
	category, err := lessonType(c.Type)
	if c.Type != "" && err == nil {
		f.Category = category
	}
	if len(c.Kinds) == 1 && c.Kinds[0] == record.NoteLesson {
		return f, err // other kinds have other categories
	}
	return f, nil
}

// isType is true of no type at all, and of those that lessons and decisions are given.
func isType(category string) bool {
	return category == "" || slices.Contains(slices.Concat(lessonTypes, record.DecisionTypes), strings.ToUpper(category))
}

var recallVerb = cli.Verb{
	Name:    "recall",
	Summary: "Find the notes that answer a question",
	Details: `
Consumes one query, with a vector or without, and passes all input on. Produces
note records, the best first (five unless --limit is given), and,
if the query has a vector, a notes record.`,
	Example: `echo '{"type":"query","text":"how is tax rounded?"}' | nm-embed | nm-learn note recall`,
	New:     func() cli.Command { return new(recallCommand) },
}

type recallCommand struct {
	choosing
	Mode Mode `long:"mode" choices:"both words vectors" default:"both" description:"What to compare by"`
}

func (c *recallCommand) Run(ctx context.Context, std cli.IO) error {
	filter, err := c.filter()
	if err != nil {
		return err
	}
	pipe, query, err := stream.OpenQuery(std.In, std.Out)
	if err != nil {
		return err
	}
	p, err := pipe.Project()
	if err != nil {
		return err
	}
	var results []record.Record
	err = Read(ctx, p, func(s Store) error {
		notes, err := s.Recall(Question{Query: query, Filter: filter, Mode: c.Mode})
		for _, n := range notes {
			results = append(results, n)
		}
		if len(notes) == 0 && !isType(filter.Category) {
			results = append(results, record.Diagnostic{Code: "unknown_type", Reason: fmt.Sprintf("there is no type %q", c.Type),
				Remedy: "choose one of " + strings.Join(slices.Concat(lessonTypes, record.DecisionTypes), ", ")})
		}
		if err != nil || len(query.Vector) == 0 {
			return err
		}
		census, err := s.Census(query.Model)
		results = append(results, census)
		return err
	})
	return finish(pipe, results, err)
}

// located is the flag of the verbs that read no stream.
type located struct {
	Project string `long:"project" value-name:"PATH" description:"The project, if not the one around the working directory"`
}

// answer runs a transaction, and makes a stream of what it returns.
func answer[R record.Record](ctx context.Context, std cli.IO, at located, transact func(context.Context, project.Project, func(Store) error) error, work func(Store) ([]R, error)) error {
	p, err := project.Find(at.Project)
	if err != nil {
		return err
	}
	var results []R
	err = transact(ctx, p, func(s Store) (err error) {
		results, err = work(s)
		return err
	})
	return finish(stream.Begin(std.Out, p), results, err)
}

var listVerb = cli.Verb{
	Name:    "list",
	Summary: "List notes, the newest first",
	Details: "Reads nothing, and produces note records.",
	Example: "nm-learn note list --kind lesson --type gotcha",
	New:     func() cli.Command { return new(listCommand) },
}

type listCommand struct {
	choosing
	located
}

func (c *listCommand) Run(ctx context.Context, std cli.IO) error {
	filter, err := c.filter()
	if err != nil {
		return err
	}
	return answer(ctx, std, c.located, Read, func(s Store) ([]record.Note, error) { return s.List(filter) })
}

var showVerb = cli.Verb{
	Name:    "show",
	Usage:   "ID",
	Summary: "Show a note and its other versions",
	Details: "Reads nothing, and produces note records: that one, and then the others from the newest.",
	Example: "nm-learn note show 3f9c",
	New:     func() cli.Command { return new(showCommand) },
}

type showCommand struct {
	located
	Args struct {
		ID string `required:"yes"`
	} `positional-args:"yes"`
}

func (c *showCommand) Run(ctx context.Context, std cli.IO) error {
	return answer(ctx, std, c.located, Read, func(s Store) ([]record.Note, error) { return s.versions(c.Args.ID) })
}

var forgetVerb = cli.Verb{
	Name:    "forget",
	Usage:   "ID...",
	Summary: "Delete notes, with their older versions",
	Details: "Reads nothing. Produces the deleted note records, and a notes record that counts them. If an id is unknown, it deletes nothing and exits 64.",
	Example: "nm-learn note forget 3f9c2ab1",
	New:     func() cli.Command { return new(forgetCommand) },
}

type forgetCommand struct {
	located
	All  bool                   `long:"all" description:"Delete every lesson, and only count them"`
	Args struct{ IDs []string } `positional-args:"yes"`
}

func (c *forgetCommand) Run(ctx context.Context, std cli.IO) error {
	if c.All == (len(c.Args.IDs) > 0) {
		return cli.Usagef("give the ids of the notes to forget, or --all, but not both")
	}
	return answer(ctx, std, c.located, Write, func(s Store) (results []record.Record, err error) {
		gone, err := s.forget(c.Args.IDs)
		removed := len(gone)
		for _, n := range gone {
			results = append(results, n)
		}
		if c.All && err == nil {
			removed, err = s.forgetLessons()
		}
		census, censusErr := s.Census("")
		census.Removed = removed
		return append(results, census), errors.Join(err, censusErr)
	})
}
