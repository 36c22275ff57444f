package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/words"
)

// The codes of the diagnostics about a part of a source.
const (
	CodeBroken   = "broken_probe"
	CodeUnlisted = "unlisted_column"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "menu",
	Summary: "List what may be asked of the sources, reloading those that have changed",
	Details: `
Consumes nothing. Produces progress records, a table and probes for each table
of a trusted menu, and a diagnostic for each menu or probe that cannot be used.`,
	Example: `nm-table menu --for "total of order A-17"`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	For     string `long:"for" value-name:"QUESTION" description:"Also give the values of key and text columns that the question holds"`
	Source  string `long:"source" value-name:"NAME" description:"Only this source"`
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	names, err := c.sources(p)
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, p)
	for _, name := range names {
		if err := c.offer(ctx, p, name, out); ctx.Err() != nil {
			return ctx.Err()
		} else if errors.Is(err, menu.ErrUntrusted) {
			out.Emit(record.Diagnostic{Code: record.CodeUntrustedMenu, Reason: err.Error()})
		} else if err != nil {
			out.Emit(record.Diagnostic{Code: record.CodeUnusableSource, Reason: err.Error()})
		}
	}
	return out.Close()
}

// sources are those that were added or have a menu.
func (c *command) sources(p project.Project) ([]string, error) {
	names := menu.Sources(p)
	added, err := store.List(p)
	for _, source := range added {
		names = append(names, source.Name)
	}
	if c.Source == "" || err != nil {
		return slices.Compact(slices.Sorted(slices.Values(names))), err
	}
	if !slices.Contains(names, c.Source) {
		return nil, cli.Usagef(`there is no source %q; "neuralmind source list" names them`, c.Source)
	}
	return []string{c.Source}, nil
}

func (c *command) offer(ctx context.Context, p project.Project, name string, out *stream.Pipe) error {
	s, err := Open(ctx, p, name, func(progress record.Progress) {
		out.Emit(progress)
		out.Flush() // a failure sticks, and Close reports it
	})
	if err != nil {
		return err
	}
	defer s.Close()
	o := offering{Source: s, question: c.For}
	if err := o.gather(ctx); err != nil {
		return err
	}
	for _, r := range o.records {
		out.Emit(r)
	}
	return nil
}

// offering gathers a source's records. What is broken is still offered,
// so that a question meant for it is refused rather than answered by another probe.
type offering struct {
	*Source
	question string
	records  []record.Record
}

func (o *offering) gather(ctx context.Context) error {
	for _, t := range o.Tables {
		if err := o.table(ctx, t); err != nil {
			return err
		}
	}
	for _, p := range o.Menu.Probes {
		probe, err := o.describe(ctx, p, o.question)
		if err != nil {
			return err
		}
		o.records = append(o.records, probe)
		o.report(probe.Name+" is broken", o.Check(ctx, &p))
	}
	return nil
}

func (o *offering) table(ctx context.Context, t *Table) error {
	table := record.Table{Source: o.Menu.Source, Name: t.Name, Nouns: t.Nouns, Rows: t.Rows, Version: o.Version}
	probes := o.Menu.GeneratedName(t.Name, "*")
	o.report(probes+" are broken", t.Broken)
	for _, c := range t.Columns {
		column, err := o.column(ctx, c)
		if err != nil {
			return err
		}
		table.Columns = append(table.Columns, column)
		if t.Broken == nil {
			o.report(fmt.Sprintf("%s are broken for %q", probes, c.Name), c.Broken)
		}
	}
	o.records = append(o.records, table)
	o.reportUnlisted(t)
	for _, g := range t.Probes {
		o.records = append(o.records, record.Probe{
			Name: o.Menu.GeneratedName(t.Name, g.Operation), Description: menu.Descriptions[g.Operation], Source: o.Menu.Source,
			Table: t.Name, Operation: g.Operation, Triggers: g.Triggers, Examples: g.Examples, Confirm: g.Confirm,
		})
	}
	return nil
}

// reportUnlisted mentions a column that the data has and the menu lacks. It may
// have been hidden on purpose, so only a question that names it is told.
func (o *offering) reportUnlisted(t *Table) {
	asked := " " + strings.Join(words.Parts(o.question), " ") + " "
	for _, profile := range o.Data.Tables {
		for _, c := range profile.Columns {
			if profile.Name == t.Name && t.Column(c.Name) == nil && strings.Contains(asked, " "+strings.Join(words.Parts(c.Name), " ")+" ") {
				o.records = append(o.records, record.Diagnostic{
					Code: CodeUnlisted, Path: menu.Path(o.Menu.Source), Reason: fmt.Sprintf("%s has a column %q that its menu does not list", t.Name, c.Name),
					Remedy: `add it to the menu and run "neuralmind trust"`,
				})
			}
		}
	}
}

func (o *offering) column(ctx context.Context, c *Column) (column record.Column, err error) {
	column = record.Column{
		Name: c.Name, Kind: c.Kind, Aliases: c.Aliases, Unit: c.Unit, Main: c.Main, Personal: c.Personal,
		Distinct: c.Profile.Distinct, Missing: c.Profile.Missing,
	}
	if c.Broken != nil {
		return column, nil
	}
	switch c.Kind {
	case record.ColumnCategory:
		column.Values, err = o.choices(ctx, c, o.question)
	case record.ColumnKey, record.ColumnText:
		column.Values, err = o.mentioned(ctx, c, o.question)
	default:
		if !c.Personal && c.Numeric == isNumeric(c.Profile.Kind) {
			column.Min, column.Max, column.Values = c.Profile.Min, c.Profile.Max, c.Profile.Values
		}
	}
	if err == nil {
		column.ValueAliases, err = o.valueAliases(ctx, c)
	}
	return column, err
}

// valueAliases leaves out those of values that are gone, which would count nothing without a word of warning.
func (o *offering) valueAliases(ctx context.Context, c *Column) (map[string]string, error) {
	aliases := maps.Clone(c.ValueAliases)
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		found, err := o.Spellings(ctx, c, aliases[alias])
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			o.report(fmt.Sprintf("the alias %q is broken", alias), fmt.Errorf("the column %q has no value %q", c.Name, aliases[alias]))
			delete(aliases, alias)
		}
	}
	return aliases, nil
}

func (o *offering) report(what string, cause error) {
	if cause != nil {
		o.records = append(o.records, record.Diagnostic{
			Code: CodeBroken, Path: menu.Path(o.Menu.Source), Reason: what + ": " + cause.Error(), Remedy: Remedy,
		})
	}
}

// Remedy is what to do about a broken probe.
const Remedy = `correct the data, or edit the menu and run "neuralmind trust"`
