package grammar

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	numberShape = lazy(`^([$€£]?)(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|-?\.\d+)([a-z%€]*)(\+?)$`)
	// dottedShape is 2.500, whose last zero would be needless in a decimal.
	dottedShape  = lazy(`^-?[1-9]\d{0,2}\.\d\d0$`)
	clockShape   = lazy(`^(\d{1,2})(:00)? ?(am|pm|a\.m|p\.m)?$`)
	slashedShape = lazy(`^(\d{1,2})[/.](\d{1,2})[/.](\d{4})$`)
	yearsShape   = lazy(`^((?:19|20)\d\d)[-–]((?:19|20)\d\d)$`)
	decadeShape  = lazy(`^(?:18|19|20)\d0'?s$`)
)

// literals returns what a number, a date or a time of day may mean.
func literals(text string) []meaning {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	if items := dateLiteral(text); items != nil {
		return []meaning{{items: items}}
	}
	m := numberShape().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	if dottedShape().MatchString(m[2]) {
		return []meaning{one(item{kind: "dotted"}, 0)}
	}
	currency, digits, suffix := m[1], strings.ReplaceAll(m[2], ",", ""), m[3]
	items := []item{{kind: "number", arg: digits}}
	unit, isUnit := senseOf(suffix, "unit")
	switch {
	case suffix == "":
	case suffix == "st" || suffix == "nd" || suffix == "rd" || suffix == "th":
		items[0].kind = "ordinal"
	case suffix == "k":
		items[0].arg, items[0].scaled = times(digits, "1000"), true
	case suffix == "m" && currency != "":
		items[0].arg, items[0].scaled = times(digits, "1000000"), true
	case isUnit:
		items = append(items, item{kind: "unit", arg: unit})
	default:
		return nil
	}
	items[0].unit = currency
	if m[4] != "" {
		items = append(items, item{kind: "onward", arg: ">="})
	}
	meanings := []meaning{{items: items}}
	if year := integer(text); year >= 1700 && year <= 2200 {
		meanings = append(meanings, meaning{items: []item{dateItem(moment{year: year})}})
	}
	return meanings
}

func dateLiteral(text string) []item {
	for _, layout := range []string{"2006-1-2", "2006/1/2"} {
		if t, err := time.Parse(layout, text); err == nil {
			return []item{dateItem(moment{year: t.Year(), month: int(t.Month()), day: t.Day()})}
		}
	}
	if t, err := time.Parse("2006-01", text); err == nil {
		return []item{dateItem(moment{year: t.Year(), month: int(t.Month())})}
	}
	if t, err := time.Parse(time.TimeOnly, text); err == nil {
		return []item{{kind: "clock", arg: t.Format(time.TimeOnly)}}
	}
	if m := slashedShape().FindStringSubmatch(text); m != nil {
		month, day := min(integer(m[1]), integer(m[2])), max(integer(m[1]), integer(m[2]))
		if day <= 12 && day != month {
			return []item{{kind: "twofold"}}
		}
		return []item{dateItem(moment{year: integer(m[3]), month: month, day: day})}
	}
	if m := yearsShape().FindStringSubmatch(text); m != nil {
		return yearRange(integer(m[1]), integer(m[2]))
	}
	if decadeShape().MatchString(text) {
		return yearRange(integer(text[:4]), integer(text[:4])+9)
	}
	if m := clockShape().FindStringSubmatch(text); m != nil && m[2]+m[3] != "" {
		hour := integer(m[1])
		if m[3] != "" && hour >= 1 && hour <= 12 {
			if hour %= 12; m[3][0] == 'p' {
				hour += 12
			}
		} else if m[3] != "" || hour > 23 {
			return nil
		}
		return []item{{kind: "hour", arg: strconv.Itoa(hour)}}
	}
	return nil
}

func yearRange(first, last int) []item {
	return []item{{kind: "time", times: []timeTest{{">=", []moment{{year: first}}}, {"<=", []moment{{year: last}}}}}}
}

func dateItem(m moment) item { return item{kind: "date", moments: []moment{m}} }

// integer is -1 for text that is not a whole number.
func integer(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		return -1
	}
	return n
}

// times multiplies decimals exactly.
func times(a, b string) string {
	x, _ := new(big.Rat).SetString(a)
	y, _ := new(big.Rat).SetString(b)
	digits, _ := x.Mul(x, y).FloatPrec()
	return x.FloatString(digits)
}
