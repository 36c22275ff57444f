package asking

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Probes declares the family.
var Probes = cli.Verb{
	Name:    "probes",
	Summary: "See what can be asked, and keep the answers right",
	Example: "neuralmind probes list",
	Verbs: []cli.Verb{{
		Name: "list", Usage: "[PATH]", Summary: "List the probes, with example questions",
		Example: "neuralmind probes list --source orders", New: command.New[list],
	}, {
		Name: "lint", Usage: "[PATH]", Summary: "Find triggers that lead to the wrong probe",
		Details: "Exits 1 on a hard collision.",
		Example: "neuralmind probes lint", New: command.New[lint],
	}, {
		Name: "golden", Usage: "[PATH]", Summary: "Ask the questions whose answers, or refusals, are known",
		Details: `
Runs .neuralmind-golden.yaml and .neuralmind-traps.yaml, which are meant to be
committed, and exits 1 if a question fails. No language model is asked.`,
		Example: `neuralmind probes golden
neuralmind probes golden --record --question "how many orders" --value 412 --by finance --source ledger --method counted`,
		New: command.New[golden],
	}, {
		Name: "feedback", Usage: "[PATH] [QUESTION]", Summary: "Report a question as a candidate for a bank",
		Details: `
--apply promotes an invalid question to the traps once it is refused, and a bad one to
the golden bank once it is answered. Its value stays unverified until you record one.`,
		Example: "neuralmind probes feedback \"orders on Mars\" --verdict invalid\nneuralmind probes feedback --apply", New: command.New[feedback],
	}, {
		Name: "gaps", Usage: "[PATH]", Summary: "Cluster the refused questions into missing probes",
		Example: "neuralmind probes gaps", New: command.New[gaps],
	}, {
		Name: "scrub", Usage: "[PATH]", Summary: "Find secrets and personal data in what asking has stored",
		Details: `
Reports kinds and counts, never values. It mends the cache and the candidates. The
audit log is only counted: rewriting it would break its chain.`,
		Example: "neuralmind probes scrub --dry-run", New: command.New[scrub],
	}},
}

// collect opens the project, and returns the records of type R from the stages.
func collect[R record.Record](ctx context.Context, s *command.Session, path string, stages func() []pipeline.Stage) ([]R, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	return command.RunList[R](ctx, s, pipeline.Of(stages()...))
}

type list struct {
	Source string `long:"source" value-name:"NAME" description:"Only those of this data source"`
	command.WithPath
}

type listing struct {
	Probes []record.Probe `json:"probes"`
}

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	probes, err := collect[record.Probe](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{menuStage(s, c.Source), pipeline.Select.With("route", "--list")}
	})
	if err != nil {
		return nil, err
	}
	return listing{slices.DeleteFunc(probes, func(p record.Probe) bool { return c.Source != "" && p.Source == "" })}, nil
}

func (l listing) Text(w *strings.Builder) {
	for i, probe := range l.Probes {
		if i > 0 && probe.Source != l.Probes[i-1].Source {
			w.WriteByte('\n')
		}
		fmt.Fprintf(w, "%s: %s", oneLine(probe.Name), oneLine(probe.Description))
		if probe.Confirm {
			w.WriteString(" (needs confirming)")
		}
		w.WriteByte('\n')
		if indented(w, probe.Examples); len(probe.Examples) == 0 && probe.Operation == "" {
			indented(w, probe.Triggers)
		}
	}
}

type gaps struct{ command.WithPath }

type missing struct {
	Gaps []record.Wanted `json:"gaps"`
}

// maxQuestions is how many of a cluster's questions people are shown.
const maxQuestions = 5

func (c *gaps) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	wanted, err := collect[record.Wanted](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{pipeline.Learn.With("bank", "gaps", s.Project.Root)}
	})
	if err != nil {
		return nil, err
	}
	return missing{wanted}, nil
}

func (m missing) Text(w *strings.Builder) {
	if len(m.Gaps) == 0 {
		w.WriteString("The audit log holds no question that is still refused.\n")
	}
	for _, gap := range m.Gaps {
		w.WriteString(command.Plural(gap.Count, "refusal"))
		if len(gap.Terms) > 0 {
			fmt.Fprintf(w, " about %s", strings.Join(gap.Terms, ", "))
		}
		if len(gap.Words) > 0 {
			fmt.Fprintf(w, "; unconsumed: %s", oneLine(command.Tally(gap.Words)))
		}
		w.WriteByte('\n')
		if indented(w, gap.Questions[:min(len(gap.Questions), maxQuestions)]); len(gap.Questions) > maxQuestions {
			fmt.Fprintf(w, "  and %d more; --json lists them\n", len(gap.Questions)-maxQuestions)
		}
	}
}

type scrub struct {
	DryRun     bool `long:"dry-run" description:"Count, and change nothing"`
	PurgeCache bool `long:"purge-cache" description:"Delete every cached answer"`
	command.WithPath
}

type exposures struct {
	Places []record.Exposure `json:"places"`
}

func (c *scrub) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	places, err := collect[record.Exposure](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{
			pipeline.Table.With("scrub", "--project="+s.Project.Root).If(c.DryRun, "--dry-run").If(c.PurgeCache, "--purge"),
			pipeline.Learn.With("bank", "scrub").If(c.DryRun, "--dry-run"),
		}
	})
	if err != nil {
		return nil, err
	}
	return exposures{places}, nil
}

func (e exposures) Text(w *strings.Builder) {
	for _, place := range e.Places {
		fmt.Fprintf(w, "%s: %s", place.Place, cmp.Or(command.Tally(place.Kinds), "nothing found"))
		if place.Action != "none" {
			fmt.Fprintf(w, "; %s", place.Action)
		}
		if place.Remedy != "" {
			fmt.Fprintf(w, "; left as it is: %s", place.Remedy)
		}
		w.WriteByte('\n')
	}
}
