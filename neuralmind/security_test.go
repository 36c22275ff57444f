package main

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"neuralmind/neuralmind/internal/policy"
	"neuralmind/schema/project"
)

const policyFile = "neuralmind-backend.yaml"

// expectEvents checks the given keys of the events that the flags choose.
func (s *served) expectEvents(flags, keys, want string) {
	s.t.Helper()
	if got := gjson.Get(s.output("neuralmind audit recent --json "+flags), "#.["+keys+"]|@ugly").Raw; got != want {
		s.t.Errorf("%s: got %s, want %s", flags, got, want)
	}
}

func TestMCPObeysRolesAndLimits(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("build", arguments{"role": "nobody"}, "success", "true")
	s.write(policyFile, "security:\n  rate_limit: {max_calls: 1, window_seconds: 3600}\n")
	s.expect("remember", arguments{"text": "x", "actor": "a", "role": "reader"}, "code", "security_denied", "reason", "rbac")
	s.expect("search", arguments{"query": "Cart", "actor": "a", "role": "reader"}, "0.source_file", "shop/cart.py")
	s.expect("stats", arguments{"actor": "a"}, "reason", "rate_limit")
	s.write(policyFile, "security:\n  identity: os\n  default_role: reader\n")
	s.expect("build", arguments{"role": "admin"}, "reason", "rbac")
	s.write(policyFile, "security:\n  identiy: os\n")
	s.expect("stats", nil, "reason", "config", "error", "identiy")

	s.expectEvents("--action denied", "details.reason,actor_role,details.claimed_role,details.client.name",
		`[["rbac","reader","test"],["rate_limit","builder","test"],["rbac","reader","admin","test"],["config","builder","test"]]`)
	s.expectEvents("--action search", "actor,details.question", `[["a","Cart"]]`)
}

func TestHTTPObeysTheSamePolicy(t *testing.T) {
	s := newServed(t)
	w := s.listen("")
	s.write(policyFile, "security:\n  roles:\n    builder: [neuralmind_build, neuralmind_query_decisions]\n")
	w.call("/api/build", arguments{}, 200, "success", "true")
	w.call("/api/decisions/query", arguments{"text": "tax"}, 200)
	w.call("/store", arguments{"content": "x", "type": "GOTCHA"}, 403, "reason", "rbac")
	s.write(policyFile, "security:\n  identity: os\n  default_role: admin\n")
	w.call("/api/stats", nil, 403, "reason", "identity")
	s.expectEvents("--action http", "target,status",
		`[["neuralmind_build","success"],["neuralmind_query_decisions","success"],["neuralmind_remember","denied"],["neuralmind_stats","denied"]]`)
}

func TestAnUnencryptedDiskStopsEveryDoor(t *testing.T) {
	s := newServed(t).commit()
	if p, err := project.Find(s.root); err != nil || policy.Load(p).Storage().Unproven == "" {
		t.Skip("this disk is encrypted", err)
	}
	const prompt = `echo '{"session_id":"s","prompt":"where is fetch_with_retry limited?"}' | neuralmind _hook prompt-submit`
	if s.output("neuralmind build >/dev/null && "+prompt) == "" {
		t.Fatal("the hook says nothing even without a policy")
	}
	s.write(policyFile, "security:\n  require_encrypted_storage: true\n")
	for _, line := range []string{"neuralmind build", "neuralmind query retries", "neuralmind doctor"} {
		if said, err := s.command(line).CombinedOutput(); err == nil || !strings.Contains(string(said), "not known to be encrypted") {
			t.Errorf("%s: %v: %s", line, err, said)
		}
	}
	if said := s.output(prompt); said != "" {
		t.Errorf("the hook said %s", said)
	}
	s.overStdio().expect("wakeup", nil, "reason", "storage")
	s.expectEvents("--action denied", "target,details.reason", `[["build","storage"],["query","storage"],["hook","storage"],["neuralmind_wakeup","storage"]]`)
}

func TestAPolicyCannotSwitchRedirectsOff(t *testing.T) {
	s := newServed(t).commit()
	s.output("neuralmind build && neuralmind rule redirect add pip 'uv pip'")
	s.write(policyFile, "security: [")
	const payload = `{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"pip install x"}}`
	if said := s.output("echo '" + payload + "' | neuralmind _hook shell-guard"); !strings.Contains(said, "uv pip") {
		t.Errorf("the hook said %q", said)
	}
}
