//go:build unix

package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestFiftySessionsAtOnceLoseNoLesson(t *testing.T) {
	const sessions = 50
	w := newHooked(t)
	w.env = append(w.env, "NEURALMIND_SYNAPSE_INJECT=0")
	w.must(fmt.Sprintf("for n in $(seq 0 %d); do echo pass > f$n.py; done", sessions))
	prompt := func(n int) string { return fmt.Sprintf("alpha%c%c beta%[1]c%[2]c", 'a'+n/26, 'a'+n%26) }
	var writers sync.WaitGroup
	for n := range sessions {
		writers.Go(func() {
			send := func(action, fields string) {
				w.hook(action, strings.NewReader(fmt.Sprintf(`{"session_id":"s%d",%s}`, n, fields)))
			}
			send("prompt-submit", fmt.Sprintf(`"prompt":%q`, prompt(n)))
			send("edit-activity", fmt.Sprintf(`"tool_input":{"file_path":"f%d.py"}`, n))
			send("edit-activity", `"tool_input":{"file_path":"duty.py"}`)
			send("stop", `"stop_hook_active":false`)
		})
	}
	writers.Wait()
	w.expectEdits(2 * sessions)
	for n := range sessions {
		want := fmt.Sprintf(`"path":"f%d.py"`, n)
		if got := w.must(fmt.Sprintf(`echo '{"type":"query","text":%q}' | nm-learn boost`, prompt(n))); !strings.Contains(got, want) {
			t.Errorf("session %d taught nothing: %s", n, got)
		}
	}
	w.must("! cat " + hookLogFile)
}

func TestMCPFeedbackChangesTheNextAnswer(t *testing.T) {
	s := newServed(t).overStdio()
	question := arguments{"query": "where do shoppers get locked out"}
	s.expect("search", question)
	s.expect("feedback", arguments{"node_id": "shop/network.py", "signal": "positive", "context_node_ids": []string{"shop_tax_py__total_fn"}},
		"enabled", "true", "query", "shoppers", "reinforced_with.0", "shop_tax_py")
	s.expect("search", question, "0.source_file", "shop/network.py")
	s.expect("synapse_stats", nil, "edges", "1")
	s.expect("feedback", arguments{"node_id": "no_such_py", "signal": "negative"}, "note", "nothing was changed")
	s.expect("feedback", arguments{"node_id": "shop/network.py", "signal": "great"}, "code", "invalid_request")
}
