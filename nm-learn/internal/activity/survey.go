package activity

import (
	"context"
	"database/sql"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/settings"
)

// Peek runs work on what is stored, if anything is, beside any writer and without the queue.
func Peek(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	return peek(ctx, p, HookPatience, work)
}

func peek(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	if !stored(p) {
		return nil
	}
	return memory.Use(ctx, p, memory.Access{ReadOnly: true, Patience: patience}, work)
}

// Survey is [Consult] for work that may read the whole memory, and so must not keep writers waiting.
// While learning is off, it goes without the batches in the queue.
func Survey(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	if len(queued(p)) > 0 && !frozen(p) {
		if err := drain(ctx, p); err != nil {
			return err
		}
	}
	return Peek(ctx, p, work)
}

// Audit is [Survey] for work that needs every use that was counted.
func Audit(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	switch {
	case len(waiting(p)) == 0:
	case frozen(p):
		if err := rehearse(ctx, p, HookPatience, work); !memory.Busy(err) {
			return err
		}
	default:
		if err := drain(ctx, p); err != nil {
			return err
		}
	}
	return Peek(ctx, p, work)
}

// LearnNow stores the queue if there is something to learn from it, and learning is on.
func LearnNow(ctx context.Context, p project.Project) error {
	if !teaching(p) || frozen(p) {
		return nil
	}
	return drain(ctx, p)
}

// drain stores the queue, unless another writer is at work.
func drain(ctx context.Context, p project.Project) error {
	if err := Update(ctx, p, HookPatience, func(*sql.Tx) error { return nil }); !memory.Busy(err) {
		return err
	}
	return nil
}

// frozen reports whether a read must leave the memory and its queue as they are.
func frozen(p project.Project) bool { return settings.Get(p, settings.NoLearn).On() }
