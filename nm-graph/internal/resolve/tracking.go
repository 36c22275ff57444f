package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/facts"
)

// work is a computation, and what it read: keys, and the results of other work.
type work struct {
	keys  []facts.Key
	needs []*work
	// running is set until it ends. Work that is asked for meanwhile is part of a cycle.
	running bool
	// cyclic marks a result that depends on where a cycle was entered. It holds
	// only for the file being linked, so that the order of files changes nothing.
	cyclic bool
	// alternatives counts the unions that it is in the middle of.
	alternatives int
	// file numbers the file that it was done for, and gathered the last that took its keys.
	file, gathered int
}

func (r *Resolver) depend(key facts.Key) {
	if keys := r.current.keys; len(keys) == 0 || keys[len(keys)-1] != key {
		r.current.keys = append(keys, key)
	}
}

// gather appends the keys that some work depends on, however indirectly.
func (w *work) gather(keys []facts.Key, file int) []facts.Key {
	if w.gathered == file {
		return keys
	}
	w.gathered, keys = file, append(keys, w.keys...)
	for _, need := range w.needs {
		keys = need.gather(keys, file)
	}
	return keys
}

func distinct(keys []facts.Key) []facts.Key {
	slices.Sort(keys)
	return slices.Compact(keys)
}

// cache keeps answers together with what they depend on. The zero value is empty.
type cache[K comparable, V any] struct{ answers map[K]*answer[V] }

type answer[V any] struct {
	work
	value V
}

// get computes an answer once, but makes everyone who asks depend on it. A
// question that needs its own answer gets the zero value.
func (c *cache[K, V]) get(r *Resolver, question K, compute func() V) V {
	asker, a := r.current, c.answers[question]
	if a == nil || a.cyclic && a.file != r.linked {
		if c.answers == nil {
			c.answers = map[K]*answer[V]{}
		}
		a = &answer[V]{work: work{running: true, file: r.linked}}
		c.answers[question], r.current = a, &a.work
		a.value = compute()
		a.running, r.current = false, asker
	}
	asker.cyclic = asker.cyclic || a.cyclic || a.running
	if recent := asker.needs[max(len(asker.needs)-4, 0):]; !slices.Contains(recent, &a.work) {
		asker.needs = append(asker.needs, &a.work)
	}
	return a.value
}
