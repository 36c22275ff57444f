// Package linktable stores what "link" remembers between runs.
package linktable

import "neuralmind/schema/project"

// Count returns the number of files in a state, or false if it is not usable.
func Count(project.Project, string) (int, bool) { return 0, false }
