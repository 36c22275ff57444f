package drift

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/habit"
)

// maxHelpers is how many helpers may lie between a function and a guard.
const maxHelpers = 3

// reaches reports whether a function uses a name, itself or through helpers among the given functions.
func reaches(start *function, name string, among []*function) bool {
	byName := map[string][]*function{}
	for _, f := range among {
		byName[f.Name] = append(byName[f.Name], f)
	}
	seen := map[*function]bool{start: true}
	ring := []*function{start}
	for range maxHelpers + 1 {
		var next []*function
		for _, f := range ring {
			if f.Mentions[name] {
				return true
			}
			for called := range f.Mentions {
				for _, helper := range nearest(byName[called], f) {
					if !seen[helper] {
						next, seen[helper] = append(next, helper), true
					}
				}
			}
		}
		ring = next
	}
	return false
}

// delegates reports whether an edit gains a call that leads to a name. Coming just as that name goes, a namesake is enough.
func delegates(e edit, name string, among []*function) bool {
	return e.was != nil && slices.ContainsFunc(among, func(f *function) bool {
		return e.now.Mentions[f.Name] && !e.was.Mentions[f.Name] && !isEveryday(f.Name) && reaches(f, name, among)
	})
}

// nearest picks the functions that a caller may mean by a name: those of its own file, or else those that its call fits.
func nearest(namesakes []*function, caller *function) []*function {
	own := keep(namesakes, func(f *function) bool { return f.Path == caller.Path && f != caller && !isNamesake(caller, f) })
	if len(own) > 0 || len(namesakes) > 0 && isEveryday(namesakes[0].Name) {
		return own
	}
	return keep(namesakes, func(f *function) bool { return mayCall(caller, f) })
}

// isNamesake reports whether a caller only shares a name with its own sibling, as db.query() does with query().
func isNamesake(caller, f *function) bool {
	return f.Container == caller.Container && !mayCall(caller, f)
}

// mayCall reports whether more than a name ties a caller to a function.
func mayCall(caller, f *function) bool {
	call, called := caller.Habit(f.Name)
	switch {
	case called && isGuard(call):
		return true
	case slices.Contains([]string{"", "self", "this", "cls", "super", "base", "parent", "static"}, strings.ToLower(strings.TrimPrefix(call.Owner, "$"))):
		inherited := called && caller.Container != "" && caller.Name != f.Name && len(caller.Bases) > 0
		return f.Container == "" || f.Container == caller.Container || inherited || slices.Contains(caller.Bases, f.Container)
	case f.Container == "":
		return hasAny(habit.Words(call.Owner), habit.Words(path.Base(path.Dir(f.Path))+" "+path.Base(f.Path))...)
	}
	return isGoMethod(f) && f.Container == caller.Container || hasAny(habit.Words(call.Owner), habit.Words(f.Container)...)
}
