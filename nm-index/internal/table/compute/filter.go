package compute

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"modernc.org/sqlite"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/record"
)

// SQLite knows the case of ASCII letters alone.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("fold", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		if args[0] == nil {
			return nil, nil
		}
		return catalog.Fold(catalog.Spell(args[0])), nil
	})
}

// period is one part of a date: its SQL around the date's @, and the pattern of its values.
type period struct {
	sql, pattern string
	numeric      bool
}

var periods = map[string]period{
	"year":          {"CAST(substr(@, 1, 4) AS INTEGER)", `\d{1,4}`, true},
	"quarter":       {"(substr(@, 1, 5) || 'Q' || ((substr(@, 6, 2) + 2) / 3))", `\d{4}-Q[1-4]`, false},
	"month":         {"substr(@, 1, 7)", `\d{4}-(0[1-9]|1[0-2])`, false},
	"day":           {"substr(@, 1, 10)", `\d{4}-\d\d-\d\d`, false},
	"month_of_year": {"CAST(substr(@, 6, 2) AS INTEGER)", `0?[1-9]|1[0-2]`, true},
	"weekday":       {"((strftime('%w', @) + 6) % 7 + 1)", `[1-7]`, true},
	"hour":          {"CAST(substr(@, 12, 2) AS INTEGER)", `[01]?\d|2[0-3]`, true},
}

// facet is a column, or one part of its dates.
type facet struct {
	column      *catalog.Column
	period, sql string
}

func (q *query) facet(f record.Facet) (facet, error) {
	c, err := q.column(f.Column)
	switch {
	case err != nil:
		return facet{}, err
	case f.Period == "", f.Period == "year" && c.Kind == record.ColumnYear:
		return facet{column: c, sql: c.SQL}, nil
	case periods[f.Period].sql == "" || c.Kind != record.ColumnDate || f.Period == "hour" && !c.HasTimes():
		return facet{}, Refuse(NoProbe, "the values of %q have no %s", c.Name, f.Period)
	}
	return facet{c, f.Period, strings.ReplaceAll(periods[f.Period].sql, "@", c.SQL)}, nil
}

// shown is a group's label as an answer has it.
func (f facet) shown(label any) any {
	if day, ok := label.(int64); ok && f.period == "weekday" {
		return time.Weekday(day % 7).String()
	}
	return Shown(f.column, label)
}

// condition is a filter in SQL.
type condition struct {
	column *catalog.Column
	sql    string
	// needsValue is set if a row that lacks the column could not be tested.
	needsValue bool
}

func (q *query) condition(filter record.Filter) (condition, error) {
	f, err := q.facet(filter.Facet)
	if err != nil {
		return condition{}, err
	}
	switch test, n := filter.Test, len(filter.Values); {
	case filter.Other != "":
		return q.comparison(f, filter)
	case test == "missing" && n == 0:
		return condition{column: f.column, sql: f.column.SQL + " IS NULL"}, nil
	case test == "present" && n == 0:
		return condition{column: f.column, sql: f.column.SQL + " IS NOT NULL"}, nil
	case n == 0, !slices.Contains([]string{"in", "not_in", "contains"}, test) && (n > 1 || !isComparison(test)):
		return condition{}, Refuse(OutOfRange, "%q with %d values is no test of %q", test, n, filter.Column)
	case isComparison(test) && !isOrdered(f.column), test == "contains" && isOrdered(f.column):
		return condition{}, Refuse(NoProbe, "%q is of kind %s, which cannot be tested with %q", filter.Column, f.column.Kind, test)
	}
	tests, err := each(filter.Values, func(value string) (string, error) { return q.test(f, filter.Test, value) })
	if err != nil {
		return condition{}, Refuse(OutOfRange, "a value does not fit %q: %v", filter.Column, err)
	}
	text := "(" + strings.Join(tests, " OR ") + ")"
	if filter.Test == "not_in" {
		text = "NOT " + text
	}
	return condition{f.column, text, true}, nil
}

// comparison tests one column against another of its row.
func (q *query) comparison(f facet, filter record.Filter) (condition, error) {
	other, err := q.column(filter.Other)
	if err != nil {
		return condition{}, err
	}
	a, b := f.sql, other.SQL
	fits := filter.Test == "=" || filter.Test == "!=" || isComparison(filter.Test) && other.Numeric
	if !fits || f.period != "" || len(filter.Values) > 0 || f.column.Numeric != other.Numeric {
		return condition{}, Refuse(NoProbe, "%q cannot be compared with %q by %q", filter.Column, filter.Other, filter.Test)
	}
	if !other.Numeric {
		a, b = "fold("+a+")", "fold("+b+")"
	}
	if f.column.Profile.Missing+other.Profile.Missing > 0 {
		q.result.Note("A row with no %s or no %s does not pass their comparison.", filter.Column, filter.Other)
	}
	return condition{column: f.column, sql: "(" + a + " " + filter.Test + " " + b + ")"}, nil
}

func isComparison(test string) bool { return slices.Contains([]string{"<", "<=", ">", ">="}, test) }

// test compares a facet with one value. Like any comparison in SQL, it is NULL for a missing value.
func (q *query) test(f facet, test, text string) (string, error) {
	operator := " = "
	if isComparison(test) {
		operator = " " + test + " "
	}
	switch c := f.column; {
	case f.period != "":
		value, err := periodValue(f.period, text)
		return f.sql + operator + q.bind(value), err
	case c.Kind == record.ColumnDate:
		return q.testDate(c, operator, text)
	case c.Numeric:
		number, err := catalog.ParseNumber(text)
		return f.sql + operator + q.bind(number), err
	case c.Kind == record.ColumnBoolean:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			return "", errors.New("it is neither true nor false")
		}
		return f.sql + operator + q.bind(strconv.FormatBool(truth)), nil
	}
	folded := "lower(" + f.sql + ")"
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		folded = "fold(" + f.sql + ")"
	} else if test != "contains" {
		folded = f.sql + " COLLATE NOCASE"
	}
	if test == "contains" {
		return "instr(" + folded + ", " + q.bind(catalog.Fold(text)) + ") > 0", nil
	}
	return folded + operator + q.bind(catalog.Fold(text)), nil
}

func periodValue(name, text string) (any, error) {
	_, notADay := time.Parse(time.DateOnly, text)
	switch p := periods[name]; {
	case !regexp.MustCompile(`^(` + p.pattern + `)$`).MatchString(text), name == "day" && notADay != nil:
		return nil, fmt.Errorf("it is no %s", name)
	case p.numeric:
		return catalog.ParseNumber(text)
	}
	return text, nil
}

// testDate compares as much of each date as the value gives, so that a day stands for all its times.
func (q *query) testDate(c *catalog.Column, operator, text string) (string, error) {
	const day, minute = len(time.DateOnly), len("2006-01-02 15:04")
	text = strings.Replace(text, "T", " ", 1)
	if !slices.Contains([]int{len("2006"), len("2006-01"), day, minute, len(time.DateTime)}, len(text)) {
		return "", errors.New("it is not written YYYY-MM-DD")
	}
	if _, err := time.Parse(time.DateTime[:len(text)], text); err != nil {
		return "", errors.New("it is no date")
	}
	if len(text) > day && !c.HasTimes() {
		return "", errors.New("it has a time of day, and the column has none")
	}
	if len(text) == minute && operator != " = " {
		text += ":00" // "after 10:30" starts a second later, not a minute
	}
	return fmt.Sprintf("substr(%s || ' 00:00:00', 1, %d)%s%s", c.SQL, len(text), operator, q.bind(text)), nil
}
