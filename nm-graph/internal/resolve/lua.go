package resolve

import (
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

var _ = register(luaFamily, "lua")

func luaFamily() *family {
	return &family{realm: "lua", imported: func(r *Resolver, f *file, one *facts.Import) []*symbol {
		return []*symbol{r.findLua(f.dir, one.Module).root()}
	}}
}

func (r *Resolver) findLua(dir, spec string) *file {
	return r.modules.get(r, importSite{"lua", dir, spec}, func() *file {
		stem := strings.ReplaceAll(spec, ".", "/")
		return r.searchUpward(dir, []string{"lua", "src", "lib", "."}, stem+".lua", stem+"/init.lua")
	})
}
