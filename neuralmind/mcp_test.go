//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

type arguments = map[string]any

// served is a copy of the sample project, with what a server for it needs.
type served struct {
	t    *testing.T
	root string
	env  []string
	*mcp.ClientSession
}

func newServed(t *testing.T, env ...string) *served {
	t.Parallel()
	s := &served{t: t, root: t.TempDir(), env: append([]string{
		"PATH=" + fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin") + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "NEURALMIND_VECTORS=off",
		"NEURALMIND_ONNX_MODEL_DIR=" + fromCheckout(t, "NEURALMIND_TEST_MODEL", "../.cache/model"), "GORACE=" + os.Getenv("GORACE"),
	}, env...)}
	if err := os.CopyFS(s.root, os.DirFS("testdata/shop")); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *served) command(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = s.root, s.env
	return cmd
}

func (s *served) connect(transport mcp.Transport) *served {
	var err error
	if s.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(s.t.Context(), transport, nil); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { s.Close() })
	return s
}

func (s *served) overStdio() *served {
	return s.connect(&mcp.CommandTransport{Command: s.command("exec neuralmind mcp")})
}

func (s *served) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

// expect calls a tool, and checks pairs of a gjson path and what its value must contain.
func (s *served) expect(tool string, args arguments, want ...string) string {
	s.t.Helper()
	result, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: "neuralmind_" + tool, Arguments: args})
	if err != nil {
		s.t.Errorf("%s: %v", tool, err)
		return ""
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != gjson.Get(text, "code").Exists() {
		s.t.Errorf("%s: isError is %v for %s", tool, result.IsError, text)
	}
	for i := 0; i < len(want); i += 2 {
		if got := gjson.Get(text, want[i]); !got.Exists() || !strings.Contains(got.String(), want[i+1]) {
			s.t.Errorf("%s %v: want %q at %s in %.600s", tool, args, want[i+1], want[i], text)
		}
	}
	return text
}

func TestMCPListsAFewToolsAndAnswersAll(t *testing.T) {
	s := newServed(t).overStdio()
	list, err := s.ListTools(t.Context(), nil)
	if listed, _ := json.Marshal(list); err != nil || len(list.Tools) != 9 || list.Tools[0].Name != "neuralmind_query" || len(listed) > 6000 {
		t.Errorf("%v: %d bytes: %s", err, len(listed), listed)
	}
	s.expect("health", nil, "status", "no_index")
	s.expect("search", arguments{"query": "Cart", "learn": false}, "code", "index_not_built")
	s.expect("query", arguments{"question": "where are retries limited?", "include_relevance": true, "actor": "a", "role": "builder"},
		"context", "shop/network.py:6-13", "tokens", "", "reduction_ratio", "", "layers.0", "", "freshness", "", "search_hits", "",
		"communities_loaded", "", `relevance.files.shop/network\.py.nodes.0.label`, "fetch_with_retry()")
	s.expect("query", arguments{"question": "total tax of the items in a cart", "budget": 60}, "context", "raise budget")
	s.expect("search", arguments{"query": "total", "n": 1, "project_path": "."}, "0.label", "total()", "0.file_type", "code", "0.more", "offset 1")
	s.expect("skeleton", arguments{"file_path": "shop/cart.py"}, "skeleton", "def total", "indexed", "true")
	s.expect("wakeup", nil, "context", "tiny web store", "layers.0", "L0")
	s.expect("impact", arguments{"symbol": "add_tax"}, "resolution", "exact", "dependents.0.at", "shop/cart.py:12", "dependents.0.relation", "calls")
	s.expect("structural_neighbors", arguments{"query": "Cart.total"}, "neighbors.callees.0", "add_tax_fn")
	s.expect("structural_neighbors", arguments{"query": "add_tax", "blast_radius": true}, "blast_radius.0", "total_fn", "depth", "2")
	s.expect("structural_gaps", nil, "gaps", "", "total_nodes", "")
	s.expect("build", arguments{"force": true}, "success", "true", "nodes_added", "", "nodes_skipped", "0")
	s.expect("stats", nil, "built", "true")
	s.write("new.py", "def added(): pass\n")
	s.expect("health", nil, "status", "stale", "freshness.missing_from_graph.0", "new.py", "node_count", "")
	s.expect("search", arguments{"query": "added"}, "0.source_file", "new.py")
	s.write("audit.py", "# NIST AU-3: Logged\n") // neuralmind:example
	s.expect("compliance_report", arguments{"format": "markdown"}, "compliance_annotations.0.control_id", "AU-3", "markdown", "audit.py:1")
}

func TestMCPErrorsSayWhatToDo(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("query", nil, "code", "invalid_request", "error", `"question" is required`)
	s.expect("search", arguments{"query": "x", "n": "many"}, "code", "invalid_request", "error", `"n" must be`)
	s.expect("query", arguments{"question": "--help", "budget": 1}, "code", "invalid_request", "error", "at least 50")
	s.expect("wakeup", arguments{"project_path": "/no/such/folder"}, "code", "project_not_found")
	s.expect("skeleton", arguments{"file_path": "/etc/passwd"}, "code", "not_found")
	s.expect("impact", arguments{"symbol": "total"}, "resolution", "ambiguous", "candidates.1", "shop/tax.py:9")
	s.expect("impact", arguments{"symbol": "addTax"}, "resolution", "none", "near_misses.0", "add_tax()")
	s.expect("no_such_tool", nil, "code", "invalid_request", "error", "neuralmind_query")
	s.expect("search", arguments{"query": "Cart", "project_path": "shop"}, "0.source_file", "shop/cart.py")
	s.write("neuralmind-backend.yaml", "security:\n  roles: {}\n")
	s.expect("wakeup", nil, "code", "security_denied")
}

func TestMCPAnswersAScriptThatHangsUpAtOnce(t *testing.T) {
	server := newServed(t).command("exec neuralmind-mcp")
	server.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
garbage
{"jsonrpc":"2.0","id":"two","method":"tools/call","params":{"name":"neuralmind_search","arguments":{"query":"Cart"}}}`)
	output, err := server.Output()
	if err != nil || !strings.Contains(string(output), "-32700") || !strings.Contains(string(output), "shop/cart.py") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestMCPPagesThroughManyCallers(t *testing.T) {
	s := newServed(t)
	source := "def hub(): pass\n"
	for i := range 5000 {
		source += fmt.Sprintf("def caller_%d(): hub()\n", i)
	}
	s.write("hub.py", source)
	s.overStdio()
	first := s.expect("impact", arguments{"symbol": "hub"}, "count", "5000", "more", "offset 40")
	last := s.expect("impact", arguments{"symbol": "hub", "offset": 4990}, "dependents.9.at", "caller_4999")
	wide := s.expect("search", arguments{"query": "caller", "n": 100000}, "59.more", "offset 60")
	if len(first) > 10000 || len(wide) > 20000 || gjson.Get(last, "more").Exists() {
		t.Errorf("%d and %d bytes; the last page is %s", len(first), len(wide), last)
	}
}

func TestMCPKeepsOneEmbedderForConcurrentCalls(t *testing.T) {
	s := newServed(t, `NEURALMIND_STAGE_EMBED=echo >> "$HOME/starts"; exec nm-embed`, "NEURALMIND_VECTORS=wait")
	if output, err := s.command(`neuralmind build && rm "$HOME/starts"`).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	s.overStdio()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			s.expect("search", arguments{"query": "authenticate credentials"}, "0.label", "verify_password()")
		})
	}
	group.Wait()
	if starts, _ := s.command(`cat "$HOME/starts"`).Output(); len(starts) != 1 {
		t.Errorf("the embedder started %d times", len(starts))
	}
}

// eventually polls, since a process's end cannot be waited for by a stranger to it.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (s *served) awaitPID(name string) (pid int) {
	eventually(s.t, name+" is written", func() bool {
		text, _ := s.command(`cat "$HOME/` + name + `"`).Output()
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid > 0
	})
	s.t.Cleanup(func() {
		if s.t.Failed() {
			syscall.Kill(pid, syscall.SIGKILL)
		}
	})
	return pid
}

func ended(pid int) func() bool {
	return func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
		return len(state) == 0 || strings.Contains(string(state), "Z")
	}
}

func TestMCPCancellingACallEndsItsStages(t *testing.T) {
	s := newServed(t, `NEURALMIND_STAGE_SELECT=echo $$ > "$HOME/stage"; exec sleep 300 # "$@"`).overStdio()
	ctx, cancel := context.WithCancel(t.Context())
	go s.CallTool(ctx, &mcp.CallToolParams{Name: "neuralmind_query", Arguments: arguments{"question": "tax"}})
	stage := s.awaitPID("stage")
	s.expect("stats", nil, "project", "") // other calls go on meanwhile
	cancel()
	eventually(t, "the stage ends", ended(stage))
}

func TestMCPServerEndsWithItsClient(t *testing.T) {
	s := newServed(t)
	for _, client := range []string{"exit", "sleep 0.5"} {
		input, heldOpen, _ := os.Pipe()
		defer heldOpen.Close()
		parent := s.command(`exec 3<&0; neuralmind-mcp <&3 >/dev/null 2>&1 & echo $! > "$HOME/server"; ` + client)
		parent.Stdin = input
		if err := parent.Run(); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the server ends after "+client, ended(s.awaitPID("server")))
	}
}

type withHeader [2]string

func (h withHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set(h[0], h[1])
	return http.DefaultTransport.RoundTrip(r)
}

func TestMCPOverHTTPNeedsTheToken(t *testing.T) {
	s := newServed(t, "NEURALMIND_MCP_TOKEN=sesame")
	server := s.command("exec neuralmind-mcp --http --port 0 --tools all")
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Process.Signal(syscall.SIGTERM); server.Wait() })
	line, _ := bufio.NewReader(log).ReadString('\n')
	url := strings.TrimSpace(strings.TrimPrefix(line, "Serving MCP at "))
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("got %q", line)
	}
	for header, want := range map[withHeader]int{{"Authorization", "Bearer wrong"}: 401, {"Origin", "https://example.com"}: 403} {
		response, err := (&http.Client{Transport: header}).Post(url, "application/json", strings.NewReader("{}"))
		if err != nil || response.StatusCode != want {
			t.Fatalf("%v: got %v, %v", header, response, err)
		}
		response.Body.Close()
	}
	s.connect(&mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: withHeader{"Authorization", "Bearer sesame"}}})
	s.expect("search", arguments{"query": "Cart"}, "0.label", "Cart")
	if list, err := s.ListTools(t.Context(), nil); err != nil || len(list.Tools) < 10 {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestDaemonEmbedsAndWatches(t *testing.T) {
	s := newServed(t, "NEURALMIND_VECTORS=wait")
	run := func(line string, code int) string {
		t.Helper()
		cmd := s.command(line)
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != code {
			t.Fatalf("%s: %v: %s", line, cmd.ProcessState, output)
		}
		return string(output)
	}
	t.Cleanup(func() { s.command("neuralmind daemon stop").Run() })
	const ask = "neuralmind query 'authenticate credentials' --json"
	run("neuralmind daemon status", 3)
	run("neuralmind daemon start --host 192.0.2.1", 2)
	cold := run("neuralmind build >/dev/null 2>&1 && "+ask, 0)
	first := gjson.Get(run("neuralmind daemon start --json", 0), "pid").Int()
	if again := gjson.Get(run("neuralmind daemon start --json", 0), "pid").Int(); again != first {
		t.Errorf("started %d beside %d", again, first)
	}
	warm := run(ask, 0)
	if gjson.Get(warm, "via").Str != "daemon" || gjson.Get(warm, "hits").Raw != gjson.Get(cold, "hits").Raw {
		t.Errorf("cold: %s\nwarm: %s", cold, warm)
	}
	for _, other := range []string{"NEURALMIND_NO_DAEMON=1 ", "NEURALMIND_STAGE_EMBED=nm-embed "} {
		if gjson.Get(run(other+ask, 0), "via").Exists() {
			t.Errorf("%sstill used the daemon", other)
		}
	}
	s.write("new.py", "def added(): pass\n")
	eventually(t, "the daemon indexes a new file", func() bool { return s.command("nm-index dump --path new.py").Run() == nil })

	second := int(gjson.Get(run("neuralmind daemon restart --json", 0), "pid").Int())
	eventually(t, "the first daemon ends", ended(int(first)))
	syscall.Kill(second, syscall.SIGKILL)
	eventually(t, "the second daemon ends", ended(second))
	run("neuralmind daemon status", 3)
	if after := run(ask, 0); gjson.Get(after, "via").Exists() || !strings.Contains(after, "verify_password") {
		t.Errorf("after a crash: %s", after)
	}
}
