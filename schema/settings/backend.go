package settings

import (
	"errors"
	"io/fs"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// HasSecurityPolicy reports whether the project restricts the Python NeuralMind's
// MCP server, and in which file. One that cannot be read might, so it counts.
func HasSecurityPolicy(p project.Project) (file string, has bool) {
	for _, name := range []string{"neuralmind-backend.yaml", "neuralmind-backend.yml", "neuralmind-backend.json"} {
		data, err := safefile.Read(filepath.Join(p.Root, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var backend struct {
			Security yaml.Node `yaml:"security"`
		}
		if err != nil || yaml.Unmarshal([]byte(Text(data)), &backend) != nil || !backend.Security.IsZero() {
			return name, true
		}
	}
	return "", false
}
