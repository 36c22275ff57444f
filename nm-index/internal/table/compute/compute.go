// Package compute answers a selection. SQLite finds the rows, by the menu's names
// and bound values alone; they are added up here, in exact decimal arithmetic.
package compute

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/statement"
	"neuralmind/schema/record"
)

// query is a selection whose names were found in the menu.
type query struct {
	record.Selection
	db            *sql.DB
	table         *catalog.Table
	measure, over *catalog.Column
	groups        []facet
	filters, part []condition
	// values are those of ?1, ?2 and so on.
	values []any
	result Result
}

// Select answers a selection, or returns a [*Refused].
func Select(ctx context.Context, s *catalog.Source, selection record.Selection) (*Result, error) {
	q := &query{Selection: selection, db: s.Data.DB, table: s.Table(selection.Table)}
	if err := q.resolve(); err != nil {
		return nil, err
	}
	answer := q.aggregate
	if q.Operation == record.OperationRows {
		answer = q.list
	}
	if err := answer(ctx); err != nil {
		return nil, err
	}
	if err := q.addFigures(ctx, s); err != nil {
		return nil, err
	}
	return &q.result, q.noteUntested(ctx)
}

func (q *query) resolve() (err error) {
	switch {
	case q.table == nil:
		return Refuse(NotFound, "the menu has no table %q", q.Table)
	case q.table.Broken != nil:
		return Broken(q.table.Broken)
	case q.table.Probe(q.Operation) == nil:
		return Refuse(NoProbe, "the menu offers no probe %q for %s", q.Operation, q.Table)
	}
	if err := q.checkShape(); err != nil {
		return err
	}
	if q.measure, err = q.operand(q.Measure); err != nil {
		return err
	}
	if q.over, err = q.operand(q.Over); err != nil {
		return err
	}
	if q.groups, err = each(q.Groups, q.facet); err != nil {
		return err
	}
	if q.filters, err = each(q.Filters, q.condition); err != nil {
		return err
	}
	q.part, err = each(q.Part, q.condition)
	return err
}

// checkShape refuses a selection that lacks a part, or has one that would be ignored.
func (q *query) checkShape() error {
	isRows, isShare := q.Operation == record.OperationRows, q.Operation == record.OperationShare
	needsMeasure := !isShare && q.Operation != record.OperationCount && (!isRows || q.Order != "")
	switch {
	case !slices.Contains([]string{"", highest, lowest}, q.Order) || q.Limit < 0:
		return Refuse(OutOfRange, "the order must be highest or lowest, and the limit positive")
	case needsMeasure && q.Measure == "", q.Operation == record.OperationRatio && q.Over == "":
		return Refuse(MissingArgument, "%s needs a column to work on", q.Operation)
	case isShare && len(q.Part)+len(q.Groups) == 0:
		return Refuse(MissingArgument, "a share needs a part, or groups")
	case q.Over != "" && q.Operation != record.OperationRatio, len(q.Part) > 0 && !isShare, len(q.Show) > 0 && !isRows, len(q.Groups) > 0 && isRows:
		return Refuse(Unconsumed, "%s cannot take all that was given: only a ratio has a denominator, only a share a part, and rows alone show columns and have no groups", q.Operation)
	}
	return q.checkRefinements()
}

func (q *query) column(name string) (*catalog.Column, error) {
	switch c := q.table.Column(name); {
	case c == nil:
		return nil, Refuse(NotFound, "the menu of %s has no column %q", q.Table, name)
	case c.Broken != nil:
		return nil, Broken(c.Broken)
	default:
		return c, nil
	}
}

// operand returns the column that the operation works on, or nil for no name.
func (q *query) operand(name string) (*catalog.Column, error) {
	if name == "" {
		return nil, nil
	}
	c, err := q.column(name)
	if err != nil {
		return nil, err
	}
	fits := true
	switch q.Operation {
	case record.OperationTotal, record.OperationRatio, record.OperationShare:
		fits = c.Kind == record.ColumnNumber
	case record.OperationAverage, record.OperationMedian:
		fits = c.Kind == record.ColumnNumber || c.Kind == record.ColumnYear
	case record.OperationMinimum, record.OperationMaximum:
		fits = isOrdered(c)
	case record.OperationRows:
		fits = q.Order == "" || isOrdered(c)
	}
	if !fits {
		return nil, Refuse(NoProbe, "%q is of kind %s, which the probe %q cannot work on", name, c.Kind, q.Operation)
	}
	return c, nil
}

func isOrdered(c *catalog.Column) bool { return c.Numeric || c.Kind == record.ColumnDate }

// bind returns the parameter that stands for a value.
func (q *query) bind(value any) string {
	q.values = append(q.values, value)
	return fmt.Sprintf("?%d", len(q.values))
}

// from is the rows that pass all the conditions.
func (q *query) from(conditions []condition) string {
	return " FROM " + q.table.SQL() + " WHERE " + all(conditions)
}

func all(conditions []condition) string {
	tests := []string{"1"}
	for _, c := range conditions {
		tests = append(tests, c.sql)
	}
	return strings.Join(tests, " AND ")
}

func (q *query) scan(ctx context.Context, text string, use func(row []any)) error {
	rows, err := q.db.QueryContext(ctx, text, q.values...)
	if err != nil {
		return err
	}
	return statement.Each(rows, use)
}

func (q *query) count(ctx context.Context, conditions []condition) (n int64, err error) {
	err = q.db.QueryRowContext(ctx, "SELECT count(*)"+q.from(conditions), q.values...).Scan(&n)
	return n, err
}

// noteUntested counts the rows that a test could not be put to, as they lack its column.
func (q *query) noteUntested(ctx context.Context) error {
	var noted []*catalog.Column
	for i, c := range slices.Concat(q.filters, q.part) {
		if !c.needsValue || c.column.Profile.Missing == 0 || slices.Contains(noted, c.column) {
			continue
		}
		noted = append(noted, c.column)
		others := slices.DeleteFunc(slices.Clone(q.filters), func(other condition) bool { return other.column == c.column })
		n, err := q.count(ctx, append(others, condition{sql: c.column.SQL + " IS NULL"}))
		if err != nil {
			return err
		}
		if i < len(q.filters) {
			q.noteLeftOut(n, c.column.Name)
		} else if n > 0 {
			q.result.Note("Counted in the whole but not in the part: %s with no %s.", rowCount(n), c.column.Name)
		}
	}
	return nil
}

func (q *query) noteLeftOut(n int64, what string) {
	if n > 0 {
		q.result.Note("Left out: %s with no %s.", rowCount(n), what)
	}
}

func rowCount(n int64) string {
	if n == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%d rows", n)
}

func each[From, To any](list []From, convert func(From) (To, error)) ([]To, error) {
	converted := make([]To, len(list))
	for i, item := range list {
		var err error
		if converted[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return converted, nil
}
