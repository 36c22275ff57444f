package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestAgents has the real coding agents read what we install, each in a home of its own.
func TestAgents(t *testing.T) {
	agents := os.Getenv("NEURALMIND_TEST_AGENTS")
	if agents == "" {
		t.Skip(`"make test-agents" runs this`)
	}
	if addresses, err := net.InterfaceAddrs(); err != nil || len(addresses) > 0 {
		t.Fatal(`the agents must have no network; "make test-agents" takes it away`)
	}
	model, err := filepath.Abs("testdata/agents/model.py")
	if err != nil {
		t.Fatal(err)
	}
	path := []string{
		fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin"),
		filepath.Join(agents, "node_modules", ".bin"), filepath.Join(agents, "hermes", "bin"), os.Getenv("PATH"),
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/agents",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Vars = append(env.Vars,
				"PATH="+strings.Join(path, string(os.PathListSeparator)), "HOME="+home, "AGENTS="+agents, "MODEL="+model,
				"NEURALMIND_VECTORS=off", "NEURALMIND_HOOK_TIMEOUT=60", "NEURALMIND_HERMES_TIMEOUT=60", "GIT_CONFIG_NOSYSTEM=1",
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
			)
			return os.MkdirAll(home, 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"shop": shop, "json": jsonHolds, "exits": exits, "expand": expand},
	})
}

// expand FILE... fills in the environment variables that files name.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o600))
	}
}
