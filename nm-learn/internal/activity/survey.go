package activity

import (
	"context"
	"database/sql"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/settings"
)

// Survey is [Consult] for work that may read the whole memory, and so must not keep writers waiting.
// While learning is off, it goes without the batches in the queue.
func Survey(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	if len(queued(p)) > 0 && !settings.Get(p, settings.NoLearn).On() {
		if err := Update(ctx, p, HookPatience, func(*sql.Tx) error { return nil }); err != nil && !memory.Busy(err) {
			return err
		}
	}
	if !stored(p) {
		return nil
	}
	return memory.Use(ctx, p, memory.Access{ReadOnly: true, Patience: HookPatience}, work)
}
