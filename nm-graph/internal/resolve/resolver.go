// Package resolve decides what a file's imports and names refer to.
//
// Each language family builds a file's scope from its imports; edges are then
// drawn from that scope alone, so no name is ever matched across the project.
// Everything learned about other files comes through look-ups by key, which are
// recorded: a file's edges can change only if the files under one of its keys
// do, or a manifest does.
package resolve

import (
	"iter"
	"path"
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/manifest"
	"neuralmind/schema/record"
)

// Project is the set of files being linked.
type Project interface {
	// Paths lists the files that have the key among their [Keys], in order.
	Paths(key facts.Key) []string
	Outline(path string) facts.Outline
}

// family is the rules that a group of languages share.
type family struct {
	// keys lists the groups, besides its path and name, that a file can be found in.
	keys func(*facts.Outline) []facts.Key
	// fill puts in scope whatever the file can see.
	fill func(*Resolver, *scope)
}

func familyOf(language string) family {
	switch language {
	case "python":
		return family{pythonKeys, pythonModules().fill}
	case "javascript", "typescript", "tsx":
		return family{nil, scriptModules().fill}
	case "rust":
		return family{nil, rustModules().fill}
	case "go":
		return family{goKeys, fillGo}
	case "java", "kotlin", "scala", "csharp", "php", "elixir":
		return family{namespaceKeys, fillNamespaces}
	case "c", "cpp", "ruby", "bash":
		return family{nil, fillIncludes}
	case "lua":
		return family{nil, fillLua}
	case "swift":
		return family{swiftKeys, fillSwift}
	}
	return family{}
}

// Keys lists the keys under which look-ups find a file.
func Keys(outline *facts.Outline) []facts.Key {
	keys := []facts.Key{facts.PathKey(outline.Path), nameKey(path.Base(outline.Path))}
	if more := familyOf(outline.Language).keys; more != nil {
		keys = append(keys, more(outline)...)
	}
	return distinct(keys)
}

func nameKey(name string) facts.Key { return facts.KeyOf("name", name) }

func distinct(keys []facts.Key) []facts.Key {
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Resolver links the files of one unchanging project.
type Resolver struct {
	project   Project
	manifests *manifest.Reader

	groups map[facts.Key][]string
	files  map[string]*file
	// definitions indexes the files loaded so far by the names they define.
	definitions map[string][]target
	modules     cache[importSite, target]
	packages    cache[facts.Key, map[string][]target]
	// trail holds the exports that the current question has already followed.
	trail map[export][]target

	// uses gathers the keys looked up by the current piece of work, which frame numbers.
	uses          []facts.Key
	frame, frames int
}

// New returns a resolver for a project.
func New(project Project, manifests *manifest.Reader) *Resolver {
	return &Resolver{
		project: project, manifests: manifests,
		groups: map[facts.Key][]string{}, files: map[string]*file{}, definitions: map[string][]target{},
		modules: cache[importSite, target]{}, packages: cache[facts.Key, map[string][]target]{}, trail: map[export][]target{},
	}
}

// Link returns a file's edges, in order of line, and the keys that they depend on.
func (r *Resolver) Link(path string, body facts.Body) (edges []record.Edge, uses []facts.Key) {
	uses = r.recording(func() {
		s := &scope{file: r.load(path), named: map[string]binding{}}
		if fill := familyOf(s.file.Language).fill; fill != nil {
			fill(r, s)
			edges = s.edges(body)
		}
	})
	return edges, uses
}

// recording returns the keys that work looks up.
func (r *Resolver) recording(work func()) []facts.Key {
	outer, outerFrame := r.uses, r.frame
	r.frames++
	r.uses, r.frame = nil, r.frames
	work()
	uses := slices.Clone(distinct(r.uses))
	r.uses, r.frame = outer, outerFrame
	return uses
}

// cache keeps answers together with the keys that they depend on.
type cache[K comparable, V any] map[K]*answer[V]

type answer[V any] struct {
	value V
	uses  []facts.Key
	// frame is the latest piece of work that was charged with uses.
	frame int
}

// get computes an answer once, but makes everyone who asks depend on its keys.
func (c cache[K, V]) get(r *Resolver, question K, compute func() V) V {
	a := c[question]
	if a == nil {
		a = new(answer[V])
		a.uses = r.recording(func() { a.value = compute() })
		c[question] = a
	}
	if a.frame != r.frame {
		a.frame, r.uses = r.frame, append(r.uses, a.uses...)
	}
	return a.value
}

// group returns the paths of the files under a key.
func (r *Resolver) group(key facts.Key) []string {
	r.uses = append(r.uses, key)
	paths, known := r.groups[key]
	if !known {
		paths = r.project.Paths(key)
		r.groups[key] = paths
	}
	return paths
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
		r.files[path] = f
		for i := range f.Definitions {
			definition := &f.Definitions[i]
			r.definitions[definition.Name] = append(r.definitions[definition.Name], target{f, definition})
		}
	}
	return f
}

// members indexes by name the definitions of a group's files. The function name
// says what a definition is called in the group, or "" to leave it out.
func (r *Resolver) members(key facts.Key, name func(*file, *facts.Definition) string) map[string][]target {
	return r.packages.get(r, key, func() map[string][]target {
		members := map[string][]target{}
		for _, path := range r.group(key) {
			f := r.load(path)
			for i := range f.Definitions {
				if called := name(f, &f.Definitions[i]); called != "" {
					members[called] = append(members[called], target{f, &f.Definitions[i]})
				}
			}
		}
		return members
	})
}

// topLevelName is the naming function of [Resolver.members] for flat packages.
func topLevelName(_ *file, definition *facts.Definition) string {
	if definition.Scope != "" {
		return ""
	}
	return definition.Name
}

// upward yields dir and the folders above it, as far as the project's root.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != path.Dir(at); {
			at = path.Dir(at)
		}
	}
}
