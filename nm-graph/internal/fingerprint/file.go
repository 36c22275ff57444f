// Package fingerprint hashes what code says, and not how it is laid out or explained.
package fingerprint

import (
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/language"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
)

// File is one version of a file. It is parsed when first asked about.
type File struct {
	language string
	text     source.Text
	// root is absent in a file without a grammar.
	root    func() syntax.Node
	symbols func() []*outline.Symbol
}

// New reads a file's bytes.
func New(path string, data []byte) *File {
	text, isText := source.Decode(data)
	f := &File{}
	if isText {
		text = strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n"
		if format := classify.FormatOf(path, text); len(data) <= source.MaxSize {
			f.language = format.Language
		}
	} else {
		text = string(data)
	}
	f.text = source.NewText(text)
	f.symbols = sync.OnceValue(func() []*outline.Symbol { return extract.Symbols(path, f.language, f.text) })
	f.root = sync.OnceValue(func() (root syntax.Node) {
		if l := language.Named(f.language); l != nil {
			root, _ = l.Parse(text) // what takes too long is compared as text
		}
		return root
	})
	return f
}

// Find returns the symbols that have a qualified name, or else those whose name ends in it.
func (f *File) Find(name string) []*outline.Symbol {
	if exact := f.named(name); len(exact) > 0 {
		return exact
	}
	name = "." + strings.NewReplacer("::", ".", "#", ".").Replace(strings.TrimSuffix(name, "()"))
	return f.where(func(s *outline.Symbol) bool { return strings.HasSuffix("."+s.Qualified, name) })
}

func (f *File) named(qualified string) []*outline.Symbol {
	return f.where(func(s *outline.Symbol) bool { return s.Qualified == qualified })
}

func (f *File) where(wanted func(*outline.Symbol) bool) []*outline.Symbol {
	return slices.DeleteFunc(slices.Clone(f.symbols()), func(s *outline.Symbol) bool { return !wanted(s) })
}

// Of returns the fingerprint of a symbol with all its overloads, or of the whole file
// if qualified is empty. It is empty if there is no such symbol.
func (f *File) Of(qualified string) string {
	t := tokens{language: f.language, text: f.text.All}
	switch {
	case qualified != "":
		symbols := f.named(qualified)
		if len(symbols) == 0 {
			return ""
		}
		for _, s := range symbols {
			f.addSymbol(&t, s)
		}
	case f.root().Exists():
		t.tree(f.root())
	default:
		t.add(f.text.All)
	}
	return source.Hash(t.out)
}

// addSymbol takes in the words before the definition's own node too, such as decorators and "export".
func (f *File) addSymbol(t *tokens, s *outline.Symbol) {
	if !f.root().Exists() {
		t.add(strings.TrimSpace(f.text.Lines(s.Lines.First(), s.Lines.Last())))
		return
	}
	from := f.text.Start(s.Lines.First())
	to := from + len(f.text.Lines(s.Lines.First(), s.Lines.Last()))
	own := f.nodeOf(s)
	if own.Exists() && f.text.LineAt(own.End()-1) == s.Lines.Last() {
		to = own.End()
	}
	if own.Exists() && f.sharesFirstLine(s) {
		from = own.Start()
	}
	t.span(f.root(), from, to, own)
}

// nodeOf finds a symbol's node in the tree of the text as written. The outline's may be of another tree.
func (f *File) nodeOf(s *outline.Symbol) (found syntax.Node) {
	if s.Part != nil || !s.Node.Exists() {
		return found
	}
	for n := range f.root().Walk() {
		if n.Start() == s.Node.Start() && n.End() == s.Node.End() && n.Kind() == s.Node.Kind() {
			return n
		}
	}
	return found
}

func (f *File) sharesFirstLine(s *outline.Symbol) bool {
	earlier := f.symbols()[:slices.Index(f.symbols(), s)]
	return slices.ContainsFunc(earlier, func(other *outline.Symbol) bool {
		return other.Lines.First() == s.Lines.First() || other != s.Within && other.Lines.Last() == s.Lines.First()
	})
}
