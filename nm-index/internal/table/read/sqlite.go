package read

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"neuralmind/schema/safefile"
)

// database reads a copy, since even a reader leaves files beside a database that has a write-ahead log.
func (f *File) database(ctx context.Context, use func(*Table) error) error {
	path := filepath.Join(f.Scratch, "source")
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if err := safefile.Copy(f.Path+suffix, path+suffix); err != nil && (suffix == "" || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	db, err := OpenDatabase(path, "_pragma=trusted_schema(0)")
	if err != nil {
		return err
	}
	defer db.Close()
	var names []string
	list := `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name`
	err = query(ctx, db, list, new([]string), func(row Row) error {
		names = append(names, row.Cells[0].Text)
		return nil
	})
	if err != nil {
		return fmt.Errorf("it cannot be read as SQLite: %w", err)
	}
	if names, err = f.choose(names); err != nil {
		return err
	}
	for _, name := range names {
		table := &Table{Name: name, PointLikely: true}
		table.Rows = func(use func(Row) error) error {
			return query(ctx, db, "SELECT * FROM "+Quote(name), &table.Header, use)
		}
		if err := use(table); err != nil {
			return err
		}
	}
	return nil
}

func query(ctx context.Context, db *sql.DB, statement string, header *[]string, use func(Row) error) error {
	rows, err := db.QueryContext(ctx, statement)
	if err != nil {
		return err
	}
	defer rows.Close()
	if *header, err = rows.Columns(); err != nil {
		return err
	}
	row := Row{Cells: make([]Cell, len(*header))}
	targets := make([]any, len(row.Cells))
	for i := range targets {
		targets[i] = (*scanned)(&row.Cells[i])
	}
	for row.Line = 1; rows.Next(); row.Line++ {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := use(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// scanned is a cell that a database fills.
type scanned Cell

func (c *scanned) Scan(value any) error {
	*c = scanned{}
	switch value := value.(type) {
	case int64:
		*c = scanned{strconv.FormatInt(value, 10), true}
	case float64:
		*c = scanned{strconv.FormatFloat(value, 'f', -1, 64), true}
	case time.Time:
		c.Text = value.Format(time.RFC3339)
	case string:
		c.Text = strings.TrimSpace(value)
	case []byte:
		if c.Text = string(value); !utf8.Valid(value) {
			c.Text = fmt.Sprintf("x'%x'", value)
		}
	}
	return nil
}
