// Package synapse keeps the links that work leaves between files: which go
// together, and which follows which. A link grows with use and fades without it.
//
// Paths start at the repository's top; see [memory.Stored] and [memory.Local].
package synapse

import (
	"math"
	"strings"
	"time"
	"unicode"
)

// Kind tells the two sorts of link apart.
type Kind string

const (
	// Edge joins two node ids, and has no direction. It weighs up to 1.
	Edge Kind = "edge"
	// Transition leads from a path to the one worked on next. It weighs up to 100.
	Transition Kind = "transition"
)

// MaxWeight is the most that a link can weigh.
func (k Kind) MaxWeight() float64 {
	if k == Transition {
		return 100
	}
	return 1
}

func (k Kind) prunedBelow() float64 {
	if k == Transition {
		return 0.5
	}
	return 0.01
}

// An edge that was used LongTermCount times never fades below LongTermFloor.
const (
	LongTermCount = 5
	LongTermFloor = 0.20
)

// The bounds of a learned half-life, in days.
const (
	MinHalfLife = 3
	MaxHalfLife = 120
)

// Link is an edge or a transition in one namespace.
type Link struct {
	Kind                      Kind
	Namespace, Source, Target string
	// SourcePath and TargetPath are the files that hold the ends, where known.
	SourcePath, TargetPath string
	// Weight is as it was at Weighed. In a link that was read, that is now.
	Weight float64
	Count  int
	// HalfLife is the learned one, in days, or 0 for the namespace's.
	HalfLife               float64
	Created, Used, Weighed time.Time
}

// LongTerm reports whether the link is safe from decay and pruning.
func (l Link) LongTerm() bool {
	return l.Kind == Edge && l.Count >= LongTermCount && l.Weight >= LongTermFloor && l.Namespace != Ephemeral
}

// at returns the link as it is later. Its half-life starts as the learned one,
// and drifts back to the namespace's for as long as the link is idle.
func (l Link) at(now time.Time) Link {
	if !now.After(l.Weighed) {
		return l
	}
	usual, floor := HalfLife(l.Namespace), 0.0
	if l.LongTerm() {
		floor = LongTermFloor
	}
	kept := math.Exp2(-days(l.Weighed, now) / usual)
	if l.HalfLife > 0 {
		drift := (l.HalfLife - usual) * math.Exp2(-days(l.Used, now)/usual)
		kept = (usual*kept + drift) / (usual + drift)
	}
	l.Weight, l.Weighed = max(floor, l.Weight*kept), now
	return l
}

// used returns the link after one more use, which adds gain to its weight.
func (l Link) used(now time.Time, gain float64) Link {
	l = l.at(now)
	l.Weight, l.Count, l.Used = min(l.Kind.MaxWeight(), l.Weight+gain), l.Count+1, l.Weighed
	if age := days(l.Created, now); age >= 1 && l.Kind == Edge && l.Namespace != Ephemeral {
		pace := math.Log2(1 + float64(l.Count)/age) // 1 for daily use, which earns the middle of the range
		l.HalfLife = MinHalfLife + (MaxHalfLife-MinHalfLife)*pace/(1+pace)
		if l.Namespace == Shared {
			l.HalfLife = max(l.HalfLife, HalfLife(Shared))
		}
	}
	return l
}

// ordered puts an edge's lesser end first.
func (l Link) ordered() Link {
	if l.Kind == Edge && l.Source > l.Target {
		l.Source, l.Target, l.SourcePath, l.TargetPath = l.Target, l.Source, l.TargetPath, l.SourcePath
	}
	return l
}

func days(from, to time.Time) float64 { return to.Sub(from).Hours() / 24 }

// FileID returns the node id of the file at path.
func FileID(path string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(path, separates), "_"))
}

// FileOf returns the id of the file that holds an end of a link, be that a node id or a path.
func FileOf(end string) string {
	if !strings.ContainsAny(end, "./") {
		end, _, _ = strings.Cut(end, "__")
	}
	return FileID(end)
}
