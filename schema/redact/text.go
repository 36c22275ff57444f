package redact

import "strings"

// maxValue is the longest value looked at, which keeps any text linear to scan.
const maxValue = 4096

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool { return isLower(b) || isUpper(b) }
func isAlnum(b byte) bool  { return isLetter(b) || isDigit(b) }
func isWord(b byte) bool   { return isAlnum(b) || b == '_' }
func isName(b byte) bool   { return isWord(b) || b == '-' }
func isDotted(b byte) bool { return isName(b) || b == '.' }
func isBase64(b byte) bool { return isAlnum(b) || b == '+' || b == '/' || b == '=' }
func isBlank(b byte) bool  { return b == ' ' || b == '\t' }
func isQuote(b byte) bool  { return b == '"' || b == '\'' || b == '`' }

func oneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// byteAt takes everything outside the text for line feeds.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

// skip returns the end of the run of bytes in a class that starts at i.
func skip(text string, i int, class func(byte) bool) int {
	for limit := min(len(text), i+maxValue); i < limit && class(text[i]); {
		i++
	}
	return i
}

// skipBack returns the start of the run of bytes in a class that ends at i.
func skipBack(text string, i int, class func(byte) bool) int {
	for limit := max(0, i-200); i > limit && class(text[i-1]); {
		i--
	}
	return i
}

func count(text string, class func(byte) bool) (n int) {
	for i := range len(text) {
		if class(text[i]) {
			n++
		}
	}
	return n
}

func all(text string, class func(byte) bool) bool { return count(text, class) == len(text) }

// hasPrefixFold ignores the case of ASCII letters.
func hasPrefixFold(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if a, b := text[i], prefix[i]; a != b && (a^0x20 != b || !isLetter(a)) {
			return false
		}
	}
	return true
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// isPlaceholder recognises what stands in for a secret: a template, a variable, or an obvious dummy.
func isPlaceholder(value string) bool {
	isVariable := value != "" && oneOf(value[0], "$%@:") && all(value[1:], func(b byte) bool { return isDotted(b) || b == '%' })
	return value == "" || isVariable || strings.Trim(value, value[:1]) == "" || strings.Contains(value, markerStart) ||
		oneOf(value[0], "<{[") && oneOf(value[len(value)-1], ">}]") ||
		containsAny(strings.ToLower(value), "${", "$(", "{{", "#{", "{$", "%(", "<%", "...", "…", "***", "xxxx",
			"your", "changeme", "change-me", "change_me", "placeholder", "replace", "redacted")
}

// looksRandom tells generated text from words: it mixes in digits, or changes case too often.
func looksRandom(value string) bool {
	if count(value, isDigit) > 0 && count(value, isLetter) > 0 {
		return true
	}
	rises := 0
	for i := 1; i < len(value); i++ {
		if isLower(value[i-1]) && isUpper(value[i]) {
			rises++
		}
	}
	return rises >= 3 && count(value, isUpper)*3 >= len(value)
}
