package uses

import (
	"iter"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// phpDoc is the comment above a PHP definition.
type phpDoc string

func phpDocOf(n node) phpDoc {
	if comment := n.Previous(); comment.Is("comment") && strings.HasPrefix(comment.Text(), "/**") {
		return phpDoc(comment.Text())
	}
	return ""
}

// tags yields the rest of each line that has the tag, or a variant such as "@property-read".
func (d phpDoc) tags(tag string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, rest, found := strings.Cut(string(d), tag); found; _, rest, found = strings.Cut(rest, tag) {
			line, _, _ := strings.Cut(rest, "\n")
			if space := strings.IndexAny(line, " \t"); space == 0 || space > 0 && line[0] == '-' {
				if !yield(strings.TrimSpace(line[space:])) {
					return
				}
			}
		}
	}
}

// typeOf returns the type that a tag gives, to the named variable if there is one.
func (d phpDoc) typeOf(tag, variable string) string {
	for line := range d.tags(tag) {
		if written, rest := cutType(line); variable == "" || strings.TrimLeft(firstWord(rest), "&.") == variable {
			return written
		}
	}
	return ""
}

func (d phpDoc) bindTemplates(w *walker) {
	for line := range d.tags("@template") {
		_, bound, _ := strings.Cut(line, " of ")
		bound, _ = cutType(bound)
		w.typeParameter(firstWord(line), phpDocType(w, bound))
	}
}

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}

// cutType separates the type at the start of a text from what follows it.
func cutType(text string) (written, rest string) {
	written, rest = cutOutsideBrackets(text, " \t")
	for strings.HasSuffix(written, ":") && rest != "" { // the result of a callable
		var result string
		result, rest = cutOutsideBrackets(rest, " \t")
		written += result
	}
	return written, rest
}

func cutOutsideBrackets(text, separators string) (before, after string) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '<', '(', '{', '[':
			depth++
		case '>', ')', '}', ']':
			depth--
		default:
			if depth == 0 && strings.IndexByte(separators, text[i]) >= 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}

func phpDocTypes(w *walker, text, separators string) (types []path) {
	for text != "" {
		var one string
		one, text = cutOutsideBrackets(text, separators)
		types = append(types, phpDocType(w, strings.TrimSpace(one)))
	}
	return types
}

// phpDocType reads a type in a comment. What it does not understand is unknown.
func phpDocType(w *walker, text string) path {
	const longest = 300
	if text == "" || len(text) > longest {
		return unknown
	}
	if _, rest := cutOutsideBrackets(text, "|&"); rest != "" {
		return access.OneOf(phpDocTypes(w, text, "|&")...)
	}
	if element, isArray := strings.CutSuffix(text, "[]"); isArray {
		return access.List.Of(phpDocType(w, element))
	}
	name, rest, _ := strings.Cut(strings.TrimPrefix(text, "?"), "<")
	arguments := phpDocTypes(w, strings.TrimSuffix(rest, ">"), ",")
	switch name {
	case "array", "list", "iterable", "non-empty-array", "non-empty-list":
		return access.List.Of(last(arguments))
	case "$this", "static":
		return this(w, node{})
	case "self":
		return access.Type.Of(this(w, node{})).Then(access.New)
	}
	if keyword := phpKeywordType(name); keyword != "" {
		return keyword
	}
	if l := w.local(name); l != nil && l.typeParameter {
		return l.value
	}
	if strings.ContainsAny(name, `({[$:-'"*`) {
		return unknown
	}
	return access.Name(name).Then(access.New).Of(arguments...)
}

// phpKeywordType returns the path of a type that is no class, or else nothing at all.
func phpKeywordType(name string) path {
	switch name {
	case "string", "int", "integer", "float", "bool", "boolean", "true", "false", "resource":
		return outside
	case "null", "void", "never":
		return nothing
	case "mixed", "object", "callable", "array", "iterable":
		return unknown
	}
	return ""
}
