package note

import (
	"context"
	"database/sql"
	"errors"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "note",
	Summary: "Keep and recall lessons, and the vectors of all notes",
	Example: "nm-learn note unembedded | nm-embed | nm-learn note vectors",
	Verbs:   []cli.Verb{rememberVerb, recallVerb, listVerb, showVerb, forgetVerb, importVerb, exportVerb, unembeddedVerb, vectorsVerb},
}

// Read runs work beside any writer, if anything was ever remembered.
func Read(ctx context.Context, p project.Project, work func(Store) error) error {
	return refusing(p, work, func(work func(*sql.Tx) error) error { return activity.Survey(ctx, p, work) })
}

// Write runs work as one transaction, in a project that need not have been built.
func Write(ctx context.Context, p project.Project, work func(Store) error) error {
	if err := p.Prepare(); err != nil {
		return err
	}
	return refusing(p, work, func(work func(*sql.Tx) error) error { return activity.Update(ctx, p, activity.CommandPatience, work) })
}

// refusing keeps an error that has an exit code from being told as the memory's fault.
func refusing(p project.Project, work func(Store) error, transact func(func(*sql.Tx) error) error) error {
	var failure error
	err := transact(func(tx *sql.Tx) error {
		failure = work(In(tx, p))
		return failure
	})
	if _, refused := errors.AsType[*cli.ExitError](failure); refused && !memory.Busy(err) {
		return failure
	}
	return err
}
