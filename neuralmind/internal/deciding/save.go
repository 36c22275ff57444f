package deciding

import (
	"context"
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// save runs a pipeline that writes one decision, and shows that as the scan after it leaves it.
func save(ctx context.Context, s *command.Session, done string, p pipeline.Pipeline) (command.View, error) {
	written, err := run(ctx, s, p)
	if err != nil || len(written) == 0 {
		return nil, err
	}
	all := append(settle(ctx, s), written[0])
	return changed{viewOf(all[slices.IndexFunc(all, func(d record.Decision) bool { return d.ID == written[0].ID })]), done}, nil
}

// settle follows a write: it scans, and has the missing vectors computed.
func settle(ctx context.Context, s *command.Session) []record.Decision {
	all := scanning.Try(ctx, s)
	if err := noting.FillVectors(ctx, s, indexing.DefaultVectors()); err != nil {
		s.Report(record.Diagnostic{Code: "decisions", Reason: "decisions are found by their words alone for now: " + err.Error()})
	}
	return all
}

func openToWrite(ctx context.Context, s *command.Session, path string) error {
	if err := open(ctx, s, path); err != nil {
		return err
	}
	if s.On(settings.NoLearn) {
		return fmt.Errorf("nothing may be written to the memory while %s is on", settings.NoLearn.Variable)
	}
	return nil
}
