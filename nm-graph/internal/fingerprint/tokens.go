package fingerprint

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

var unescapeQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\'`, `'`)

// tokens spells out a tree. The nesting is part of that, which is how Python's
// indentation counts, and why parentheses and separators need not.
type tokens struct {
	language, text string
	out            []byte
}

func (t *tokens) add(token string) {
	if token != "" {
		t.out = append(append(t.out, token...), 0)
	}
}

// span adds the words between two offsets, and the whole tree of own.
func (t *tokens) span(n syntax.Node, from, to int, own syntax.Node) {
	switch {
	case n.End() <= from || n.Start() >= to || t.explains(n):
	case n == own, n.Leaf(), isQuoted(n):
		t.tree(n)
	default:
		for child := n.First(); child.Exists(); child = child.Next() {
			t.span(child, from, to, own)
		}
	}
}

func (t *tokens) tree(n syntax.Node) {
	switch {
	case t.explains(n), n.Missing():
	case t.language == "python" && n.Is("string_content") && !strings.ContainsAny(n.Parent().First().Text(), "rR"):
		t.add(unescapeQuotes.Replace(n.Text()))
	case n.Leaf():
		t.add(t.leaf(n))
	case n.Is("parenthesized_expression"):
		t.children(n)
	default:
		t.add("\x01" + t.kind(n))
		t.children(n)
		t.add("\x02")
	}
}

// kind names a Python tuple the same with and without its parentheses.
func (t *tokens) kind(n syntax.Node) string {
	if t.language == "python" && n.Is("expression_list", "pattern_list", "tuple_pattern") {
		return "tuple"
	}
	return n.Kind()
}

// children includes the text between them, where grammars hide some tokens and the contents of strings.
func (t *tokens) children(n syntax.Node) {
	quoted, at := isQuoted(n), n.Start()
	gap := func(end int) {
		text := t.text[min(at, end):end]
		if !quoted {
			text = strings.Trim(strings.Join(strings.Fields(text), ""), `;\`)
		}
		t.add(text)
	}
	for child := n.First(); child.Exists(); child = child.Next() {
		gap(child.End() - len(strings.TrimLeft(child.Text(), " \t\n"))) // a token may take in the blanks before it
		if child.Named() && !t.explains(child) {
			t.add(child.FieldName())
		}
		t.tree(child)
		at = child.End()
	}
	gap(n.End())
}

func (t *tokens) leaf(n syntax.Node) string {
	text := n.Text()
	switch {
	case t.isQuoteMark(n):
		return strings.TrimRight(strings.ToLower(text), `u"'`) // what is left is a prefix that matters
	case isQuoted(n), isQuoted(n.Parent()):
		return text
	case n.Is("jsx_text"):
		return strings.Join(strings.Fields(text), " ")
	case n.Is("preproc_arg") && !strings.ContainsAny(text, `"'`): // a macro's body is one token, comment and all
		text, _, _ = strings.Cut(text, "//")
		return strings.Join(strings.Fields(strings.ReplaceAll(text, "\\\n", "")), " ")
	case !n.Named() && isOptional(n):
		return ""
	}
	return strings.TrimSpace(text)
}

// isOptional picks the punctuation that formatters add and remove.
func isOptional(n syntax.Node) bool {
	if n.Parent().Is(syntax.KindError) {
		return false
	}
	if n.Is(",") {
		next := n.Next()
		for isComment(next) {
			next = next.Next()
		}
		return !next.Exists() || next.Is(")", "]", "}", ">")
	}
	return n.Is(";", "(", ")")
}

// isQuoteMark is true only in languages where both kinds of mark mean the same.
func (t *tokens) isQuoteMark(n syntax.Node) bool {
	if t.language == "python" {
		return n.Is("string_start", "string_end")
	}
	return n.Is(`"`, "'") && slices.Contains([]string{"javascript", "typescript", "tsx", "lua"}, t.language)
}

func isQuoted(n syntax.Node) bool {
	kind := n.Kind()
	quotes := func(word string) bool { return strings.Contains(kind, word) }
	return slices.ContainsFunc([]string{"string", "char", "heredoc_body", "heredoc_content", "nowdoc_body", "sigil", "quoted", "regex"}, quotes) &&
		!n.Is("concatenated_string", "chained_string", "string_array", "string_interpolation")
}

func isComment(n syntax.Node) bool { return strings.HasSuffix(n.Kind(), "comment") }

// explains reports whether a node is a comment or documentation, or only continues a line.
func (t *tokens) explains(n syntax.Node) bool {
	switch {
	case isComment(n), n.Is("line_continuation"):
		return true
	case t.language == "python" && n.Is("expression_statement"):
		return n.First().Is("string", "concatenated_string") && !n.First().Next().Exists() && !n.Find("interpolation").Exists()
	case t.language == "elixir" && n.Is("unary_operator") && n.First().Is("@"):
		return slices.Contains([]string{"doc", "moduledoc", "typedoc"}, n.Field("operand").Field("target").Text())
	}
	return false
}
