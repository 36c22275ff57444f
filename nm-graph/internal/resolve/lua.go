package resolve

import (
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

var _ = register(luaFamily, "lua")

func luaFamily() *family {
	return &family{
		realm: "lua", lookup: luaLookup, inside: luaExport,
		imported: func(r *Resolver, f *file, one *facts.Import) []*symbol {
			return []*symbol{r.findLua(f.dir, one.Module).root()}
		},
	}
}

// luaLookup finds the module that "require:a:b" names.
func luaLookup(r *Resolver, module *symbol, name string) value {
	if spec, required := strings.CutPrefix(name, "require:"); required {
		return found(byImport, r.findLua(module.file.dir, strings.ReplaceAll(spec, ":", ".")).root())
	}
	return value{}
}

// luaExport finds a member of what a file returns.
func luaExport(r *Resolver, _ *file, module value, name string) value {
	if module.sort != named {
		return value{}
	}
	root := module.candidates[0]
	return r.exports.get(r, question{root, name}, func() value {
		if entry := r.child(root, "return:"+name); len(entry) > 0 {
			return found(byImport, entry...)
		}
		returned := found(byImport, r.child(root, "default")...)
		if name == "default" || !returned.exists() {
			return returned
		}
		return r.member(root, returned, name)
	}).or(unknownValue)
}

func (r *Resolver) findLua(dir, spec string) *file {
	return r.modules.get(r, importSite{"lua", dir, spec}, func() *file {
		stem := strings.ReplaceAll(spec, ".", "/")
		return r.searchUpward(dir, []string{"lua", "src", "lib", "."}, stem+".lua", stem+"/init.lua")
	})
}
