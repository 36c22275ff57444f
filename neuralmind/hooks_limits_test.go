//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestHooksNeverLearnFromOurOwnWork(t *testing.T) {
	w := newHooked(t)
	w.hook("edit-activity", editPayload(0))
	w.expectEdits(1)
	const state = "nm-learn session events; cksum " + memoryFile
	before := w.must(state)
	shell := func(command string) string {
		return fmt.Sprintf(`"tool_name":"Bash","tool_input":{"command":%q},"tool_response":{"stdout":"duty.py:1-2 levy_import_duty()"}`, command)
	}
	for n, event := range []string{
		shell("neuralmind query 'import duty'"),
		shell("cd . && NO_COLOR=1 timeout 9 /opt/bin/neuralmind search duty | head -3"),
		shell(`echo "$(neuralmind search duty)"`),
		shell("echo duty | xargs neuralmind search"),
		`"turn_id":"1","tool_name":"shell","tool_input":{"command":["bash","-lc","neuralmind query duty"]},"tool_response":"duty.py"`,
		`"hook_event_name":"AfterTool","tool_name":"run_shell_command","tool_input":{"command":"neuralmind search duty"}`,
		`"cursor_version":"2","hook_event_name":"afterShellExecution","command":"neuralmind search duty","output":"duty.py"`,
		`"tool_name":"mcp__neuralmind__neuralmind_skeleton","tool_input":{"file_path":"duty.py"}`,
		`"hook_event_name":"AfterTool","tool_name":"mcp_neuralmind_neuralmind_search","tool_input":{"query":"duty"}`,
		`"tool_name":"Read","tool_input":{"file_path":".neuralmind/SYNAPSE_MEMORY.md"}`,
	} {
		for _, action := range []string{"compress-bash", "compress-read", "cap-search"} {
			w.hook(action, strings.NewReader(fmt.Sprintf(`{"session_id":"s%d",%s}`, n, event)))
		}
		// Since nothing at all changes, no number of repeats can add up.
		if after := w.must(state); after != before {
			t.Errorf("%s\nchanged the memory to\n%s", event, after)
			before = after
		}
	}
}

func TestOurBlockIsNotLearnedWhenItComesBack(t *testing.T) {
	w := newHooked(t)
	w.must(`echo '` + fmt.Sprintf(taxPrompt, "first") + `' | neuralmind _hook prompt-submit | jq .hookSpecificOutput.additionalContext > ~/block
		grep -q duty.py ~/block || exit
		jq '{session_id: "echo", prompt: ("carry on from here\n" + .)}' ~/block | neuralmind _hook prompt-submit
		jq '{session_id: "echo", hook_event_name: "PostToolUseFailure", tool_name: "Bash", tool_input: {command: "make"}, error: ("Exit code 2\nno rule\n" + .)}' ~/block |
			neuralmind _hook compress-bash`)
	events := w.must("nm-learn session events --id echo")
	if !strings.Contains(events, "carry on") || !strings.Contains(events, "no rule") || strings.Contains(events, "duty") {
		t.Errorf("got %s", events)
	}
}

func TestAFullMemoryStopsGrowing(t *testing.T) {
	w := newHooked(t)
	w.env = append(w.env, "NEURALMIND_MAX_EVENTS=200")
	var sizes []int64
	for round := range 5 {
		w.must(fmt.Sprintf(`jq -nc 'range(400) | {type: "event", kind: "command", session: "s%d-\(.)", text: ("make goal\(.) " * 100)}' |
			nm-learn observe --unframed`, round))
		if kept := strings.Count(w.must("nm-learn session events"), `"kind":"command"`); kept != 200 {
			t.Fatalf("%d events are kept", kept)
		}
		info, err := os.Stat(filepath.Join(w.root, memoryFile))
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, info.Size())
	}
	if sizes[4] > sizes[1]*11/10 {
		t.Errorf("the file's sizes were %v", sizes)
	}
}

func TestEveryHookOutlivesALockedOrMissingMemoryAndAFailingStage(t *testing.T) {
	w := newHooked(t)
	const payload = `{"session_id":"s","prompt":"where is the duty levied?","tool_input":{"file_path":"duty.py","command":"make","pattern":"duty"}}`
	runAll := func(before string, env ...string) {
		for _, action := range hookActions {
			w.must(before)
			w.hook(action, strings.NewReader(payload), env...)
		}
	}
	runAll("rm -f " + memoryFile + "*")
	runAll(":", "NEURALMIND_STAGE_LEARN=exit 2 #")
	w.expectLogged("exit status 2")

	w.must("neuralmind remember 'Duty is in cents.'")
	file, err := os.OpenFile(filepath.Join(w.root, memoryFile), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK}); err != nil {
		t.Fatal(err)
	}
	runAll(":")
}

// SIGQUIT stands for whatever ends the Go runtime where no recover can help.
func TestAHookThatCrashesDoesNotBlockTheAgent(t *testing.T) {
	w := newHooked(t)
	hook := w.command("ulimit -c 0; exec neuralmind _hook prompt-submit")
	hook.Stdin = strings.NewReader(fmt.Sprintf(taxPrompt, "s"))
	hook.Env = append(hook.Environ(), `NEURALMIND_STAGE_SELECT=kill -QUIT $PPID; cat >/dev/null; while kill -0 $PPID; do sleep 0.1; done # "$@"`)
	if output, _ := hook.CombinedOutput(); !strings.Contains(string(output), "SIGQUIT") || hook.ProcessState.ExitCode() == 2 {
		t.Errorf("%v: %.200s", hook.ProcessState, output)
	}
}
