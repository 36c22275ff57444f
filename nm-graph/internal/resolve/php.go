package resolve

import (
	"strings"

	"neuralmind/nm-graph/internal/outline"
)

var _ = register(phpFamily, "php")

func phpFamily() *family {
	f := namespaceFamily("php")
	f.constructors, f.constructs, f.separateMethods = []string{"__construct"}, true, true
	f.lookup, f.among = lookupPHP, amongMembers
	return f
}

// lookupPHP takes a name with its backslashes, since a class and a namespace may share a prefix.
func lookupPHP(r *Resolver, module *symbol, name string) value {
	n, own := namespaces{r, module.file}, module.file.Package
	if strings.HasPrefix(name, `\`) {
		return found(byPackage, n.defined(outline.SplitLast(dotted(name), "."))...)
	}
	first, rest, _ := strings.Cut(name, `\`)
	for _, one := range module.file.Imports {
		for _, imported := range one.Names {
			if localName(imported) == first {
				return found(byImport, n.defined(outline.SplitLast(dotted(one.Module, imported.Name, rest), "."))...).or(outsideValue)
			}
		}
		if len(one.Names) == 0 && !one.All && (one.Alias == first || one.Alias == "" && one.Module == first) {
			return found(byImport, n.defined(outline.SplitLast(dotted(one.Module, rest), "."))...).or(outsideValue)
		}
	}
	isHidden := func(s *symbol) bool { return s.file.Test && !module.file.Test }
	if v := found(byPackage, without(n.defined(outline.SplitLast(dotted(own, name), ".")), isHidden)...); v.exists() || rest != "" {
		return v
	}
	// Functions and constants fall back on the global namespace, and classes do not.
	return found(byPackage, without(n.defined("", name), func(s *symbol) bool { return isType(s) || isHidden(s) })...)
}
