// Package store keeps the list of data sources, and a SQLite copy of each that is never older than its file.
//
// A copy is CHECKOUT/NAME/VERSION.sqlite in the project's tables folder. Its tables and columns are named
// as in the profile. Numbers and years are stored as numbers; all else is text: dates as YYYY-MM-DD or
// YYYY-MM-DD HH:MM:SS, booleans as true and false. A missing value is NULL, and rowid is the file's order.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-index/internal/table/ingest"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	// storeFormat changes whenever the same file would be loaded differently.
	storeFormat = 3
	// attempts is how often a file that changes meanwhile is read.
	attempts = 3
	lockName = "lock"
)

// Data is a source as it is now. It must be closed.
type Data struct {
	Source
	// DB is read-only, and has one connection.
	DB *sql.DB
	ingest.Profile
	// Version changes with the file's content and with how it is read.
	Version string
	// Reloaded says that this call read the file, as it was new or had changed.
	Reloaded bool
}

// Close releases the database.
func (d *Data) Close() error { return d.DB.Close() }

// Quote makes a table's or column's name safe in SQL.
func Quote(name string) string { return read.Quote(name) }

// Open returns the source's copy, first loading it if its file has changed. Progress may be nil.
func (s Source) Open(ctx context.Context, p project.Project, progress func(record.Progress)) (*Data, error) {
	if progress == nil {
		progress = func(record.Progress) {}
	}
	data, err := s.current(ctx, p, progress)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return data, nil
}

func (s Source) current(ctx context.Context, p project.Project, progress func(record.Progress)) (*Data, error) {
	if s.Name == "" || s.Name != Name(s.Name) {
		return nil, fmt.Errorf("%q cannot name a source; give --name some lower-case letters, digits and underscores", s.Name)
	}
	path, err := s.locate(p)
	if err != nil {
		return nil, err
	}
	version, err := s.version(path)
	if err != nil {
		return nil, err
	}
	// Worktrees share the list, but not the content of its files.
	dir := filepath.Join(p.TablesDir(), fmt.Sprintf("%016x", xxh3.HashString(p.Root)), s.Name)
	if data, err := s.openCopy(ctx, dir, version); err == nil {
		return data, nil
	}
	if err := p.Prepare(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	unlock, err := safefile.Lock(ctx, filepath.Join(dir, lockName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	return s.reload(ctx, path, dir, version, progress)
}

func (s Source) reload(ctx context.Context, path, dir, version string, progress func(record.Progress)) (*Data, error) {
	// Whoever held the lock may have done the work.
	if data, err := s.openCopy(ctx, dir, version); err == nil {
		return data, nil
	}
	scratch := filepath.Join(dir, "tmp-load")
	defer os.RemoveAll(scratch)
	for range attempts {
		if err := errors.Join(os.RemoveAll(scratch), safefile.Mkdir(scratch)); err != nil {
			return nil, err
		}
		built, failure := ingest.Load(ctx, read.File{Name: s.Name, Path: path, Dialect: s.Dialect, Scratch: scratch, Progress: progress})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		now, err := s.version(path)
		switch {
		case err != nil:
			return nil, err
		case now != version:
			version = now
		case failure != nil:
			return nil, failure
		default:
			return s.install(ctx, built, dir, version)
		}
	}
	return nil, errors.New("the file keeps changing while it is read; try again later, or add a copy of it")
}

// install moves a finished copy into place, and deletes the older ones.
func (s Source) install(ctx context.Context, built, dir, version string) (*Data, error) {
	name := version + ".sqlite"
	if err := os.Rename(built, filepath.Join(dir, name)); err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != name && filepath.Ext(entry.Name()) == ".sqlite" {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	data, err := s.openCopy(ctx, dir, version)
	if err == nil {
		data.Reloaded = true
	}
	return data, err
}

func (s Source) openCopy(ctx context.Context, dir, version string) (*Data, error) {
	db, err := read.OpenDatabase(filepath.Join(dir, version+".sqlite"), "mode=ro&immutable=1&_dqs=0&_pragma=query_only(1)")
	if err != nil {
		return nil, err
	}
	profile, err := ingest.ReadProfile(ctx, db)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	for i := range profile.Tables {
		profile.Tables[i].Source, profile.Tables[i].Version = s.Name, version
	}
	return &Data{Source: s, DB: db, Profile: profile, Version: version}, nil
}
