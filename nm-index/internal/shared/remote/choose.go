// Package remote finds the snapshot that suits a checkout, and serves it to the verbs that read.
package remote

import (
	"context"
	"errors"
	"fmt"

	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Read is for [store.Elsewhere].
func Read(p project.Project, generation int64) (*store.Snapshot, error) {
	ctx := context.Background()
	c, err := checkout.Flags{}.Find(ctx, p)
	if err != nil {
		return nil, err
	}
	snapshot, _, err := Connect(ctx, c, generation)
	return snapshot, err
}

// Connect opens the given generation, or else the snapshot for a checkout, on a connection of its own.
func Connect(ctx context.Context, c checkout.Checkout, generation int64) (*store.Snapshot, *Source, error) {
	db, err := database.Connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	source := &Source{db: db, cache: newCache(), ownsConnection: true}
	snapshot, err := source.begin(ctx, c, generation)
	if err != nil {
		db.Close()
	}
	return snapshot, source, WithRemedy(err)
}

// WithRemedy gives the lack of a snapshot its remedy and exit code.
func WithRemedy(err error) error {
	if errors.Is(err, store.ErrNoIndex) {
		return cli.Exitf(cli.ExitNoIndex, `%w; "nm-index-pg snapshots --all" lists what there is, and "nm-index-pg publish" adds to it`, err)
	}
	return err
}

func (s *Source) begin(ctx context.Context, c checkout.Checkout, generation int64) (*store.Snapshot, error) {
	err := s.db.BeginReading()
	if err == nil && generation != 0 {
		s.Row, err = s.db.Generation(c.Repository, generation)
	}
	pruned := generation != 0 && s.Row == nil
	if err == nil && s.Row == nil {
		s.Row, err = Choose(ctx, s.db, c)
	}
	if err != nil {
		return nil, err
	}
	if s.Row == nil {
		return nil, fmt.Errorf("%w of %s that this version can read", store.ErrNoIndex, wanted(c))
	}
	s.standing = standing{ctx: ctx, checkout: c, pruned: pruned}
	return s.open(c.Project)
}

func wanted(c checkout.Checkout) string {
	switch {
	case c.BranchNamed && c.Commit == "":
		return fmt.Sprintf("%s on the branch %s", c.Repository, c.Branch)
	case c.Commit != "":
		return fmt.Sprintf("%s at or before %.12s", c.Repository, c.Commit)
	}
	return c.Repository
}

// Choose returns the snapshot of the checkout's commit, else of its nearest ancestor. Where
// there is no history to go by, it is the newest on the branch. It is nil if none suits.
func Choose(ctx context.Context, db *database.DB, c checkout.Checkout) (*database.Snapshot, error) {
	if c.Commit != "" {
		if row, err := ofCommit(db, c); row != nil || err != nil {
			return row, err
		}
		if row, err := db.FirstOf(c.Repository, c.Ancestors(ctx)...); row != nil || err != nil {
			return row, err
		}
		if !c.Shallow() && !c.BranchNamed {
			return nil, nil
		}
	}
	row, err := db.Newest(c.Repository, c.Branch)
	if row != nil || err != nil || c.BranchNamed && c.Project.Git == nil {
		return row, err
	}
	return db.Newest(c.Repository, "")
}

// ofCommit also takes the start of an id, which only a checkout could have completed.
func ofCommit(db *database.DB, c checkout.Checkout) (*database.Snapshot, error) {
	row, err := db.FirstOf(c.Repository, c.Commit)
	if row != nil || err != nil || !c.CommitNamed {
		return row, err
	}
	commits, err := db.CommitsLike(c.Repository, c.Commit)
	if err != nil {
		return nil, err
	}
	if len(commits) > 1 {
		return nil, cli.Usagef("several published commits start with %s; give more of its id", c.Commit)
	}
	return db.FirstOf(c.Repository, commits...)
}
