package compute

import (
	"context"
	"slices"

	"github.com/cockroachdb/apd/v3"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/record"
)

// checkRefinements refuses a place, a further figure or a test of groups where it would be ignored.
func (q *query) checkRefinements() error {
	single := func(o record.Operation) bool { return o != record.OperationRows && o != record.OperationValues }
	switch {
	case q.Nth && (q.Order == "" || q.Limit == 0 || len(q.Groups) == 0 && q.Operation != record.OperationRows):
		return Refuse(MissingArgument, "a place needs an order and a limit, of rows or groups")
	case q.Percent && q.Operation != record.OperationRatio:
		return Refuse(Unconsumed, "only a ratio can be given as a percentage")
	case len(q.Having) > 0 && (len(q.Groups) == 0 || q.Limit > 0 || !single(q.Operation)), q.CountGroups && len(q.Having) == 0:
		return Refuse(Unconsumed, "only groups with a figure and no limit can be tested, and then counted")
	case len(q.Also) > 0 && (q.Order != "" || q.Limit > 0 || len(q.Having) > 0 || !single(q.Operation)):
		return Refuse(Unconsumed, "several figures cannot be ranked or tested")
	}
	for _, f := range q.Also {
		if probe := q.table.Probe(f.Operation); !single(f.Operation) || probe != nil && probe.Confirm {
			return Refuse(NoProbe, "the probe %q must be asked by itself", f.Operation)
		}
	}
	return nil
}

// addFigures gives each further figure a column. Unranked groups come in the same order for all.
func (q *query) addFigures(ctx context.Context, s *catalog.Source) error {
	for _, f := range q.Also {
		other, err := Select(ctx, s, record.Selection{Table: q.Table, Operation: f.Operation, Measure: f.Measure, Filters: q.Filters, Groups: q.Groups})
		if err != nil {
			return err
		}
		last := len(other.Columns) - 1
		q.result.AddColumn(other.Columns[last], other.Personal[last])
		q.result.Rows = q.result.Rows[:min(len(q.result.Rows), len(other.Rows))]
		for i := range q.result.Rows {
			q.result.Rows[i] = append(q.result.Rows[i], other.Rows[i][last])
		}
		for _, note := range other.Notes {
			q.result.Note("%s", note)
		}
	}
	return nil
}

// refine keeps the groups that pass the bounds, or that are in the place asked for.
func (q *query) refine(tallies []*tally) ([]*tally, error) {
	for _, b := range q.Having {
		limit, _, err := apd.NewFromString(b.Value)
		if err != nil || limit.Form != apd.Finite || !isComparison(b.Test) || q.measure != nil && (!q.measure.Numeric || q.measure.Personal) || q.over != nil && q.over.Personal {
			return nil, Refuse(OutOfRange, "%s cannot be tested with %s %s", q.heading(), b.Test, b.Value)
		}
		tallies = slices.DeleteFunc(tallies, func(t *tally) bool {
			order := decimalOf(t.result).Cmp(limit)
			return !map[string]bool{"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[b.Test]
		})
	}
	if !q.Nth {
		return tallies, nil
	}
	places := slices.CompactFunc(slices.Clone(tallies), func(a, b *tally) bool { return compare(a.result, b.result) == 0 })
	if len(places) < q.Limit {
		return nil, q.noSuchPlace()
	}
	return tallies[q.Limit-1:], nil
}

// checkPlaces refuses a place among rows if those before it tie.
func (q *query) checkPlaces(ctx context.Context, conditions []condition, order string) error {
	leading := "SELECT " + q.measure.SQL + " AS m" + q.from(conditions) + " ORDER BY " + order + " LIMIT " + q.bind(q.Limit)
	var places int
	err := q.db.QueryRowContext(ctx, "SELECT count(DISTINCT m) FROM ("+leading+")", q.values...).Scan(&places)
	if err == nil && places < q.Limit {
		return q.noSuchPlace()
	}
	return err
}

func (q *query) noSuchPlace() error {
	return Refuse(Ambiguous, "place %d is not clear, as there are too few or some before it tie: ask for the %[1]d %s", q.Limit, q.Order)
}
