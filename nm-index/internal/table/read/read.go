// Package read turns files into rows of cells. It knows each format, and what people put around a table.
package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

// File is what to read.
type File struct {
	Name, Path string
	record.Dialect
	// Scratch is a private folder that the caller deletes.
	Scratch  string
	Progress func(record.Progress)
	// Notes gathers what was left out or assumed.
	Notes []string
}

// Cell is one value, without padding. It is empty if there is none.
type Cell struct {
	Text string
	// Number says that the file typed it as one, so that its decimal mark is a point.
	Number bool
}

// Row is a table's row. It may be short.
type Row struct {
	// Line is where people find it: its line, or its number in a sheet or list.
	Line  int
	Cells []Cell
}

// Table is one table of a file.
type Table struct {
	Name string
	// Header is complete once Rows has returned.
	Header []string
	// Rows hands over each row, which is valid only during that call. It is called once.
	Rows func(use func(Row) error) error
	// PointLikely says that 1.234 is a decimal, unless something speaks against that.
	PointLikely bool
}

// Notef adds a note.
func (f *File) Notef(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

// Tables hands over each of the file's tables.
func (f *File) Tables(ctx context.Context, use func(*Table) error) error {
	format, err := f.format()
	if err != nil {
		return err
	}
	switch format {
	case "sqlite":
		return f.database(ctx, use)
	case "xlsx":
		return f.workbook(use)
	case "json":
		return f.json(use)
	case "jsonl":
		return use(f.objects(f.jsonLines))
	case "syslog":
		return f.syslog(use)
	}
	return f.delimited(format == "tsv", use)
}

// format goes by the content, since names are often wrong.
func (f *File) format() (string, error) {
	if f.Format != "" {
		return f.Format, nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	magic, err := io.ReadAll(io.LimitReader(file, 16))
	switch {
	case err != nil:
		return "", err
	case bytes.HasPrefix(magic, []byte("SQLite format 3\x00")):
		return "sqlite", nil
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return "xlsx", nil
	case bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("it is an old or password-protected Excel file; save it as plain .xlsx or CSV")
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return "", errors.New("it is compressed; unpack it with gunzip")
	}
	head, err := f.head()
	if err != nil {
		return "", err
	}
	return textFormat(strings.TrimSpace(head), strings.ToLower(filepath.Ext(f.Path)))
}

func textFormat(head, extension string) (string, error) {
	switch {
	case head == "":
		return "", errors.New("the file is empty")
	case strings.ContainsRune(head, 0):
		return "", errors.New("it is not CSV, TSV, XLSX, JSON, SQLite or syslog; if it is text, name its encoding with --encoding")
	case extension == ".csv":
		return "csv", nil
	case extension == ".tsv" || extension == ".tab":
		return "tsv", nil
	case extension == ".jsonl" || extension == ".ndjson" || startsJSONLines(head):
		return "jsonl", nil
	case extension == ".json" || head[0] == '{' || strings.HasPrefix(strings.TrimLeft(head, "[ \t\r\n"), "{"):
		return "json", nil
	case extension == ".log" || looksLikeSyslog(head):
		return "syslog", nil
	}
	return "csv", nil
}

// Lines counts rows, and remembers where the first few are.
type Lines struct {
	Count int
	first []string
}

const linesShown = 5

// Add counts a row. Its text may be empty.
func (l *Lines) Add(line int, text string) {
	if l.Count++; l.Count > linesShown {
		return
	}
	place := strconv.Itoa(line)
	if text != "" {
		place += fmt.Sprintf(" (%.40q)", text)
	}
	l.first = append(l.first, place)
}

func (l Lines) String() string {
	switch {
	case l.Count == 1:
		return "line " + l.first[0]
	case l.Count > linesShown:
		return fmt.Sprintf("lines %s and %d more", strings.Join(l.first, ", "), l.Count-linesShown)
	}
	return "lines " + strings.Join(l.first, ", ")
}

// choose returns the names that --sheet leaves.
func (f *File) choose(names []string) ([]string, error) {
	if f.Sheet == "" {
		return names, nil
	}
	for _, name := range names {
		if strings.EqualFold(name, f.Sheet) {
			return []string{name}, nil
		}
	}
	return nil, fmt.Errorf("it has nothing called %q; --sheet takes one of %q", f.Sheet, names)
}
