package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/statement"
	"neuralmind/schema/record"
)

// Check says why the data no longer fits a declared probe, if it does not.
func (s *Source) Check(ctx context.Context, p *menu.Probe) error {
	for _, a := range p.Arguments {
		if err := s.checkEnum(ctx, a); err != nil {
			return err
		}
	}
	for _, step := range p.Steps {
		if err := s.Check(ctx, s.Menu.Probe(step.Probe)); err != nil {
			return fmt.Errorf("step %s: %w", step.Name, err)
		}
	}
	if p.SQL == "" {
		return nil
	}
	plan, err := statement.Inspect(ctx, s.Data.DB, p.Statement())
	if err != nil {
		return err
	}
	for _, origin := range plan.Reads {
		if c := s.ColumnAt(origin); c != nil && c.Broken != nil {
			return c.Broken
		}
	}
	for _, name := range p.Personal {
		if !slices.Contains(plan.Columns, name) {
			return fmt.Errorf("%q is listed as personal, but the result's columns are %q", name, plan.Columns)
		}
	}
	return nil
}

func (s *Source) checkEnum(ctx context.Context, a menu.Argument) error {
	c := s.columnOf(a)
	if c == nil {
		return nil
	}
	if c.Broken != nil {
		return c.Broken
	}
	for _, value := range append(slices.Clone(a.Values), a.Default) {
		if value == "" {
			continue
		}
		if found, err := s.Spellings(ctx, c, value); err != nil {
			return err
		} else if len(found) == 0 {
			return fmt.Errorf("the value %q of the argument %s is gone from the column %q", value, a.Name, c.Name)
		}
	}
	return nil
}

// ColumnAt returns the menu's column that a statement reads, or nil.
func (s *Source) ColumnAt(origin statement.Origin) *Column {
	if t := s.Table(origin.Table); t != nil {
		return t.Column(origin.Column)
	}
	return nil
}

// columnOf returns the column that an enum's values are from, or nil.
func (s *Source) columnOf(a menu.Argument) *Column {
	table, column, _ := s.Menu.Locate(a.Column)
	return s.ColumnAt(statement.Origin{Table: table, Column: column})
}

// Admit returns the value to bind for a text that fits an argument's cage.
func (s *Source) Admit(ctx context.Context, a menu.Argument, text string) (any, error) {
	c := s.columnOf(a)
	if c == nil || len(a.Values) > 0 {
		if value, err := a.Admit(text); c == nil || err != nil {
			return value, err
		}
	}
	found, err := s.Spellings(ctx, c, text)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, fmt.Errorf("%s must be a value of the column %q", a.Name, c.Name)
	case c.Numeric:
		return ParseNumber(found[0])
	case slices.Contains(found, text):
		return text, nil
	}
	return found[0], nil
}

// describe gives a declared probe as the router must know it.
func (s *Source) describe(ctx context.Context, p menu.Probe, question string) (record.Probe, error) {
	probe := record.Probe{Name: s.Menu.NameOf(p), Description: p.Description, Source: s.Menu.Source, Triggers: p.Triggers, Examples: p.Examples, Confirm: s.NeedsConfirming(&p)}
	if len(probe.Triggers) == 0 {
		probe.Triggers = []string{strings.ReplaceAll(p.Name, "_", " ")}
	}
	for _, a := range p.Arguments {
		if c := s.columnOf(a); c != nil && len(a.Values) == 0 {
			var err error
			if a.Values, err = s.choices(ctx, c, question); err != nil {
				return probe, err
			}
		}
		probe.Arguments = append(probe.Arguments, record.Argument{
			Name: a.Name, Kind: a.Kind, Values: a.Values, Pattern: a.Pattern, Min: a.Min, Max: a.Max, Default: a.Default, Optional: a.Optional,
		})
	}
	return probe, nil
}

// NeedsConfirming reports whether a probe, or any step of it, is marked confirm.
func (s *Source) NeedsConfirming(p *menu.Probe) bool {
	return p.Confirm || slices.ContainsFunc(p.Steps, func(step menu.Step) bool { return s.Menu.Probe(step.Probe).Confirm })
}
