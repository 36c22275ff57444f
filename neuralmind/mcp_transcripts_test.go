//go:build unix

package main

import "testing"

func TestMCPReadsTranscripts(t *testing.T) {
	s := newServed(t)
	keep := `echo '{"type":"user","sessionId":"s1","message":{"content":"why is -tax rounded?\u000aplease look"}}' >log.jsonl &&
		neuralmind transcripts keep log.jsonl`
	if out, err := s.command(keep).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.overStdio()
	s.expect("transcripts_list", nil, "total", "1", "transcripts.0.id", "s1")
	s.expect("transcripts_search", arguments{"query": "rounding"}, "passages.0.transcript", "s1", "passages.0.line", "1")
	s.expect("transcripts_grep", arguments{"pattern": "-tax", "id": "s1"}, "passages.#", "1")
	s.expect("transcripts_peek", arguments{"id": "s1", "lines": "2-"}, "passages.0.text", "please look")
	s.expect("transcripts_peek", arguments{"id": "s2"}, "code", "not_found")
	s.expect("transcripts_grep", arguments{"pattern": "("}, "code", "invalid_request")
}
