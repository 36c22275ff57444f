package language

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

const (
	longestName      = 200
	longestSignature = 300
	// deepest bounds nesting, because each level lengthens the names and ids below it.
	deepest = 24
)

type definition struct {
	outline.Symbol
	parent *definition
	// damaged is set when the definition holds a syntax error.
	damaged bool
	dropped bool
}

func isValue(kind record.SymbolKind) bool {
	return kind == variable || kind == constant || kind == field
}

// define records a definition that holds the ones found within its node.
func (r *reader) define(n syntax.Node, kind record.SymbolKind, name string) *definition {
	d := r.declare(n, kind, name)
	if !d.dropped {
		r.scopes = append(r.scopes, scope{node: n, owner: d, local: kind.IsCallable() || isValue(kind)})
	}
	return d
}

// declare records a definition that holds no others. A local or nameless one
// is dropped, and still returned, so that hooks need not check.
func (r *reader) declare(n syntax.Node, kind record.SymbolKind, name string) *definition {
	around := r.scopeAround(n)
	if around.hidden || around.local && isValue(kind) {
		return &definition{dropped: true}
	}
	return r.declareIn(around.owner, n, kind, name)
}

func (r *reader) scopeAround(n syntax.Node) scope {
	for _, s := range slices.Backward(r.scopes) {
		if s.node != n {
			return s
		}
	}
	return scope{}
}

// declareMember records a field that a constructor gives to its class.
func (r *reader) declareMember(n syntax.Node, name string) {
	if constructor := r.scope().owner; constructor != nil && constructor.parent != nil && constructor.parent.Kind.IsType() {
		r.declareIn(constructor.parent, n, field, name)
	}
}

func (r *reader) declareIn(parent *definition, n syntax.Node, kind record.SymbolKind, name string) *definition {
	if name == "" || name == "_" && isValue(kind) || len(name) > longestName || strings.Contains(name, "\n") || parent.depth() >= deepest {
		return &definition{dropped: true}
	}
	whole, body := r.withWrappers(n), r.body(n)
	d := &definition{parent: parent, damaged: n.HasError()}
	d.Kind, d.Name, d.Lines, d.Node = kind, name, r.lines(whole), n
	d.Declaration = kind == function && !body.Exists() && !r.language.alwaysDefined
	d.Signature = r.signature(whole, body, kind)
	for attribute := range r.attributesBefore(whole) {
		d.Lines[0] = r.lines(attribute).First()
	}
	if parent == nil || parent.Lines.First() < d.Lines.First() {
		d.DocLine, d.Doc = r.commentAbove(d.Lines.First())
	}
	r.definitions = append(r.definitions, d)
	return d
}

func (d *definition) depth() (depth int) {
	for ; d != nil; d = d.parent {
		depth++
	}
	return depth
}

// withWrappers stops at a wrapper that is shared, as in "const a = 1, b = 2".
func (r *reader) withWrappers(n syntax.Node) syntax.Node {
	for r.rule(n.Parent()).wrapper && !n.Next().Is(",") && !n.Previous().Is(",") {
		n = n.Parent()
	}
	return n
}

// attributesBefore yields the attributes that are siblings of a definition, nearest first.
func (r *reader) attributesBefore(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for before := n.Previous(); r.rule(before).attribute || r.rule(before).comment; before = before.Previous() {
			if r.rule(before).attribute && !yield(before) {
				return
			}
		}
	}
}

func (r *reader) body(n syntax.Node) syntax.Node {
	if body := n.Field("body"); body.Exists() {
		return body
	}
	return n.Child(r.language.bodies...)
}

var bracketSpace = strings.NewReplacer("( ", "(", ", )", ")", " )", ")")

// signature is the text before the body, without comments and attributes.
// Of a value or a macro, it is the first line.
func (r *reader) signature(n, body syntax.Node, kind record.SymbolKind) string {
	end := n.End()
	if body.Exists() {
		end = body.Start()
	}
	if n.HasError() && !isValue(kind) {
		end = r.headerEnd(n, end)
	}
	var kept strings.Builder
	from := n.Start()
	for inner := range n.Walk() {
		if inner.Start() >= end || inner.Start() > from+4*longestSignature {
			break
		}
		if rule := r.rule(inner); inner != n && inner.Start() >= from && (rule.comment || rule.attribute) {
			kept.WriteString(r.text.All[from:inner.Start()])
			from = min(inner.End(), end)
		}
	}
	text := strings.TrimSpace(kept.String() + r.text.All[from:end])
	if first, _, cut := strings.Cut(text, "\n"); cut && (isValue(kind) || kind == macro) {
		return outline.OneLine(strings.TrimSuffix(first, `\`)+" …", longestSignature)
	}
	line := outline.OneLine(text, longestSignature)
	if len(line) != len(text) {
		line = bracketSpace.Replace(line)
	}
	return strings.TrimRight(line, " {=:;,")
}

// finish settles what depends on nesting, and leaves out locals and values assigned again.
func (r *reader) finish() *outline.Outline {
	slices.SortStableFunc(r.definitions, func(a, b *definition) int { return cmp.Compare(a.Lines.First(), b.Lines.First()) })
	type member struct {
		parent *definition
		name   string
	}
	values := map[member]bool{}
	for _, d := range r.definitions {
		d.settle()
		if isValue(d.Kind) && !d.dropped {
			key := member{d.parent, d.Qualified}
			d.dropped, values[key] = values[key], !d.Declaration
		}
		if !d.dropped {
			r.Symbols = append(r.Symbols, &d.Symbol)
		}
	}
	slices.SortStableFunc(r.Imports, func(a, b record.Import) int { return cmp.Compare(a.Line, b.Line) })
	r.Prose = r.openingProse()
	return &r.Outline
}

func (d *definition) settle() {
	d.Qualified = d.Name
	if d.Receiver != "" {
		d.Qualified = d.Receiver + "." + d.Name
	}
	if d.Kind == variable && isUpperCase(d.Name) {
		d.Kind = constant
	}
	parent := d.parent
	if parent == nil {
		return
	}
	d.Within, d.Qualified = &parent.Symbol, parent.Qualified+"."+d.Qualified
	d.Test = d.Test || parent.Test
	d.dropped = d.dropped || parent.dropped || parent.Qualified == "" || isValue(d.Kind) && parent.Kind.IsCallable()
	if parent.Kind.IsCallable() || parent.Kind == module || parent.isTestBlock() {
		return
	}
	switch d.Kind {
	case function:
		d.Kind = method
	case variable:
		d.Kind = field
	}
}

func isUpperCase(name string) bool {
	return len(name) > 1 && name == strings.ToUpper(name) && name != strings.ToLower(name)
}
