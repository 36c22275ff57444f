package drift

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/habit"
)

// group is the functions that are like a changed one in some way.
type group struct {
	likeness string
	peers    []*function
	// loose is set where the likeness is enough to expect a guard, and nothing else.
	loose bool
	// only is set where the likeness is one habit, and says nothing of the others.
	only string
}

func (g group) expects(h habit.Habit) bool {
	return (!g.loose || isGuard(h)) && (g.only == "" || g.only == h.Name)
}

// trait is something that functions can have in common.
type trait struct {
	likeness string
	loose    bool
}

func traitsOf(f *function) (traits []trait) {
	if f.Route {
		return []trait{{likeness: "routes of " + f.Container}}
	}
	if last := len(f.Words) - 1; last >= 0 {
		traits = append(traits, trait{likeness: fmt.Sprintf("names that start with %q", f.Words[0])}, trait{likeness: fmt.Sprintf("names that end in %q", f.Words[last])})
	}
	for _, h := range f.Habits {
		if h.Mark && !isNoise(h) {
			traits = append(traits, trait{likeness: "marked " + markFamily(h.Label, h.Name)})
		}
	}
	if len(f.Parameters) > 0 {
		traits = append(traits, trait{likeness: sameParameters + strings.Join(f.Parameters, ",")}, trait{likeness: sameFirst + f.Parameters[0], loose: true})
	}
	return traits
}

// These likenesses end in source text, which is compared and not shown.
const (
	sameParameters = "the same parameters\x00"
	sameFirst      = "the same first parameter\x00"
)

// markFamily makes one of the marks that differ only in an HTTP method, such as @app.get and @app.post.
func markFamily(label, name string) string {
	for _, method := range []string{"get", "post", "put", "patch", "delete", "Get", "Post", "Put", "Patch", "Delete"} {
		if name == method || strings.HasPrefix(name, method+"Mapping") || name == "Http"+method {
			return strings.TrimSuffix(strings.TrimSuffix(label, "]"), name) + "<HTTP method>" + label[len(strings.TrimSuffix(label, "]")):]
		}
	}
	return label
}

// groupsOf returns the groups that a function belongs to, and the neighbours that are most like it.
func (c *codebase) groupsOf(f *function) (groups []group, closest []*function) {
	traits := traitsOf(f)
	groups = make([]group, len(traits))
	most := 1
	for _, other := range c.neighbours(f) {
		theirs, shared := traitsOf(other), 0
		for i, t := range traits {
			if slices.Contains(theirs, t) {
				likeness, _, _ := strings.Cut(t.likeness, "\x00")
				groups[i], shared = group{likeness: likeness, peers: append(groups[i].peers, other), loose: t.loose}, shared+1
			}
		}
		if shared > most {
			closest, most = nil, shared
		}
		if shared == most {
			closest = append(closest, other)
		}
	}
	return append(groups, c.counterparts(f)), closest
}

func isGoMethod(f *function) bool { return f.Container != "" && !f.Route && path.Ext(f.Path) == ".go" }

// neighbours are the other functions of the same container and visibility.
func (c *codebase) neighbours(f *function) []*function {
	all := c.after(f.Path)
	if isGoMethod(f) {
		all = c.beside(f.Path, f.Container+")")
	}
	return keep(all, func(other *function) bool {
		return other != f && !other.Exempt && other.Container == f.Container && other.Private == f.Private && other.Route == f.Route
	})
}

// counterparts are the same method in the folder's other types with the same base or, in Go, the same parameters.
func (c *codebase) counterparts(f *function) group {
	if len(f.Bases) == 0 && !isGoMethod(f) {
		return group{}
	}
	peers := keep(c.beside(f.Path, f.Name), func(other *function) bool {
		alike := hasAny(other.Bases, f.Bases...) || isGoMethod(other) && slices.Equal(other.Parameters, f.Parameters)
		return alike && other.Name == f.Name && other.Container != f.Container && !other.Exempt
	})
	return group{likeness: "the same method of like types", peers: peers}
}

// formerCompany are the neighbours that have a guard, or open with a call, that an edit takes out.
// However few of the file they are, the function was one of them.
func (c *codebase) formerCompany(e edit) (groups []group) {
	neighbours := c.neighbours(e.now)
	for _, h := range e.was.Habits {
		switch {
		case e.now.Mentions[h.Name]:
		case isGuard(h):
			peers := keep(neighbours, func(f *function) bool { _, has := f.Habit(h.Name); return has })
			groups = append(groups, group{likeness: "the same guard", peers: peers, only: h.Name})
		case opensWith(e.was, h.Name):
			peers := keep(neighbours, func(f *function) bool { return opensWith(f, h.Name) })
			groups = append(groups, group{likeness: "the same first call", peers: peers, only: h.Name})
		}
	}
	return groups
}

// opensWith reports whether a name is on the first line of a function that calls anything, and more calls follow.
func opensWith(f *function, name string) bool {
	calls := keep(f.Habits, func(h habit.Habit) bool { return !h.Mark })
	h, found := f.Habit(name)
	return found && !h.Mark && h.Line == calls[0].Line && h.Line < calls[len(calls)-1].Line
}

// folderMates stand in for the neighbours of a function in a file with few others.
func (c *codebase) folderMates(f *function) group {
	if f.Container != "" || f.Private || len(f.Parameters) == 0 {
		return group{}
	}
	peers := keep(c.beside(f.Path, ""), func(other *function) bool {
		return other != f && other.Container == "" && !other.Private && !other.Exempt && slices.Equal(other.Parameters, f.Parameters)
	})
	return group{likeness: "the same parameters, in this folder", peers: peers, loose: true}
}
