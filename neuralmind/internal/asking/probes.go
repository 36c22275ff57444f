package asking

import (
	"context"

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

// collect opens the project, and returns the records of type R from the stages, which need its root.
func collect[R record.Record](ctx context.Context, s *command.Session, path string, stages func() []pipeline.Stage) ([]R, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	return command.RunList[R](ctx, s, pipeline.Of(stages()...))
}
