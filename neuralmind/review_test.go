//go:build unix

package main

import "testing"

func TestMCPReviewsNamedFilesWithoutGit(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("review", arguments{"changed_files": []string{"shop/tax.py"}, "top_k": 5},
		"changed_files.0", "shop/tax.py", "synapse_graph_available", "true",
		`at_risk.#(file=="shop/cart.py").reasons`, "calls add_tax() in tax.py", "at_risk.0.synapse_weight", "0.")
	s.expect("review", nil, "code", "invalid_request", "error", `name the changed files with "changed_files"`)
	s.expect("review", arguments{"changed_files": []string{"../elsewhere.py"}}, "code", "invalid_request", "error", "outside the project")
}
