package hooks

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/schema/record"
)

// rewritePage sums up the memory as a session starts.
func (c *call) rewritePage(ctx context.Context, s *command.Session) (speech, error) {
	if _, starting := c.event(record.EventStart); !starting || !learning(s) {
		return speech{}, nil
	}
	sharing.InheritQuietly(ctx, s)
	indexing.AdoptMerged(ctx, s)
	_, err := learned.WritePage(ctx, s)
	return speech{}, err
}
