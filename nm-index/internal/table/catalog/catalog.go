// Package catalog joins a trusted menu to its data as that is now, and is "nm-table menu".
package catalog

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/store"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Source is a menu with its data. It must be closed.
type Source struct {
	Menu *menu.Menu
	Data *store.Data
	// Version changes when either does.
	Version string
	// Folder holds the loaded copy, and whatever is derived from it.
	Folder string
	Tables []*Table
}

// Table is a table of the menu.
type Table struct {
	*menu.Table
	Rows    int64
	Columns []*Column
	// Broken says why it cannot be used, if it cannot.
	Broken error
}

// Column is a column of the menu.
type Column struct {
	menu.Column
	Profile record.Column
	// SQL is the expression for its values, which are numbers if Numeric is set and otherwise text.
	SQL     string
	Numeric bool
	// Broken says why it cannot be used, if it cannot.
	Broken error
	table  *Table
}

// Open returns a source whose menu is trusted, first loading its file if that has changed.
func Open(ctx context.Context, p project.Project, name string, progress func(record.Progress)) (*Source, error) {
	m, err := menu.Load(p, name)
	if err != nil {
		return nil, err
	}
	file, err := fileOf(p, m)
	if err != nil {
		return nil, err
	}
	data, err := file.Open(ctx, p, progress)
	if err != nil {
		return nil, err
	}
	s := &Source{Menu: m, Data: data, Version: data.Version + "-" + m.Hash[:16]}
	var database string
	if err := data.DB.QueryRowContext(ctx, `SELECT file FROM pragma_database_list WHERE name = 'main'`).Scan(&database); err != nil {
		return nil, errors.Join(err, data.Close())
	}
	s.Folder = filepath.Dir(database)
	for i := range m.Tables {
		s.Tables = append(s.Tables, s.join(ctx, &m.Tables[i]))
	}
	return s, nil
}

// Close releases the data.
func (s *Source) Close() error { return s.Data.Close() }

// fileOf is the file that the user added under the menu's name, or else the one that the menu names.
func fileOf(p project.Project, m *menu.Menu) (store.Source, error) {
	added, err := store.List(p)
	if err != nil {
		return store.Source{}, err
	}
	if i := slices.IndexFunc(added, func(s store.Source) bool { return s.Name == m.Source }); i >= 0 {
		return added[i], nil
	}
	if m.File == "" {
		return store.Source{}, fmt.Errorf(`%s names no file; run "neuralmind source add FILE --name %s"`, menu.Path(m.Source), m.Source)
	}
	return store.Source{Name: m.Source, Path: m.File, Dialect: m.Read}, nil
}

func (s *Source) join(ctx context.Context, listed *menu.Table) *Table {
	t := &Table{Table: listed}
	var profile record.Table
	if i := slices.IndexFunc(s.Data.Tables, func(t record.Table) bool { return t.Name == listed.Name }); i >= 0 {
		profile = s.Data.Tables[i]
	} else {
		t.Broken = fmt.Errorf("the table %q is gone from %s", listed.Name, s.Data.Path)
	}
	t.Rows = profile.Rows
	for _, column := range listed.Columns {
		c := &Column{Column: column, SQL: store.Quote(column.Name), table: t}
		if i := slices.IndexFunc(profile.Columns, func(p record.Column) bool { return p.Name == c.Name }); i < 0 {
			c.Broken = fmt.Errorf("the column %q is gone from %s", c.Name, s.Data.Path)
		} else if c.Profile = profile.Columns[i]; !s.fit(ctx, c) {
			c.Broken = fmt.Errorf("the column %q is of kind %s in the menu, but %s in %s", c.Name, c.Kind, c.Profile.Kind, s.Data.Path)
		}
		t.Columns = append(t.Columns, c)
	}
	return t
}

// fit reads a column as the kind that the menu gives it, if its values allow.
func (s *Source) fit(ctx context.Context, c *Column) bool {
	c.Numeric = isNumeric(c.Profile.Kind)
	switch {
	case c.Kind == record.ColumnDate, c.Kind == record.ColumnBoolean:
		return c.Kind == c.Profile.Kind || c.Profile.Distinct == 0
	case !isNumeric(c.Kind) || c.Numeric:
		return true
	}
	// Text equals its cast only if all of it is a number.
	cast, hasText := "CAST("+c.SQL+" AS NUMERIC)", false
	err := s.Data.DB.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM "+c.table.SQL()+" WHERE "+c.SQL+" <> "+cast+")").Scan(&hasText)
	if err != nil || hasText {
		return false
	}
	c.SQL, c.Numeric = cast, true
	return true
}

func isNumeric(kind record.ColumnKind) bool {
	return kind == record.ColumnNumber || kind == record.ColumnYear
}

// Table returns the menu's table with a name, or nil.
func (s *Source) Table(name string) *Table {
	if i := slices.IndexFunc(s.Tables, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return s.Tables[i]
	}
	return nil
}

// Column returns the menu's column with a name, or nil.
func (t *Table) Column(name string) *Column {
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// SQL is the table's name, quoted.
func (t *Table) SQL() string { return store.Quote(t.Name) }

// HasTimes reports whether a column's dates have times of day.
func (c *Column) HasTimes() bool {
	return max(len(c.Profile.Min), len(c.Profile.Max)) > len("2006-01-02")
}
