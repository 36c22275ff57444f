package share

import (
	"cmp"
	"fmt"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/record"
)

// waiting is a synapse in the review queue.
type waiting struct {
	synapse.Link
	reason, hint string
}

// inOrder returns an edge's ends as the store and the queue keep them.
func inOrder(l synapse.Link) (source, target string) {
	return min(l.Source, l.Target), max(l.Source, l.Target)
}

// verdictKey is where the memory notes that a person approved or rejected an edge.
func verdictKey(l synapse.Link) string {
	source, target := inOrder(l)
	return fmt.Sprintf("reviewed %q %q", source, target)
}

// verdicts returns every verdict by its key.
func verdicts(store synapse.Store) (map[string]string, error) {
	notes, err := memory.Select(store.Tx, func(note *[2]string) []any { return []any{&note[0], &note[1]} },
		"SELECT key, value FROM meta WHERE key GLOB 'reviewed *'")
	found := map[string]string{}
	for _, note := range notes {
		found[note[0]] = note[1]
	}
	return found, err
}

func enqueue(store synapse.Store, w waiting) error {
	source, target := inOrder(w.Link)
	_, err := store.Tx.Exec("INSERT OR REPLACE INTO review_queue (source, target, score, reason, hint, weight, count) VALUES (?1, ?2, ?5, ?3, ?4, ?5, ?6)",
		source, target, w.reason, w.hint, w.Weight, w.Count)
	return err
}

func queue(store synapse.Store) ([]waiting, error) {
	return memory.Select(store.Tx, func(w *waiting) []any {
		w.Kind, w.Namespace = synapse.Edge, synapse.Shared
		return []any{&w.Source, &w.Target, &w.Weight, &w.Count, &w.reason, &w.hint}
	}, "SELECT source, target, weight, count, reason, hint FROM review_queue ORDER BY weight DESC, source, target")
}

// dequeue takes the chosen synapses out of the queue, and returns them.
func (r request) dequeue(store synapse.Store, chosen func(bundle.Pair) bool) (taken []waiting, err error) {
	all, err := queue(store)
	for _, w := range all {
		if pair, ok := r.local(w.Link); ok && chosen(pair) {
			if _, err := store.Tx.Exec("DELETE FROM review_queue WHERE (source, target) = (?, ?)", w.Source, w.Target); err != nil {
				return nil, err
			}
			taken = append(taken, w)
		}
	}
	return taken, err
}

func (r request) describe(edges []waiting) (records []record.Record) {
	for _, w := range edges {
		if pair, ok := r.local(w.Link); ok {
			records = append(records, record.SharedEdge{
				Source: pair.Source, Target: pair.Target, SourcePath: r.file(pair.Source), TargetPath: r.file(pair.Target),
				Weight: spell.Round(w.Weight, 3), Count: w.Count, Reason: w.reason, Hint: w.hint,
			})
		}
	}
	return records
}

type list struct {
	Pending bool `long:"pending" description:"List those that wait for review instead"`
	Limit   uint `short:"n" long:"limit" value-name:"N" description:"List no more than this"`
}

func (c list) act(r request) ([]record.Record, error) {
	var edges []waiting
	err := r.consult(func(store synapse.Store) (err error) {
		if c.Pending {
			edges, err = queue(store)
			return err
		}
		links, err := store.List(synapse.Edge, synapse.Shared)
		for _, l := range links {
			edges = append(edges, waiting{Link: l})
		}
		return err
	})
	records := r.describe(edges)
	if c.Limit > 0 {
		records = records[:min(uint(len(records)), c.Limit)]
	}
	return records, err
}

// The verdicts of a review.
const (
	approved = "approved"
	rejected = "rejected"
)

type (
	approve struct{ Ends ends }
	reject  struct{ Ends ends }
)

func (c approve) act(r request) ([]record.Record, error) { return r.decide(c.Ends, approved) }
func (c reject) act(r request) ([]record.Record, error)  { return r.decide(c.Ends, rejected) }

func (r request) decide(e ends, verdict string) (records []record.Record, err error) {
	pair, err := e.pair(r)
	if err = cmp.Or(err, r.expectMemory()); err != nil {
		return nil, err
	}
	var taken []waiting
	err = r.update(func(store synapse.Store) (err error) {
		if taken, err = r.dequeue(store, func(p bundle.Pair) bool { return p == pair }); err != nil || len(taken) == 0 {
			return err
		}
		edge := &taken[0].Link
		if verdict == approved {
			edge.Weight = synapse.Edge.MaxWeight() // a person vouches for it
			err = store.Merge(*edge)
		}
		return cmp.Or(err, memory.SetMeta(store.Tx, verdictKey(*edge), verdict))
	})
	if err == nil && len(taken) == 0 {
		err = fmt.Errorf(`%s and %s were not found in the review queue; "neuralmind memory review-list" shows it`, e.Args.Source, e.Args.Target)
	}
	return r.describe(taken), err
}
