package menu

import (
	"regexp"
	"strings"
)

// Statement is the probe's SQL without a closing semicolon.
func (p *Probe) Statement() string {
	first, _, _ := scanSQL(p.SQL)
	return first
}

// scanSQL returns a text's first statement and its parameters, and tells whether anything follows.
func scanSQL(text string) (first string, parameters []string, several bool) {
	tokens := regexp.MustCompile(`(?s)--[^\n]*|/\*.*?(?:\*/|$)|'[^']*'|"[^"]*"|` + "`[^`]*`" + `|\[[^\]]*\]|[:@$?]\w*|\w[\w$]*|\S`)
	end := len(text)
	for _, span := range tokens.FindAllStringIndex(text, -1) {
		switch token := text[span[0]:span[1]]; {
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"):
		case token == ";":
			end = min(end, span[0])
		case end < span[0]:
			several = true
		case strings.ContainsAny(token[:1], ":@$?"):
			parameters = append(parameters, token)
		}
	}
	return text[:end], parameters, several
}
