package routes

import (
	"path"
	"slices"
	"strings"
)

// isStore reports whether a module is named like one that holds a database.
func isStore(module string) bool { return mentions(strings.ToLower(module), stores) }

// database says whether a test file, with its helpers, sets up a database, and whether it puts a fake in its place.
func (p *program) database(f *file) (uses, fakes bool) {
	files := append(p.conftests(f), f)
	if f.family == golang {
		files = append(files, p.goFiles[goPackage{path.Dir(f.path), true}]...)
	}
	for i := 0; i < len(files); i++ {
		uses, fakes = uses || files[i].usesDatabase, fakes || files[i].fakesDatabase
		for _, imported := range files[i].imports {
			if imported.isTest && !slices.Contains(files, imported) {
				files = append(files, imported)
			}
			uses = uses || isStore(imported.path) && imported.reachesDatabase(nil)
		}
	}
	return uses, fakes
}

// reachesDatabase looks no further than a few imports, which is enough for an index of models.
func (f *file) reachesDatabase(through []*file) bool {
	return f.usesDatabase || len(through) < 2 && slices.ContainsFunc(f.imports, func(next *file) bool { return next.reachesDatabase(append(through, f)) })
}
