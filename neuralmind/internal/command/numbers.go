package command

import (
	"math"
	"time"
)

// Round keeps so many decimal places.
func Round(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

// UnixSeconds is a time as views give it in JSON, to the millisecond.
func UnixSeconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

// SecondsSince is a duration as views give it in JSON, to the millisecond.
func SecondsSince(start time.Time) float64 { return Round(time.Since(start).Seconds(), 3) }
