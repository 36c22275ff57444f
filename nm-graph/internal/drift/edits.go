package drift

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/habit"
	"neuralmind/schema/record"
)

// edit is a function that a change adds or alters.
type edit struct {
	now *function
	// was is nil for a new function. Otherwise wasAmong holds the rest of the file that it was in.
	was      *function
	wasAmong []*function
}

// sameFunction holds the ways to recognise a function after a change, surest first.
var sameFunction = []func(was, now *function) bool{
	func(was, now *function) bool { return was.Label == now.Label && was.Text == now.Text },
	func(was, now *function) bool {
		return was.Label == now.Label && slices.Equal(was.Parameters, now.Parameters)
	},
	func(was, now *function) bool { return was.Label == now.Label },
	func(was, now *function) bool { return was.Name == now.Name },
	isRenamed,
}

// isRenamed reports whether two functions differ in little but their names.
func isRenamed(was, now *function) bool {
	old, lines := strings.Split(was.Text, "\n"), strings.Split(strings.ReplaceAll(now.Text, now.Name, was.Name), "\n")
	same := len(keep(lines, func(line string) bool { return len(strings.TrimSpace(line)) > 1 && slices.Contains(old, line) }))
	sameHabits := len(now.Habits) > 0 && slices.EqualFunc(was.Habits, now.Habits, func(a, b habit.Habit) bool { return a.Name == b.Name })
	return sameHabits || slices.Equal(old, lines) || 3*same > 2*max(len(old), len(lines))
}

// edits pairs each function with its earlier self, in its own file and then in any other that changed.
func (c *codebase) edits(changes []record.Change) []edit {
	var paired, added []edit
	var gone []*function
	files := map[string][]*function{}
	for _, change := range changes {
		if !c.wanted(change.Path) {
			continue
		}
		old := cmp.Or(change.OldPath, change.Path)
		files[old] = c.before(old)
		var edits []edit
		for _, f := range c.after(change.Path) {
			edits = append(edits, edit{now: f})
		}
		gone = append(gone, pair(edits, slices.Clone(files[old]))...)
		paired = append(paired, keep(edits, func(e edit) bool { return e.was != nil })...)
		added = append(added, keep(edits, func(e edit) bool { return e.was == nil })...)
	}
	pair(added, gone)
	all := append(paired, added...)
	for i, e := range all {
		if e.was != nil {
			all[i].wasAmong = files[e.was.Path]
		}
	}
	return keep(all, func(e edit) bool { return e.was == nil || e.was.Text != e.now.Text })
}

// pair gives edits their earlier functions, and returns those that are left.
func pair(edits []edit, earlier []*function) []*function {
	for _, same := range sameFunction {
		for i, e := range edits {
			if e.was != nil {
				continue
			}
			if at := slices.IndexFunc(earlier, func(was *function) bool { return same(was, e.now) }); at >= 0 {
				edits[i].was = earlier[at]
				earlier = slices.Delete(earlier, at, at+1)
			}
		}
	}
	return earlier
}
