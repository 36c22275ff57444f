package redact

import "strings"

// contextDetectors find secrets by the syntax around them.
func contextDetectors() []detector {
	detectors := []detector{
		{"BEGIN ", detectPrivateKey},
		{"://", detectURLPassword},
		{"Bearer ", detectBearer},
		{"Basic ", detectBasic},
		{"\t-u", detectCurlUser},
		{"--user", detectCurlUser},
		{"--proxy-user", detectCurlUser},
	}
	for _, flag := range "usfikvL" { // -u may end a run of flags
		detectors = append(detectors, detector{" -" + string(flag), detectCurlUser})
	}
	return detectors
}

// detectPrivateKey masks from the first line of a PEM body to its last, whether
// the key fills a file or is spelled out in string literals.
func detectPrivateKey(text string, at int) secret {
	const longest, keyLine = 16 << 10, 20
	if byteAt(text, at-1) != '-' {
		return secret{}
	}
	from := skip(text, at, func(b byte) bool { return isUpper(b) || isDigit(b) || b == ' ' })
	if !strings.Contains(text[at:from], "PRIVATE KEY") {
		return secret{}
	}
	from = skip(text, from, func(b byte) bool { return b == '-' })
	body, _, closed := strings.Cut(text[from:min(len(text), from+longest)], "-----")
	found := secret{kind: "private-key"}
	// Before the key may come headers; between its lines, only quotes and indentation.
	for i, gap := 0, 200; i < len(body) && i-max(found.end-from, 0) <= gap; {
		if body[i] == '\\' {
			i += 2
			continue
		}
		end := skip(body, i, isBase64)
		isLast := found.end > 0 && closed && end > i && len(body)-end < keyLine
		if end-i >= keyLine && looksRandom(body[i:end]) || isLast {
			if found.end == 0 {
				found.start = from + i
			}
			found.end = from + end
		}
		i = max(end, i+1)
	}
	return found
}

func detectURLPassword(text string, at int) secret {
	start := at + len("://")
	end := skip(text, start, func(b byte) bool { return b > ' ' && !isQuote(b) && !oneOf(b, "/<>,\\") })
	authority := text[start:end]
	colon, host := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if colon < 0 || host < colon || containsAny(authority[:colon], "?", "#") {
		return secret{}
	}
	password := authority[colon+1 : host]
	if isPlaceholder(password) || isStockWord(password) {
		return secret{}
	}
	return secret{start + colon + 1, start + host, "password"}
}

// detectCurlUser masks the password in "curl -u name:password". Other commands take "-u user:group".
func detectCurlUser(text string, at int) secret {
	const longestCommand = 400
	start := skip(text, at+1, isName)
	switch option := text[at+1 : start]; {
	case strings.EqualFold(text[at+1:at+3], "-u") && isBlank(text[at]):
		start = at + len(" -u")
	case !strings.HasSuffix(option, "u") && !strings.HasSuffix(option, "-user"):
		return secret{}
	}
	start = skip(text, start, func(b byte) bool { return isBlank(b) || isQuote(b) || b == '=' })
	end := skip(text, start, func(b byte) bool { return b > ' ' && !isQuote(b) && b != '\\' })
	_, password, _ := strings.Cut(text[start:end], ":")
	if isPlaceholder(password) || isStockWord(password) {
		return secret{}
	}
	command := strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(text[max(0, at-longestCommand):at])
	if !strings.Contains(command[strings.LastIndexByte(command, '\n')+1:], "curl") {
		return secret{}
	}
	return secret{end - len(password), end, "password"}
}

// isStockWord knows the words that documentation writes where a password would go.
func isStockWord(value string) bool {
	return isOneOf(value, " password passwd pass pwd pw secret token foo bar baz test example ")
}

func detectBearer(text string, at int) secret {
	start := at + len("Bearer ")
	end := skip(text, start, func(b byte) bool { return isDotted(b) || isBase64(b) || b == '~' })
	if value := text[start:end]; len(value) < 16 || !looksRandom(value) || isPlaceholder(value) {
		return secret{}
	}
	return secret{start, end, "bearer-token"}
}

func detectBasic(text string, at int) secret {
	start := at + len("Basic ")
	end := skip(text, start, isBase64)
	value := text[start:end]
	if len(value) < 12 || len(value)%4 != 0 || !looksRandom(value) || !strings.Contains(strings.ToLower(text[max(0, at-40):at]), "auth") {
		return secret{}
	}
	return secret{start, end, "basic-auth"}
}
