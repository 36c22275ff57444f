package hooks

import (
	"context"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/record"
)

// joinShared has a clone that was never built answered from the shared index, since a hook never builds.
// The clone is adopted once a snapshot of it is found, which only a prompt or a new session waits to learn.
func (c *call) joinShared(ctx context.Context) error {
	p := c.session.Project
	if !indexing.MayShare(p) {
		return nil
	}
	c.session.ReadShared(true)
	if _, opens := c.event(record.EventPrompt, record.EventStart); adopted(p) || !opens {
		return nil
	}
	if _, err := indexing.SharedStats(ctx, c.session); err != nil {
		return errIdle // an unadopted project has no journal; "doctor" tells why
	}
	return p.Prepare()
}

// warnIfBehind tells the agent that a block is from a snapshot that differs from its files.
func warnIfBehind(s *command.Session, block record.Context) record.Context {
	if behind, is := s.Reported(record.CodeBehind); is && block.Text != "" {
		block.Text = strings.TrimRight(block.Text, "\n") + "\nNote: " + command.Describe(behind) + "\n"
	}
	return block
}
