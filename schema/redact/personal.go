package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

type shape struct {
	kind    string
	pattern *regexp.Regexp
}

// personalShapes are tried in order. They err towards masking, so any long run of digits counts as an id.
var personalShapes = sync.OnceValue(func() []shape {
	return []shape{
		{"email", regexp.MustCompile(`[\pL\pN._%+'-]+@[\pL\pN-]+(?:\.[\pL\pN-]+)+`)},
		{"iban", regexp.MustCompile(`\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b`)},
		{"card", regexp.MustCompile(`\b\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{1,7}\b|\b\d{4}[ -]\d{6}[ -]\d{4,5}\b`)},
		{"id", regexp.MustCompile(`\b\d{3}[ -]\d{2}[ -]\d{4}\b|\b[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D]\b|\b\d{3}\.\d{3}\.\d{3}-\d{2}\b`)},
		{"phone", regexp.MustCompile(`\+\d(?:[ ().-]{0,2}\d){6,14}\b|(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b|\b\d{3}-\d{4}\b|\b0\d{1,4}[ /-]\d{3,4}[ -]?\d{3,4}\b|\b0\d(?:[ .]\d{2}){4}\b`)},
		{"id", regexp.MustCompile(`\b\d{9,}\b`)},
	}
})

// MaskPersonal is [Mask] that also masks e-mail addresses, and phone, card, account and id numbers.
// It returns the kind of each thing that it masked.
func MaskPersonal(text string) (masked string, kinds []string) {
	for found := range Find(text) {
		kinds = append(kinds, found.Kind)
	}
	masked = Mask(text)
	if !strings.ContainsAny(masked, "@0123456789") {
		return masked, kinds
	}
	for _, s := range personalShapes() {
		masked = s.pattern.ReplaceAllStringFunc(masked, func(string) string {
			kinds = append(kinds, s.kind)
			return markerStart + s.kind + "]"
		})
	}
	return masked, kinds
}

// MaskValues masks each of the values in text, in any case and spacing, wherever it is not part of a longer word.
func MaskValues(text string, values []string) string {
	for _, value := range slices.SortedFunc(slices.Values(values), func(a, b string) int { return len(b) - len(a) }) {
		parts := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(value, "")))
		if len(parts) == 0 {
			continue
		}
		whole := regexp.MustCompile(`(?i)(^|[^\pL\pN])` + strings.Join(parts, `\s+`) + `($|[^\pL\pN])`)
		for range 2 { // neighbours share the character between them
			text = whole.ReplaceAllString(text, "${1}\x00${2}")
		}
	}
	return strings.ReplaceAll(text, "\x00", markerStart+"personal]")
}

// IsMasked reports whether something in text was masked.
func IsMasked(text string) bool { return strings.Contains(text, markerStart) }
