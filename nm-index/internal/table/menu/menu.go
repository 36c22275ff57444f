// Package menu reads and writes the YAML file that says what may be asked of a data source.
package menu

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/trust"
)

// Version is the format that is written, and the newest that is read.
const Version = 1

// Menu is one source's file.
type Menu struct {
	Version int `yaml:"version"`
	// File is the data, from the project's root. It is empty for data kept elsewhere.
	File string `yaml:"file,omitempty"`
	// Read settles what the file leaves open, by the names of the flags of "source add".
	Read   record.Dialect `yaml:"read,omitempty"`
	Tables []Table        `yaml:"tables"`
	Probes []Probe        `yaml:"probes,omitempty"`

	// Source is the file's name, and Hash that of its bytes.
	Source string `yaml:"-"`
	Hash   string `yaml:"-"`
}

// Table is the closed list of what questions about a table may name.
type Table struct {
	Name    string      `yaml:"name"`
	Nouns   []string    `yaml:"nouns,flow"`
	Columns []Column    `yaml:"columns"`
	Probes  []Generated `yaml:"probes"`
}

// Column is what the user says of a column.
type Column struct {
	Name         string            `yaml:"name"`
	Kind         record.ColumnKind `yaml:"kind"`
	Aliases      []string          `yaml:"aliases,omitempty"`
	Unit         string            `yaml:"unit,omitempty"`
	ValueAliases map[string]string `yaml:"value_aliases,omitempty"`
	Main         bool              `yaml:"main,omitempty"`
	Personal     bool              `yaml:"personal,omitempty"`
}

// Generated switches an operation on for a table.
type Generated struct {
	Operation record.Operation `yaml:"operation"`
	Triggers  []string         `yaml:"triggers,omitempty"`
	Examples  []string         `yaml:"examples,omitempty"`
	Confirm   bool             `yaml:"confirm,omitempty"`
}

// Probe is one that the user declared: a statement, or a chain of other probes.
type Probe struct {
	Name        string     `yaml:"name"`
	Description string     `yaml:"description"`
	Triggers    []string   `yaml:"triggers"`
	Arguments   []Argument `yaml:"arguments"`
	Examples    []string   `yaml:"examples"`
	Confirm     bool       `yaml:"confirm"`
	// Personal names columns of the result that are masked, besides those known to be.
	Personal []string `yaml:"personal"`
	SQL      string   `yaml:"sql"`
	Steps    []Step   `yaml:"steps"`
}

// Argument is the cage of one of a probe's parameters.
type Argument struct {
	Name   string              `yaml:"name"`
	Kind   record.ArgumentKind `yaml:"kind"`
	Values []string            `yaml:"values"`
	// Column, as COLUMN or TABLE.COLUMN, gives an enum its values, or must hold those that are listed.
	Column   string `yaml:"column"`
	Pattern  string `yaml:"pattern"`
	Min      *int64 `yaml:"min"`
	Max      *int64 `yaml:"max"`
	Default  string `yaml:"default"`
	Optional bool   `yaml:"optional"`
}

// Step calls a probe that has a statement.
type Step struct {
	Name  string `yaml:"name"`
	Probe string `yaml:"probe"`
	// Arguments may hold {{ARGUMENT}} of the chain, and {{STEP.COLUMN}} of an earlier step.
	Arguments map[string]string `yaml:"arguments"`
}

// ErrUntrusted marks a menu that the user has not vouched for, as it is now.
var ErrUntrusted = errors.New(`read it, then run "neuralmind trust"`)

// Path is where a source's menu is, from the project's root.
func Path(source string) string { return path.Join(trust.MenuFolder, source+trust.MenuSuffix) }

// Sources lists the sources that have a menu, trusted or not.
func Sources(p project.Project) []string {
	names := trust.Menus(p)
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), trust.MenuSuffix)
	}
	return names
}

// Load returns a source's menu, if it is trusted and well formed.
func Load(p project.Project, source string) (*Menu, error) {
	if !slices.Contains(Sources(p), source) {
		return nil, missing(source)
	}
	file, err := trust.Read(p, Path(source))
	if err != nil {
		return nil, err
	}
	m, err := Parse(source, file.Text)
	switch {
	case err != nil:
		return nil, err
	case file.State == record.TrustLapsed:
		return nil, fmt.Errorf("%s has changed since it was trusted; %w", file.Path, ErrUntrusted)
	case file.State != record.Trusted:
		return nil, fmt.Errorf("%s is not trusted; %w", file.Path, ErrUntrusted)
	}
	m.Hash = file.SHA256
	return m, nil
}

type missing string

func (source missing) Error() string {
	return fmt.Sprintf(`no source is called %q; run "neuralmind source add FILE"`, string(source))
}

func (missing) Unwrap() error { return fs.ErrNotExist }

// Table returns the table with a name, or nil.
func (m *Menu) Table(name string) *Table {
	return find(m.Tables, func(t Table) bool { return t.Name == name })
}

// Column returns the column with a name, or nil.
func (t *Table) Column(name string) *Column {
	return find(t.Columns, func(c Column) bool { return c.Name == name })
}

// Probe returns the probe that switches an operation on, or nil.
func (t *Table) Probe(operation record.Operation) *Generated {
	return find(t.Probes, func(g Generated) bool { return g.Operation == operation })
}

// Probe returns the declared probe with a name, which may start with the source's, or nil.
func (m *Menu) Probe(name string) *Probe {
	return find(m.Probes, func(p Probe) bool { return p.Name == name || m.NameOf(p) == name })
}

// Argument returns the argument with a name, or nil.
func (p *Probe) Argument(name string) *Argument {
	return find(p.Arguments, func(a Argument) bool { return a.Name == name })
}

// NameOf is a declared probe's name among those of every source.
func (m *Menu) NameOf(p Probe) string { return m.Source + "." + p.Name }

// GeneratedName is a generated probe's name among those of every source.
func (m *Menu) GeneratedName(table string, operation record.Operation) string {
	if len(m.Tables) == 1 {
		return m.Source + "." + string(operation)
	}
	return m.Source + "." + table + "." + string(operation)
}

// Locate finds the one column that COLUMN or TABLE.COLUMN names.
func (m *Menu) Locate(name string) (table, column string, ok bool) {
	found := 0
	for _, t := range m.Tables {
		for _, c := range t.Columns {
			if name == c.Name || name == t.Name+"."+c.Name {
				table, column, found = t.Name, c.Name, found+1
			}
		}
	}
	return table, column, found == 1
}

func find[T any](list []T, is func(T) bool) *T {
	if i := slices.IndexFunc(list, is); i >= 0 {
		return &list[i]
	}
	return nil
}
