package language

import (
	"slices"
	"strings"
	"time"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// The time allowed for parsing is over ten times what sound code needs.
const (
	baseTimeout    = 5 * time.Second
	timeoutPerByte = 10 * time.Microsecond
)

// reader makes one pass over a tree, in source order.
type reader struct {
	outline.Outline
	language *Language
	root     syntax.Node
	// text is what was parsed, and written is the same before it was prepared.
	text    source.Text
	written string
	// nesting counts the files that this text is a part of.
	nesting int
	// deadline is shared by the file and all its parts.
	deadline time.Time

	definitions []*definition
	scopes      []scope
	comments    []comment
	// inert marks the lines that start within a comment or a string.
	inert []bool
}

// scope is a node that the walk is inside.
type scope struct {
	node  syntax.Node
	owner *definition
	local bool
	// hidden is set in a callback that no symbol is around.
	hidden bool
}

func (l *Language) read(text source.Text, written string, nesting int, deadline time.Time) (*reader, error) {
	root, err := l.parser.Parse(text.All, time.Until(deadline))
	if err != nil {
		return nil, err
	}
	r := &reader{
		language: l, root: root, text: text, written: written, nesting: nesting, deadline: deadline,
		inert: make([]bool, text.Count()+2),
	}
	r.Depth = make([]int, text.Count()+2)
	r.walk()
	return r, nil
}

// readPart reads some of the file as if it stood alone, starting on the given line.
func (r *reader) readPart(text string, line int) (*reader, bool) {
	part, err := r.language.read(source.NewText(text), text, r.nesting+1, r.deadline)
	if err != nil {
		return nil, false
	}
	origin := &outline.Part{Text: part.text, Above: line - 1}
	for _, d := range part.definitions {
		d.Part = origin
		d.Lines = record.Span{d.Lines.First() + line - 1, min(d.Lines.Last()+line-1, r.text.Count())}
		if d.DocLine > 0 {
			d.DocLine += line - 1
		}
	}
	for i := range part.Imports {
		part.Imports[i].Line += line - 1
	}
	return part, !part.root.HasError()
}

func (r *reader) walk() {
	line := 1
	for n := range r.root.Walk() {
		if !n.Named() {
			continue
		}
		for line < r.text.Count() && n.Start() >= r.text.Start(line+1) {
			line++
		}
		for len(r.scopes) > 0 && !r.scope().node.Contains(n) {
			r.scopes = r.scopes[:len(r.scopes)-1]
		}
		rule := &r.language.rules[n.KindID()]
		if n.End() > r.text.Start(line+1) && n != r.root {
			r.noteSpan(record.Span{line, r.text.LineAt(n.End() - 1)}, rule)
		}
		r.apply(rule, n)
	}
	for line := 1; line < len(r.Depth); line++ {
		r.Depth[line] += r.Depth[line-1]
	}
}

// noteSpan records a node of several lines. Until the walk ends, Depth holds differences.
func (r *reader) noteSpan(lines record.Span, rule *rule) {
	r.Depth[lines.First()+1]++
	r.Depth[lines.Last()+1]--
	for line := lines.First() + 1; (rule.comment || rule.quoted) && line <= lines.Last(); line++ {
		r.inert[line] = true
	}
}

func (r *reader) apply(rule *rule, n syntax.Node) {
	switch {
	case rule.comment:
		r.comment(n)
	case rule.hook != nil:
		rule.hook(r, n)
	case rule.defines != "":
		r.define(n, rule.defines, n.Field("name").Text())
	}
	if rule.closure && r.scope().node != n {
		r.enterClosure(n)
	}
}

func (r *reader) enterClosure(n syntax.Node) {
	around := r.scope()
	hidden := around.hidden || around.owner == nil && r.language.isCallback != nil && r.language.isCallback(n)
	r.scopes = append(r.scopes, scope{node: n, owner: around.owner, local: true, hidden: hidden})
}

// asWritten is the text with nothing blanked.
func (r *reader) asWritten() source.Text {
	text := r.text
	text.All = r.written
	return text
}

func (r *reader) scope() scope {
	if len(r.scopes) == 0 {
		return scope{}
	}
	return r.scopes[len(r.scopes)-1]
}

func (r *reader) rule(n syntax.Node) rule {
	if !n.Named() {
		return rule{}
	}
	return r.language.rules[n.KindID()]
}

// lines leaves out the blank space that some grammars end a node with.
func (r *reader) lines(n syntax.Node) record.Span {
	length := len(strings.TrimRight(n.Text(), " \t\n"))
	return record.Span{r.text.LineAt(n.Start()), r.text.LineAt(n.Start() + max(length-1, 0))}
}

func (r *reader) addImport(n syntax.Node, imported record.Import) {
	if imported.Module != "" {
		imported.Line = r.text.LineAt(n.Start())
		r.Imports = append(r.Imports, imported)
	}
}

// importOf describes the import of a qualified name, whose last part may be a wildcard.
func importOf(path, separator, localName string) record.Import {
	from, name := outline.SplitLast(path, separator)
	switch {
	case from == "":
		return record.Import{Module: name, Alias: localName}
	case name == "*" || name == "_":
		return record.Import{Module: from, All: true}
	}
	return record.Import{Module: from, Names: []record.ImportedName{{Name: name, Alias: localName}}}
}

func unquote(n syntax.Node) string { return strings.Trim(n.Text(), "\"'`<>") }

func oneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }
