// Package wordpiece turns text into the token ids of a BERT model, as the
// Hugging Face tokenizers library does. Text that spells a special token, such
// as "[SEP]", stays text.
package wordpiece

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Tokenizer is a vocabulary and its rules. Its fields are exported so that it can be saved.
type Tokenizer struct {
	Vocabulary                            Vocabulary
	Lowercase, StripAccents, SplitChinese bool
	// Prefix marks the pieces that continue a word.
	Prefix string
	// MaxWord is the most characters in a word; a longer one is unknown.
	MaxWord                   int
	Unknown, Opening, Closing int64
}

// Encode returns at most limit ids, the opening and closing tokens included.
func (t *Tokenizer) Encode(text string, limit int) []int64 {
	ids := append(make([]int64, 0, limit), t.Opening)
	for word := range strings.FieldsSeq(t.normalize(text)) {
		if ids = t.appendPieces(ids, word); len(ids) >= limit-1 {
			ids = ids[:limit-1]
			break
		}
	}
	return append(ids, t.Closing)
}

// normalize returns the text with spaces around each of its words.
func (t *Tokenizer) normalize(text string) string {
	if t.StripAccents {
		text = norm.NFD.String(strings.ToValidUTF8(text, "")) // or what follows a stray byte may stay composed
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case isInvisible(r) || t.StripAccents && unicode.Is(unicode.Mn, r):
		case isPunctuation(r) || t.SplitChinese && unicode.Is(ideographs, r):
			out.WriteString(" " + string(r) + " ")
		case t.Lowercase:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (t *Tokenizer) appendPieces(ids []int64, word string) []int64 {
	if utf8.RuneCountInString(word) > t.MaxWord {
		return append(ids, t.Unknown)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = t.Prefix {
		id, size := t.longestPiece(prefix, word)
		if size == 0 {
			return append(ids[:before], t.Unknown)
		}
		ids, word = append(ids, id), word[size:]
	}
	return ids
}

func (t *Tokenizer) longestPiece(prefix, word string) (id int64, size int) {
	for candidate := prefix + word; len(candidate) > len(prefix); {
		if id, ok := t.Vocabulary.find(candidate); ok {
			return id, len(candidate) - len(prefix)
		}
		_, last := utf8.DecodeLastRuneInString(candidate)
		candidate = candidate[:len(candidate)-last]
	}
	return 0, 0
}

func isInvisible(r rune) bool {
	if r == '\t' || r == '\n' || r == '\r' {
		return false
	}
	return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// isPunctuation also counts the ASCII symbols, such as "$" and "+", as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// ideographs are the CJK blocks in which each character is a word.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4dbf, Stride: 1},
		{Lo: 0x4e00, Hi: 0x9fff, Stride: 1},
		{Lo: 0xf900, Hi: 0xfaff, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2a6df, Stride: 1},
		{Lo: 0x2a700, Hi: 0x2b81f, Stride: 1},
		{Lo: 0x2b920, Hi: 0x2ceaf, Stride: 1},
		{Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1},
	},
}
