package synapse

import (
	"cmp"
	"math"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/memory"
)

// The most that the store keeps. Beyond it, the weakest links and the oldest lessons go.
const (
	MaxLinks   = 20_000 // of each kind
	MaxLessons = 1000
)

// LastDecayKey is where [memory.Meta] has the time of the last [Store.Decay], in RFC 3339.
const LastDecayKey = "last_decay"

// lessonHalfLives is how long it takes a lesson to fade to a hundredth.
const lessonHalfLives = 6.6

// Fade is the share that a namespace still has of something that happened at a time.
func (s Store) Fade(namespace string, at time.Time) float64 {
	return math.Exp2(-max(0, days(at, s.Now)) / HalfLife(namespace))
}

// Decay removes what has faded away, and what is over the cap. Weights fade as
// they are read, so how often it runs makes no difference to them.
func (s Store) Decay() (pruned Counts, err error) {
	if pruned.Edges, err = s.pruneFaded(Edge); err != nil {
		return pruned, err
	}
	if pruned.Transitions, err = s.pruneFaded(Transition); err != nil {
		return pruned, err
	}
	since := func(namespace string) int64 {
		return s.Now.Add(-time.Duration(lessonHalfLives*HalfLife(namespace)*24) * time.Hour).UnixMicro()
	}
	pruned.Lessons, err = memory.Change(s.Tx, `DELETE FROM lessons WHERE at < CASE namespace WHEN ? THEN ? WHEN ? THEN ? ELSE ? END
		OR id IN (SELECT id FROM lessons ORDER BY at DESC LIMIT -1 OFFSET ?)`,
		Shared, since(Shared), Ephemeral, since(Ephemeral), since(Personal), MaxLessons)
	if err != nil {
		return pruned, err
	}
	if _, err = s.Tx.Exec("DELETE FROM file_ids WHERE id NOT IN (SELECT source_file FROM synapses UNION SELECT target_file FROM synapses)"); err != nil {
		return pruned, err
	}
	return pruned, memory.SetMeta(s.Tx, LastDecayKey, s.Now.UTC().Format(time.RFC3339))
}

func (s Store) pruneFaded(kind Kind) (int, error) {
	links, err := s.List(kind, "")
	if err != nil {
		return 0, err
	}
	worth := func(l Link) float64 {
		if l.LongTerm() {
			return l.Weight + kind.MaxWeight()
		}
		return l.Weight
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(worth(b), worth(a)) })
	kept := min(len(links), MaxLinks)
	for kept > 0 && links[kept-1].Weight < kind.prunedBelow() {
		kept--
	}
	return s.deleteAll(links[kept:])
}

// PruneIdle removes the edges that were last used before a time, unless they are long-term.
func (s Store) PruneIdle(before time.Time) (int, error) {
	links, err := s.read("kind = ? AND used_at < ?", string(Edge), before.UnixMicro())
	if err != nil {
		return 0, err
	}
	return s.deleteAll(slices.DeleteFunc(links, Link.LongTerm))
}

func (s Store) deleteAll(links []Link) (int, error) {
	for _, l := range links {
		if _, err := s.Delete(l); err != nil {
			return 0, err
		}
	}
	return len(links), nil
}
