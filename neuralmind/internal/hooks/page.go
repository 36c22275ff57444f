package hooks

import (
	"context"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/schema/record"
)

// rewritePage sums up the memory as a session starts.
func (c *call) rewritePage(ctx context.Context, s *command.Session) error {
	if !learning() || !slices.ContainsFunc(c.events, func(e record.Event) bool { return e.Kind == record.EventStart }) {
		return nil
	}
	sharing.InheritQuietly(ctx, s)
	indexing.AdoptMerged(ctx, s)
	_, err := learned.WritePage(ctx, s)
	return err
}
