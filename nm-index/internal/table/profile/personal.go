package profile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-index/internal/table/cell"
)

const people = "person people customer customers client clients employee employees staff patient patients user users member members " +
	"student students contact contacts passenger passengers driver owner manager guest buyer recipient"

func (h heading) isPersonal() bool {
	const alone = "email mail phone telephone tel mobile fax ssn nino passport iban surname forename firstname lastname fullname username dob birthdate birthday password"
	switch {
	case h.counts():
		return false
	case h.endsWith(alone), h.has(alone) && h.endsWith("address number no id"):
		return true
	case h.endsWith("name"):
		return h.has("first last full given family middle maiden " + people)
	case h.endsWith("address"):
		return h.has("home street billing shipping ip " + people)
	}
	return h.has("birth") && h.has("date") || h.has("card security insurance") && h.endsWith("number no") ||
		h.has("credit") && h.endsWith("card") || h.has("national tax") && h.endsWith("id")
}

// markPeople takes a bare "name" or "address" for a person's, in a table that is about people.
func markPeople(table string, columns []*Column) {
	aboutPeople := headingOf(table).has(people) || slices.ContainsFunc(columns, func(c *Column) bool {
		return c.Personal || headingOf(c.Name).endsWith("sex gender salary")
	})
	for _, c := range columns {
		if h := headingOf(c.Name); aboutPeople && len(h) == 1 && h.has("name address") {
			c.Personal = true
		}
	}
}

var (
	emailShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\s@]+@[^\s@]+\.\pL{2,}$`) })
	// Phones, US and British national numbers, and IBANs.
	numberShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\+\d[\d ()-]{8,18}|(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|\d{3}-\d\d-\d{4}|` +
			`[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7} ?[A-Z\d]{0,3})$`)
	})
)

func isPersonalValue(text string) bool {
	if strings.Contains(text, "@") {
		return emailShape().MatchString(text)
	}
	if len(text) < 9 || len(text) > 42 || text[4] == '-' && text[7] == '-' || !strings.ContainsAny(text[:5], "0123456789") {
		return false
	}
	return isCard(text) || !cell.IsDigits(text) && numberShape().MatchString(text)
}

// isCard checks a payment card's length, first digit and Luhn sum.
func isCard(text string) bool {
	sum, digits := 0, 0
	for _, b := range slices.Backward([]byte(text)) {
		if b == ' ' || b == '-' {
			continue
		} else if b < '0' || b > '9' {
			return false
		}
		digit := int(b-'0') << (digits % 2)
		sum, digits = sum+digit/10+digit%10, digits+1
	}
	return digits >= 13 && digits <= 19 && text[0] >= '2' && text[0] <= '6' && sum%10 == 0
}
