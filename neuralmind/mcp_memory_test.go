//go:build unix

package main

import "testing"

func TestMCPMemoryToolsAnswerFromHistory(t *testing.T) {
	s := newServed(t)
	commits := `git init -q && for i in 1 2 3; do echo "x = $i" | tee -a shop/tax.py >> shop/accounts.py; git add -A &&
		git -c user.name=test -c user.email=test@example.com commit -q -m change; done`
	if out, err := s.command(commits).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.overStdio()
	s.expect("export_synapse_memory", nil, "code", "index_not_built")
	s.expect("synaptic_neighbors", arguments{"query": "add_tax"}, "depth", "2", "neighbors.0.node_id", "shop_accounts_py", "neighbors.0.activation", "0.")
	s.expect("next_likely", arguments{"from_node": "shop/tax.py", "top_k": 1}, "enabled", "true", "next.#", "1", "next.0.to_node", "shop/accounts.py")
	s.expect("next_likely", nil, "code", "invalid_request")
	s.expect("synapse_stats", nil, "enabled", "true", "edges", "0", "history.commits", "3")
	s.expect("synapse_decay", nil, "enabled", "true", "remaining_transitions", "0")
	s.expect("export_synapse_memory", nil, "written.0", ".neuralmind/SYNAPSE_MEMORY.md")
}
