package httpserver

import (
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/project"
)

// The flags and arguments that a request may give. Any other is withheld, so that no
// request names a file outside the project, a program or another project.
const (
	plainNames = `about all as_of author blast_radius budget by chapter community confidence confirm cost days depends_on depth direction entity evidence
		explain force id ids kind limit mode model n naive_50k namespace no_learn object occurred_after occurred_at occurred_before open orphaned
		partial predicate price proof queries_per_day question rationale reason rejected relation relevance reveal scope_bias skipped source staged stale
		stale_after status structural subject supersedes symbol tags text threshold title top_k trace trace_verbose type vectors verdict yes`
	fileNames     = `file files node other symbols with`
	revisionNames = `base changed commit`
)

func isAmong(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func (p parameter) isAllowed() bool {
	return p.filter || isAmong(p.name, plainNames) || isAmong(p.name, fileNames) || isAmong(p.name, revisionNames)
}

func checkValue(p project.Project, name, value string) error {
	switch {
	case strings.ContainsRune(value, 0):
		return serving.Invalid("%q holds a NUL character; take it out", name)
	case isAmong(name, fileNames) && !isInside(p, value):
		return serving.Invalid("%q must be a path inside the project, from its root, and %q is not", name, value)
	case isAmong(name, revisionNames) && strings.HasPrefix(value, "-"):
		return serving.Invalid("%q must name a commit, and %q does not", name, value)
	}
	return nil
}

// isInside follows links in as much of the path as exists.
func isInside(p project.Project, path string) bool {
	location, local := p.Abs(path)
	for ; local && location != p.Root; location = filepath.Dir(location) {
		if resolved, err := filepath.EvalSymlinks(location); err == nil {
			within, err := filepath.Rel(p.Root, resolved)
			return err == nil && filepath.IsLocal(within)
		}
	}
	return local
}
