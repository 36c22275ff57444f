package redact

import "strings"

// assignmentDetectors find literals given to a name that ends in a telling word.
func assignmentDetectors() (detectors []detector) {
	for _, word := range []struct{ cue, kind string }{
		{"password", "password"}, {"passwd", "password"}, {"passphrase", "password"}, {"pass", "password"}, {"pwd", "password"},
		{"secret", "secret"}, {"credential", "secret"}, {"token", "token"}, {"key", "api-key"},
	} {
		detectors = append(detectors, detector{word.cue, func(text string, at int) secret {
			return detectAssignment(text, at, word.cue, word.kind)
		}})
	}
	return detectors
}

// assignment is a name and the literal given to it.
type assignment struct {
	name, value, kind string
	// form says how the value is delimited.
	form form
}

type form int

const (
	quoted form = iota
	// bare values are as in YAML and ini files, and could also be code.
	bare
	// variable is NAME=value as in .env files, or a parameter of a URL or connection string.
	variable
)

func detectAssignment(text string, at int, word, kind string) secret {
	nameEnd := skip(text, at+len(word), isName)
	if !isNameEnding(text[at+len(word) : nameEnd]) {
		return secret{}
	}
	operator, start := findValue(text, at, nameEnd)
	if operator == "" {
		return secret{}
	}
	nameStart := skipBack(text, at, isDotted)
	if !isSecretName(text[nameStart:at], text[at:nameEnd], word) {
		return secret{}
	}
	start, end, form := delimit(text, nameStart, nameEnd, operator, start)
	if !(assignment{text[nameStart:nameEnd], text[start:end], kind, form}).holdsSecret() {
		return secret{}
	}
	return secret{start, end, kind}
}

// isNameEnding accepts what may follow the telling word, as in SECRET_KEY_BASE or token2.
func isNameEnding(rest string) bool {
	rest = strings.Trim(rest, "_-0123456789")
	for _, ending := range []string{"", "base", "value", "prod", "production", "live", "dev", "staging"} {
		if len(rest) == len(ending) && hasPrefixFold(rest, ending) {
			return true
		}
	}
	return false
}

// isSecretName looks at what comes before the telling word: most keys are not secret, and "bypass" is no password.
func isSecretName(before, rest, word string) bool {
	switch word {
	case "pass", "pwd":
		return before == "" || !isLetter(before[len(before)-1]) || isLower(before[len(before)-1]) && isUpper(rest[0])
	case "key":
		before = strings.ToLower(strings.TrimRight(before, "_-."))
		for qualifier := range strings.FieldsSeq("api secret private access auth encryption signing license master app account client subscription service") {
			if strings.HasSuffix(before, qualifier) {
				return true
			}
		}
		return false
	}
	return !strings.Contains(strings.ToLower(before), "public")
}

// findValue returns the operator after a name, if there is one, and where the value begins.
func findValue(text string, at, nameEnd int) (operator string, start int) {
	i := skip(text, nameEnd, func(b byte) bool { return isQuote(b) || oneOf(b, `[]\`) })
	isQuoted := i > nameEnd && isQuote(text[i-1])
	isListedOption := strings.HasPrefix(text[skipBack(text, at, isDotted):], "--") // ["--token", "..."]
	i = skipType(text, skip(text, i, isBlank))
	for _, operator := range []string{"=>", ":=", "=", ":", ">", "value=", ","} {
		end := i + len(operator)
		switch {
		case !strings.HasPrefix(text[i:], operator):
			continue
		case oneOf(byteAt(text, end), "=:"),
			operator == ">" && (i != nameEnd || byteAt(text, skipBack(text, at, isDotted)-1) != '<'),
			operator == "," && (!isQuoted || !isListedOption && count(text[at:nameEnd], isLower) > 0): // define('DB_PASSWORD', '...')
			return "", 0
		}
		return operator, skip(text, end, isBlank)
	}
	if isQuote(byteAt(text, i)) && strings.HasSuffix(text[:skipBack(text, at, isWord)], "#define ") {
		return " ", i
	}
	if start := skip(text, nameEnd, isBlank); start > nameEnd && takesNextWord(text, skipBack(text, at, isDotted)) {
		return " ", start
	}
	return "", 0
}

// takesNextWord reports whether a name is a command's option or follows a Dockerfile's ENV or ARG.
func takesNextWord(text string, nameStart int) bool {
	if strings.HasPrefix(text[nameStart:], "--") {
		return isLetter(byteAt(text, nameStart+2))
	}
	verbEnd := skipBack(text, nameStart, isBlank)
	verbStart := skipBack(text, verbEnd, isLetter)
	verb := text[verbStart:verbEnd]
	return (strings.EqualFold(verb, "ENV") || strings.EqualFold(verb, "ARG")) && startsLine(text, verbStart)
}

// skipType passes over the type in `key: str = "..."` or `key string = "..."`.
func skipType(text string, i int) int {
	start := i
	if byteAt(text, i) == ':' {
		start = skip(text, i+1, isBlank)
	}
	if strings.HasPrefix(text[start:], "&'static ") {
		start += len("&'static ")
	}
	end := skip(text, start, func(b byte) bool { return isAlnum(b) || oneOf(b, "&?[]") })
	if end > start && strings.HasPrefix(text[end:], " = ") {
		return end + 1
	}
	return i
}

// delimit finds the literal that begins at start. It is empty if there is none.
func delimit(text string, nameStart, nameEnd int, operator string, start int) (from, to int, how form) {
	if open, found := openingQuote(text, start); found {
		from, to = quotedAt(text, open)
		if operator == "=" && open == nameEnd+1 && isPlainWord(text[from:to]) && isInSentence(text, nameStart, to+1) {
			return from, to, variable
		}
		return from, to, quoted
	}
	if operator == ">" {
		to = skip(text, start, func(b byte) bool { return b != '<' && b != '\n' })
		if !strings.HasPrefix(text[to:], "</") {
			to = start
		}
		return start, to, quoted
	}
	isTight := operator == "=" && start == nameEnd+1
	if isTight && (oneOf(byteAt(text, nameStart-1), "?&;:") || text[nameStart] == '-') {
		return start, skip(text, start, func(b byte) bool { return b > ' ' && !isQuote(b) && !oneOf(b, `&;,)<\`) }), variable
	}
	to = skip(text, start, func(b byte) bool { return b > ' ' && !isQuote(b) })
	switch {
	case operator == " " && !looksRandom(text[start:to]) && text[nameStart] == '-': // prose about an option
	case operator == " ":
		return start, start + len(strings.TrimRight(text[start:to], ";)")), variable
	case isTight && (count(text[nameStart:nameEnd], isLower) == 0 || takesNextWord(text, nameStart)):
		return start, to, variable
	case (operator == "=" || operator == ":") && startsLine(text, nameStart) && oneOf(byteAt(text, skip(text, to, isBlank)), "\r\n#"):
		return start, to, bare
	case isTight && followsWord(text, nameStart) && count(text[start:to], isDigit) > 0: // "log in with password=..."
		return start, start + len(strings.TrimRight(text[start:to], ".,")), variable
	}
	if word := strings.TrimRight(text[start:to], ".,)?"); isTight && isPlainWord(word) && isInSentence(text, nameStart, to) {
		return start, start + len(word), variable
	}
	return start, start, bare
}

// followsWord holds in a sentence or a command line, and not for a call's keyword argument.
func followsWord(text string, i int) bool {
	before := skipBack(text, i, isBlank)
	return before < i && isAlnum(byteAt(text, before-1))
}

func startsLine(text string, i int) bool {
	before := skipBack(text, i, func(b byte) bool { return isBlank(b) || b == '-' || b == '#' })
	return byteAt(text, before-1) == '\n'
}

// holdsSecret tells a credential from code, a label, a rule or a placeholder.
func (a assignment) holdsSecret() bool {
	value, shortest := a.value, 8
	if a.kind == "password" {
		shortest = 6
	}
	switch {
	case len(value) < shortest || isPlaceholder(value) || isStockWord(value) || isOtherData(value):
		return false
	case a.form != quoted && a.isCode():
		return false
	case a.kind == "token":
		return looksRandom(value) && (len(value) >= 16 || count(value, isDigit) >= 3)
	case looksRandom(value), all(value, isDigit), count(value, isLetter) > 0 && strings.ContainsAny(value, "!@#$%^&*"):
		return true
	}
	// Plain words are a secret when they are long or in a .env file, and do not just repeat the name.
	isLabel := containsAny(strings.ToLower(value), "pass", "key", "token", "credential", strings.ToLower(a.name)) || !all(value, isName)
	return !isLabel && (a.form == variable || a.form == quoted && len(value) >= 16 && !strings.Contains(value, "_"))
}

// isOtherData recognises prose, validation rules, patterns, addresses and file names.
func isOtherData(value string) bool {
	hasExtension := false
	for extension := range strings.FieldsSeq(".pem .key .json .txt .p12 .pfx .crt .yml .yaml") {
		hasExtension = hasExtension || strings.HasSuffix(value, extension)
	}
	isRule := all(value, func(b byte) bool { return isLower(b) || isDigit(b) || oneOf(b, "_|:,.") }) && strings.ContainsAny(value, "|:") && len(value) < 60 &&
		count(value, isDigit)*4 < len(value)
	isPath := oneOf(value[0], "/.~") && strings.Count(value, "/") > 0 && count(value, isUpper) == 0
	return hasExtension || isRule || isPath || strings.HasPrefix(value, "--") || containsAny(value, " ", "\t", ":^", "://", "::", `\`, "]+", "]*", "]{", ".*", "(?")
}

// isCode reports whether an unquoted value could be an expression or a type.
func (a assignment) isCode() bool {
	value := a.value
	if strings.ContainsAny(value, "([{<") || oneOf(value[len(value)-1], ",;:)]}") || oneOf(value[0], "$&*!@") {
		return true
	}
	if !isLetter(value[0]) && value[0] != '_' || !all(value, func(b byte) bool { return isWord(b) || b == '.' }) {
		return false
	}
	digits, isCompound := count(value, isDigit), strings.ContainsAny(value, "._")
	if a.form == variable {
		return isCompound && digits == 0 && !looksRandom(value)
	}
	endsInDigit := isDigit(value[len(value)-1])
	isNumbered := endsInDigit && digits == 1 && containsAny(strings.ToLower(value), "pass", "secret", "key", "token")
	return isNumbered || digits < 4 && (isCompound || !endsInDigit && len(value) < 20 && digitRuns(value) < 2)
}

func digitRuns(value string) (runs int) {
	for i := range len(value) {
		if isDigit(value[i]) && !isDigit(byteAt(value, i-1)) {
			runs++
		}
	}
	return runs
}
