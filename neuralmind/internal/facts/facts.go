// Package facts holds the commands that keep and find statements of subject, predicate and object.
package facts

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Facts is the family of commands.
var Facts = cli.Verb{
	Name:    "facts",
	Summary: "Keep and find facts, with when they were believed and when they were so",
	Example: "neuralmind facts add checkout uses Stripe --occurred-at 2024-03\nneuralmind facts neighbors checkout --depth 2",
	Verbs:   []cli.Verb{Add, Query, Invalidate, Neighbors, exportVerb, importVerb},
}

func stage(s *command.Session, verb string) pipeline.Stage {
	return pipeline.Learn.With("fact", verb, "--project="+s.Project.Root)
}

// listing is what every command but export and import shows.
type listing struct {
	Facts []record.Fact `json:"facts"`
	// More says that the limit left some out.
	More bool `json:"more,omitempty"`
}

func list(ctx context.Context, s *command.Session, p pipeline.Pipeline) (*listing, error) {
	facts, err := command.RunList[record.Fact](ctx, s, p)
	_, more := s.Reported("more_facts")
	return &listing{facts, more}, err
}

func show(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.View, error) {
	view, err := list(ctx, s, p)
	if err != nil {
		return nil, err
	}
	return view, nil
}

func (v *listing) Text(w *strings.Builder) {
	if len(v.Facts) == 0 {
		w.WriteString("No fact matches.\n")
	}
	outcomes := map[record.Outcome]string{record.OutcomeCreated: "Added ", record.OutcomeUnchanged: "Already known: ", record.OutcomeUpdated: "Invalidated "}
	for _, f := range v.Facts {
		statement := cli.OneLine(fmt.Sprintf("%s [%s] %s", f.Subject, f.Predicate, f.Object))
		fmt.Fprintf(w, "%s%s  %s  (%s)\n", outcomes[f.Outcome], f.ID, statement, strings.Join(circumstances(f), "; "))
	}
}

func circumstances(f record.Fact) (said []string) {
	toSecond := func(stamp string) string { whole, _, _ := strings.Cut(stamp, "."); return whole + "Z" }
	if f.Hop > 0 {
		said = append(said, fmt.Sprint("hop ", f.Hop))
	}
	if f.OccurredAt != "" {
		said = append(said, "occurred "+f.OccurredAt)
	}
	if f.ValidTo == "" {
		said = append(said, "believed since "+toSecond(f.ValidFrom))
	} else {
		said = append(said, "no longer believed: "+toSecond(f.ValidFrom)+" to "+toSecond(f.ValidTo))
	}
	if f.Proof != "" {
		said = append(said, "proof: "+cli.OneLine(f.Proof))
	}
	return said
}
