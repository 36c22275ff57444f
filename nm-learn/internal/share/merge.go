package share

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/legacy"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

type importFile struct {
	Namespace string                `long:"namespace" value-name:"NAME" description:"Where it goes (default: the bundle's own namespace)"`
	Args      struct{ File string } `positional-args:"yes" required:"yes"`
}

func (c importFile) act(r request) ([]record.Record, error) {
	if err := checkNamespace(cmp.Or(c.Namespace, synapse.Personal)); err != nil {
		return nil, err
	}
	merge, err := c.read(r)
	if err != nil {
		remedy := `name a file that "neuralmind memory export" wrote`
		if filepath.Base(c.Args.File) == project.TeamFile {
			remedy = teamRemedy(err)
		}
		return nil, fmt.Errorf("nothing was imported from %s: %w; %s", c.Args.File, err, remedy)
	}
	result := record.Merged{From: c.Args.File, Namespace: c.Namespace}
	err = r.update(func(store synapse.Store) error { return merge(store, &result) })
	return []record.Record{result}, err
}

// merger adds what was read to the memory, and counts it.
type merger func(synapse.Store, *record.Merged) error

func (c importFile) read(r request) (merger, error) {
	file, err := os.Open(c.Args.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bufio.NewReader(file)
	if head, _ := content.Peek(100); legacy.IsDatabase(head) {
		old, err := legacy.Read(r.ctx, c.Args.File)
		return func(store synapse.Store, result *record.Merged) error { return r.adopt(store, old, result) }, err
	}
	b, err := bundle.Read(content)
	if err != nil {
		return nil, err
	}
	namespace := cmp.Or(c.Namespace, b.Namespace)
	return func(store synapse.Store, result *record.Merged) error {
		left := r.tidy(b, synapse.MaxLinks)
		result.Namespace, result.LeftOut = namespace, left.Private+left.OverLimit
		return r.merge(store, b, result)
	}, checkNamespace(namespace)
}

// merge adds a tidy bundle to the result's namespace. Retractions touch only the shared one.
func (r request) merge(store synapse.Store, b *bundle.Bundle, result *record.Merged) error {
	if result.Namespace == synapse.Shared {
		gone, err := r.withdraw(store, b)
		if err != nil {
			return err
		}
		result.Retracted = gone.Edges + gone.Transitions
		if _, err := r.dequeue(store, func(p bundle.Pair) bool { _, enters := b.Synapses[p]; return enters }); err != nil {
			return err
		}
	}
	for _, kind := range kinds {
		incoming := bundle.Entries{}
		for pair, strength := range entries(b, kind) {
			l := r.stored(kind, result.Namespace, pair)
			if kind == synapse.Edge {
				l.Source, l.Target = inOrder(l)
			}
			incoming.Raise(bundle.Pair{Source: l.Source, Target: l.Target}, strength)
			r.tally(result, kind, pair)
		}
		if err := raise(store, kind, result.Namespace, incoming); err != nil {
			return err
		}
	}
	return nil
}

// raise is [synapse.Store.Merge] for links that have no age. It prepares one
// statement, so that the largest team file fits within the deadline of a hook.
func raise(store synapse.Store, kind synapse.Kind, namespace string, incoming bundle.Entries) error {
	held, err := store.List(kind, namespace)
	if err != nil {
		return err
	}
	for _, l := range held {
		if pair := (bundle.Pair{Source: l.Source, Target: l.Target}); incoming[pair].Count > 0 {
			incoming.Raise(pair, bundle.Strength{Weight: l.Weight, Count: l.Count})
		}
	}
	upsert, err := store.Tx.Prepare(`INSERT INTO synapses (kind, namespace, source, target, source_file, target_file,
			weight, count, half_life, created_at, used_at, weighed_at) VALUES (?, ?, ?, ?, ?, ?, ?7, ?8, 0, ?9, ?9, ?9)
		ON CONFLICT DO UPDATE SET weight = ?7, count = ?8, used_at = ?9, weighed_at = ?9`)
	if err != nil {
		return err
	}
	defer upsert.Close()
	for _, p := range bundle.Pairs(incoming) {
		_, err := upsert.Exec(string(kind), namespace, p.Source, p.Target, synapse.FileOf(p.Source), synapse.FileOf(p.Target),
			incoming[p].Weight, incoming[p].Count, store.Now.UnixMicro())
		if err != nil {
			return err
		}
	}
	return nil
}

func (r request) tally(result *record.Merged, kind synapse.Kind, pair bundle.Pair) {
	if kind == synapse.Edge {
		result.Synapses++
	} else {
		result.Transitions++
	}
	if r.file(pair.Source) == "" || r.file(pair.Target) == "" {
		result.Unresolved++
	}
}

// adopt adds the Python NeuralMind's memory, each link with its age.
func (r request) adopt(store synapse.Store, old legacy.Memory, result *record.Merged) error {
	var links []synapse.Link
	taken := map[synapse.Kind]int{}
	for _, l := range old.Links {
		l.Namespace = cmp.Or(result.Namespace, l.Namespace)
		pair, ok := r.admit(l.Kind, bundle.Pair{Source: l.Source, Target: l.Target})
		if !ok || checkNamespace(l.Namespace) != nil || taken[l.Kind] == synapse.MaxLinks {
			result.LeftOut++
			continue
		}
		l.Source, l.Target = r.storedEnd(l.Kind, pair.Source), r.storedEnd(l.Kind, pair.Target)
		if l.Weighed.After(store.Now) { // by a clock that was wrong; it would never fade
			l.Created, l.Used, l.Weighed = store.Now, store.Now, store.Now
		}
		links = append(links, l)
		taken[l.Kind]++
		r.tally(result, l.Kind, pair)
	}
	queued := map[bundle.Pair]bool{} // it queued a synapse again with each version of the team's file
	for _, p := range old.Pending {
		if pair, ok := r.admit(synapse.Edge, bundle.Pair{Source: p.Source, Target: p.Target}); ok {
			w := waiting{r.stored(synapse.Edge, synapse.Shared, pair), cli.Printable(p.Reason), cli.Printable(p.Hint)}
			w.Weight, w.Count, queued[pair] = min(max(p.Score, 0), 1), 1, true
			if err := enqueue(store, w); err != nil {
				return err
			}
		}
	}
	result.Pending = len(queued)
	return store.Merge(links...)
}
