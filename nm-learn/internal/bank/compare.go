package bank

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"neuralmind/schema/record"
)

// difference says how an answer differs from the value or rows that were expected, or is empty.
func difference(e record.Expectation, got record.Answer) string {
	rows := max(got.Total, len(got.Rows))
	switch {
	case e.Value != "" && rows != 1:
		return fmt.Sprintf("it has %d rows, not the one that holds %s", rows, e.Value)
	case e.Value != "" && !slices.ContainsFunc(slices.Concat(got.Rows...), func(cell any) bool { return same(e.Value, cell) }):
		return fmt.Sprintf("it is %v, not %s", slices.Concat(got.Rows...), e.Value)
	case e.Rows == nil:
		return ""
	case rows != len(e.Rows) || rows != len(got.Rows):
		return fmt.Sprintf("it has %d rows and shows %d, not %d", rows, len(got.Rows), len(e.Rows))
	}
	for i, want := range e.Rows {
		if !slices.EqualFunc(want, got.Rows[i], same) {
			return fmt.Sprintf("row %d is %v, not %v", i+1, got.Rows[i], want)
		}
	}
	return ""
}

// same compares as the cell's type asks. Digits in a text stay text, so "007" is not "7".
func same(want string, cell any) bool {
	want = strings.TrimSpace(want)
	switch cell := cell.(type) {
	case nil:
		return want == "" || want == "null"
	case json.Number:
		return sameNumber(want, cell.String())
	case string:
		when, dated := date(cell)
		wanted, _ := date(want)
		return strings.EqualFold(want, strings.TrimSpace(cell)) || dated && when.Equal(wanted)
	}
	return strings.EqualFold(want, fmt.Sprint(cell))
}

var decimal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?%?$`)
})

// sameNumber rounds to the decimals that were written. A whole number must be exact.
func sameNumber(want, got string) bool {
	written := decimal().FindStringSubmatch(want)
	actual, ok := new(big.Rat).SetString(got)
	if written == nil || !ok {
		return want == got
	}
	expected, _ := new(big.Rat).SetString(strings.NewReplacer(",", "", "%", "").Replace(want))
	if places := len(written[1]); places > 0 {
		actual.SetString(actual.FloatString(places))
	}
	return actual.Cmp(expected) == 0
}

func date(text string) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.DateTime, time.RFC3339, "2006-01-02T15:04:05", "2 January 2006", "January 2, 2006"} {
		if when, err := time.Parse(layout, text); err == nil {
			return when, true
		}
	}
	return time.Time{}, false
}
