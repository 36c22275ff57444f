package fact

import (
	"strings"
	"time"

	"neuralmind/schema/cli"
)

// period is a date or a time as exact as it was written: a year, a month, a day or an instant.
type period struct {
	// first and last are both inside it.
	first, last time.Time
	// text is its spelling in ISO 8601. It is empty when no period was given.
	text string
}

func (p period) given() bool { return p.text != "" }

var calendar = []struct {
	layouts             []string
	years, months, days int
}{
	{[]string{time.DateOnly, "2006-1-2", "2006/1/2", "January 2 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006"}, 0, 0, 1},
	{[]string{"2006-01", "January 2006", "Jan 2006"}, 0, 1, 0},
	{[]string{"2006"}, 1, 0, 0},
}

// parsePeriod reads what has no zone in that of now.
func parsePeriod(text string, now time.Time) (period, error) {
	plain := strings.ToUpper(cli.OneLine(strings.ReplaceAll(text, ", ", " ")))
	switch plain {
	case "":
		return period{}, nil
	case "NOW":
		return instant(now), nil
	case "TODAY":
		plain = now.Format(time.DateOnly)
	case "YESTERDAY":
		plain = now.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	for _, unit := range calendar {
		for _, layout := range unit.layouts {
			if day, err := time.Parse(layout, plain); err == nil {
				next := day.AddDate(unit.years, unit.months, unit.days)
				return period{dawn(day, now.Location()), dawn(next, now.Location()).Add(-time.Nanosecond), day.Format(unit.layouts[0])}, nil
			}
		}
	}
	for _, clock := range []string{"15:04:05", "15:04"} {
		for _, zone := range []string{"Z07:00", " Z07:00", "Z0700", " Z0700", "Z07", ""} {
			stamp := strings.Replace(strings.Replace(plain, " UTC", "Z", 1), "T", " ", 1)
			if t, err := time.ParseInLocation(time.DateOnly+" "+clock+zone, stamp, now.Location()); err == nil {
				return instant(t), nil
			}
		}
	}
	return period{}, cli.Usagef("%q is not a date that can be read in one way only; write 2025-03-05, 2025-03, 2025 or 2025-03-05T14:30:00+01:00", text)
}

// dawn is when a day begins in a zone, which is not at midnight where the clocks skip it.
func dawn(day time.Time, zone *time.Location) time.Time {
	t := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	if t.Day() != day.Day() {
		_, t = t.ZoneBounds()
	}
	return t
}

func instant(t time.Time) period { return period{t, t, t.UTC().Format(time.RFC3339Nano)} }

// stamp spells a time of belief. All have one length, so that they sort as text.
func stamp(micros int64) string {
	return time.UnixMicro(micros).UTC().Format("2006-01-02T15:04:05.000000Z")
}
