//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

const (
	taxPrompt   = `{"session_id":"%s","prompt":"where does levy_import_duty charge the import duty?"}`
	memoryFile  = ".git/neuralmind/memory.sqlite"
	hookLogFile = ".neuralmind/hook.log"
)

var hookActions = strings.Fields("session-start prompt-submit stale-guard compress-read compress-bash cap-search " +
	"edit-activity offload pre-compact stop session-end")

// newHooked returns a built repository. Its hooks have time to spare, however busy the machine is.
func newHooked(t *testing.T) *workbench {
	w := newWorkbench(t, 1)
	w.env = append(w.env, "NEURALMIND_HOOK_TIMEOUT=120")
	w.must(`printf 'def levy_import_duty():\n    "Charge the import duty."\n' > duty.py && git init -q && neuralmind build`)
	return w
}

// hook runs one, which must exit 0 and keep standard error empty, and returns its reply.
func (w *workbench) hook(args string, payload io.Reader, env ...string) string {
	w.t.Helper()
	var complaint strings.Builder
	cmd := w.command("exec neuralmind _hook " + args)
	cmd.Stdin, cmd.Stderr, cmd.Env = payload, &complaint, append(cmd.Environ(), env...)
	reply, err := cmd.Output()
	if err != nil || complaint.Len() > 0 || len(reply) > 10000 {
		w.t.Errorf("_hook %s: %v, %d bytes: %s", args, err, len(reply), complaint.String())
	}
	return string(reply)
}

func editPayload(n int) io.Reader {
	return strings.NewReader(fmt.Sprintf(`{"session_id":"s%d","tool_input":{"file_path":"f%d.py"}}`, n%3, n))
}

func (w *workbench) expectBlock(session string, env ...string) {
	w.t.Helper()
	if reply := w.hook("prompt-submit", strings.NewReader(fmt.Sprintf(taxPrompt, session)), env...); !strings.Contains(reply, "duty.py") {
		w.t.Errorf("the prompt got %q", reply)
	}
}

func (w *workbench) expectEdits(want int) {
	w.t.Helper()
	if got := strings.Count(w.must("nm-learn session events"), `"kind":"edit"`); got != want {
		w.t.Errorf("%d edits are remembered, want %d", got, want)
	}
}

func (w *workbench) expectLogged(want string) {
	w.t.Helper()
	if log := w.must("cat " + hookLogFile); !strings.Contains(log, want) {
		w.t.Errorf("the log lacks %q:\n%s", want, log)
	}
}

func TestHooksSurviveAnyPayloadOrArgument(t *testing.T) {
	w := newHooked(t)
	for _, args := range append(hookActions, "", "from-the-future", "stop --nonsense", "stop --agent nobody", "stop extra") {
		for _, payload := range []string{"", "\x00\xff{", "[]", `{"cwd":"/no/such/folder"}`, `{"prompt":{},"tool_input":7}`} {
			if reply := w.hook(args, strings.NewReader(payload)); reply != "" {
				t.Errorf("_hook %s answered %q with %s", args, payload, reply)
			}
		}
	}
	w.expectLogged("unknown flag")
	w.expectLogged("must be one JSON object")

	huge := strings.Repeat("0123 6789 ", 1<<20)
	w.hook("prompt-submit", strings.NewReader(`{"session_id":"s","prompt":"`+huge[:8<<20]+`"}`))
	w.hook("compress-bash", strings.NewReader(`{"tool_input":{"command":"make"},"tool_response":{"stdout":"`+huge+`"}}`))
	w.hook("compress-bash", strings.NewReader(`{"tool_input":{"command":"`+strings.Repeat("(", 10<<20)+`"}}`))
	w.hook("edit-activity", strings.NewReader(`{"tool_input":{"file_path":"duty.py","content":"`+huge+`"}}`))
	w.hook("edit-activity", strings.NewReader(huge))
	w.expectEdits(1)
	if info, err := os.Stat(filepath.Join(w.root, memoryFile)); err != nil || info.Size() > 300<<10 {
		t.Errorf("the memory took in too much: %v, %v", info, err)
	}

	w.must(`mkdir -p ~/.config/neuralmind && echo '[[[' > ~/.config/neuralmind/config.toml && head -c 99999 /dev/zero >> ` + hookLogFile)
	w.hook("edit-activity", editPayload(0))
	w.expectLogged("config.toml")
	if info, err := os.Stat(filepath.Join(w.root, hookLogFile)); err != nil || info.Size() > 2000 {
		t.Errorf("the log was not started afresh: %v, %v", info, err)
	}
}

func TestHooksDoNotWaitForInputToClose(t *testing.T) {
	w := newHooked(t)
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer out.Close()
	io.Copy(out, editPayload(0))
	w.hook("edit-activity", in)
	w.expectEdits(1)
	w.hook("from-the-future", in)
	w.hook("edit-activity", in, "NEURALMIND_HOOK_TIMEOUT=0.3")
	w.expectEdits(1)
}

func TestRecordingAndSearchDoNotDependOnEachOther(t *testing.T) {
	w := newHooked(t)
	w.expectBlock("broken", "NEURALMIND_STAGE_LEARN=false")
	w.expectLogged("nm-learn observe failed")
	w.hook("prompt-submit", strings.NewReader(fmt.Sprintf(taxPrompt, "s")), "NEURALMIND_STAGE_SELECT=false")
	if recap := w.must("neuralmind recap"); !strings.Contains(recap, "import duty") {
		t.Errorf("the prompt was not recorded: %s", recap)
	}
	// At the deadline, the block is sent although the recorder hangs.
	w.expectBlock("hung", "NEURALMIND_HOOK_TIMEOUT=8", `NEURALMIND_STAGE_LEARN=[ "$1" != observe ] || sleep 600; nm-learn "$@"`)
	w.expectLogged("deadline")
}

func TestHooksWorkAroundALockedOrDamagedMemory(t *testing.T) {
	w := newHooked(t)
	w.hook("edit-activity", editPayload(0))
	w.expectEdits(1)
	file, err := os.OpenFile(filepath.Join(w.root, memoryFile), os.O_RDWR, 0)
	if err == nil {
		err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	}
	if err != nil {
		t.Fatal(err)
	}
	w.hook("edit-activity", editPayload(1))
	w.hook("stop", editPayload(1))
	w.expectBlock("locked")
	file.Close()
	w.expectEdits(2)

	w.must("yes junk | head -999 | tee junk > " + memoryFile)
	for _, action := range hookActions {
		w.hook(action, editPayload(2))
	}
	w.expectBlock("damaged")
	w.expectLogged("is damaged")
	w.must("! neuralmind recap --clear && cmp junk " + memoryFile + " && rm " + memoryFile)
	w.expectEdits(1) // it waited in the queue

	w.must(`for file in $(find .neuralmind -type f); do echo junk > "$file"; done`)
	w.expectBlock("rebuilt")
}

func TestFiftyHooksAtOnceLoseNothing(t *testing.T) {
	w := newHooked(t)
	var writers sync.WaitGroup
	for n := range 50 {
		writers.Go(func() {
			w.hook("edit-activity", editPayload(n))
			w.hook("stop", editPayload(n)) // opens the memory, where an edit only joins the queue
		})
	}
	writers.Wait()
	w.expectEdits(50)
	if stops := strings.Count(w.must("nm-learn session events"), `"kind":"stop"`); stops != 50 {
		t.Errorf("%d stops are remembered", stops)
	}
	w.must("! cat " + hookLogFile)
}
