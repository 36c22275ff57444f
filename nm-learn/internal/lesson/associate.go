package lesson

import (
	"maps"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/record"
)

const (
	// together is the longest pause within one stretch of work.
	together = 30 * time.Minute
	// A file is joined to at most maxPartners others, from the last lookBack events.
	maxPartners = 9
	lookBack    = 40
)

// gain is what an edge grows by. Reading is often only looking around.
func gain(a, b record.EventKind) float64 {
	switch {
	case a != b:
		return 0.06
	case a == record.EventEdit:
		return 0.3
	}
	return 0.02
}

// associate joins a file to those that its conversation worked on just before, and returns those.
func associate(store synapse.Store, e event) ([]string, error) {
	earlier, err := memory.Select(store.Tx, func(e *event) []any { return []any{&e.prompt, &e.at, &e.kind, &e.path} }, `
		SELECT coalesce(prompt, 0), at, kind, path FROM events INDEXED BY events_in_order
		WHERE session = ? AND at BETWEEN ? AND ? AND id < ? AND subagent = ? AND teaches AND kind IN ('read', 'edit') AND path != ''
		ORDER BY at DESC, id DESC LIMIT ?`, e.session, e.before(together), e.at, e.id, e.subagent, lookBack)
	if err != nil {
		return nil, err
	}
	for _, from := range justBefore(e, earlier) {
		if err := store.Reinforce(synapse.Transition, e.namespace, from.path, e.path, 1); err != nil {
			return nil, err
		}
	}
	gains := partners(e, earlier)
	for path, gain := range gains {
		if err := store.Reinforce(synapse.Edge, e.namespace, path, e.path, gain); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(gains)), nil
}

// justBefore returns the latest event before e, or all of a batch that was saved at once.
func justBefore(e event, earlier []event) (latest []event) {
	for _, other := range earlier {
		if other.at < e.at && (latest == nil || other.at == latest[0].at) {
			latest = append(latest, other)
		}
	}
	return latest
}

// partners returns the gain for each file since the last event like e. Going
// back and forth for one prompt counts once.
func partners(e event, earlier []event) map[string]float64 {
	gains := map[string]float64{}
	for _, other := range earlier {
		if other.path == e.path && other.kind == e.kind {
			if e.prompt != 0 && other.prompt == e.prompt {
				return nil
			}
			break
		}
		if _, known := gains[other.path]; other.path != e.path && (known || len(gains) < maxPartners) {
			gains[other.path] = max(gains[other.path], gain(e.kind, other.kind))
		}
	}
	return gains
}
