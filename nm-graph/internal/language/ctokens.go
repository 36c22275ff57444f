package language

import (
	"strings"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/source"
)

// token is a word, a literal or a mark of C-like code.
type token struct {
	text      string
	start     int
	opensLine bool
}

func (t token) isWord() bool { return t.text != "" && isWordByte(t.text[0]) && t.text[0] > '9' }

func (t token) is(texts ...string) bool { return oneOf(t.text, texts...) }

// cTokens splits C-like code, leaving out comments and preprocessor lines.
func cTokens(code string) []token {
	tokens := make([]token, 0, len(code)/8)
	opensLine := true
	for at := 0; at < len(code); {
		start, rest := at, code[at:]
		switch {
		case rest[0] <= ' ':
			at, opensLine = at+1, opensLine || rest[0] == '\n'
		case rest[0] == '#' && opensLine, strings.HasPrefix(rest, "//"):
			at, opensLine = endOfLogicalLine(code, at), true
		case strings.HasPrefix(rest, "/*"):
			at = source.Through(code, at+2, "*/")
		default:
			at = endOfToken(code, at)
			tokens = append(tokens, token{code[start:at], start, opensLine})
			opensLine = false
		}
	}
	return tokens
}

func endOfToken(code string, at int) int {
	switch rest := code[at:]; {
	case strings.HasPrefix(rest, `R"`):
		open := source.Through(code, at, "(")
		return source.Through(code, open, ")"+strings.TrimSuffix(code[at+2:open], "(")+`"`)
	case isWordByte(rest[0]):
		return endOfWord(code, at)
	case rest[0] == '"', rest[0] == '\'' && (at == 0 || code[at-1] < '0' || code[at-1] > '9'):
		return endOfQuoted(code, at)
	case strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "->"):
		return at + 2
	}
	return at + 1
}

func endOfQuoted(code string, start int) int {
	for at := start + 1; at < len(code); at++ {
		switch code[at] {
		case '\\':
			at++
		case code[start]:
			return at + 1
		case '\n':
			return at
		}
	}
	return len(code)
}

func endOfWord(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b >= utf8.RuneSelf
}
