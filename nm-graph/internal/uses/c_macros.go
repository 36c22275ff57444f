package uses

import (
	"iter"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// cMacro finds the calls in the text of a macro.
func cMacro(w *walker, n node) path {
	text, taken := n.Field("value"), []string{"defined", "sizeof", "if", "while", "for", "switch", "return"}
	for parameter := range n.Field("parameters").Children() {
		taken = append(taken, parameter.Text())
	}
	if s := w.symbolNamed(n.Field("name").Text()); s != nil {
		s.Namespace = ""
		cppOpenedByMacro(w, text.Text())
	}
	for offset, name := range calledWords(text.Text()) {
		if !slices.Contains(taken, name) && name != w.owner.Name {
			called := access.Name(name).Call(access.AnyCount)
			w.sites = append(w.sites, site{access.Site{Line: w.text.LineAt(text.Start() + offset), Role: access.Called, Path: called}, w.owner})
		}
	}
	return unknown
}

// calledWords yields the words of a macro's text that are called by name alone, with their offsets.
func calledWords(text string) iter.Seq2[int, string] {
	isLetter := func(b byte) bool {
		return b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' || b > '~'
	}
	return func(yield func(int, string) bool) {
		start, quoted := 0, false
		for i := range len(text) {
			if isLetter(text[i]) {
				continue
			}
			quoted = quoted != (text[i] == '"' && (i == 0 || text[i-1] != '\\'))
			if text[i] == '(' && i > start && !quoted && startsExpression(text[:start], isLetter) && !yield(start, text[start:i]) {
				return
			}
			start = i + 1
		}
	}
}

// startsExpression rules out a member, a pasted word, and the name in a declaration.
func startsExpression(before string, isLetter func(byte) bool) bool {
	before = strings.TrimRight(before, " \t\n\\")
	if before == "" || strings.HasSuffix(before, "return") || strings.HasSuffix(before, "else") {
		return true
	}
	end := before[len(before)-1]
	return !isLetter(end) && !strings.ContainsRune(".>#*~", rune(end)) && !strings.HasSuffix(before, "::")
}
