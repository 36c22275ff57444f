package settings

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is about bytes that [Text] replaces.
var ErrEncoding = errors.New("it is not UTF-8; save the file as UTF-8")

// Text decodes a file that people edit: UTF-8, or UTF-16 with a byte-order mark.
func Text(data []byte) string {
	// This decoder replaces what it cannot read, and never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text)
}

// ExactDecoder decodes as [Text] does, but stops with [encoding.ErrInvalidUTF8] where that would replace a letter.
func ExactDecoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
}

// ExactText is for a text that will be stored or written back, where a replaced letter would be lost for good.
func ExactText(data []byte) (string, error) {
	text, _, err := transform.String(ExactDecoder(), string(data))
	if err != nil {
		return "", fmt.Errorf("line %d: %w", 1+strings.Count(text, "\n"), ErrEncoding)
	}
	return text, nil
}

// Conflict is an error if git left its markers in a text, which a parser would blame on something else.
func Conflict(text string) error {
	before, after, found := strings.Cut("\n"+text, "\n<<<<<<< ")
	if !found || !strings.Contains(after, "\n>>>>>>> ") {
		return nil
	}
	return fmt.Errorf("line %d starts a git conflict; keep the lines that you want, and delete its markers", 1+strings.Count(before, "\n"))
}
