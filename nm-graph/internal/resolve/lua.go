package resolve

import (
	"slices"
	"strings"
)

// fillLua takes the functions that a required file puts in a table as its module's members.
func fillLua(r *Resolver, s *scope) {
	for position, one := range s.file.Imports {
		module := r.modules.get(r, importSite{"lua", s.file.dir, one.Module}, func() target {
			stem := strings.ReplaceAll(one.Module, ".", "/")
			return target{file: r.searchUpward(s.file.dir, []string{"lua", "src", "lib", "."}, stem+".lua", stem+"/init.lua")}
		})
		if module.file == nil {
			continue
		}
		s.dependOn(position, module)
		s.open(source{position: position, rank: rankModule, evidence: byModule, find: func(name string) []target {
			return slices.DeleteFunc(slices.Clone(module.file.defines[name]), func(t target) bool { return t.definition.Scope == "" })
		}})
	}
}
