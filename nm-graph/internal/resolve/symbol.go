package resolve

import (
	"path"
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// file is an outline, indexed.
type file struct {
	facts.Outline
	dir    string
	key    facts.Key
	family *family
	// symbols starts with the file itself, and goes on as its definitions do.
	symbols []symbol
	named   map[string][]*symbol
}

// symbol is a definition or a whole file. Other symbols must be reached from it
// through the methods of [Resolver], which track what was read.
type symbol struct {
	*facts.Definition
	file   *file
	parent *symbol
	// children is in source order. Large families are also indexed.
	children []*symbol
	byName   map[string][]*symbol
	// full is the result of [fullName], once it is known.
	full string
}

func newFile(outline facts.Outline) *file {
	f := &file{
		Outline: outline, dir: path.Dir(outline.Path), key: facts.PathKey(outline.Path), family: familyOf(outline.Language),
		symbols: make([]symbol, len(outline.Definitions)+1), named: make(map[string][]*symbol, len(outline.Definitions)),
	}
	f.symbols[0] = symbol{Definition: &facts.Definition{ID: f.ID, Kind: record.KindFile}, file: f}
	alone := make([]*symbol, len(f.Definitions)) // most names have one symbol, and their lists share this
	for i := range f.Definitions {
		s := &f.symbols[i+1]
		s.Definition, s.file = &f.Definitions[i], f
		s.parent = &f.symbols[s.Parent]
		s.parent.children, alone[i] = append(s.parent.children, s), s
		if others := f.named[s.Name]; others != nil {
			f.named[s.Name] = append(others, s)
		} else {
			f.named[s.Name] = alone[i : i+1 : i+1]
		}
	}
	return f
}

// root returns the symbol that stands for a file, which may be nil.
func (f *file) root() *symbol {
	if f == nil {
		return nil
	}
	return &f.symbols[0]
}

func (s *symbol) isFile() bool { return s.parent == nil }

func (s *symbol) isModule() bool { return s != nil && (s.isFile() || s.Kind == record.KindModule) }

func (s *symbol) isExtension() bool { return s.Kind == record.KindExtension }

// isAlias reports whether the symbol is only another name for its Type.
func (s *symbol) isAlias() bool { return s.ID == "" && s.Kind == record.KindVariable }

// qualified returns the name within its file.
func (s *symbol) qualified() string {
	name := s.Name
	if s.isExtension() && s.ID == "" { // the "A::B" of "class A::B::C"
		name = string(s.Type)
	}
	if s.isFile() || s.parent.isFile() {
		return name
	}
	return s.parent.qualified() + "." + name
}

// named returns a file's symbols of one name, at any depth.
func (r *Resolver) named(f *file, name string) []*symbol {
	r.depend(facts.NameKey(f.key, name))
	return f.named[name]
}

// child returns the symbols of one name directly within another, extensions aside.
func (r *Resolver) child(parent *symbol, name string) []*symbol {
	const few = 8
	named := r.named(parent.file, name)
	isOther := func(s *symbol) bool { return s.parent != parent || s.isExtension() || s.Unnamed }
	if len(named) <= few {
		return without(named, isOther)
	}
	found, known := parent.byName[name]
	if !known {
		if parent.byName == nil {
			parent.byName = map[string][]*symbol{}
		}
		found = without(parent.children, func(s *symbol) bool { return s.Name != name || isOther(s) })
		parent.byName[name] = found
	}
	return found
}

// children returns all the symbols directly within another.
func (r *Resolver) children(parent *symbol) []*symbol {
	r.depend(facts.MembersKey(parent.file.key, parent.Name))
	return parent.children
}

// parent returns the symbol around another, or nil for a file.
func (r *Resolver) parent(s *symbol) *symbol {
	if s.parent != nil && !s.parent.isFile() {
		r.depend(facts.NameKey(s.file.key, s.parent.Name))
	}
	return s.parent
}

// imports returns a file's imports.
func (r *Resolver) imports(f *file) []facts.Import {
	r.depend(facts.ImportsKey(f.key))
	return f.Imports
}

// without filters a list that others share, and copies it only if it must.
func without(symbols []*symbol, drop func(*symbol) bool) (kept []*symbol) {
	if !slices.ContainsFunc(symbols, drop) {
		return slices.Clip(symbols)
	}
	for _, s := range symbols {
		if !drop(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// preferring keeps the symbols that pass a test, unless none does.
func preferring(symbols []*symbol, test func(*symbol) bool) []*symbol {
	if len(symbols) < 2 || !slices.ContainsFunc(symbols, test) {
		return symbols
	}
	return without(symbols, func(s *symbol) bool { return !test(s) })
}

func addNew(symbols []*symbol, more ...*symbol) []*symbol {
	for _, s := range more {
		if s != nil && !slices.Contains(symbols, s) {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

func isType(s *symbol) bool     { return s.Kind.IsType() }
func isNotType(s *symbol) bool  { return !s.Kind.IsType() }
func isCallable(s *symbol) bool { return s.Kind.IsCallable() }
func isDefined(s *symbol) bool  { return !s.Declaration }
func isLocal(s *symbol) bool    { return s.Local }

// choose returns the one thing that the candidates stand for, or nil when they
// are ambiguous. A definition beats its declarations. The overloads in one file,
// and the parts of an open type, count as their first.
func choose(candidates []*symbol) *symbol {
	candidates = preferring(candidates, isDefined)
	if len(candidates) == 0 {
		return nil
	}
	first := candidates[0]
	for _, s := range candidates[1:] {
		if s.file != first.file && !(s.Open && first.Open) && !(first.file.family.variants && s.file.dir == first.file.dir) {
			return nil
		}
	}
	return first
}
