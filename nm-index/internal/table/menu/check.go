package menu

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

var kinds = []record.ColumnKind{
	record.ColumnNumber, record.ColumnYear, record.ColumnDate, record.ColumnBoolean,
	record.ColumnCategory, record.ColumnKey, record.ColumnText,
}

// check finds the first fault that can be told without the data.
func (m *Menu) check() *fault {
	if m.File != "" && !filepath.IsLocal(filepath.FromSlash(m.File)) {
		return place{"file"}.errorf(`the file is outside the project; delete the line, and name it to "neuralmind source add"`)
	}
	if bad := m.checkRead(); bad != nil {
		return bad
	}
	for i := range m.Tables {
		t, at := &m.Tables[i], place{"tables", i}
		if t.Name == "" || m.Table(t.Name) != t {
			return at.errorf("the table's name is missing or repeated; list each table once, by name")
		}
		if bad := t.check(at); bad != nil {
			return bad
		}
	}
	for i := range m.Probes {
		if bad := m.checkProbe(&m.Probes[i], place{"probes", i}); bad != nil {
			return bad
		}
	}
	return nil
}

// checkRead holds the keys of "read" to the choices of their flags, in any case.
func (m *Menu) checkRead() *fault {
	for field, value := range reflect.ValueOf(&m.Read).Elem().Fields() {
		choices := strings.Fields(field.Tag.Get("choices"))
		if len(choices) == 0 || value.IsZero() {
			continue
		}
		given := value.String()
		if value.SetString(strings.ToLower(given)); !slices.Contains(choices, value.String()) {
			key := strings.ToLower(field.Name)
			return place{"read", key}.errorf("%q is not understood; set %s to one of %s", given, key, choices)
		}
	}
	return nil
}

func (t *Table) check(table place) *fault {
	hasMain := false
	for i, c := range t.Columns {
		switch at := table.at("columns", i); {
		case c.Name == "" || t.Column(c.Name) != &t.Columns[i]:
			return at.errorf("the column's name is missing or repeated; list each column once, by name")
		case !slices.Contains(kinds, c.Kind):
			return at.at("kind").errorf("%q is not a kind of column; use one of %s", c.Kind, kinds)
		case c.Main && (hasMain || c.Kind != record.ColumnDate && c.Kind != record.ColumnYear):
			return at.at("main").errorf("%q cannot be the main date; mark one column, of kind date or year", c.Name)
		}
		hasMain = hasMain || c.Main
	}
	for i, g := range t.Probes {
		if Descriptions[g.Operation] == "" || t.Probe(g.Operation) != &t.Probes[i] {
			return table.at("probes", i).errorf("the operation %q is unknown or repeated; list each of "+
				"count, distinct, total, average, median, minimum, maximum, ratio, share, values and rows at most once", g.Operation)
		}
	}
	return nil
}

func (m *Menu) checkProbe(p *Probe, at place) *fault {
	switch {
	case !isName(p.Name) || m.Probe(p.Name) != p || Descriptions[record.Operation(p.Name)] != "":
		return at.errorf("the name %q is malformed or taken; give the probe its own, of letters, digits and _", p.Name)
	case (strings.TrimSpace(p.SQL) == "") == (len(p.Steps) == 0):
		return at.errorf("%s needs either sql or steps; give it one of them", p.Name)
	}
	for i, a := range p.Arguments {
		if !isName(a.Name) || p.Argument(a.Name) != &p.Arguments[i] {
			return at.at("arguments", i).errorf("the name %q is malformed or taken; give the argument its own, of letters, digits and _", a.Name)
		}
		if bad := m.checkArgument(a, at.at("arguments", i)); bad != nil {
			return bad
		}
	}
	for i, trigger := range p.Triggers {
		for _, slot := range regexp.MustCompile(`\{([^{}]*)\}`).FindAllStringSubmatch(trigger, -1) {
			if p.Argument(slot[1]) == nil {
				return at.at("triggers", i).errorf("%s is no argument of %s; declare it under arguments", slot[0], p.Name)
			}
		}
	}
	if len(p.Steps) > 0 {
		return m.checkChain(p, at)
	}
	return p.checkStatement(at)
}

func (m *Menu) checkArgument(a Argument, at place) *fault {
	isEnum, isPattern, isInteger := a.Kind == record.ArgumentEnum, a.Kind == record.ArgumentPattern, a.Kind == record.ArgumentInteger
	_, _, located := m.Locate(a.Column)
	pattern, err := regexp.Compile(a.Pattern)
	switch {
	case !isEnum && !isPattern && !isInteger:
		return at.at("kind").errorf("%q is not a kind of argument; use enum, pattern or integer", a.Kind)
	case isEnum != (len(a.Values) > 0 || a.Column != ""):
		return at.errorf("an enum, and no other kind, takes values or a column; correct %s", a.Name)
	case isPattern != (a.Pattern != ""):
		return at.errorf("the kind pattern, and no other, takes a pattern; correct %s", a.Name)
	case !isInteger && (a.Min != nil || a.Max != nil):
		return at.errorf("only an integer takes min and max; delete them from %s", a.Name)
	case a.Min != nil && a.Max != nil && *a.Min > *a.Max:
		return at.errorf("min is above max; swap them")
	case a.Column != "" && !located:
		return at.at("column").errorf("%q is not one column of this menu; write TABLE.COLUMN, as under tables", a.Column)
	case err != nil:
		return at.at("pattern").errorf("%v; correct it, in Go's syntax and single quotes", err)
	case pattern.NumSubexp() > 1:
		return at.at("pattern").errorf("the pattern has several groups; keep one for the value, and write the others as (?:...)")
	}
	if a.Default != "" && a.Column == "" {
		if _, err := a.Admit(a.Default); err != nil {
			return at.at("default").errorf("%v; correct the default", err)
		}
	}
	return nil
}

// checkStatement has the parameters and the arguments agree, since an unused argument would be a word ignored.
func (p *Probe) checkStatement(at place) *fault {
	_, parameters, several := scanSQL(p.SQL)
	if several {
		return at.at("sql").errorf("%s has several statements; keep one, or make a chain of steps", p.Name)
	}
	for _, parameter := range parameters {
		if parameter[0] != ':' || p.Argument(parameter[1:]) == nil {
			return at.at("sql").errorf("%s is no argument of %s; declare it under arguments, and write it as :NAME", parameter, p.Name)
		}
	}
	for i, a := range p.Arguments {
		if !slices.Contains(parameters, ":"+a.Name) {
			return at.at("arguments", i).errorf("the statement ignores %s; use :%[1]s in it, outside quotes", a.Name)
		}
	}
	return nil
}

func (m *Menu) checkChain(p *Probe, chain place) *fault {
	var earlier, used []string
	for i, step := range p.Steps {
		at, called := chain.at("steps", i), m.Probe(step.Probe)
		switch {
		case !isName(step.Name) || slices.Contains(earlier, step.Name):
			return at.errorf("the name %q is malformed or taken; give the step its own, of letters, digits and _", step.Name)
		case called == nil || called.SQL == "":
			return at.at("probe").errorf("%q is no probe with sql in this menu; declare it, or correct the name", step.Probe)
		}
		for _, a := range called.Arguments {
			if _, given := step.Arguments[a.Name]; !given && a.Default == "" && !a.Optional {
				return at.errorf("%s needs %s; give it under arguments", called.Name, a.Name)
			}
		}
		for _, name := range step.Names() {
			if called.Argument(name) == nil {
				return at.at("arguments", name).errorf("%s is no argument of %s; delete or correct it", name, called.Name)
			}
			for _, ref := range References(step.Arguments[name]) {
				if ref.Step == "" && p.Argument(ref.Name) == nil || ref.Step != "" && !slices.Contains(earlier, ref.Step) {
					return at.at("arguments", name).errorf("%s is unknown here; write {{ARGUMENT}}, or {{STEP.COLUMN}} of an earlier step", ref.Text)
				}
				used = append(used, ref.Step+"."+ref.Name)
			}
		}
		earlier = append(earlier, step.Name)
	}
	for i, a := range p.Arguments {
		if !slices.Contains(used, "."+a.Name) {
			return chain.at("arguments", i).errorf("the steps ignore %s; pass {{%[1]s}} to one", a.Name)
		}
	}
	return nil
}

func isName(name string) bool { return regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString(name) }
