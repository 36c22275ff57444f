package probing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/record"
)

func (q *inquiry) churn(ctx context.Context, with string) (record.Answer, error) {
	stage := pipeline.Graph.With("churn", q.session.Project.Root).Option("--top", q.Arguments["top"]).
		Option("--limit", q.Arguments["commits"]).Option("--with", with).Option("--under", q.Arguments["within"])
	return answered(q.session.Run(ctx, pipeline.Of(stage)))
}

// aboutSymbol has the index say which code is meant, and then asks git about that.
func (q *inquiry) aboutSymbol(ctx context.Context, ask func(context.Context, record.Anchor) (record.Answer, error)) (record.Answer, error) {
	records, err := q.probe(ctx)
	meant, err := answered(records, err)
	resolved, resolvedErr := command.Last[record.Resolved](records)
	understood, callErr := command.Last[record.Call](records)
	if err = cmp.Or(err, resolvedErr, callErr); err != nil || len(resolved.Nodes) == 0 {
		return record.Answer{}, err
	}
	q.Call = understood
	code := record.Anchor{Path: resolved.Nodes[0].Path}
	if n := resolved.Nodes[0]; n.Kind != record.KindFile {
		code.Symbol = strings.TrimSuffix(n.Label, "()")
	}
	answer, err := ask(ctx, code)
	answer.Notes = append(meant.Notes, answer.Notes...)
	return answer, err
}

func (q *inquiry) changesWith(ctx context.Context, code record.Anchor) (record.Answer, error) {
	answer, err := q.churn(ctx, code.Path)
	if code.Symbol != "" {
		answer.Notes = slices.Insert(answer.Notes, 0, "commits are counted for the whole of "+code.Path+", which holds "+code.Symbol)
	}
	return answer, err
}

func (q *inquiry) why(ctx context.Context, anchor record.Anchor) (record.Answer, error) {
	scanning.CatchUp(ctx, q.session)
	governing := scanning.Stage("about").Option("--file", anchor.Path).Option("--symbol", anchor.Symbol)
	records, err := q.session.Run(ctx, pipeline.Of(pipeline.Graph.With("why", "--", anchor.String(), q.session.Project.Root), governing))
	decisions, decisionsErr := command.All[record.Decision](records)
	blames, blamesErr := command.All[record.Blame](records)
	answer := record.Answer{Columns: []string{"kind", "id", "date_or_status", "text"}}
	for _, d := range decisions {
		answer.Rows = append(answer.Rows, []any{"decision", d.ID, string(d.Status), strings.Join(slices.Compact([]string{d.Title, d.Text}), ": ")})
	}
	if len(answer.Rows) == 0 {
		answer.Notes = []string{"no decision is recorded; these commits changed it last, and may not say why"}
	}
	for _, blame := range slices.DeleteFunc(blames, func(b record.Blame) bool { return b.Path != anchor.Path || b.Symbol != anchor.Symbol }) {
		for _, c := range blame.Commits {
			answer.Rows = append(answer.Rows, []any{"commit", c.ID, time.Unix(c.Time, 0).UTC().Format(time.DateOnly), c.Subject})
		}
	}
	if err = errors.Join(err, decisionsErr, blamesErr); err == nil && len(answer.Rows) == 0 {
		err = refuse("not_found", "no decision or commit about %s is recorded", anchor)
	}
	return answer, err
}
