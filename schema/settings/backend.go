package settings

import (
	"errors"
	"io/fs"
	"iter"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

var backendNames = []string{"neuralmind-backend.yaml", "neuralmind-backend.yml", "neuralmind-backend.json"}

// backend is what is honoured of the Python NeuralMind's own settings.
type backend struct {
	Backend   yaml.Node `yaml:"backend"`
	Namespace yaml.Node `yaml:"memory_namespace"`
}

// backends yields each file of such settings by name, with nil for one that cannot be read.
func backends(p project.Project) iter.Seq2[string, *backend] {
	return func(yield func(string, *backend) bool) {
		for _, name := range backendNames {
			data, err := safefile.Read(filepath.Join(p.Root, name))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			settings := new(backend)
			if err != nil || yaml.Unmarshal([]byte(Text(data)), settings) != nil {
				settings = nil
			}
			if !yield(name, settings) {
				return
			}
		}
	}
}

// MemoryNamespace returns the namespace that the project pins its memory to, if any.
func MemoryNamespace(p project.Project) string {
	for _, settings := range backends(p) {
		if settings != nil && settings.Namespace.ShortTag() == "!!str" {
			return strings.TrimSpace(settings.Namespace.Value)
		}
	}
	return ""
}
