package run

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/hex"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/compute"
	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/statement"
)

// declared runs one of the user's own probes.
func declared(ctx context.Context, s *catalog.Source, p *menu.Probe, given map[string]string) (*compute.Result, error) {
	if err := s.Check(ctx, p); err != nil {
		return nil, compute.Broken(err)
	}
	values, err := cage(ctx, s, p, given)
	if err != nil {
		return nil, err
	}
	if len(p.Steps) > 0 {
		return chain(ctx, s, p, values)
	}
	return query(ctx, s, p, values)
}

// cage checks every argument again, whoever made the call. An optional one that is not given is nil.
func cage(ctx context.Context, s *catalog.Source, p *menu.Probe, given map[string]string) (map[string]any, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if p.Argument(name) == nil {
			return nil, compute.Refuse(compute.Unconsumed, "%s has no argument %q", p.Name, name)
		}
	}
	values := map[string]any{}
	for _, a := range p.Arguments {
		var err error
		switch text := cmp.Or(given[a.Name], a.Default); {
		case text != "":
			if values[a.Name], err = s.Admit(ctx, a, text); err != nil {
				return nil, compute.Refuse(compute.OutOfRange, "in %s, %v", p.Name, err)
			}
		case a.Optional:
			values[a.Name] = nil
		default:
			return nil, compute.Refuse(compute.MissingArgument, "%s needs %s", p.Name, a.Name)
		}
	}
	return values, nil
}

func query(ctx context.Context, s *catalog.Source, p *menu.Probe, values map[string]any) (*compute.Result, error) {
	plan, err := statement.Inspect(ctx, s.Data.DB, p.Statement())
	if err != nil {
		return nil, compute.Broken(err)
	}
	result := &compute.Result{Volatile: plan.Volatile}
	for i, name := range plan.Columns {
		result.AddColumn(name, secrecy(s, p, plan, i))
	}
	var args []any
	for name, value := range values {
		args = append(args, sql.Named(name, value))
	}
	err = statement.Run(ctx, s.Data.DB, p.Statement(), args, func(row []any) {
		for i, cell := range row {
			row[i] = presentable(s.ColumnAt(plan.Origins[i]), cell)
		}
		result.AddRow(row)
	})
	if err != nil {
		return nil, compute.Broken(err)
	}
	if result.Total == 0 {
		result.Note(compute.NoRows)
	}
	return result, nil
}

// presentable makes a cell one that JSON can hold. Its column is nil if it was computed.
func presentable(c *catalog.Column, cell any) any {
	if c != nil {
		return compute.Shown(c, cell)
	}
	switch cell := cell.(type) {
	case []byte:
		return hex.EncodeToString(cell)
	case float64:
		if math.IsInf(cell, 0) {
			return nil
		}
		return compute.Tidy(cell)
	}
	return cell
}

// chain runs the steps in order, and answers with the last one's rows.
func chain(ctx context.Context, s *catalog.Source, p *menu.Probe, values map[string]any) (*compute.Result, error) {
	c := chaining{values: values, done: map[string]*compute.Result{}}
	var result *compute.Result
	volatile := false
	for i, step := range p.Steps {
		given, inherited, err := c.arguments(step)
		if err != nil {
			return nil, err
		}
		if result, err = declared(ctx, s, s.Menu.Probe(step.Probe), given); err != nil {
			return nil, err
		}
		switch isLast := i == len(p.Steps)-1; {
		case !isLast && result.Total == 0:
			return nil, compute.Refuse(compute.NotFound, "the step %s of %s found no row", step.Name, p.Name)
		case !isLast && result.Total > 1:
			return nil, compute.Refuse(compute.Ambiguous, "the step %s of %s found %d rows, and the next needs one", step.Name, p.Name, result.Total)
		}
		inherit(result, inherited, p.Personal)
		c.done[step.Name], volatile = result, volatile || result.Volatile
	}
	result.Volatile = volatile
	return result, nil
}

// chaining is what a step's arguments may refer to.
type chaining struct {
	values map[string]any
	done   map[string]*compute.Result
}

// arguments fills a step's templates, and lists the personal values that went into them.
func (c chaining) arguments(step menu.Step) (given map[string]string, personal []string, err error) {
	given = map[string]string{}
	for _, name := range step.Names() {
		var pairs []string
		for _, ref := range menu.References(step.Arguments[name]) {
			text, isPersonal, err := c.resolve(ref)
			if err != nil {
				return nil, nil, err
			}
			if pairs = append(pairs, ref.Text, text); isPersonal {
				personal = append(personal, text)
			}
		}
		// One pass, so that a value that looks like a reference stays a value.
		given[name] = strings.NewReplacer(pairs...).Replace(step.Arguments[name])
	}
	return given, personal, nil
}

func (c chaining) resolve(ref menu.Reference) (text string, personal bool, err error) {
	if ref.Step == "" {
		return catalog.Spell(c.values[ref.Name]), false, nil
	}
	earlier := c.done[ref.Step]
	i := slices.Index(earlier.Columns, ref.Name)
	if i < 0 {
		return "", false, compute.Refuse(compute.CodeBroken, "%s is none of that step's columns, %q; %s", ref.Text, earlier.Columns, catalog.Remedy)
	}
	cell := earlier.Rows[0][i]
	if text = catalog.Spell(cell); text == "" {
		return "", false, compute.Refuse(compute.NotFound, "%s has no value", ref.Text)
	}
	return text, isPersonal(earlier.Personal[i], cell), nil
}
