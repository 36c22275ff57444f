package data

import (
	"archive/zip"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// archive writes the places as a zip file. The memory is a file of NDJSON for each table.
func archive(ctx context.Context, p project.Project, places []found, w io.Writer) error {
	out := zip.NewWriter(w)
	for _, f := range places {
		var err error
		if f.name == memoryPlace {
			err = consult(ctx, p, func(tx *sql.Tx) error { return dumpTables(tx, out) })
		} else {
			err = f.eachFile(func(file string, info fs.FileInfo) error {
				return copyFile(out, path.Join(f.name, filepath.ToSlash(file[len(f.folder):])), file, info.ModTime())
			})
		}
		if err := errors.Join(f.err, err); err != nil {
			return err
		}
	}
	return out.Close()
}

// consult reads the memory as it is, and leaves the queue where it is.
func consult(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	file, err := safefile.Open(memory.Path(p))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	file.Close()
	return memory.Use(ctx, p, memory.Reading, work)
}

func create(out *zip.Writer, name string, modified time.Time) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(0o600)
	return out.CreateHeader(header)
}

func copyFile(out *zip.Writer, name, from string, modified time.Time) error {
	file, err := safefile.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	w, err := create(out, name, modified)
	if err == nil {
		_, err = io.Copy(w, file)
	}
	return err
}

// dumpTables asks the database for its tables, so that none can be left out.
func dumpTables(tx *sql.Tx, out *zip.Writer) error {
	tables, err := memory.Strings(tx, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name")
	for i := 0; i < len(tables) && err == nil; i++ {
		var w io.Writer
		if w, err = create(out, path.Join(memoryPlace, tables[i]+".ndjson"), time.Now()); err == nil {
			err = dumpTable(tx, tables[i], w)
		}
	}
	return err
}

func dumpTable(tx *sql.Tx, table string, w io.Writer) error {
	rows, err := tx.Query(`SELECT * FROM "` + strings.ReplaceAll(table, `"`, `""`) + `"`)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, values := map[string]*any{}, make([]any, len(columns))
	for i, column := range columns {
		row[column] = new(any)
		values[i] = row[column]
	}
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	for rows.Next() {
		if err := errors.Join(rows.Scan(values...), lines.Encode(row)); err != nil {
			return err
		}
	}
	return rows.Err()
}

// census counts what the memory holds.
func census(ctx context.Context, p project.Project) (told string, err error) {
	err = consult(ctx, p, func(tx *sql.Tx) error {
		counts, err := memory.Strings(tx, `SELECT count || ' ' || name || iif(count = 1, '', 's') FROM (
			SELECT count(*) AS count, kind AS name FROM notes GROUP BY kind
			UNION ALL SELECT count(*), 'session' FROM sessions
			UNION ALL SELECT count(*), 'event' FROM events
			UNION ALL SELECT count(*), 'question' FROM questions) WHERE count > 0`)
		told = strings.Join(counts, ", ")
		return err
	})
	return told, err
}
