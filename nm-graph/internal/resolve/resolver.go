// Package resolve follows a file's imports and access paths to the symbols they mean.
//
// A name is looked up through scopes and imports, and a member through the type
// of its receiver, so no name is ever matched across the project. Everything
// learned about other files comes through look-ups by key, which are recorded: a
// file's edges can change only if the answer to one of its keys does, or a manifest.
package resolve

import (
	"fmt"
	"iter"
	"path"
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/manifest"
)

// A resolver starts afresh after linking so many files or loading so many definitions, which bounds its memory.
const filesRemembered, DefinitionsRemembered = 1024, 250_000

// Project is the set of files being linked.
type Project interface {
	// Paths lists the files that have the key among their [Keys], in order.
	Paths(key facts.Key) []string
	// Has reports whether there are any.
	Has(key facts.Key) bool
	Outline(path string) facts.Outline
}

// Keys lists the keys under which look-ups find a file.
func Keys(outline *facts.Outline) []facts.Key {
	f := newFile(*outline)
	keys := []facts.Key{f.key, nameKey(path.Base(f.Path))}
	if f.family.keys != nil {
		keys = append(keys, f.family.keys(f)...)
	}
	for i := range f.symbols {
		if s := &f.symbols[i]; s.isExtension() || s.Open {
			keys = append(keys, partsKey(s))
		}
	}
	return slices.Clone(distinct(keys))
}

func nameKey(name string) facts.Key { return facts.KeyOf("name", name) }

// Resolver links the files of one unchanging project.
type Resolver struct {
	project   Project
	manifests *manifest.Reader

	groups map[facts.Key][]string
	files  map[string]*file
	// loaded counts the definitions in files.
	loaded int

	includes *includeGraph
	reaches  map[*file]reach

	modules   cache[importSite, *file]
	exports   cache[question, value]
	names     cache[question, value]
	members   cache[question, []*symbol]
	types     cache[*symbol, value]
	parts     cache[*symbol, []*symbol]
	lineages  cache[*symbol, lineage]
	contracts cache[*symbol, []*symbol]

	// current is the innermost work in progress, and linked counts the files begun.
	current *work
	linked  int
}

// question is a name asked of a symbol.
type question struct {
	of   *symbol
	name string
}

// importSite is a question about a module that has the same answer throughout a folder.
type importSite struct {
	language, dir, spec string
}

// New returns a resolver for a project.
func New(project Project, manifests *manifest.Reader) *Resolver {
	r := &Resolver{project: project, manifests: manifests, includes: &includeGraph{numbers: map[string]int{}}}
	r.forget()
	return r
}

// forget frees what was looked up.
func (r *Resolver) forget() {
	*r = Resolver{
		project: r.project, manifests: r.manifests, includes: r.includes,
		groups: map[facts.Key][]string{}, files: map[string]*file{}, reaches: map[*file]reach{},
	}
}

// Link returns a file's edges and possible calls, and the keys that they depend on.
// A panic becomes an error, since one odd file must not fail a build.
func (r *Resolver) Link(path string, body facts.Body) (links Links, uses []facts.Key, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			*r, err = *New(r.project, r.manifests), fmt.Errorf("the linker failed: %v", cause)
		}
	}()
	if r.linked >= filesRemembered || r.loaded > DefinitionsRemembered {
		r.forget()
	}
	r.linked++
	r.current = new(work)
	r.directIncludes(r.load(path))
	links = r.draw(r.load(path), body)
	return links, distinct(r.current.gather(nil, r.linked)), nil
}

// group returns the paths of the files under a key.
func (r *Resolver) group(key facts.Key) []string {
	r.depend(key)
	paths, known := r.groups[key]
	if !known {
		paths = r.project.Paths(key)
		r.groups[key] = paths
	}
	return paths
}

// exists is cheaper than [Resolver.group] for a key that many files have.
func (r *Resolver) exists(key facts.Key) bool {
	r.depend(key)
	return r.project.Has(key)
}

// file returns the first of the paths that is in the project, or nil.
func (r *Resolver) file(paths ...string) *file {
	for _, path := range paths {
		if len(r.group(facts.PathKey(path))) > 0 {
			return r.load(path)
		}
	}
	return nil
}

// load is for paths that a look-up returned.
func (r *Resolver) load(path string) *file {
	f := r.files[path]
	if f == nil {
		f = newFile(r.project.Outline(path))
		r.files[path], r.loaded = f, r.loaded+len(f.symbols)
	}
	return f
}

// search returns the symbols of a name that pass a test, in the files under a key.
func (r *Resolver) search(key facts.Key, name string, test func(*symbol) bool) (found []*symbol) {
	for _, path := range r.group(key) {
		for _, s := range r.named(r.load(path), name) {
			if test(s) {
				found = append(found, s)
			}
		}
	}
	return found
}

func isTopLevel(s *symbol) bool { return s.parent.isFile() && !s.isExtension() && !s.Local }

// topLevelKeys gives a key to each name at the top of a file.
func topLevelKeys(f *file, group facts.Key) (keys []facts.Key) {
	for _, s := range f.root().children {
		keys = append(keys, group.With(s.Name))
	}
	return keys
}

// upward yields dir and the folders above it, as far as the project's root.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != path.Dir(at); {
			at = path.Dir(at)
		}
	}
}
