package compute

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/record"
)

// aggregate answers every operation but that on rows.
func (q *query) aggregate(ctx context.Context) error {
	if q.Operation == record.OperationValues {
		q.groups = append(q.groups, facet{column: q.measure, sql: q.measure.SQL})
	}
	tallies, err := q.gather(ctx)
	if err != nil {
		return err
	}
	q.finish(tallies)
	if len(q.groups) > 0 {
		if tallies, err = q.refine(q.arrange(tallies)); err != nil {
			return err
		}
	}
	if q.CountGroups {
		q.result.AddColumn("count", Public)
		q.result.AddRow([]any{int64(len(tallies))})
		return nil
	}
	q.present(tallies)
	return nil
}

// gather returns a tally for each group, or a single one if there are no groups.
func (q *query) gather(ctx context.Context) ([]*tally, error) {
	if q.Operation == record.OperationCount && len(q.groups) == 0 && q.measure == nil {
		n, err := q.count(ctx, q.filters)
		return []*tally{{rows: n}}, err
	}
	cells := []string{sqlOrOne(q.measure), sqlOrOne(q.over), "(" + all(q.part) + ") IS TRUE"}
	labelsAt := len(cells)
	for _, f := range q.groups {
		cells = append(cells, f.sql)
	}
	g := grouping{byKey: map[string]*tally{}}
	var matched, lacking int64
	err := q.scan(ctx, "SELECT "+strings.Join(cells, ", ")+q.from(q.filters), func(row []any) {
		matched++
		t := g.tallyOf(row[labelsAt:])
		if row[0] == nil || row[1] == nil {
			lacking++
		} else {
			t.add(q.Operation, sample{row[0], row[1], row[2] == int64(1)})
		}
	})
	if matched == 0 {
		q.result.Note(NoRows)
	}
	if len(q.groups) == 0 {
		g.tallyOf(nil)
	}
	if g.respelt || slices.ContainsFunc(g.tallies, func(t *tally) bool { return t.respelt }) {
		q.result.Note("Spellings that differ only in case count as one.")
	}
	q.noteLeftOut(lacking, strings.TrimSuffix(q.Measure+" or no "+q.Over, " or no "))
	return g.tallies, err
}

func sqlOrOne(c *catalog.Column) string {
	if c == nil {
		return "1"
	}
	return c.SQL
}

// grouping finds the tally of a row's labels.
type grouping struct {
	tallies []*tally
	byKey   map[string]*tally
	key     []byte
	respelt bool
}

func (g *grouping) tallyOf(labels []any) *tally {
	g.key = g.key[:0]
	for _, label := range labels {
		if label != nil {
			text := catalog.Fold(catalog.Spell(label))
			g.key = append(append(strconv.AppendInt(g.key, int64(len(text)), 10), ':'), text...)
		}
		g.key = append(g.key, ',')
	}
	t := g.byKey[string(g.key)]
	if t == nil {
		t = &tally{labels: slices.Clone(labels)}
		for _, label := range labels {
			t.keys = append(t.keys, keyOf(label))
		}
		g.byKey[string(g.key)], g.tallies = t, append(g.tallies, t)
	}
	for i, label := range labels {
		text, isText := label.(string)
		g.respelt = g.respelt || isText && text != t.labels[i]
	}
	return t
}

func (q *query) finish(tallies []*tally) {
	var whole *apd.Decimal
	if q.Operation == record.OperationShare && len(q.part) == 0 {
		whole = new(apd.Decimal)
		for _, t := range tallies {
			exact.Add(whole, whole, &t.sum)
		}
	}
	for _, t := range tallies {
		if q.Operation == record.OperationValues {
			t.result = t.keys[len(t.keys)-1]
		} else if t.result = t.finish(q.Operation, whole); t.result == nil && t.rows > 0 {
			q.result.Note("Where the denominator is zero, there is no result.")
		}
		if ratio, ok := t.result.(quotient); ok && q.Percent {
			ratio.Exponent += 2
		}
	}
}

// arrange orders the groups and applies the limit.
func (q *query) arrange(tallies []*tally) []*tally {
	isCut := q.Order != "" && q.Limit > 0 || len(q.Having) > 0
	tallies = slices.DeleteFunc(tallies, func(t *tally) bool {
		return t.result == nil && (isCut || q.Operation == record.OperationValues)
	})
	for i, f := range q.groups {
		lacks := func(t *tally) bool { return t.labels[i] == nil }
		if !slices.ContainsFunc(tallies, lacks) {
			continue
		}
		if !isCut {
			q.result.Note("The rows with no %s are a group of their own.", f.column.Name)
			continue
		}
		q.noteLeftOut(rowsIn(tallies, lacks), f.column.Name)
		tallies = slices.DeleteFunc(tallies, lacks)
	}
	slices.SortFunc(tallies, q.order)
	if q.Order == lowest && len(q.filters) > 0 {
		q.result.Note("A group with no matching row is not ranked.")
	}
	if q.Limit == 0 || q.Limit >= len(tallies) {
		return tallies
	}
	kept := q.Limit
	for isCut && kept < len(tallies) && compare(tallies[kept].result, tallies[kept-1].result) == 0 {
		kept++
	}
	return tallies[:kept]
}

func rowsIn(tallies []*tally, counts func(*tally) bool) (rows int64) {
	for _, t := range tallies {
		if counts(t) {
			rows += t.rows
		}
	}
	return rows
}

// order is by result if that was asked for, then by label. What is missing comes last.
func (q *query) order(a, b *tally) int {
	byResult := 0
	if q.Order != "" {
		byResult = cmp.Or(lastIf(slices.Contains(a.labels, nil), slices.Contains(b.labels, nil)), missingLast(a.result, b.result, q.Order == highest))
	}
	if byResult != 0 {
		return byResult
	}
	return slices.CompareFunc(a.keys, b.keys, func(a, b any) int { return missingLast(a, b, false) })
}

func missingLast(a, b any, descending bool) int {
	switch {
	case a == nil || b == nil:
		return lastIf(a == nil, b == nil)
	case descending:
		return compare(b, a)
	}
	return compare(a, b)
}

func lastIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (q *query) present(tallies []*tally) {
	for _, f := range q.groups {
		q.result.AddColumn(strings.TrimSpace(f.column.Name+" "+strings.ReplaceAll(f.period, "_", " ")), secrecyOf(f.column.Personal))
	}
	if q.Operation != record.OperationValues {
		q.result.AddColumn(q.heading(), secrecyOf(q.reveals(tallies)))
	}
	for _, t := range tallies {
		var row []any
		for i, f := range q.groups {
			row = append(row, f.shown(t.labels[i]))
		}
		q.result.AddRow(append(row, cellOf(t.result))[:len(q.result.Columns)])
	}
	q.noteTies()
}

func (q *query) heading() string {
	switch q.Operation {
	case record.OperationRatio:
		if q.Percent {
			return q.Measure + " as percent of " + q.Over
		}
		return q.Measure + " per " + q.Over
	case record.OperationShare:
		return strings.TrimSuffix("percent of "+q.Measure, " of ")
	}
	return strings.TrimSpace(string(q.Operation) + " " + q.Measure)
}

// reveals reports whether a result would be one person's value.
func (q *query) reveals(tallies []*tally) bool {
	if (q.measure == nil || !q.measure.Personal) && (q.over == nil || !q.over.Personal) {
		return false
	}
	switch q.Operation {
	case record.OperationCount, record.OperationDistinct:
		return false
	case record.OperationMinimum, record.OperationMaximum, record.OperationMedian:
		return true
	}
	return slices.ContainsFunc(tallies, func(t *tally) bool { return t.rows == 1 || t.inPart == 1 })
}
