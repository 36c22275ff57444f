//go:build unix

package main

import "testing"

func TestMCPCountsAQuestionOnce(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("query", arguments{"question": "verify_password"}, "context", "verify_password")
	s.expect("query", arguments{"question": "verify_password", "learn": false}, "context", "verify_password")
	s.expect("savings", arguments{"cost": true}, "total_queries", "1", "dollar_savings.model", "claude")
	s.expect("metrics", arguments{"days": 2}, "queries.n_queries", "1", "days", "2")
}
