package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// moduleSystem is the rules of a language in which a file is a module that can
// pass on what it imports. A module is a target: a file, or a module inside one.
type moduleSystem struct {
	// find returns the module that spec names in the module from.
	find func(r *Resolver, from target, spec string) target
	// submodule spells the module called name inside the module spec. It is nil
	// where modules do not nest.
	submodule func(spec, name string) string
	// wildcardsPassOn means that "import everything" needs no "export" to be seen by importers.
	wildcardsPassOn bool
}

// importSite is a question about a module that has the same answer throughout a folder.
type importSite struct {
	language, dir, spec string
}

// export is a name asked of a module.
type export struct {
	module target
	name   string
}

func (m moduleSystem) fill(r *Resolver, s *scope) {
	for position, one := range s.file.Imports {
		clear(r.trail)
		from := s.file.module(one.Scope)
		module := m.find(r, from, one.Module)
		for _, name := range one.Names {
			t := choose(m.imported(r, from, one, name))
			if t.file == nil || t.definition != nil {
				s.dependOn(position, target{file: module.file})
			}
			s.bind(position, localName(name), t)
			m.openMembers(r, s, position, t)
		}
		switch {
		case one.All && one.Alias == "":
			s.dependOn(position, target{file: module.file})
			if module.file != nil && module.file != s.file && (m.wildcardsPassOn || !one.Reexport) {
				s.open(source{position: position, rank: rankWildcard, evidence: byWildcard, find: m.lookupIn(r, module, true)})
			}
		case one.Alias != "":
			s.bind(position, one.Alias, module)
			m.openMembers(r, s, position, module)
		case len(one.Names) == 0:
			s.dependOn(position, module)
			if m.submodule != nil { // elsewhere, such an import binds no name
				m.openMembers(r, s, position, module)
			}
		}
	}
}

func (m moduleSystem) openMembers(r *Resolver, s *scope, position int, t target) {
	if t.isModule() && t.file != s.file {
		s.open(source{position: position, rank: rankModule, evidence: byModule, find: m.lookupIn(r, t, t.file.isFacade())})
	}
}

// lookupIn with private set also finds what the module imports for its own use.
func (m moduleSystem) lookupIn(r *Resolver, module target, private bool) lookup {
	return func(name string) []target {
		clear(r.trail)
		return m.search(r, module, name, private)
	}
}

// imported returns what one name of an import stands for.
func (m moduleSystem) imported(r *Resolver, from target, one facts.Import, name record.ImportedName) []target {
	module := m.find(r, from, one.Module)
	found := m.member(r, module, name.Name)
	if name.Name == "default" && len(found) == 0 && module.file != nil {
		return module.file.defines[name.Alias] // a default export goes by its own name, by convention
	}
	if m.submodule != nil && (len(found) == 0 || found[0].isModule()) {
		if inner := m.find(r, from, m.submodule(one.Module, name.Name)); inner.file != nil {
			return []target{inner}
		}
	}
	return found
}

// member returns what a name means inside a module. A cycle of re-exports finds nothing.
func (m moduleSystem) member(r *Resolver, module target, name string) []target {
	question := export{module, name}
	found, asked := r.trail[question]
	if !asked && module.file != nil {
		r.trail[question] = nil
		found = m.search(r, module, name, true)
		r.trail[question] = found
	}
	return found
}

// search tries the module's definitions, then its imports by name, then its wildcards.
func (m moduleSystem) search(r *Resolver, module target, name string, private bool) (found []target) {
	inside := module.inside()
	for _, t := range module.file.defines[name] {
		if t.definition.Scope == inside {
			found = append(found, t)
		}
	}
	if found != nil && !found[0].isModule() {
		return found
	}
	if bound, ok := m.throughName(r, module, name, private); ok && (found == nil || bound != nil) {
		return bound
	}
	if found != nil {
		return found
	}
	for i := range module.file.Imports {
		one := &module.file.Imports[i]
		if one.All && one.Alias == "" && one.Scope == inside && (one.Reexport || private && m.wildcardsPassOn) {
			found = addNew(found, m.member(r, m.find(r, module, one.Module), name))
		}
	}
	return found
}

// throughName follows the imports that bind a name, and reports whether there are any.
func (m moduleSystem) throughName(r *Resolver, module target, name string, private bool) (found []target, bound bool) {
	inside := module.inside()
	for i := range module.file.Imports {
		one := &module.file.Imports[i]
		if one.Scope != inside || !private && !one.Reexport {
			continue
		}
		if one.Alias == name {
			bound = true
			if inner := m.find(r, module, one.Module); inner.file != nil {
				found = addNew(found, []target{inner})
			}
		}
		for _, imported := range one.Names {
			if localName(imported) == name {
				found, bound = addNew(found, m.imported(r, module, *one, imported)), true
			}
		}
	}
	return found, bound
}

func addNew(targets, more []target) []target {
	for _, t := range more {
		if !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	return targets
}

func (t target) isModule() bool {
	return t.file != nil && (t.definition == nil || t.definition.Kind == record.KindModule)
}

// inside returns the scope that a module's own definitions have.
func (t target) inside() string {
	if t.definition == nil {
		return ""
	}
	return t.definition.Qualified()
}

// module returns the module with a qualified name in the file, or else the file.
func (f *file) module(qualified string) target {
	for i := 0; qualified != "" && i < len(f.Definitions); i++ {
		if t := (target{f, &f.Definitions[i]}); t.isModule() && t.inside() == qualified {
			return t
		}
	}
	return target{file: f}
}
