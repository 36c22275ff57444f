package grammar

import (
	"fmt"
	"strings"
	"time"

	"neuralmind/schema/record"
)

// reading says a selection in plain words. It is the whole of it, so equal readings have equal answers.
func (l *lexicon) reading(s record.Selection) string {
	text := l.subject(s)
	for _, f := range s.Also {
		text = strings.TrimSuffix(text, " in "+l.table.Name) + " and " + l.subject(record.Selection{Operation: f.Operation, Measure: f.Measure})
	}
	if len(s.Filters) > 0 {
		text += " where " + l.conditions(s.Filters)
	}
	if s.Part != nil {
		text += ", for which " + l.conditions(s.Part)
	}
	for i, g := range s.Groups {
		text += []string{", by ", " and "}[min(i, 1)] + facetName(g)
	}
	for _, b := range s.Having {
		text += fmt.Sprintf(", if it %s %s", testWords[b.Test], b.Value)
	}
	if s.CountGroups {
		text += ": how many groups"
	}
	by := ""
	if s.Operation == record.OperationRows {
		by = " " + s.Measure
	}
	switch {
	case s.Nth:
		text += fmt.Sprintf(": place %d from the %s%s", s.Limit, s.Order, by)
	case s.Limit == 1:
		text += fmt.Sprintf(": the %s%s", s.Order, by)
	case s.Limit > 1:
		text += fmt.Sprintf(": the %d %s%s", s.Limit, s.Order, by)
	case s.Order != "":
		text += fmt.Sprintf(", %s%s first", s.Order, by)
	}
	return text
}

func (l *lexicon) subject(s record.Selection) string {
	table := l.table.Name
	switch s.Operation {
	case record.OperationCount:
		return "number of rows in " + table
	case record.OperationDistinct:
		return fmt.Sprintf("number of different %s in %s", s.Measure, table)
	case record.OperationValues:
		return fmt.Sprintf("different %s in %s", s.Measure, table)
	case record.OperationRatio:
		if s.Percent {
			return fmt.Sprintf("total %s as a percentage of total %s in %s", s.Measure, s.Over, table)
		}
		return fmt.Sprintf("total %s divided by total %s in %s", s.Measure, s.Over, table)
	case record.OperationShare:
		if s.Measure == "" {
			return "percentage of rows in " + table
		}
		return fmt.Sprintf("percentage of total %s in %s", s.Measure, table)
	case record.OperationRows:
		if s.Show == nil {
			return "rows in " + table
		}
		return fmt.Sprintf("%s of rows in %s", strings.Join(s.Show, " and "), table)
	}
	return fmt.Sprintf("%s %s in %s", s.Operation, s.Measure, table)
}

func facetName(f record.Facet) string {
	if f.Period == "" {
		return f.Column
	}
	return f.Column + " " + strings.ReplaceAll(f.Period, "_of_", " of the ")
}

func (l *lexicon) conditions(filters []record.Filter) string {
	all := make([]string, len(filters))
	for i, f := range filters {
		all[i] = l.condition(f)
	}
	return strings.Join(all, " and ")
}

var testWords = map[string]string{
	"in": "is", "not_in": "is not", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
	"=": "is the same as", "!=": "differs from", "contains": "contains", "missing": "is missing", "present": "is known",
}

var dateTestWords = map[string]string{"in": "is in", "not_in": "is not in", "<": "is before", "<=": "is in or before", ">": "is after", ">=": "is in or after"}

func (l *lexicon) condition(f record.Filter) string {
	name, test, note := f.Column, testWords[f.Test], ""
	values := make([]string, len(f.Values))
	for i, v := range f.Values {
		switch values[i] = v; f.Period {
		case "weekday":
			values[i] = "a " + time.Weekday(integer(v)%7).String()
		case "month_of_year":
			values[i], note = time.Month(integer(v)).String(), " of any year"
		}
	}
	switch c := l.column(f.Column); {
	case f.Other != "":
		values = []string{f.Other}
	case f.Period == "hour":
		name = facetName(f.Facet)
	case f.Period == "day":
		test = strings.Replace(dateTestWords[f.Test], " in", " on", 1)
	case f.Period != "" && f.Period != "weekday":
		test = dateTestWords[f.Test]
	case f.Test == "not_in" && c.Missing > 0:
		test = "is known and not"
	}
	return strings.TrimSpace(name+" "+test+" "+strings.Join(values, " or ")) + note
}

func columnNames(columns []*column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

func either(choices []string) string { return strings.Join(choices, " or ") }
