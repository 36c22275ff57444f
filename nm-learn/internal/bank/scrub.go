package bank

import (
	"context"
	"slices"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/stream"
)

type scrub struct {
	DryRun bool `long:"dry-run" description:"Count, and change nothing"`
}

func (c *scrub) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	if err := pipe.Each(func(line stream.Line) error { pipe.Pass(line); return nil }); err != nil {
		return err
	}
	for _, place := range []func(context.Context, project.Project) (record.Exposure, error){c.candidates, inAuditLog} {
		found, err := place(ctx, p)
		if err != nil {
			return err
		}
		pipe.Emit(found)
	}
	return pipe.Close()
}

// mask returns the kinds of what it masked in a candidate.
func mask(e *record.Expectation) (kinds []string) {
	for _, text := range []*string{&e.Question, &e.Correction, &e.Value, &e.ReportedBy} {
		masked, found := redact.MaskPersonal(*text)
		*text, kinds = masked, append(kinds, found...)
	}
	return kinds
}

func (c *scrub) candidates(ctx context.Context, p project.Project) (record.Exposure, error) {
	found := record.Exposure{Place: "candidates", Kinds: map[string]int{}, Action: "none"}
	unlock, err := lock(ctx, p)
	if err != nil {
		return found, err
	}
	defer unlock()
	f, err := open(p, record.BankCandidates)
	if err != nil {
		return found, err
	}
	for _, e := range slices.Clone(f.entries) {
		f.remove(e)
		for _, kind := range mask(&e) {
			found.Kinds[kind]++
		}
		if err := f.put(e); err != nil {
			return found, err
		}
	}
	switch {
	case len(found.Kinds) == 0:
	case c.DryRun:
		found.Remedy = "run again without --dry-run"
	default:
		found.Action, err = "masked", f.save()
	}
	return found, err
}

func inAuditLog(ctx context.Context, p project.Project) (record.Exposure, error) {
	found := record.Exposure{Place: "audit", Kinds: map[string]int{}, Action: "none"}
	asks, err := loggedAsks(ctx, p)
	for _, ask := range asks {
		for _, text := range ask.Get("[question,words,arguments.@values,error].@flatten").Array() {
			_, kinds := redact.MaskPersonal(text.String())
			for _, kind := range kinds {
				found.Kinds[kind]++
			}
		}
	}
	if len(found.Kinds) > 0 {
		found.Remedy = `the log is never rewritten, since its chain would no longer verify; "neuralmind data delete audit" removes all of it`
	}
	return found, err
}
