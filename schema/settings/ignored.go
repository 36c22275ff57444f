package settings

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// IgnoredBackend returns a notice if the project chooses one of the Python NeuralMind's vector stores.
func IgnoredBackend(p project.Project) (notice record.Diagnostic, chosen bool) {
	for name, settings := range backends(p) {
		if settings != nil && settings.Backend.Kind == yaml.ScalarNode && settings.Backend.ShortTag() != "!!null" {
			return record.Diagnostic{
				Code: "backend-ignored", Path: name, Remedy: "the line can be removed",
				Reason: fmt.Sprintf("backend %q is ignored, because there is one index and it is built in", settings.Backend.Value),
			}, true
		}
	}
	return notice, false
}
