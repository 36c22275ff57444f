// Package spell writes numbers and text as records and messages show them.
package spell

import (
	"fmt"
	"math"
)

// Count gives "1 commit" or "3 commits".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Round keeps some decimal places.
func Round(value float64, places int) float64 {
	return math.Round(value*math.Pow10(places)) / math.Pow10(places)
}
