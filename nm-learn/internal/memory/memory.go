// Package memory opens the one SQLite file in which a repository's worktrees and
// folders remember things. Unlike an index it cannot be rebuilt, so it is only
// ever migrated forward, and a file that cannot be used is left as it is.
//
// The tables are described in the migrations folder. To change them, add the
// next numbered file there, and a fixture of the new version to testdata.
package memory

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// Path is where a project's memory is.
func Path(p project.Project) string { return filepath.Join(p.SharedDir(), project.MemoryName) }

// Access says how a transaction shares the memory.
type Access struct {
	// ReadOnly goes on beside a writer.
	ReadOnly bool
	// Undo lets work write, and then takes it all back. A missing memory is not created.
	Undo bool
	// Patience is how long a lock is waited for.
	Patience time.Duration
}

// Reading is patient even in a hook. It never waits for a writer's work, only while another
// process creates the memory or folds the log into it, which a slow disk draws out.
var Reading = Access{ReadOnly: true, Patience: 5 * time.Second}

// Use runs work as one transaction. The memory is created or migrated first if need be.
func Use(ctx context.Context, p project.Project, access Access, work func(*sql.Tx) error) error {
	if p.ID() == "" {
		return fmt.Errorf(`%s was never built; run "neuralmind build"`, p.Root)
	}
	if err := safefile.CheckDir(p.SharedDir()); err != nil {
		return err
	}
	return use(ctx, Path(p), access, migrations(), func(tx *sql.Tx) error {
		if err := work(tx); err != nil || access.ReadOnly || access.Undo {
			return err
		}
		return listNoted(tx, p)
	})
}

// listNoted lets the hooks for reads and edits know whether the memory is worth opening.
func listNoted(tx *sql.Tx, p project.Project) error {
	const tooMany = 1000 // to go through with every write
	paths, err := Strings(tx, "SELECT path FROM note_files ORDER BY path LIMIT ?", tooMany)
	if err != nil {
		return err
	}
	if len(paths) == tooMany {
		paths = []string{"."}
	}
	return p.SetNoted(slices.Compact(paths))
}

func use(ctx context.Context, path string, access Access, steps []string, work func(*sql.Tx) error) (err error) {
	defer func() { err = explain(path, err) }()
	file := filepath.ToSlash(path)
	if _, err := os.Lstat(path); access.Undo && errors.Is(err, fs.ErrNotExist) {
		file = ":memory:"
	} else if err := createPrivately(path); err != nil {
		return err
	}
	db, err := open(ctx, file, "", access, steps)
	// Even a reader has to create the log. Where there is none and none can be made, the file is whole and at rest.
	if _, noLog := os.Lstat(path + "-wal"); access.ReadOnly && isUnwritable(err) && noLog != nil {
		db, err = open(ctx, file, "&immutable=1", access, steps)
	}
	if err != nil {
		return err
	}
	defer db.Close() // folds the log into the file; after a commit, a failure here loses nothing
	return transact(ctx, db, access, work)
}

func open(ctx context.Context, file, moreOptions string, access Access, steps []string) (*sql.DB, error) {
	// With a write-ahead log, NORMAL syncs just enough that a power cut cannot damage the file.
	options := fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=synchronous(NORMAL)"+
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)%s", access.Patience.Milliseconds(), moreOptions)
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", OmitHost: true, Path: file, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db, steps, access.Patience); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// createPrivately keeps SQLite from choosing the permissions, or following a link.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		file, err = safefile.Open(path)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func transact(ctx context.Context, db *sql.DB, access Access, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: access.ReadOnly})
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil || access.Undo {
		return err
	}
	return tx.Commit()
}

// Busy reports whether err means only that another process was writing.
func Busy(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_BUSY || resultCode(err) == sqlite3.SQLITE_PROTOCOL
}

// Unavailable reports whether err means only that the memory cannot be written now. It can still be read.
func Unavailable(err error) bool { return Busy(err) || isUnwritable(err) }

func isUnwritable(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_READONLY || resultCode(err) == sqlite3.SQLITE_CANTOPEN
}

func resultCode(err error) int {
	const primary = 0xff
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & primary
	}
	return sqlite3.SQLITE_OK
}

func explain(path string, err error) error {
	switch code := resultCode(err); {
	case code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf(`%s is damaged and was left as it is; salvage it with sqlite3's ".recover", or move it away to start afresh: %w`, path, err)
	case isUnwritable(err):
		return fmt.Errorf("%s cannot be written; make its folder and all in it writable: %w", path, err)
	case Busy(err):
		return fmt.Errorf("another process is writing to %s; try again: %w", path, err)
	case err != nil && !strings.Contains(err.Error(), path):
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

// Stored turns a record's path into the memory's, which starts at the repository's top.
func Stored(p project.Project, path string) string {
	if path == "" {
		return ""
	}
	return rebase(p.Root, top(p), path)
}

// Local is the reverse of [Stored]. A file outside the project's folder starts with "../".
func Local(p project.Project, stored string) string {
	if stored == "" {
		return ""
	}
	return rebase(top(p), p.Root, stored)
}

func top(p project.Project) string {
	if p.Git == nil {
		return p.Root
	}
	return p.Git.Top
}

func rebase(from, to, path string) string {
	relative, _ := filepath.Rel(to, filepath.Join(from, path)) // both are absolute
	return filepath.ToSlash(relative)
}
