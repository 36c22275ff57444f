package activity

import (
	"context"
	"database/sql"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
)

// Survey is [Consult] for work that may read the whole memory, and so must not keep writers waiting.
func Survey(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	if !Exists(p) {
		return nil
	}
	if len(queued(p)) > 0 {
		if err := Update(ctx, p, HookPatience, func(*sql.Tx) error { return nil }); err != nil && !memory.Busy(err) {
			return err
		}
	}
	return memory.Use(ctx, p, memory.Access{ReadOnly: true, Patience: HookPatience}, work)
}
