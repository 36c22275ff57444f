//go:build unix

package main

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestMCPDecisionsNeedNeitherGitNorABuild(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("query_decisions", arguments{"query": "tax"}, "count", "0", "decisions", "[]")
	recorded := s.expect("record_decision", arguments{"title": "Round once", "rationale": "-Each line lost cents.", "files": []string{"shop/tax.py#add_tax"}},
		"status", "ACTIVE", "files_affected.0", "shop/tax.py")
	id := gjson.Get(recorded, "id").Str
	s.expect("record_decision", arguments{"title": "Mail is queued", "rationale": "The server is slow.", "decision_type": "CONFIG"}, "decision_type", "CONFIG")
	s.expect("record_decision", arguments{"title": "T", "rationale": "R", "confidence": 7}, "code", "invalid_request")
	s.expect("query_decisions", arguments{"query": "lost cents"}, "mode", "keyword", "decisions.0.id", id)
	s.expect("why", arguments{"query": "shop/tax.py"}, "decisions.0.id", id)
	s.expect("memory_timeline", arguments{"query": "queued mail"}, "anchor.type", "CONFIG", "before.0.id", id, "after", "[]")
	s.expect("memory_get", arguments{"ids": []string{id, "none"}}, "count", "1", "missing.0", "none")

	s.write("shop/tax.py", "def add_tax(amount):\n    return amount\n")
	s.expect("audit_decisions", arguments{"stale_only": true}, "count", "1", "decisions.0.stale_reason", "add_tax changed")
	s.expect("memory_search", arguments{"query": "lost cents", "status": "all"}, "results.0.status", "STALE", "results.0.files", "1")
	s.expect("invalidate_decision", arguments{"decision_id": id, "reason": "no tax"}, "status", "INVALIDATED", "reason", "no tax")
	s.expect("invalidate_decision", arguments{"decision_id": "none"}, "code", "not_found")
}
