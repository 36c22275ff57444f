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

func swiftKeys(outline *facts.Outline) []facts.Key {
	return []facts.Key{swiftKey(swiftModule(outline.Path))}
}

func fillSwift(r *Resolver, s *scope) {
	own := r.members(swiftKey(swiftModule(s.file.Path)), topLevelName)
	s.open(source{position: noImport, rank: rankPackage, evidence: byPackage, find: inMap(own)})
	for position, one := range s.file.Imports {
		name, _, _ := strings.Cut(one.Module, ".")
		folder, found := r.manifests.SwiftTarget(s.file.dir, name)
		if !found {
			folder = name
		}
		members := r.members(swiftKey(swiftModule(folder+"/")), topLevelName)
		s.open(source{position: position, rank: rankWildcard, evidence: byWildcard, find: inMap(members), spansFiles: true})
	}
}
