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

// flag adds an option to a stage, if it has a value.
func flag(stage pipeline.Stage, option, value string) pipeline.Stage {
	return stage.If(value != "", option+"="+value)
}

// answered returns the answer or the refusal that a stage produced.
func (q *inquiry) answered(records command.Records, err error) (record.Answer, error) {
	if err != nil || q.session.Printing() {
		return record.Answer{}, cmp.Or(err, errPrinted)
	}
	if refusal, _ := command.Last[record.Refusal](records); refusal.Code != "" {
		return record.Answer{}, &refused{refusal}
	}
	return command.Last[record.Answer](records)
}

func (q *inquiry) largestFiles(ctx context.Context) (record.Answer, error) {
	stage := pipeline.Index.With("largest", q.session.Project.Root)
	stage = flag(flag(stage, "--by", q.arguments["unit"]), "--top", q.arguments["top"])
	stage = flag(flag(stage, "--only", q.arguments["language"]), "--under", q.within)
	return q.answered(q.read(ctx, pipeline.Of(stage)))
}

func (q *inquiry) unreferenced(ctx context.Context) (record.Answer, error) {
	stage := flag(pipeline.Index.With("unreferenced", q.session.Project.Root), "--under", q.within)
	for _, kind := range []record.SymbolKind{
		record.KindFunction, record.KindMethod, record.KindClass, record.KindStruct, record.KindInterface, record.KindEnum, record.KindType, record.KindConstant,
	} {
		wanted := singular[q.arguments["among"]]
		stage = stage.If(wanted != "" && isKind(record.Node{Kind: kind}, wanted), "--kind", string(kind))
	}
	return q.answered(q.read(ctx, pipeline.Of(stage)))
}

func (q *inquiry) churn(ctx context.Context, with string) (record.Answer, error) {
	stage := pipeline.Graph.With("churn", q.session.Project.Root)
	stage = flag(flag(stage, "--top", q.arguments["top"]), "--limit", q.arguments["commits"])
	return q.answered(q.session.Run(ctx, pipeline.Of(flag(flag(stage, "--with", with), "--under", q.within))))
}

func (q *inquiry) mostChangedFiles(ctx context.Context) (record.Answer, error) {
	return q.churn(ctx, "")
}

func (q *inquiry) changesWith(ctx context.Context) (record.Answer, error) {
	w, err := q.subject(ctx, resolveStage())
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); n.Kind != record.KindFile {
		q.note("commits are counted for the whole of %s, which holds %s", n.Path, name(n))
	}
	return q.churn(ctx, w.node().Path)
}

func (q *inquiry) why(ctx context.Context) (record.Answer, error) {
	q.arguments["file"], q.arguments["in"] = cmp.Or(q.arguments["in"], q.arguments["file"]), ""
	w, err := q.subject(ctx, resolveStage())
	if err != nil {
		return record.Answer{}, err
	}
	anchor := record.Anchor{Path: w.node().Path}
	if w.node().Kind != record.KindFile {
		anchor.Symbol = name(w.node())
	}
	scanning.CatchUp(ctx, q.session)
	records, err := q.session.Run(ctx, pipeline.Of(pipeline.Graph.With("why", "--", anchor.String(), q.session.Project.Root), scanning.Stage("about")))
	decisions, decisionsErr := command.All[record.Decision](records)
	blames, blamesErr := command.All[record.Blame](records)
	answer := record.Answer{Columns: []string{"kind", "id", "date_or_status", "text"}}
	for _, d := range keep(decisions, func(d record.Decision) bool { return governs(d, anchor) }) {
		answer.Rows = append(answer.Rows, []any{"decision", d.ID, string(d.Status), strings.Join(slices.Compact([]string{d.Title, d.Text}), ": ")})
	}
	if len(answer.Rows) == 0 {
		q.note("no decision is recorded; these commits changed it last, and may not say why")
	}
	for _, blame := range keep(blames, func(b record.Blame) bool { return b.Path == anchor.Path && b.Symbol == anchor.Symbol }) {
		for _, c := range blame.Commits {
			answer.Rows = append(answer.Rows, []any{"commit", c.ID, time.Unix(c.Time, 0).UTC().Format(time.DateOnly), c.Subject})
		}
	}
	if err = errors.Join(err, decisionsErr, blamesErr); err == nil && len(answer.Rows) == 0 {
		err = refuse("not_found", nil, "no decision or commit about %s is recorded", anchor)
	}
	return answer, err
}

// governs tells a decision about the code from one that is merely worded like its name.
func governs(d record.Decision, code record.Anchor) bool {
	holds := func(outer, inner, separator string) bool {
		return outer == "" || strings.HasPrefix(inner+separator, outer+separator)
	}
	return slices.ContainsFunc(d.Anchors, func(a record.Anchor) bool {
		return holds(a.Path, code.Path, "/") && (holds(a.Symbol, code.Symbol, ".") || holds(code.Symbol, a.Symbol, "."))
	})
}
