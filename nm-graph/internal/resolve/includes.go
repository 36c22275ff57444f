package resolve

import (
	"path"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

// In these languages an import runs or pastes in a file, so that all it
// defines, and all that it includes in turn, comes into scope.

var _ = register(bashFamily, "bash")

func bashFamily() *family {
	f := includeFamily("bash")
	f.lookup = func(r *Resolver, module *symbol, name string) value {
		return lookupIncluded(r, module, name).or(r.unlessDefined(module.file, name))
	}
	return f
}

func includeFamily(realm string) *family {
	return &family{
		realm: realm, includes: true,
		keys: func(f *file) []facts.Key { return topLevelKeys(f, globalsKey(f)) },
		imported: func(r *Resolver, f *file, one *facts.Import) []*symbol {
			return []*symbol{r.findInclude(f, one.Module).root()}
		},
	}
}

func globalsKey(f *file) facts.Key { return facts.KeyOf("globals", f.family.realm) }

func lookupIncluded(r *Resolver, module *symbol, name string) value {
	if !module.isFile() {
		return value{}
	}
	return found(byInclude, r.search(globalsKey(module.file).With(name), name, func(s *symbol) bool {
		return isTopLevel(s) && !s.Unnamed && r.includedBy(module.file).has(s.file.Path)
	})...)
}

// unlessDefined is the value of a name that is not in scope: a library's, unless some file defines it.
func (r *Resolver) unlessDefined(from *file, name string) value {
	if len(r.group(globalsKey(from).With(name))) > 0 {
		return unknownValue
	}
	return outsideValue
}

func (r *Resolver) findInclude(from *file, spec string) *file {
	return r.modules.get(r, importSite{from.Language, from.dir, spec}, func() *file {
		switch {
		case path.IsAbs(spec) || spec == "":
			return nil
		case from.Language == "ruby":
			return r.findRuby(from.dir, spec)
		case from.Language == "bash":
			return r.findShell(from.dir, spec)
		}
		return r.findHeader(from.dir, spec)
	})
}

// findHeader has no compiler flags to go by. It tries the usual include folders
// above the file, then the only header in the project whose path ends that way.
func (r *Resolver) findHeader(dir, spec string) *file {
	if isSystemHeader(spec) {
		return nil
	}
	if f := r.searchUpward(dir, []string{".", "include", "inc", "src"}, spec); f != nil {
		return f
	}
	return r.onlyFileEnding(spec)
}

// isSystemHeader knows the standard headers whose names projects also use.
func isSystemHeader(spec string) bool {
	const standard = " assert ctype dirent errno fcntl float inttypes limits locale math poll pthread signal" +
		" stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar windows "
	stem, isC := strings.CutSuffix(spec, ".h")
	return isC && (strings.Contains(standard, " "+stem+" ") || strings.HasPrefix(spec, "sys/")) || !strings.ContainsAny(spec, "./")
}

// findRuby takes a path that starts with a dot for require_relative.
func (r *Resolver) findRuby(dir, spec string) *file {
	name := strings.TrimSuffix(spec, ".rb") + ".rb"
	if strings.HasPrefix(spec, ".") {
		return r.file(r.manifests.Join(dir, name))
	}
	if f := r.searchUpward(dir, []string{"lib", "test", "spec"}, name); f != nil {
		return f
	}
	f := r.onlyFileEnding("lib/" + name)
	if f == nil || f.Test {
		return nil
	}
	return f
}

// findShell drops a leading variable or command, which mostly stands for the
// script's own folder or one above it.
func (r *Resolver) findShell(dir, spec string) *file {
	if strings.HasPrefix(spec, "~") || strings.HasPrefix(strings.Replace(spec, "${", "$", 1), "$HOME") {
		return nil
	}
	if last := strings.LastIndexAny(spec, "$)}`"); last >= 0 {
		_, spec, _ = strings.Cut(spec[last:], "/")
	}
	return r.searchUpward(dir, []string{"."}, strings.Trim(spec, `"'`))
}

// searchUpward looks for any of the names in the given folders of dir, and of each folder above it.
func (r *Resolver) searchUpward(dir string, folders []string, names ...string) *file {
	for at := range upward(dir) {
		for _, folder := range folders {
			for _, name := range names {
				// One key stands for every place tried. Listing its files would read hundreds for a "types.h".
				r.depend(nameKey(path.Base(name)))
				if location := r.manifests.Join(at, folder, name); r.project.Has(facts.PathKey(location)) {
					return r.file(location)
				}
			}
		}
	}
	return nil
}

func (r *Resolver) onlyFileEnding(suffix string) (only *file) {
	for _, candidate := range r.group(nameKey(path.Base(suffix))) {
		if strings.HasSuffix("/"+candidate, "/"+suffix) {
			if only != nil {
				return nil
			}
			only = r.file(candidate)
		}
	}
	return only
}
