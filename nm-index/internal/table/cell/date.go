package cell

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Order is the order of a date's parts.
type Order int

// The orders, as OrderNames spells them.
const (
	DMY Order = iota
	MDY
	YMD
)

// OrderNames are the values of --dates.
var OrderNames = [...]string{"dmy", "mdy", "ymd"}

// Date is a date whose order may not be known yet.
type Date struct {
	parts [3]int
	// Fixed says that its spelling shows the order, as 2019-03-04 and 4 March 2019 do.
	Fixed bool
	// ShortYear says that its year has two digits.
	ShortYear bool
	// Dashed short dates may well begin with their year.
	Dashed bool
	// Seconds count from midnight, by the clock that the file used.
	Seconds int
	Zone    string
}

// ParseDate recognises a date, and any time after it. In has the last word.
func ParseDate(text string) (d Date, ok bool) {
	if len(text) < len("1/1/19") || len(text) > 48 {
		return d, false
	}
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		day := strings.TrimRight(text[:colon], "0123456789")
		if !d.readClock(text[len(day):]) {
			return d, false
		}
		text = strings.TrimSuffix(strings.TrimRight(day, "T ,"), " at")
	}
	return d, d.readDay(text)
}

func leadingDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return text[:i], text[i:]
}

func (d *Date) readClock(text string) bool {
	var parts [3]int
	for i := range parts {
		digits, rest := leadingDigits(text)
		if digits == "" || len(digits) > 2 {
			return false
		}
		parts[i], _ = strconv.Atoi(digits)
		var more bool
		if text, more = strings.CutPrefix(rest, ":"); !more {
			break
		}
	}
	if text != "" && isMark(text[0]) {
		_, text = leadingDigits(text[1:])
	}
	text = strings.ToUpper(strings.TrimSpace(text))
	if strings.HasPrefix(text, "AM") || strings.HasPrefix(text, "PM") {
		if parts[0] %= 12; text[0] == 'P' {
			parts[0] += 12
		}
		text = strings.TrimSpace(text[2:])
	}
	d.Seconds, d.Zone = parts[0]*3600+parts[1]*60+parts[2], text
	isZone := text == "" || listed(" Z UTC GMT ", text) || len(text) <= len("+00:00 UTC") && (text[0] == '+' || text[0] == '-') || len(text) <= 4 && text[len(text)-1] == 'T'
	return isZone && parts[0] < 24 && parts[1] < 60 && parts[2] < 60
}

func (d *Date) readDay(text string) bool {
	var numbers [3]string
	count, month, separator := 0, 0, byte(0)
	for text != "" {
		digits, rest := leadingDigits(text)
		if digits != "" {
			if count == len(numbers) || len(digits) > 4 || len(digits) == 3 {
				return false
			}
			numbers[count], text = digits, rest
			count++
			continue
		}
		end := strings.IndexAny(text, "0123456789 ,./-")
		if end == 0 {
			separator, text = text[0], text[1:]
			continue
		} else if end < 0 {
			end = len(text)
		}
		word := strings.ToLower(text[:end])
		if m := Month(word); m > 0 && month == 0 {
			month = m
		} else if !listed(" st nd rd th of mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday ", word) {
			return false
		}
		text = text[end:]
	}
	for i, digits := range numbers[:count] {
		d.parts[i], _ = strconv.Atoi(digits)
	}
	yearFirst := len(numbers[0]) == 4
	if month > 0 {
		year, day := 1, 0
		if yearFirst {
			year, day = 0, 1
		}
		d.parts, d.Fixed, d.ShortYear = [3]int{d.parts[year], month, d.parts[day]}, true, len(numbers[year]) == 2
		return count == 2 && len(numbers[year]) > 1
	}
	d.Fixed, d.ShortYear, d.Dashed = yearFirst, !yearFirst && len(numbers[2]) == 2, separator == '-'
	// 1.2.10 is a version.
	isVersion := separator == '.' && d.ShortYear && len(numbers[0])+len(numbers[1]) < 4
	return count == 3 && separator != ',' && !isVersion && (yearFirst || len(numbers[2]) > 1 && separator != ' ')
}

// Month returns the number of the month that a lower-case English name or its short form means, or 0.
func Month(word string) int {
	for m := time.January; m <= time.December; m++ {
		if name := m.String(); len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return int(m)
		}
	}
	return 0
}

// Day is a day of the calendar.
type Day struct{ year, month, day int }

// In returns the day that the date is in the given order. A two-digit year is one of the hundred from century.
func (d Date) In(order Order, century int) (Day, bool) {
	day := Day{d.parts[0], d.parts[1], d.parts[2]}
	switch {
	case d.Fixed:
	case order == DMY:
		day = Day{d.parts[2], d.parts[1], d.parts[0]}
	case order == MDY:
		day = Day{d.parts[2], d.parts[0], d.parts[1]}
	}
	if d.ShortYear {
		day.year = century + (day.year-century%100+100)%100
	}
	inMonth := day.day <= 28 || time.Date(day.year, time.Month(day.month), day.day, 0, 0, 0, 0, time.UTC).Day() == day.day
	return day, day.year >= 1000 && day.month >= 1 && day.month <= 12 && day.day >= 1 && inMonth
}

func (d Day) String() string { return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day) }

// At spells the day with a time.
func (d Day) At(seconds int) string {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, seconds, 0, time.UTC).Format(time.DateTime)
}

// IsDate reports whether text is a date in any order.
func IsDate(text string) bool {
	d, ok := ParseDate(text)
	for order := range OrderNames {
		if _, valid := d.In(Order(order), 2000); ok && valid {
			return true
		}
	}
	return false
}
