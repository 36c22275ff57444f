// Package nodeid makes node ids. They follow the Python NeuralMind's scheme,
// because saved memory and team bundles are keyed by them.
package nodeid

import (
	"crypto/sha1"
	"encoding/hex"
	"strings"
	"unicode"
)

// Slug turns each run of anything but ASCII letters and digits into "_", trims
// those at the ends and lowers ASCII letters.
func Slug(text string) string {
	return slug(text, func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	})
}

// UnicodeSlug is like [Slug], but keeps the letters and digits of every script.
func UnicodeSlug(text string) string {
	return slug(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// Digest is the eight hex digits that tell colliding names apart.
func Digest(text string) string {
	sum := sha1.Sum([]byte(text))
	return hex.EncodeToString(sum[:4])
}

// File returns the id of a file whose path collides with no other.
func File(path string) string { return Slug(path) }

func slug(text string, keep func(rune) bool) string {
	var id strings.Builder
	id.Grow(len(text))
	gap := false
	for _, r := range text {
		if !keep(r) {
			gap = id.Len() > 0
			continue
		}
		if gap {
			id.WriteByte('_')
			gap = false
		}
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		id.WriteRune(r)
	}
	return id.String()
}
