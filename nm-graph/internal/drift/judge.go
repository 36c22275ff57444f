package drift

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/habit"
	"neuralmind/schema/record"
)

// allowance, anywhere in a function, says that its differences are meant.
const allowance = "neuralmind:allow-drift"

type judge struct {
	*codebase
	cohesion float64
	minPeers int
}

// custom is a habit that most of a group has.
type custom struct {
	habit.Habit
	group
	keepers []*function
}

// share counts the changed function as one of the group.
func (c custom) share() float64 { return float64(len(c.keepers)) / float64(len(c.peers)+1) }

// gravest puts guards first, and then what more peers agree on.
func gravest(a, b custom) int {
	weight := func(c custom) float64 {
		if isGuard(c.Habit) {
			return 1 + c.share()
		}
		return c.share()
	}
	return cmp.Or(cmp.Compare(weight(b), weight(a)), len(b.keepers)-len(a.keepers))
}

func (j judge) changes(ctx context.Context, changes []record.Change) record.Drift {
	type breach struct {
		edit
		custom
	}
	var breaches []breach
	edits := j.edits(changes)
	for _, e := range edits {
		if c, found := j.broken(ctx, e); found {
			breaches = append(breaches, breach{e, c})
		}
	}
	slices.SortStableFunc(breaches, func(a, b breach) int { return gravest(a.custom, b.custom) })
	result := record.Drift{Checked: len(edits), Omissions: []record.Omission{}}
	for _, b := range breaches {
		result.Omissions = append(result.Omissions, j.omission(b.edit, b.custom))
	}
	return result
}

// broken returns the gravest custom that an edit breaks. One is enough to make its author look at the peers.
func (j judge) broken(ctx context.Context, e edit) (custom, bool) {
	f := e.now
	if f.Exempt || strings.Contains(f.Text, allowance) || e.was != nil && !losesAny(e) {
		return custom{}, false
	}
	groups, closest := j.groupsOf(f)
	if e.was != nil {
		groups = append(groups, j.formerCompany(e)...)
	} else if len(j.neighbours(f)) < j.minPeers {
		groups = append(groups, j.folderMates(f))
	}
	for _, c := range j.customs(groups) {
		switch {
		case f.Mentions[c.Name], f.Name == c.Name, !c.expects(c.Habit):
		case e.was == nil && !j.isExpected(f, c, closest):
		case e.was != nil && !isDropped(e, c):
		case j.callersKeep(f, c), reaches(f, c.Name, j.after(f.Path)):
		default:
			if around := j.around(ctx, c.Name, f.Path); !reaches(f, c.Name, around) && !delegates(e, c.Name, around) {
				return c, true
			}
		}
	}
	return custom{}, false
}

func losesAny(e edit) bool {
	return slices.ContainsFunc(e.was.Habits, func(h habit.Habit) bool { return !e.now.Mentions[h.Name] })
}

// customs returns what each group agrees on, gravest first.
func (j judge) customs(groups []group) (customs []custom) {
	for _, g := range groups {
		var found []custom
		places := map[string]int{}
		for _, peer := range g.peers {
			for _, h := range peer.Habits {
				at, known := places[h.Name]
				if !known {
					at, places[h.Name], found = len(found), len(found), append(found, custom{Habit: h, group: g})
				}
				found[at].keepers, found[at].Step = append(found[at].keepers, peer), found[at].Step && h.Step
			}
		}
		customs = append(customs, keep(found, func(c custom) bool {
			return len(c.keepers) >= j.minPeers && c.share() >= j.cohesion && !isNoise(c.Habit)
		})...)
	}
	slices.SortStableFunc(customs, gravest)
	return customs
}

// isExpected reports whether a new function ought to keep a custom. Like functions compute
// different things, so it takes a guard, or a step that all take in a function that otherwise follows them.
func (j judge) isExpected(f *function, c custom, closest []*function) bool {
	keeping := keep(closest, func(peer *function) bool { return peer.Mentions[c.Name] })
	if 2*len(keeping) < len(closest) || replaces(f.Habits, c) {
		return false
	}
	if isGuard(c.Habit) {
		return !isAccessor(f)
	}
	follows := slices.ContainsFunc(f.Habits, func(h habit.Habit) bool { return !isNoise(h) && c.isUsual(h) })
	opening := !slices.ContainsFunc(c.keepers, func(peer *function) bool { return !opensWith(peer, c.Name) })
	return (c.Step || opening) && len(c.keepers) == len(c.peers) && (follows || c.Mark)
}

// isAccessor reports whether a method only hands out or sets a field.
func isAccessor(f *function) bool {
	const longest = 4
	short := f.Container != "" && len(f.Habits) == 0 && f.Lines.Last()-f.Lines.First() < longest
	return short && !f.Route && (len(f.Parameters) == 0 || len(f.Words) > 0 && f.Words[0] == "set")
}

// isUsual reports whether most of those who keep the custom also have another habit.
func (c custom) isUsual(h habit.Habit) bool {
	sharing := keep(c.keepers, func(f *function) bool {
		theirs, found := f.Habit(h.Name)
		return found && theirs.Mark == h.Mark
	})
	return 2*len(sharing) > len(c.keepers)
}

// replaces reports whether one of the habits does the custom's job in another way.
func replaces(habits []habit.Habit, c custom) bool {
	return slices.ContainsFunc(habits, func(h habit.Habit) bool { return standsFor(h, c.Habit) && !c.isUsual(h) })
}

// isDropped reports whether an edit takes a custom out and puts nothing in its place.
// Other than a guard, a call may go when the function is rewritten with new ones.
func isDropped(e edit, c custom) bool {
	gained := keep(e.now.Habits, func(h habit.Habit) bool { return !e.was.Mentions[h.Name] })
	if !reaches(e.was, c.Name, e.wasAmong) || replaces(gained, c) {
		return false
	}
	return isGuard(c.Habit) || len(gained) == 0 && e.was.Mentions[c.Name]
}

// callersKeep reports whether a function is a helper: its file calls it, and only where the custom is kept.
func (j judge) callersKeep(f *function, c custom) bool {
	callers := keep(j.after(f.Path), func(other *function) bool {
		return other.Name != f.Name && other.Mentions[f.Name] && !isNamesake(other, f)
	})
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(caller *function) bool { return !caller.Mentions[c.Name] && caller.Name != c.Name })
}

func (j judge) omission(e edit, c custom) record.Omission {
	f := e.now
	o := record.Omission{
		Node: f.ID, Label: f.Label, File: f.Path, Line: f.Lines.First(), Skips: c.Name, SkipsLabel: c.Label,
		Peers: len(c.keepers), GroupSize: len(c.peers) + 1, Share: math.Round(1000*c.share()) / 1000,
		Removed: e.was != nil, Likeness: c.likeness,
	}
	if defined := keep(j.users[c.Name], func(f *function) bool { return f.Name == c.Name }); len(defined) == 1 {
		o.Skips = defined[0].ID
	}
	verb := "skips"
	if o.Removed {
		verb = "no longer uses"
	}
	o.Message = fmt.Sprintf("%s %s %s, which %d of its %d peers use", f.Label, verb, c.Label, len(c.keepers), len(c.peers))
	for _, peer := range c.keepers {
		h, _ := peer.Habit(c.Name)
		o.Evidence = append(o.Evidence, record.Related{Path: peer.Path, Lines: record.Span{h.Line, h.Line}, Message: peer.Label})
	}
	return o
}
