package grammar

import (
	"fmt"
	"strconv"
	"time"
)

// moment is a year, a quarter, a month or a day. Its year is 0 if it was not said.
type moment struct{ year, quarter, month, day int }

// period is the moment as a facet's period and value.
func (m moment) period() (name, value string) {
	switch {
	case m.day != 0:
		return "day", fmt.Sprintf("%04d-%02d-%02d", m.year, m.month, m.day)
	case m.month != 0:
		return "month", fmt.Sprintf("%04d-%02d", m.year, m.month)
	case m.quarter != 0:
		return "quarter", fmt.Sprintf("%04d-Q%d", m.year, m.quarter)
	}
	return "year", strconv.Itoa(m.year)
}

func (m moment) exists() bool {
	return m.day == 0 || m.month <= 12 && time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC).Day() == m.day
}

func (m moment) onlyYear() bool { return m == moment{year: m.year} }

func (m moment) onlyMonth() bool { return m == moment{month: m.month} }

// periodOf is the value that a stored date has for a period.
func periodOf(date, period string) string {
	t, err := time.Parse(time.DateOnly, date[:min(len(date), len(time.DateOnly))])
	if err != nil {
		return date
	}
	m := moment{year: t.Year()}
	switch period {
	case "":
		return date
	case "quarter":
		m.quarter = (int(t.Month()) + 2) / 3
	case "month":
		m.month = int(t.Month())
	case "day":
		m.month, m.day = int(t.Month()), t.Day()
	}
	_, value := m.period()
	return value
}
