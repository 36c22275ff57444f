// Package cell recognises numbers, dates and missing values as people write them.
package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// The decimal marks.
const (
	Point = '.'
	Comma = ','
)

// Number is a number whose decimal mark may not be known yet.
type Number struct {
	// Digits holds marks and any exponent too, but no sign.
	Digits   string
	Negative bool
	Unit     string
}

const (
	currencies = " USD EUR GBP JPY CHF CAD AUD NZD CNY INR BRL MXN SEK NOK DKK PLN CZK US$ R$ C$ A$ kr zł Kč "
	measures   = " % kg mg lb lbs oz km cm mm mi miles ft ml ms sec min hours days KB kB MB GB TB kWh mph km/h °C °F "
	spacers    = " '’\u00a0\u202f\u2009"
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isMark(b byte) bool { return b == Point || b == Comma }

func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func isCurrency(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.Is(unicode.Sc, first) || listed(currencies, word)
}

// IsUnit reports whether a word is a currency or a common unit.
func IsUnit(word string) bool { return isCurrency(word) || listed(measures, word) }

// Tidy makes no-break spaces plain, and so the full-width digits of a number or a date.
func Tidy(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	const wideLead = 0xef // the first byte of every full-width form
	if strings.IndexByte(text, wideLead) >= 0 {
		if narrow := width.Fold.String(text); IsNumber(narrow) || IsDate(narrow) {
			return narrow
		}
	}
	return text
}

// ParseNumber takes the sign and the unit off something that may be a number. Plain has the last word.
func ParseNumber(text string) (n Number, ok bool) {
	start, end := 0, len(text)
	for start < end && !isDigit(text[start]) {
		start++
	}
	for end > start && !isDigit(text[end-1]) {
		end--
	}
	if start == end {
		return n, false
	}
	if start > 0 && isMark(text[start-1]) {
		start--
	}
	n.Digits = text[start:end]
	before, after := text[:start], text[end:]
	if before == "" && after == "" {
		return n, true
	}
	signs := 0
	if strings.Contains(before, "(") && strings.Contains(after, ")") {
		before, after, signs = strings.Replace(before, "(", "", 1), strings.Replace(after, ")", "", 1), 1
	}
	unsigned := func(r rune) rune {
		if r == '-' || r == '−' || r == '–' {
			signs++
		} else if !unicode.IsSpace(r) {
			return r
		}
		return -1
	}
	before, after = strings.TrimPrefix(strings.Map(unsigned, before), "+"), strings.Map(unsigned, strings.TrimPrefix(after, "."))
	n.Negative, n.Unit = signs == 1, before+after
	return n, signs <= 1 && (n.Unit == "" || (before == "" || after == "") && isCurrency(n.Unit) || before == "" && listed(measures, after))
}

// Plain spells the number for strconv, if it is one when mark is the decimal mark.
func (n Number) Plain(mark byte) (string, bool) {
	digits, exponent := n.Digits, ""
	if i := strings.IndexAny(digits, "eE"); i > 0 {
		digits, exponent = digits[:i], digits[i:]
		// A code such as 12E345 is not a number.
		power := strings.TrimPrefix(strings.TrimPrefix(exponent[1:], "+"), "-")
		if !IsDigits(power) || len(power) > 2 && exponent[1] != '-' {
			return "", false
		}
	}
	whole, fraction, split := strings.Cut(digits, string(rune(mark)))
	if split && !IsDigits(fraction) {
		return "", false
	}
	plain := n.Digits
	if grouped := whole != "" && !IsDigits(whole); grouped || split && mark == Comma {
		if plain = whole; grouped {
			if plain = ungroup(whole); plain == "" {
				return "", false
			}
		}
		if split {
			plain += "." + fraction
		}
		plain += exponent
	}
	if n.Negative {
		plain = "-" + plain
	}
	return plain, true
}

// ungroup removes thousands separators, or returns nothing if they are not that. 1,23,456 is Indian.
func ungroup(whole string) string {
	separator, _ := utf8.DecodeRuneInString(strings.TrimLeft(whole, "0123456789"))
	if whole[0] == '0' || !strings.ContainsRune(".,"+spacers, separator) {
		return ""
	}
	groups := strings.Split(whole, string(separator))
	for i, group := range groups {
		indian := separator == Comma && len(group) == 2 && i < len(groups)-1
		if !IsDigits(group) || len(group) > 3 || i > 0 && len(group) < 3 && !indian {
			return ""
		}
	}
	return strings.Join(groups, "")
}

// IsDigits reports whether text is one or more digits.
func IsDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// IsNumber reports whether text is a number with either decimal mark.
func IsNumber(text string) bool {
	n, ok := ParseNumber(text)
	if !ok {
		return false
	}
	_, point := n.Plain(Point)
	_, comma := n.Plain(Comma)
	return point || comma
}

// IsBlank reports whether text is a common way to write that there is no value.
func IsBlank(text string) bool {
	if text == "" || len(text) > len("(blank)") || isDigit(text[0]) {
		return text == ""
	}
	switch strings.ToLower(text) {
	case "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "nat", "null", "(null)", "nil", "none", `\n`, "(blank)", "-", "--", "---", "–", "—", "?", ".", "..":
		return true
	}
	return false
}
