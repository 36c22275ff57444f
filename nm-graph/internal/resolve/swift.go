package resolve

import (
	"path"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

// swiftModule returns the folder of a file's module: Sources/NAME or Tests/NAME
// as in a Swift package, or else its top folder as in an Xcode project.
func swiftModule(file string) string {
	parts := strings.Split(path.Dir(file), "/")
	for i := len(parts) - 2; i >= 0; i-- {
		if parts[i] == "Sources" || parts[i] == "Tests" && i > 0 {
			return path.Join(parts[:i+2]...)
		}
	}
	return parts[0]
}

func swiftKey(folder string) facts.Key { return facts.KeyOf("swift", folder) }

var _ = register(swiftFamily, "swift")

func swiftFamily() *family {
	return &family{
		realm: "swift", lookup: lookupSwift, implicitThis: true, overloads: true, constructors: []string{"init"},
		constructs: true, provesOverloads: true, loopsOverPairs: true, overload: byLabels, overrides: sameParameters,
		keys: func(f *file) []facts.Key { return topLevelKeys(f, swiftKey(swiftModule(f.Path))) },
	}
}

func lookupSwift(r *Resolver, module *symbol, name string) value {
	f := module.file
	if own := r.search(swiftKey(swiftModule(f.Path)).With(name), name, isTopLevel); own != nil {
		return found(byPackage, own...)
	}
	var v value
	for position, one := range f.Imports {
		target, _, _ := strings.Cut(one.Module, ".")
		folder, known := r.manifests.SwiftTarget(f.dir, target)
		if !known {
			folder = target
		}
		v = better(v, found(byWildcard, r.search(swiftKey(swiftModule(folder+"/")).With(name), name, isTopLevel)...).via(position))
	}
	return v
}
