package redact

import "strings"

// openingQuote finds the quote of a string literal that begins at start, past a
// prefix as in b"..." and past conversions as in []byte("...").
func openingQuote(text string, start int) (open int, found bool) {
	const deepest = 3
	for range deepest {
		open = skip(text, start, func(b byte) bool { return oneOf(b, `bfruBRUL8@#\`) })
		if isQuote(byteAt(text, open)) && open-start <= 3 && (text[start] != '#' || open == start) {
			return open, true
		}
		if strings.HasPrefix(text[start:], "new ") {
			start += len("new ")
		}
		end := skip(text, start, func(b byte) bool { return isWord(b) || oneOf(b, ".:[]!") })
		if byteAt(text, end) != '(' || !isConversion(text[start:end]) {
			break
		}
		start = end + 1
	}
	return 0, false
}

// isConversion knows the calls that only wrap their argument. Any other, such as getenv, is given a name.
func isConversion(callee string) bool {
	callee = strings.ToLower(callee)
	for _, ending := range []string{"::from", ".from", "::new", ".new", ".of", ".valueof"} {
		callee = strings.TrimSuffix(callee, ending)
	}
	name := callee[strings.LastIndexAny(callee, ".:]")+1:]
	return strings.Contains(" byte bytes bytearray rune str string cstring qstring buffer getbytes some optional secret secretstr secretstring ", " "+name+" ")
}

// quotedAt returns the content of the literal whose quote is at open. It is empty if the literal does not end.
func quotedAt(text string, open int) (from, to int) {
	quote := text[open]
	if byteAt(text, open+1) == quote && byteAt(text, open+2) == quote {
		from = open + 3
		content, _, closed := strings.Cut(text[from:min(len(text), from+maxValue)], text[open:from])
		if !closed {
			return from, from
		}
		from += len(content) - len(strings.TrimLeft(content, " \t\r\n"))
		return from, from + len(strings.Trim(content, " \t\r\n"))
	}
	from = open + 1
	to = skip(text, from, func(b byte) bool { return b != quote && b != '\n' })
	isTemplate := byteAt(text, open-1) == 'f' && strings.Contains(text[from:to], "{")
	if byteAt(text, to) != quote || isTemplate {
		return from, from
	}
	return from, from + len(strings.TrimRight(text[from:to], `\`))
}
