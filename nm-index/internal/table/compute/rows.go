package compute

import (
	"context"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/catalog"
)

// The orders.
const (
	highest = "highest"
	lowest  = "lowest"
)

// list looks rows up, or ranks them by the measure.
func (q *query) list(ctx context.Context) error {
	columns, err := q.shown()
	if err != nil {
		return err
	}
	var cells []string
	for _, c := range columns {
		cells = append(cells, c.SQL)
		q.result.AddColumn(c.Name, secrecyOf(c.Personal))
	}
	conditions, order, limit := q.filters, "_rowid_", MaxRows
	if q.Order != "" {
		if conditions, order, err = q.ranking(ctx); err != nil {
			return err
		}
	} else if q.Limit > 0 {
		limit = min(limit, q.Limit)
	}
	err = q.scan(ctx, "SELECT "+strings.Join(cells, ", ")+q.from(conditions)+" ORDER BY "+order+" LIMIT "+q.bind(limit), func(row []any) {
		for i, c := range columns {
			row[i] = Shown(c, row[i])
		}
		q.result.AddRow(row)
	})
	if err == nil && q.result.Total == limit {
		var total int64
		total, err = q.count(ctx, conditions)
		q.result.Total = int(total)
	}
	if q.result.Total == 0 {
		q.result.Note(NoRows)
	} else if q.Order != "" {
		q.noteTies()
	}
	return err
}

// shown is the columns that were asked for, or else all that still work.
func (q *query) shown() (columns []*catalog.Column, err error) {
	if len(q.Show) > 0 {
		return each(q.Show, q.column)
	}
	for _, c := range q.table.Columns {
		if c.Broken == nil {
			columns = append(columns, c)
		} else {
			q.result.Note("Not shown: %v.", c.Broken)
		}
	}
	if len(columns) == 0 {
		return nil, Refuse(CodeBroken, "no column of the menu is left in the data; %s", catalog.Remedy)
	}
	return columns, nil
}

// ranking keeps the rows that are no worse than the one at the limit.
func (q *query) ranking(ctx context.Context) (conditions []condition, order string, err error) {
	measure, reaches := q.measure.SQL, " <= "
	if order = measure; q.Order == highest {
		order, reaches = measure+" DESC", " >= "
	}
	if q.measure.Profile.Missing > 0 {
		var n int64
		n, err = q.count(ctx, append(slices.Clone(q.filters), condition{sql: measure + " IS NULL"}))
		q.noteLeftOut(n, q.Measure)
	}
	conditions = append(slices.Clone(q.filters), condition{sql: measure + " IS NOT NULL"})
	if q.Limit > 0 {
		last := "(SELECT " + measure + q.from(conditions) + " ORDER BY " + order + " LIMIT 1 OFFSET " + q.bind(q.Limit-1) + ")"
		if q.Nth && err == nil {
			err = q.checkPlaces(ctx, conditions, order)
			return append(conditions, condition{sql: measure + " = " + last}), "_rowid_", err
		}
		conditions = append(conditions, condition{sql: measure + reaches + "coalesce(" + last + ", " + measure + ")"})
	}
	return conditions, order + ", _rowid_", err
}

func (q *query) noteTies() {
	places := q.Limit
	if q.Nth {
		places = 1
	}
	if extra := q.result.Total - places; q.Limit > 0 && extra > 0 {
		q.result.Note("Included: %s more, tied with the last.", rowCount(int64(extra)))
	}
}
