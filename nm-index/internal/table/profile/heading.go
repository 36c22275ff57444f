package profile

import (
	"slices"
	"strings"

	"neuralmind/schema/words"
)

// heading is the words of a column's name, in lower case.
type heading []string

func headingOf(name string) heading {
	return words.Parts(strings.ReplaceAll(name, "#", " no"))
}

// has reports whether any of some words, between spaces, is in the heading.
func (h heading) has(list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(word string) bool { return slices.Contains(h, word) })
}

func (h heading) endsWith(list string) bool { return len(h) > 0 && h[len(h)-1:].has(list) }

// counts is true of "number of phones" and "email count".
func (h heading) counts() bool {
	return h.has("count total amount sum per rate avg average population") || len(h) > 1 && h[:1].has("n num number no nr")
}

func (h heading) isKey() bool {
	last := "id uuid guid key code no nr num number ref sku isbn ean upc pid port zip zipcode postcode plz fips " +
		"userid orderid customerid productid itemid"
	return !h.counts() && !slices.Equal(h, heading{"number"}) && (h.endsWith(last) || h.has("zip postal") || len(h) > 1 && h[0] == "id")
}

func (h heading) isYear() bool {
	return !h.has("per") && h.has("year yr fy jahr année año ano anno season founded built born released established vintage date")
}

func (h heading) isDate() bool { return h.has("date day datum dt dob") }

// unitOf finds the unit in "Cost ($)", "Speed [km/h]", "speed in knots" or "body_mass_g".
func unitOf(name string) string {
	const known = "g kg mg lb lbs oz tons tonnes mm cm km mi miles ft feet inches meters metres ml liters litres gallons " +
		"ms sec seconds mins minutes hours days weeks months years bytes kb mb gb kwh mph kph knots usd eur gbp chf jpy dollars euros cents"
	h := headingOf(name)
	if at := strings.IndexAny(name, "$€£¥%"); at >= 0 {
		return string([]rune(name[at:])[0])
	}
	if open := strings.LastIndexAny(name, "(["); open > 0 && strings.ContainsAny(name[len(name)-1:], ")]") {
		if inside := strings.TrimPrefix(name[open+1:len(name)-1], "in "); len(inside) <= 12 && strings.Trim(inside, "0123456789-") != "" {
			return inside
		}
	}
	switch {
	case h.has("pct percent percentage"):
		return "%"
	case h.endsWith(known) && !h.has("per"):
		return h[len(h)-1]
	}
	return ""
}
