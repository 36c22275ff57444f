package ingest

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// The words in the names of the dates on which something starts, and of those that follow.
const (
	starts = "pickup order ordered created create opened open start started begin departure depart departed checkin admission admitted issue issued submitted"
	ends   = "dropoff ship shipped shipping delivery delivered closed close resolved completed updated modified end ended finish finished stop arrival arrived checkout discharge discharged due"
)

// mainDate picks the date that a bare period means: the only one, or the start that all the others follow.
func mainDate(columns []record.Column, dates []int) (int, bool) {
	if len(dates) == 1 {
		return dates[0], true
	}
	others := slices.DeleteFunc(slices.Clone(dates), func(i int) bool { return namedWith(columns[i], ends) })
	if len(others) != 1 || !namedWith(columns[others[0]], starts) {
		return 0, false
	}
	return others[0], true
}

// namedWith reports whether a word of the column's name, or two run together, is in a list.
func namedWith(c record.Column, list string) bool {
	known, previous := strings.Fields(list), ""
	for _, word := range words.Parts(c.Name) {
		if slices.Contains(known, word) || slices.Contains(known, previous+word) {
			return true
		}
		previous = word
	}
	return false
}
