package resolve

import (
	"path"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// fillIncludes serves the languages where an import runs or pastes in a file, so
// that all it defines, and all that it includes in turn, comes into scope.
func fillIncludes(r *Resolver, s *scope) {
	reached := map[*file]bool{s.file: true}
	for queue := []*file{s.file}; len(queue) > 0; queue = queue[1:] {
		for position, one := range queue[0].Imports {
			included := r.findInclude(queue[0], one.Module)
			if queue[0] == s.file {
				s.dependOn(position, included)
			}
			if included.file != nil && !reached[included.file] {
				reached[included.file], queue = true, append(queue, included.file)
			}
		}
	}
	s.open(source{rank: rankWildcard, evidence: byInclude, find: func(name string) (found []target) {
		for _, t := range r.definitions[name] {
			if reached[t.file] && isVisibleByInclude(t) {
				found = append(found, t)
			}
		}
		return found
	}})
}

// isVisibleByInclude leaves out C++ namespaces, which belong to no one file, and
// a Ruby file's variables, which are its own.
func isVisibleByInclude(t target) bool {
	if t.file.Language == "ruby" {
		return t.definition.Kind != record.KindVariable
	}
	return t.definition.Kind != record.KindModule
}

func (r *Resolver) findInclude(from *file, spec string) target {
	return r.modules.get(r, importSite{from.Language, from.dir, spec}, func() target {
		switch {
		case path.IsAbs(spec) || spec == "":
			return target{}
		case from.Language == "ruby":
			return target{file: r.findRuby(from.dir, spec)}
		case from.Language == "bash":
			return target{file: r.findShell(from.dir, spec)}
		}
		return target{file: r.findHeader(from.dir, spec)}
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
				// Most misses are other people's libraries, which this settles with one key.
				location := r.manifests.Join(at, folder, name)
				if _, found := slices.BinarySearch(r.group(nameKey(path.Base(name))), location); found {
					return r.load(location)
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
			only = r.load(candidate)
		}
	}
	return only
}
