package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"neuralmind/schema/project"
)

const (
	securityKey    = "security"
	maxBackendSize = 1 << 20
)

// Security is one file's "security" section, as it is written.
type Security struct {
	Path  string
	Value yaml.Node
	// Err is why a file that may have such a section cannot be read.
	Err error
}

// SecuritySections returns those of the user, the project, and each folder above it that is in its
// repository or is a built project. Otherwise naming a subfolder would leave a policy behind.
func SecuritySections(p project.Project) []Security {
	sections := append(userSecurity(), ProjectSecurity(p)...)
	for outer := p; outer.Root != filepath.Dir(outer.Root); {
		outer.Root = filepath.Dir(outer.Root)
		if p.Git != nil && strings.HasPrefix(outer.Root, p.Git.Top) || outer.Built() {
			sections = append(sections, ProjectSecurity(outer)...)
		}
	}
	return sections
}

func userSecurity() []Security {
	file := UserFile()
	section := Security{Path: file.Path}
	var tree map[string]any
	if text := Text([]byte(file.data)); strings.Contains(text, securityKey) {
		_, section.Err = toml.Decode(text, &tree)
	}
	if value, has := tree[securityKey]; has {
		section.Err = section.Value.Encode(value)
	} else if section.Err == nil {
		return nil
	}
	return []Security{section}
}

// ProjectSecurity returns the sections of the files in a project's root.
func ProjectSecurity(p project.Project) (sections []Security) {
	for _, name := range backendNames {
		data, _, err := p.ReadFile(name, maxBackendSize)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		section := Security{Path: filepath.Join(p.Root, name), Err: err}
		if err == nil {
			section.Value, section.Err = securityIn(Text(data))
		}
		if section.Err != nil || !section.Value.IsZero() {
			sections = append(sections, section)
		}
	}
	return sections
}

// securityIn finds the section. A text that speaks of security and has none is an error.
func securityIn(text string) (yaml.Node, error) {
	var top map[string]yaml.Node
	err := yaml.Unmarshal([]byte(text), &top)
	section, has := top[securityKey]
	if err == nil && has {
		return section, soleDocument(text)
	}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(" "+strings.ToLower(line), " #")
		if err == nil { // a value, such as a path, may hold any word
			line, _, _ = strings.Cut(line, ":")
		}
		words := []string{securityKey, "roles", "rate_limit", "identity", "require_encrypted_storage"}
		i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(line, word) })
		switch {
		case i >= 0 && err != nil:
			return yaml.Node{}, err
		case i >= 0:
			return yaml.Node{}, fmt.Errorf(`it has %s, but no "security:" section at its top`, words[i])
		}
	}
	return yaml.Node{}, nil
}

// soleDocument fails if settings follow a "---", where they would be ignored.
func soleDocument(text string) error {
	documents := yaml.NewDecoder(strings.NewReader(text))
	var first, second any
	if documents.Decode(&first) == nil && !errors.Is(documents.Decode(&second), io.EOF) && second != nil {
		return errors.New(`it has a second document, after "---"`)
	}
	return nil
}
