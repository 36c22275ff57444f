// Package filter decides which files a [record.FileFilter] keeps, so that every stage agrees.
package filter

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// Matcher is a filter, ready to test many files.
type Matcher struct {
	wanted, unwanted []pattern
	languages        []string
	// changed is nil unless the filter is about changes.
	changed map[string]bool
}

// New fails for a malformed glob.
func New(f record.FileFilter) (Matcher, error) {
	m := Matcher{languages: f.Languages}
	for _, text := range f.Paths {
		text, negated := strings.CutPrefix(text, "!")
		p, err := parse(text)
		switch {
		case err != nil:
			return m, fmt.Errorf("the path %q is a malformed glob; close each [ and {", text)
		case negated:
			m.unwanted = append(m.unwanted, p...)
		default:
			m.wanted = append(m.wanted, p...)
		}
	}
	if f.Since != "" {
		m.changed = map[string]bool{}
		for _, file := range f.Changed {
			m.changed[file] = true
		}
	}
	return m, nil
}

// KeepsPath tests all that can be told from a file's path.
func (m Matcher) KeepsPath(file string) bool {
	matches := func(p pattern) bool { return p.matches(file) }
	return (m.changed == nil || m.changed[file]) &&
		(len(m.wanted) == 0 || slices.ContainsFunc(m.wanted, matches)) && !slices.ContainsFunc(m.unwanted, matches)
}

// KeepsLanguage tests a file that was indexed as the given language.
func (m Matcher) KeepsLanguage(file, language string) bool {
	return len(m.languages) == 0 || slices.ContainsFunc(m.languages, func(asked string) bool { return IsLanguage(asked, file, language) })
}

// IsLanguage reports whether a name, as people give it, covers a file that was indexed as the given language.
func IsLanguage(asked, file, language string) bool {
	asked = strings.ToLower(asked)
	if strings.EqualFold(path.Ext(file), "."+strings.TrimPrefix(asked, ".")) {
		return true
	}
	asked = canonical(asked)
	return asked == language || asked == "typescript" && language == "tsx" || asked == canonical(strings.TrimPrefix(path.Ext(file), ".")) && language == ""
}

func canonical(name string) string {
	if language, known := aliases[name]; known {
		return language
	}
	return name
}

var aliases = map[string]string{
	"py": "python", "python3": "python", "golang": "go", "js": "javascript", "node": "javascript", "ts": "typescript",
	"rs": "rust", "rb": "ruby", "c++": "cpp", "cxx": "cpp", "cc": "cpp", "c#": "csharp", "cs": "csharp", "kt": "kotlin",
	"ex": "elixir", "sh": "bash", "shell": "bash", "md": "markdown", "proto": "protobuf", "yml": "yaml",
}
