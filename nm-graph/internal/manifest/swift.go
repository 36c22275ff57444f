package manifest

import (
	"path"

	"neuralmind/nm-graph/internal/lazy"
)

// swiftTargets maps the names of a package's targets to their folders.
type swiftTargets map[string]string

// Package.swift is a program. These patterns read its usual, literal form.
var (
	swiftTarget = lazy.Regexp(`\.(?:target|executableTarget|testTarget|macro)\(\s*name:\s*"([^"]+)"\s*(\))?`)
	swiftPath   = lazy.Regexp(`\bpath:\s*"([^"]+)"`)
)

// SwiftTarget returns the folder of a module in the Swift package around dir.
func (r *Reader) SwiftTarget(dir, name string) (string, bool) {
	targets := nearest(r, dir, func(dir string) *swiftTargets { return load(r, path.Join(dir, "Package.swift"), r.parseSwift) })
	if targets == nil {
		return "", false
	}
	folder, found := (*targets)[name]
	return folder, found
}

func (r *Reader) parseSwift(dir, text string) (*swiftTargets, error) {
	targets := swiftTargets{}
	current, done := "", 0
	notePath := func(end int) {
		if match := swiftPath().FindStringSubmatch(text[done:end]); match != nil && current != "" {
			targets[current] = r.Join(dir, match[1])
		}
	}
	for _, match := range swiftTarget().FindAllStringSubmatchIndex(text, -1) {
		name, nameOnly := text[match[2]:match[3]], match[4] >= 0
		if targets[name] == "" {
			targets[name] = r.Join(dir, "Sources", name)
		}
		if !nameOnly { // which is also how one target names another as a dependency
			notePath(match[0])
			current, done = name, match[1]
		}
	}
	notePath(len(text))
	return &targets, nil
}
