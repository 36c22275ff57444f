//go:build unix

package main

import "testing"

func TestMCPKeepsFactsAndReadsSettings(t *testing.T) {
	s := newServed(t)
	s.overStdio()
	s.expect("facts_add", arguments{"subject": "-O2", "predicate": "speeds up", "object": "the linker", "occurred_at": "2024"}, "facts.0.outcome", "created")
	s.expect("facts_query", arguments{"query": "linker", "occurred_before": "2024"}, "facts.0.subject", "-O2")
	s.expect("facts_neighbors", arguments{"entity": "Linker", "direction": "in", "depth": 2}, "facts.0.hop", "1")
	s.expect("facts_query", arguments{"as_of": "soon"}, "code", "invalid_request")
	s.expect("facts_invalidate", arguments{"subject": "-O2"}, "facts.0.outcome", "updated")
	s.expect("facts_query", nil, "facts.#", "0")
	s.expect("facts_query", arguments{"all": true}, "facts.#", "1")
	s.expect("config", arguments{"key": "hooks.recap"}, "value", "true", "source", "default")
	s.expect("config", nil, `settings.#(key=="mode").value`, "auto")
	s.expect("data_locations", nil, `locations.#(name=="memory").detail`, "1 fact")
}
