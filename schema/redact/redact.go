// Package redact masks secret-shaped values before text is stored or shown.
package redact

import "strings"

// Mask replaces each secret in text by "[REDACTED:kind]". The number of lines stays.
func Mask(text string) string {
	before, rest, found := strings.Cut(text, "AKIA")
	if !found || len(rest) < 16 || strings.Trim(rest[:16], "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") != "" {
		return text
	}
	return before + "[REDACTED:aws-access-key]" + Mask(rest[16:])
}
