package sharing

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// Bootstrap merges a bundle into the shared namespace, as a start for a project that has learned nothing.
func Bootstrap(ctx context.Context, s *command.Session, file string) error {
	merged, err := runOne[record.Merged](ctx, s, s.Project.Root, "import", "--namespace=shared", "--", file)
	if err == nil {
		s.Report(record.Diagnostic{Code: "inherited", Path: file, Reason: "imported " + describeMerge(merged)})
	}
	return err
}
