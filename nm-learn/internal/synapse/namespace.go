package synapse

import (
	"cmp"
	"strings"
	"unicode"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// The namespaces that have a meaning. Any other word may be used as one.
const (
	Personal     = "personal"
	Shared       = "shared"
	Ephemeral    = "ephemeral"
	BranchPrefix = "branch:"
)

// ValidNamespace reports whether name is one word.
func ValidNamespace(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}

// Active returns the namespace that is being written to.
func Active(p project.Project, header record.Stream) string {
	if pinned := settings.Get(p, settings.Namespace).Text; ValidNamespace(pinned) {
		return pinned
	}
	if pinned := settings.MemoryNamespace(p); ValidNamespace(pinned) {
		return pinned
	}
	branch, _ := p.Head()
	return OfBranch(p, cmp.Or(header.Branch, branch))
}

// OfBranch returns the namespace of work on a branch, or on none.
func OfBranch(p project.Project, branch string) string {
	if branch == "" || branch == p.DefaultBranch() {
		return Personal
	}
	return BranchPrefix + branch
}

// View says how much each namespace counts. Those that it lacks are not read.
type View map[string]float64

// Merged is the usual view: the active namespace in full, then personal, then shared.
func Merged(active string) View {
	view := View{Personal: 0.8, Shared: 0.5}
	view[active] = 1
	return view
}

// Only is the view of one namespace at its own weights.
func Only(namespace string) View { return View{namespace: 1} }

// HalfLife is how many days it usually takes a namespace to forget half.
func HalfLife(namespace string) float64 {
	switch namespace {
	case Shared:
		return 60
	case Ephemeral:
		return 1
	}
	return 30
}
