package resolve

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

// goKeys puts a file in its package and, unless it is a test or a program, among
// the files that importing its folder means.
func goKeys(outline *facts.Outline) []facts.Key {
	dir := path.Dir(outline.Path)
	keys := []facts.Key{goPackageKey(dir, outline.Package)}
	if outline.Package != "main" && !strings.HasSuffix(outline.Path, "_test.go") {
		keys = append(keys, goImportKey(dir))
	}
	return keys
}

func goPackageKey(dir, name string) facts.Key { return facts.KeyOf("go package", dir, name) }

func goImportKey(dir string) facts.Key { return facts.KeyOf("go import", dir) }

func fillGo(r *Resolver, s *scope) {
	s.reserve("main", "init", "_")
	own := r.members(goPackageKey(s.file.dir, s.file.Package), topLevelName)
	s.open(source{position: noImport, rank: rankPackage, evidence: byPackage, find: inMap(own)})
	for position, one := range s.file.Imports {
		first := r.findGo(s.file.dir, one.Module).file
		if first == nil {
			continue
		}
		key := goImportKey(first.dir)
		if one.Alias == "_" { // imported for its effects, so every file counts
			for _, path := range r.group(key) {
				s.dependOn(position, target{file: r.load(path)})
			}
			continue
		}
		members := source{position: position, rank: rankModule, evidence: byModule, find: inMap(r.members(key, exportedGoName)), spansFiles: true}
		if one.All || one.Alias == "." {
			members.rank, members.evidence = rankWildcard, byWildcard
		}
		s.open(members)
		s.dependOn(position, target{file: first})
	}
}

func exportedGoName(f *file, definition *facts.Definition) string {
	if !token.IsExported(definition.Name) {
		return ""
	}
	return topLevelName(f, definition)
}

// findGo returns the file that stands for an imported package: the one named
// after it, or else its first.
func (r *Resolver) findGo(dir, spec string) target {
	return r.modules.get(r, importSite{"go", dir, spec}, func() target {
		folder, found := r.goFolder(dir, spec)
		if !found {
			return target{}
		}
		paths := r.group(goImportKey(folder))
		if len(paths) == 0 {
			return target{}
		}
		named := slices.Index(paths, path.Join(folder, r.load(paths[0]).Package+".go"))
		return target{file: r.load(paths[max(named, 0)])}
	})
}

// goFolder places an import path in the module with the longest matching path, or else in vendor.
func (r *Resolver) goFolder(dir, spec string) (folder string, found bool) {
	modules := r.manifests.GoModules(dir)
	if len(modules) == 0 {
		return "", false
	}
	folder, longest := r.manifests.Join(modules[0].Dir, "vendor", spec), 0
	for _, module := range modules {
		if rest, ok := strings.CutPrefix(spec+"/", module.Path+"/"); ok && len(module.Path) > longest {
			folder, longest = r.manifests.Join(module.Dir, rest), len(module.Path)
		}
	}
	return folder, true
}
