// Package ingest writes a file's tables into a new SQLite database. Each is gone
// through twice: once to decide what its columns are, and once to store them as that.
package ingest

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/nm-index/internal/table/profile"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// profileTable holds the Profile, as JSON.
const profileTable = "_profile"

// Profile describes what was loaded.
type Profile struct {
	Tables []record.Table `json:"tables"`
	// Notes say what was left out or assumed.
	Notes []string `json:"notes"`
}

// ReadProfile returns the profile that Load stored.
func ReadProfile(ctx context.Context, db *sql.DB) (p Profile, err error) {
	var data []byte
	if err := db.QueryRowContext(ctx, "SELECT json FROM "+profileTable).Scan(&data); err != nil {
		return p, err
	}
	return p, json.Unmarshal(data, &p)
}

type loader struct {
	file   *read.File
	tx     *sql.Tx
	names  profile.Names
	tables []record.Table
}

// Load returns the path of the new database, which is in the file's scratch folder and safely on disk.
func Load(ctx context.Context, file read.File) (string, error) {
	out, err := os.OpenFile(filepath.Join(file.Scratch, "tables"), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	defer out.Close()
	db, err := read.OpenDatabase(out.Name(), "_pragma=journal_mode(off)&_pragma=synchronous(off)&_pragma=cache_size(-16000)")
	if err != nil {
		return "", err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return "", err
	}
	defer tx.Rollback()
	l := loader{file: &file, tx: tx, names: profile.Names{profileTable: true}}
	if err := file.Tables(ctx, func(table *read.Table) error { return l.load(ctx, table) }); err != nil {
		return "", err
	}
	if err := l.commit(); err != nil {
		return "", err
	}
	return out.Name(), out.Sync()
}

func (l *loader) commit() error {
	if len(l.tables) == 0 {
		return errors.New("it holds no table")
	}
	// Notes quote cells.
	for i, note := range l.file.Notes {
		l.file.Notes[i], _ = redact.MaskPersonal(redact.Mask(note))
	}
	data, err := json.Marshal(Profile{l.tables, l.file.Notes})
	if err != nil {
		return err
	}
	if _, err := l.tx.Exec("CREATE TABLE "+profileTable+" AS SELECT ? AS json", string(data)); err != nil {
		return err
	}
	return l.tx.Commit()
}

func (l *loader) load(ctx context.Context, table *read.Table) error {
	survey, err := profile.NewSurvey(l.file.Dialect)
	if err != nil {
		return err
	}
	rows, err := newSpool(l.file.Scratch)
	if err != nil {
		return err
	}
	defer rows.discard()
	err = table.Rows(func(row read.Row) error {
		if len(row.Cells) > read.MaxColumns {
			return fmt.Errorf("line %d makes more than %d columns, which is the limit", row.Line, read.MaxColumns)
		}
		survey.Add(row)
		return errors.Join(rows.add(row.Cells), ctx.Err())
	})
	if err != nil {
		return err
	}
	columns, err := survey.Decide(table)
	if err != nil || len(columns) == 0 {
		return err
	}
	name := table.Name
	if strings.HasPrefix(strings.ToLower(name), "sqlite_") {
		name = "_" + name // SQLite keeps such names for itself
	}
	name = l.names.Unique(name, "table")
	if err := l.write(ctx, name, columns, rows); err != nil {
		return err
	}
	return l.describe(ctx, record.Table{Name: name, Rows: int64(rows.rows)}, columns)
}

func (l *loader) describe(ctx context.Context, table record.Table, columns []*profile.Column) error {
	var dates []int
	for i, c := range columns {
		err := c.Finish(func() (n int64, err error) {
			// Sorting spills to disk in runs, which is far quicker than the index that DISTINCT builds.
			count := fmt.Sprintf("SELECT count(*) FROM (SELECT 1 FROM %s WHERE %s IS NOT NULL GROUP BY %[2]s)", read.Quote(table.Name), read.Quote(c.Name))
			err = l.tx.QueryRowContext(ctx, count).Scan(&n)
			return n, err
		})
		if err != nil {
			return err
		}
		for _, note := range c.Notes {
			l.file.Notef("%s: %q %s", table.Name, c.Name, note)
		}
		if table.Columns = append(table.Columns, c.Column); c.Kind == record.ColumnDate {
			dates = append(dates, i)
		}
	}
	if main, ok := mainDate(table.Columns, dates); ok {
		table.Columns[main].Main = true
	}
	l.tables = append(l.tables, table)
	return nil
}
