package compute

import (
	"slices"

	"github.com/cockroachdb/apd/v3"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/record"
)

// tally gathers what an operation needs of one group's rows.
type tally struct {
	labels []any
	// keys are the labels without their case.
	keys []any
	// rows counts those that had the values needed, and inPart those of them in a share's part.
	rows, inPart int64
	// sum is over all those rows; other is a ratio's denominator, or a share's part.
	sum, other apd.Decimal
	extreme    any
	numbers    []any
	// spellings has the first of each different value.
	spellings map[any]any
	respelt   bool
	result    any
}

// sample is what one row gives. With no measure, each row's is 1.
type sample struct {
	measure, over any
	inPart        bool
}

func (t *tally) add(operation record.Operation, s sample) {
	t.rows++
	switch operation {
	case record.OperationTotal, record.OperationAverage:
		add(&t.sum, s.measure)
	case record.OperationRatio:
		add(&t.sum, s.measure)
		add(&t.other, s.over)
	case record.OperationShare:
		if add(&t.sum, s.measure); s.inPart {
			t.inPart++
			add(&t.other, s.measure)
		}
	case record.OperationMedian:
		t.numbers = append(t.numbers, s.measure)
	case record.OperationMinimum:
		if t.extreme == nil || compare(s.measure, t.extreme) < 0 {
			t.extreme = s.measure
		}
	case record.OperationMaximum:
		if t.extreme == nil || compare(s.measure, t.extreme) > 0 {
			t.extreme = s.measure
		}
	case record.OperationDistinct:
		t.addSpelling(s.measure)
	}
}

func (t *tally) addSpelling(value any) {
	if t.spellings == nil {
		t.spellings = map[any]any{}
	}
	key := keyOf(value)
	if first, known := t.spellings[key]; !known {
		t.spellings[key] = value
	} else if text, ok := value.(string); ok && text != first {
		t.respelt = true
	}
}

// keyOf is equal for values that count as one.
func keyOf(value any) any {
	switch value := value.(type) {
	case string:
		return catalog.Fold(value)
	case float64:
		if whole := int64(value); float64(whole) == value {
			return whole
		}
	}
	return value
}

// finish returns the operation's result, or nil if there is none. Whole is set for a share of all the groups.
func (t *tally) finish(operation record.Operation, whole *apd.Decimal) any {
	switch {
	case operation == record.OperationCount:
		return t.rows
	case operation == record.OperationDistinct:
		return int64(len(t.spellings))
	case t.rows == 0:
		return nil
	case whole != nil:
		return divide(&t.sum, whole, 2)
	}
	switch operation {
	case record.OperationTotal:
		return &t.sum
	case record.OperationAverage:
		return divide(&t.sum, apd.New(t.rows, 0), 0)
	case record.OperationRatio:
		return divide(&t.sum, &t.other, 0)
	case record.OperationShare:
		return divide(&t.other, &t.sum, 2)
	case record.OperationMedian:
		return median(t.numbers)
	}
	return t.extreme
}

func median(numbers []any) *apd.Decimal {
	slices.SortFunc(numbers, compare)
	middle := new(apd.Decimal)
	add(middle, numbers[(len(numbers)-1)/2])
	add(middle, numbers[len(numbers)/2])
	exact.Mul(middle, middle, apd.New(5, -1))
	return middle
}
