package compute

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// shownDigits is how many significant digits a quotient shows: all that a float64 is sure of.
const shownDigits = 15

var (
	// exact never rounds. Sums of float64s are far inside its range, so it never fails either.
	exact = &apd.BaseContext
	// fine divides to so many digits that only equal quotients tie.
	fine = apd.BaseContext.WithPrecision(60)
)

// add adds a stored number as it was written: 0.1, not the binary fraction nearest to it.
func add(sum *apd.Decimal, cell any) {
	var term apd.Decimal
	switch number := cell.(type) {
	case int64:
		term.SetInt64(number)
	case float64:
		term.SetFloat64(number)
	}
	exact.Add(sum, sum, &term)
}

// quotient is a result that may have more digits than are shown.
type quotient struct{ *apd.Decimal }

// divide returns a quotient times ten to a power, or nil for a denominator of zero.
func divide(numerator, denominator *apd.Decimal, power int32) any {
	if denominator.IsZero() {
		return nil
	}
	result := new(apd.Decimal)
	fine.Quo(result, numerator, denominator)
	result.Exponent += power
	return quotient{result}
}

// cellOf turns a result into what an answer holds.
func cellOf(result any) any {
	var number apd.Decimal
	switch result := result.(type) {
	case quotient:
		apd.BaseContext.WithPrecision(shownDigits).Round(&number, result.Decimal)
	case *apd.Decimal:
		number.Set(result)
	default:
		return result
	}
	number.Reduce(&number)
	return json.Number(number.Text('f'))
}

// decimalOf is a numeric result, whatever its type.
func decimalOf(result any) *apd.Decimal {
	switch result := result.(type) {
	case quotient:
		return result.Decimal
	case *apd.Decimal:
		return result
	}
	number := new(apd.Decimal)
	add(number, result)
	return number
}

// Tidy drops the last digits of a float that others computed, which are noise.
func Tidy(number float64) float64 {
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', shownDigits, 64), 64)
	return tidy
}

// compare orders two values of one column, or two results of one operation. Neither is missing.
func compare(a, b any) int {
	switch a := a.(type) {
	case string:
		return strings.Compare(a, b.(string))
	case quotient:
		return a.Cmp(b.(quotient).Decimal)
	case *apd.Decimal:
		return a.Cmp(b.(*apd.Decimal))
	case int64:
		if b, ok := b.(int64); ok {
			return cmp.Compare(a, b)
		}
	}
	return cmp.Compare(float(a), float(b))
}

func float(number any) float64 {
	if whole, ok := number.(int64); ok {
		return float64(whole)
	}
	return number.(float64)
}
