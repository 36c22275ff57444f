package decision

import (
	"context"
	"database/sql"
	"errors"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

type job func(Store) ([]record.Decision, error)

// read finds nothing where nothing was ever remembered.
func read(ctx context.Context, p project.Project, work job) ([]record.Decision, error) {
	return work.in(p, func(run func(*sql.Tx) error) error { return activity.Consult(ctx, p, activity.CommandPatience, run) })
}

func write(ctx context.Context, p project.Project, work job) ([]record.Decision, error) {
	if p.ID() == "" {
		if err := p.Prepare(); err != nil {
			return nil, err
		}
	}
	return work.in(p, func(run func(*sql.Tx) error) error { return activity.Update(ctx, p, activity.CommandPatience, run) })
}

func (work job) in(p project.Project, transact func(func(*sql.Tx) error) error) (found []record.Decision, err error) {
	err = transact(func(tx *sql.Tx) (err error) {
		found, err = work(In(tx, p))
		return err
	})
	if refusal, ok := errors.AsType[*cli.ExitError](err); ok { // not the memory's fault, so without its path
		return nil, refusal
	}
	return found, err
}
