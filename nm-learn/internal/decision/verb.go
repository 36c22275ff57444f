package decision

import (
	"context"
	"errors"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "decision",
	Summary: "Keep decisions, and tell which still hold",
	Example: "nm-learn decision list . | nm-graph anchor | nm-learn decision scan",
	Verbs: []cli.Verb{
		{
			Name: "add", Summary: "Store new decisions",
			Details: "Consumes decision records, and produces those that it stored. One whose id is known is left as it was.",
			Example: "nm-learn decision list ../other | tail -n +2 | nm-learn decision add",
			New:     func() cli.Command { return new(addCommand) },
		},
		{
			Name: "list", Usage: "[PATH]", Summary: "List all decisions",
			Details: "Produces decision records, the newest first.",
			Example: "nm-learn decision list .",
			New:     func() cli.Command { return new(listCommand) },
		},
		{
			Name: "inherit", Summary: "Import trailers and the Python NeuralMind's decisions, once each",
			Details: "Consumes the decision records of trailers, and produces one for every stored decision.",
			Example: "nm-graph trailers . | nm-learn decision inherit",
			New:     func() cli.Command { return new(inheritCommand) },
		},
		{
			Name: "scan", Summary: "Mark decisions stale, or active again",
			Details: "Consumes decision records whose anchors were compared with HEAD, and produces one for every stored decision.",
			Example: "nm-learn decision list . | nm-graph anchor | nm-learn decision scan",
			New:     func() cli.Command { return new(scanCommand) },
		},
		{
			Name: "query", Summary: "Find the decisions that answer a question",
			Details: "Passes on a query, and produces decision records, the best first, and a notes record.",
			Example: `echo '{"type":"query","text":"sessions"}' | nm-embed | nm-learn decision query`,
			New:     func() cli.Command { return new(queryCommand) },
		},
		{
			Name: "about", Summary: "Find the decisions about the code that a question names",
			Details: "Passes on a query and blame records, and consumes trailers. Produces decision records, the best first.",
			Example: "nm-graph why resolveOrgId | nm-learn decision about",
			New:     func() cli.Command { return new(aboutCommand) },
		},
		amendVerb, invalidateVerb, restoreVerb,
	},
}

type addCommand struct {
	Database string `long:"database" value-name:"FILE" description:"Also add those in a memory.db of the Python NeuralMind"`
}

func (c *addCommand) Run(ctx context.Context, std cli.IO) error {
	return filter(std, func(in input) ([]record.Decision, error) {
		if c.Database != "" {
			old, err := readLegacy(ctx, in.project, c.Database)
			if err != nil {
				return nil, err
			}
			in.decisions = append(in.decisions, old...)
		}
		return in.save(ctx, Store.addAll)
	})
}

type listCommand struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *listCommand) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	all, err := read(ctx, p, Store.All)
	if err != nil {
		return err
	}
	return finish(stream.Begin(std.Out, p), all)
}

type inheritCommand struct{}

func (inheritCommand) Run(ctx context.Context, std cli.IO) error {
	return filter(std, func(in input) ([]record.Decision, error) {
		old, err := inheritLegacy(ctx, in.project)
		if err != nil {
			problem := record.Diagnostic{Code: record.CodeInherit, Path: project.LegacyDecisions, Reason: err.Error(), Remedy: "it is left as it is; move it away if it is not wanted"}
			if errors.Is(err, errShipped) {
				problem.Code, problem.Remedy = "shipped_memory", `if it is yours, run "neuralmind decisions import `+project.LegacyDecisions+`"`
			}
			in.Emit(problem)
		}
		trailers, err := in.save(ctx, Store.addAll)
		if err != nil {
			return nil, err
		}
		all, err := read(ctx, in.project, Store.All)
		imported := byID(append(old, trailers...))
		for i, d := range all {
			if imported[d.ID] != nil {
				all[i].Outcome = record.DecisionImported
			}
		}
		return all, err
	})
}

type scanCommand struct{}

func (scanCommand) Run(ctx context.Context, std cli.IO) error {
	return filter(std, func(in input) ([]record.Decision, error) {
		return in.save(ctx, func(s Store, compared []record.Decision) ([]record.Decision, error) {
			return s.scan(compared, in.Header.Head)
		})
	})
}

type queryCommand struct {
	Mode     note.Mode           `long:"mode" choices:"both words vectors" default:"both" description:"What to compare"`
	Statuses []record.NoteStatus `long:"status" choices:"ACTIVE STALE INVALIDATED" description:"Only those of this status; may be repeated"`
	Limit    int                 `short:"n" long:"limit" value-name:"N" default:"5" description:"The most to produce"`
}

func (c *queryCommand) Run(ctx context.Context, std cli.IO) error {
	return filter(std, func(in input) ([]record.Decision, error) {
		var census record.Notes
		found, err := read(ctx, in.project, func(s Store) (_ []record.Decision, err error) {
			if census, err = s.notes.Census(in.query.Model); err != nil {
				return nil, err
			}
			return s.complete(s.notes.Recall(note.Question{Query: in.query, Mode: c.Mode, Filter: note.Filter{Kinds: kind, Statuses: c.Statuses, Limit: max(c.Limit, 1)}}))
		})
		in.Emit(census)
		return found, err
	})
}

type aboutCommand struct {
	Limit  int    `short:"n" long:"limit" value-name:"N" default:"5" description:"The most to produce"`
	File   string `long:"file" value-name:"FILE" description:"Of those, only the ones that govern this file"`
	Symbol string `long:"symbol" value-name:"NAME" description:"With --file, only the ones that govern this part of it"`
}

func (c *aboutCommand) Run(ctx context.Context, std cli.IO) error {
	if c.Symbol != "" && c.File == "" {
		return cli.Usagef("--symbol names a part of a file; add --file")
	}
	return filter(std, func(in input) (candidates []record.Decision, err error) {
		if candidates = in.decisions; activity.Exists(in.project) {
			candidates, err = read(ctx, in.project, func(s Store) ([]record.Decision, error) { return s.candidates(in.query, in.decisions) })
		}
		return slices.DeleteFunc(in.best(candidates, max(c.Limit, 1)), func(d record.Decision) bool {
			return c.File != "" && !governs(d, record.Anchor{Path: c.File, Symbol: c.Symbol})
		}), err
	})
}
