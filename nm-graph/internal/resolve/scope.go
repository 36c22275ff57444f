package resolve

import (
	"cmp"
	"path"
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// file is an outline, indexed.
type file struct {
	facts.Outline
	dir     string
	defines map[string][]target
}

func newFile(outline facts.Outline) *file {
	f := &file{Outline: outline, dir: path.Dir(outline.Path), defines: make(map[string][]target, len(outline.Definitions))}
	for i := range f.Definitions {
		definition := &f.Definitions[i]
		f.defines[definition.Name] = append(f.defines[definition.Name], target{f, definition})
	}
	return f
}

// target is a definition or, without one, a whole file. The zero value is nothing.
type target struct {
	file       *file
	definition *facts.Definition
}

// lookup returns everything that a name could mean in some module or package.
type lookup func(name string) []target

// evidence is what proves a reference, and how sure that makes it.
type evidence struct {
	word       string
	confidence float64
}

// Only an import by name is certain. A mention is any identifier, so it could
// also be a local variable, or a member of something else.
var (
	byImport   = evidence{"import", 1}
	byPackage  = evidence{"package", 0.9}
	byWildcard = evidence{"wildcard", 0.8}
	byInclude  = evidence{"include", 0.8}
	byModule   = evidence{"module", 0.7}
)

// rank orders the sources of names: one hides those after it.
type rank int

const (
	rankPackage rank = iota
	rankEnclosing
	rankWildcard
	rankOuter
	// rankModule is for the members of a module that is imported under a name.
	rankModule
)

// noImport is the position of what is in scope without an import.
const noImport = -1

// scope is what a file can see. Imports are known by their position in the outline.
type scope struct {
	file     *file
	imported []binding
	// named holds the names that imports bind, even those from outside the project.
	named   map[string]binding
	sources []source
}

// binding is what an import brings in.
type binding struct {
	position int
	target   target
}

// source is a module or package whose names are in scope.
type source struct {
	position int
	rank     rank
	evidence evidence
	find     lookup
	// spansFiles means that the import names no one file, and depends on those whose symbols are used.
	spansFiles bool
}

// dependOn notes that an import needs a file, or a symbol.
func (s *scope) dependOn(position int, t target) {
	if t.file != nil {
		s.imported = append(s.imported, binding{position, t})
	}
}

// bind gives a local name to what an import found, which may be nothing.
func (s *scope) bind(position int, name string, t target) {
	s.named[name] = binding{position, t}
	s.dependOn(position, t)
}

// reserve says that mentions of the names refer to no symbol, unless an import binds them.
func (s *scope) reserve(names ...string) {
	for _, name := range names {
		if _, bound := s.named[name]; !bound {
			s.named[name] = binding{position: noImport}
		}
	}
}

func (s *scope) open(source source) { s.sources = append(s.sources, source) }

// find returns what a mention refers to through the sources, and which one has it.
func (s *scope) find(mention facts.Mention) (target, source) {
	if _, bound := s.named[mention.Name]; bound || s.definesItself(mention.Name) {
		return target{}, source{}
	}
	var candidates []target
	var first source
	for _, source := range s.sources {
		if len(candidates) > 0 && source.rank > first.rank {
			break
		}
		for _, candidate := range source.find(mention.Name) {
			if s.mayMean(mention, candidate, source) {
				if candidates == nil {
					first = source
				}
				candidates = append(candidates, candidate)
			}
		}
	}
	return choose(candidates), first
}

func (s *scope) definesItself(name string) bool {
	return slices.ContainsFunc(s.file.defines[name], func(t target) bool { return !t.definition.Declaration })
}

// mayMean rules out test code that was not asked for, and values whose name the
// file also gives to a member of its own.
func (s *scope) mayMean(mention facts.Mention, t target, from source) bool {
	hidden := t.file.Test && !s.file.Test && (from.position == noImport || from.spansFiles)
	return t.definition != nil && !hidden && (!mention.Member || t.definition.Kind.IsType())
}

// choose returns the one thing that the candidates stand for, or nothing when
// they are ambiguous. A definition beats its declarations, and the overloads or
// companions in one file count as their first type, or else their first.
func choose(candidates []target) target {
	isDefined := func(t target) bool { return t.definition == nil || !t.definition.Declaration }
	anyDefined := slices.ContainsFunc(candidates, isDefined)
	var best target
	for _, t := range candidates {
		switch {
		case anyDefined && !isDefined(t):
		case best.file == nil:
			best = t
		case t.file != best.file || t.scope() != best.scope():
			return target{}
		case t.isType() && !best.isType():
			best = t
		}
	}
	return best
}

func (t target) isType() bool { return t.definition != nil && t.definition.Kind.IsType() }

func (t target) scope() string {
	if t.definition == nil {
		return ""
	}
	return t.definition.Scope
}

// edges draws one edge to each file imported and each symbol referred to, at its first line.
func (s *scope) edges(body facts.Body) []record.Edge {
	var edges []record.Edge
	drawn := map[target]bool{}
	draw := func(line int, t target, why evidence) {
		if t.file == s.file || drawn[t] {
			return
		}
		drawn[t] = true
		edge := record.Edge{
			Path: s.file.Path, Line: line, Relation: record.Imports, Source: s.file.ID,
			Target: t.file.ID, TargetPath: t.file.Path, Evidence: why.word, Confidence: why.confidence,
		}
		if t.definition != nil {
			edge.Relation, edge.Target = record.References, t.definition.ID
		}
		edges = append(edges, edge)
	}
	for _, one := range s.imported {
		draw(body.ImportLines[one.position], one.target, byImport)
	}
	slices.SortStableFunc(s.sources, func(a, b source) int { return cmp.Compare(a.rank, b.rank) })
	for _, mention := range body.Mentions {
		if t, from := s.find(mention); t.file != nil {
			if from.spansFiles {
				draw(body.ImportLines[from.position], target{file: t.file}, from.evidence)
			}
			draw(mention.Line, t, from.evidence)
		}
	}
	slices.SortFunc(edges, func(a, b record.Edge) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Relation, b.Relation), cmp.Compare(a.Target, b.Target))
	})
	return edges
}

func inMap(members map[string][]target) lookup {
	return func(name string) []target { return members[name] }
}

func localName(name record.ImportedName) string { return cmp.Or(name.Alias, name.Name) }
