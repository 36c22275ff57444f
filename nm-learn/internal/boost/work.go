package boost

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/nm-learn/internal/notice"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const (
	// maxWorkedOn is how many files one question gets from lessons.
	maxWorkedOn = 8
	// Below minToOffer a file is only helped if the search found it, and below minToCount not at all.
	minToOffer = 0.2
	minToCount = 0.03
	spreadHops = 2
)

// recall is a look into the memory. It begins with the question, while the search
// still runs, and needs the best hits only for its last step.
type recall struct {
	seeds      chan map[string]float64
	done       chan error
	traces     []*trace
	neighbours []synapse.Neighbour
	// offered is the files of all hits. It is set before seeds is sent.
	offered []string
	notes   []record.Note
}

// access is what a recall may do.
type access struct{ write, notes bool }

func startRecall(ctx context.Context, p project.Project, header record.Stream, query record.Query, commits func() *history.History, may access) *recall {
	r := &recall{seeds: make(chan map[string]float64, 1), done: make(chan error, 1)}
	seeds := sync.OnceValue(func() map[string]float64 { return <-r.seeds })
	go func() {
		question := lesson.Wording{Terms: lesson.Terms(query.Text), Model: query.Model, Vector: lesson.Quantize(query.Vector)}
		r.done <- activity.Recall(ctx, p, may.write, func(tx *sql.Tx) error {
			store, view := synapse.In(tx), synapse.Merged(synapse.Active(p, header))
			matches, err := lesson.Similar(store, view, question)
			followRenames(p, matches, commits)
			if r.traces = follow(matches); err == nil && may.notes {
				r.notes, err = notice.ForQuestion(tx, p, query)
			}
			if err == nil {
				r.neighbours, err = store.Spread(view, seeds(), spreadHops)
			}
			if err != nil || !may.notes || !p.HasNotedFiles() {
				return err
			}
			anchored, err := notice.ForFiles(tx, p, r.offered, note.Active)
			r.notes = notice.Merge(r.notes, anchored)
			return err
		})
	}()
	return r
}

// followRenames moves outcomes to the names that their files have now. The memory
// itself keeps the old name, which other branches and worktrees may still use.
func followRenames(p project.Project, matches []lesson.Match, commits func() *history.History) {
	for _, m := range matches {
		for i, o := range m.Outcomes {
			path := memory.Local(p, o.Path)
			if now, renamed := commits().Renamed(path); renamed && !lesson.Present(p, path) {
				m.Outcomes[i].Path, m.Outcomes[i].Node = memory.Stored(p, now), "" // an id is made from the path
			}
		}
	}
}

// addWork credits the files that similar prompts led to, and those that are worked on with the best hits.
func (a *answer) addWork(p project.Project, r *recall) error {
	for _, hit := range a.hits {
		r.offered = append(r.offered, hit.Path)
	}
	r.offered = slices.Compact(r.offered)
	r.seeds <- a.seeds(p)
	if err := <-r.done; err != nil {
		return err
	}
	a.creditTraces(p, r.traces)
	a.creditNeighbours(p, r.neighbours)
	return nil
}

func (a *answer) seeds(p project.Project) map[string]float64 {
	seeds := map[string]float64{}
	for i, path := range a.leaders() {
		seeds[synapse.FileID(memory.Stored(p, path))] = 1 / float64(i+1)
	}
	return seeds
}

func (a *answer) creditTraces(p project.Project, traces []*trace) {
	credited := 0
	for _, t := range traces {
		path := memory.Local(p, t.path)
		if a.offers(path) {
			a.credit(path, "rejected", t.rejection, "marked bad for a similar question")
		}
		strength := t.strength()
		if credited == maxWorkedOn || strength < minToCount || strength < minToOffer && !a.offers(path) || !lesson.Present(p, path) {
			continue
		}
		credited++
		if !slices.ContainsFunc(a.hits, func(hit record.Hit) bool { return hit.Path == path && hit.ID != "" }) {
			a.credit(path, "recalled", strength, "") // stands in for the points that a search gives any file
		}
		a.credit(path, "worked_on", strength, t.reason())
		if strength >= minToOffer {
			a.pointAt(path, t.spot(p, path), strength)
		}
	}
}

// pointAt credits the hit at a spot in a file, which gets one there if it has none.
func (a *answer) pointAt(path string, spot record.Hit, strength float64) {
	var sibling, best *record.Hit
	for i := range a.hits {
		hit := &a.hits[i]
		switch {
		case hit.Path != path:
			continue
		case hit.Signals[record.SignalNamed] > 0:
			return // the question itself says which symbol
		case hit.ID == "" && hit.Lines == (record.Span{}):
			hit.ID, hit.Focus, best = spot.ID, spot.Focus, hit
		case spot.ID != "" && hit.ID == spot.ID,
			hit.Lines.Contains(spot.Focus) && !hit.Kind.IsType() && (best == nil || hit.Lines.Len() < best.Lines.Len()):
			best = hit
		}
		sibling = hit
	}
	if spot.ID == "" && spot.Focus == (record.Span{}) {
		return
	}
	if best == nil {
		spot.Path, spot.FileKind, spot.Role, spot.Reasons = path, sibling.FileKind, sibling.Role, slices.Clone(sibling.Reasons)
		spot.Signals = maps.Clone(sibling.Signals)
		maps.DeleteFunc(spot.Signals, func(name string, _ float64) bool {
			return strings.HasPrefix(name, "span_") || name == record.SignalExact
		})
		a.hits = append(a.hits, spot)
		best = &a.hits[len(a.hits)-1]
	}
	give(best, "span_worked_on", strength, "")
}

func (a *answer) creditNeighbours(p project.Project, neighbours []synapse.Neighbour) {
	if len(neighbours) == 0 {
		return
	}
	paths := map[string]string{}
	for _, n := range neighbours {
		paths[n.File] = memory.Local(p, n.Path)
	}
	for _, hit := range a.hits {
		paths[synapse.FileID(memory.Stored(p, hit.Path))] = hit.Path
	}
	for _, n := range neighbours {
		path := paths[n.File]
		if n.Weight >= minToCount && a.offers(path) || n.Weight >= minToOffer && lesson.Present(p, path) {
			a.credit(path, "works_with", min(1, n.Weight), fmt.Sprintf("worked on with %s %s", cmp.Or(paths[n.From], n.From), times(n.Count)))
		}
	}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}
