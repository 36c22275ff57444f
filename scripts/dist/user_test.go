//go:build install

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// The answer to byWords shares a word with it. That to byMeaning shares none.
const (
	byWords   = "where is the sales tax computed"
	byMeaning = "government levy on purchases"
	answer    = "shop/tax.py"
)

// user has an empty home, a small repository, no network, and little but git on PATH.
type user struct {
	*testing.T
	dir, home, tools string
	driver           string
	env              []string
}

func newUser(t *testing.T, driver string) user {
	top := t.TempDir()
	u := user{T: t, dir: filepath.Join(top, "my shop"), home: t.TempDir(), tools: t.TempDir(), driver: driver}
	for _, tool := range []string{"git", "sh"} {
		path, err := exec.LookPath(tool)
		check(t, err)
		check(t, os.Symlink(path, filepath.Join(u.tools, tool)))
	}
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, closed.Close())
	u.env = []string{"HOME=" + u.home, "PATH=" + u.tools, "HF_ENDPOINT=http://" + closed.Addr().String()}
	check(t, os.CopyFS(u.dir, os.DirFS("../../neuralmind/testdata/shop")))
	u.run("sh", "-c", "git init -q && git add -A && git -c user.name=a -c user.email=a@example.org commit -q -m start")
	t.Cleanup(u.awaitBackground)
	return u
}

// withModel puts the model where a download would have.
func (u user) withModel() user {
	model, err := filepath.EvalSymlinks(os.Getenv("NEURALMIND_TEST_MODEL"))
	check(u.T, err)
	check(u.T, os.CopyFS(filepath.Join(u.home, ".cache/neuralmind/models", filepath.Base(model)), os.DirFS(model)))
	return u
}

// awaitBackground waits until the processes that name the project have ended.
func (u user) awaitBackground() {
	for range 1200 {
		running, err := exec.Command("ps", "-A", "-ww", "-o", "args=").Output()
		check(u.T, err)
		if !strings.Contains(string(running), u.dir) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	u.Error("a process was left running")
}

// command leaves it to the user's shell to find the program.
func (u user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command("sh", append([]string{"-c", `exec "$0" "$@"`, program}, args...)...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

func (u user) run(program string, args ...string) (stdout, stderr string) {
	u.Helper()
	return u.finish(u.command(program, args...))
}

func (u user) finish(cmd *exec.Cmd) (stdout, stderr string) {
	u.Helper()
	var out, problems strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &problems
	if err := cmd.Run(); err != nil {
		u.Fatalf("%s: %v\n%s%s", cmd, err, &out, &problems)
	}
	return out.String(), problems.String()
}

func (u user) expect(what, got, want string) {
	u.Helper()
	if !strings.Contains(got, want) {
		u.Errorf("%s lacks %q:\n%s", what, want, got)
	}
}

func (u user) doMainJob() {
	u.run(u.driver, "init", "--agent", "claude")
	u.run(u.driver, "build", "--vectors", "wait")
	if found, _ := u.run(u.driver, "search", byMeaning, "--vectors", "off"); strings.Contains(found, answer) {
		u.Fatalf("words alone answer %q, so it cannot show that vectors work", byMeaning)
	}
	found, problems := u.run(u.driver, "search", byMeaning)
	u.expect("a search by meaning", found, answer)
	if problems += u.useIndex(); problems != "" {
		u.Errorf("with nothing missing, it said:\n%s", problems)
	}
}

// doWithout checks that everything answers, that the build names what is missing once, and that no question repeats itself.
func (u user) doWithout(missing string) {
	_, problems := u.run(u.driver, "build", "--vectors", "wait")
	if linesWith(problems, missing) != 1 {
		u.Errorf("the build did not say once that %s is missing:\n%s", missing, problems)
	}
	u.run(u.driver, "init", "--agent", "claude")
	u.awaitBackground()
	problems = u.useIndex()
	if linesWith(problems, missing) > 1 {
		u.Errorf("the questions went on about %s:\n%s", missing, problems)
	}
	report, _ := u.command(u.driver, "doctor").CombinedOutput() // it may fail, for what is missing
	if !regexp.MustCompile(`(?m)^\[warn\].*` + missing).Match(report) {
		u.Errorf("the doctor does not warn of %s:\n%s", missing, report)
	}
}

func linesWith(text, word string) (n int) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, word) {
			n++
		}
	}
	return n
}

// useIndex asks by each of the three doors, and returns what the command line complained of.
func (u user) useIndex() string {
	found, problems := u.run(u.driver, "query", byWords)
	u.expect("the query", found, answer)
	found, more := u.run(u.driver, "impact", "add_tax")
	u.expect("the impact", found, "shop/cart.py")
	u.expect("the hook's reply", u.promptHook(), answer)
	u.expect("the MCP reply", u.callServer(), answer)
	return problems + more
}

func (u user) promptHook() string {
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	check(u.T, json.Unmarshal(read(u.T, u.dir, ".claude/settings.json"), &settings))
	hook := u.command("sh", "-c", settings.Hooks["UserPromptSubmit"][0].Hooks[0].Command)
	hook.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": %q, "prompt": "where is add_tax, and how is the sales tax computed?"}`, u.dir))
	reply, _ := u.finish(hook)
	return reply
}

func (u user) callServer() string {
	var settings struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	check(u.T, json.Unmarshal(read(u.T, u.dir, ".mcp.json"), &settings))
	entry := settings.MCPServers["neuralmind"]
	server := u.command(entry.Command, entry.Args...)
	requests, err := server.StdinPipe()
	check(u.T, err)
	replies, err := server.StdoutPipe()
	check(u.T, err)
	check(u.T, server.Start())
	defer func() { requests.Close(); check(u.T, server.Wait()) }()
	lines := bufio.NewReader(replies)
	ask := func(request string) string {
		fmt.Fprintln(requests, request)
		reply, err := lines.ReadString('\n')
		check(u.T, err)
		return reply
	}
	ask(`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}}`)
	fmt.Fprintln(requests, `{"jsonrpc": "2.0", "method": "notifications/initialized"}`)
	return ask(fmt.Sprintf(`{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "neuralmind_query", "arguments": {"question": %q}}}`, byWords))
}
