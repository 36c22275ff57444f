package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// One call in killOdds has a process killed while it runs.
const killOdds = 3

// busy is what a call may fail with although none of its processes was killed.
var busy = regexp.MustCompile(`another process is writing|another update changed the index|the daemon does not answer|the daemon did not start`)

// agent works in one checkout, through the command line, hooks and a server of its own.
type agent struct {
	*soak
	checkout *checkout
	name     string
	random   *rand.Rand
	env      []string
	// pace is how long its last undisturbed call took, which is the span in which a kill falls.
	pace     time.Duration
	sessions int
	server   *soakServer
	watcher  *soakWatcher
}

// habits are what an agent does. Those listed twice are done twice as often.
var habits = []func(*agent){
	(*agent).edit, (*agent).edit, (*agent).edit, (*agent).useGit, (*agent).useGit,
	(*agent).findOwnEdit, (*agent).findOwnEdit, (*agent).read, (*agent).read, (*agent).build,
	(*agent).writeNote, (*agent).writeNote, (*agent).giveFeedback, (*agent).holdSession,
	(*agent).readByServer, (*agent).writeByServer, (*agent).startWatcher, (*agent).startDaemon,
}

func (s *soak) newAgent(number int) *agent {
	a := &agent{
		soak: s, checkout: s.checkouts[number%2], name: fmt.Sprint("agent", number),
		random: rand.New(rand.NewPCG(*soakSeed, uint64(100+number))), pace: 50 * time.Millisecond,
	}
	switch number {
	case 0:
		a.env = []string{"NEURALMIND_VECTORS=background"}
	case 1:
		a.env = []string{"NEURALMIND_SWEEP_LIMIT=1"} // as in a large tree, with detached sweeps
	}
	return a
}

func (a *agent) work(steps int) {
	defer a.stopWatcher()
	defer a.closeServer()
	a.checkout.must("neuralmind search run") // hooks and notes need a project that was built
	for ; steps > 0 && !a.t.Failed(); steps-- {
		habits[a.random.IntN(len(habits))](a)
	}
}

func (a *agent) oneOf(choices ...string) string { return choices[a.random.IntN(len(choices))] }

// command prepares a call of the driver.
func (a *agent) command(args string) (cmd *exec.Cmd, call int) {
	call, marker := a.herd.newCall()
	cmd = a.checkout.command("exec neuralmind " + args)
	cmd.Env = slices.Concat(cmd.Env, a.env, []string{marker})
	return cmd, call
}

// underFire does work, and sometimes kills a process meanwhile: mostly one of that call.
func (a *agent) underFire(call int, work func()) {
	fire, moment, pick := a.random.IntN(killOdds) == 0, a.random.Float64(), a.random.Int()
	if a.random.IntN(3) == 0 {
		call = 0
	}
	if start := time.Now(); !fire {
		work()
		a.pace = time.Since(start)
		return
	}
	var striking sync.WaitGroup
	done := make(chan struct{})
	striking.Go(func() {
		select {
		case <-time.After(time.Duration(moment * float64(a.pace))):
		case <-done:
		}
		a.herd.strike(call, pick)
	})
	work()
	close(done)
	striking.Wait()
}

// outcome is how a call went.
type outcome struct {
	said       string
	ok, struck bool
}

func (a *agent) run(args, input string) outcome {
	cmd, call := a.command(args)
	cmd.Stdin = strings.NewReader(input)
	var output []byte
	var err error
	a.underFire(call, func() { output, err = cmd.CombinedOutput() })
	return a.judge(args, call, string(output), err)
}

// judge lets a call fail only for a reason.
func (a *agent) judge(what string, call int, said string, err error) outcome {
	o := outcome{said: said, ok: err == nil, struck: a.herd.wasStruck(call)}
	a.expectCalm(what, said)
	if !o.ok && !o.struck && !busy.MatchString(said) {
		a.t.Errorf("%s failed, and nothing of it was killed: %v: %s", what, err, said)
	}
	return o
}

func (a *agent) edit() { a.checkout.editSome(1 + a.random.IntN(4)) }

func (a *agent) useGit() {
	branch := a.oneOf(a.checkout.branches[:]...)
	a.checkout.commit(a.oneOf("status", "switch -q "+branch, "switch -q "+branch, "merge -q -s ours -m merge "+a.oneOf("fix", "draft")))
}

func (a *agent) read() {
	a.run(a.oneOf("query 'who makes and runs things?'", "search run", "wakeup", "impact levy_import_duty", "skeleton duty.py",
		"recall duty", "decisions scan", "recap", "stats", "cognition-loop", "audit verify"), "")
}

func (a *agent) build() { a.run(a.oneOf("build", "build", "build --rebuild-index"), "") }

// findOwnEdit expects a function that was just saved to be found, or the answer to say that it is behind.
func (a *agent) findOwnEdit() {
	function := fmt.Sprintf("fresh%d", a.random.Uint32())
	if err := os.WriteFile(filepath.Join(a.checkout.root, a.name+".py"), fmt.Appendf(nil, "def %s(): pass\n", function), 0o644); err != nil {
		a.t.Error(err)
	}
	if o := a.run("search "+function, ""); o.ok && !strings.Contains(o.said, function+"()") && !strings.Contains(o.said, a.name+".py: changed since") {
		a.t.Errorf("%s was saved in %s.py, and a search for it said: %s", function, a.name, o.said)
	}
}

func (a *agent) writeNote() {
	args := a.oneOf("remember 'The duty has rule %s' --files duty.py", "facts add duty follows %s",
		"decisions record --title %s --rationale 'It was agreed' --files duty.py")
	a.writes.try(args, func(mark string) bool { return a.run(fmt.Sprintf(args, mark), "").ok })
}

func (a *agent) giveFeedback() {
	a.writes.try("feedback", func(mark string) bool { return a.run("feedback good --node duty.py --with "+mark+"_liked_py", "").ok })
}

func (a *agent) session() string { return fmt.Sprint(a.name, "-", a.sessions) }

// hook reports whether the event was taken. A hook always exits 0, so that is unless it was struck.
func (a *agent) hook(action string, payload arguments) bool {
	payload["session_id"] = a.session()
	text, _ := json.Marshal(payload) // strings always encode
	o := a.run("_hook "+action, string(text))
	return o.ok && !o.struck
}

func (a *agent) holdSession() {
	a.sessions++
	duty := arguments{"file_path": "duty.py"}
	a.hook("session-start", arguments{})
	a.writes.try("prompt", func(mark string) bool {
		return a.hook("prompt-submit", arguments{"prompt": "where does levy_import_duty charge " + mark})
	})
	a.hook("compress-read", arguments{"tool_name": "Read", "tool_input": duty})
	a.hook("stale-guard", arguments{"tool_name": "Edit", "tool_input": duty})
	a.edit()
	a.writes.try("edit", func(mark string) bool {
		return a.hook("edit-activity", arguments{"tool_input": arguments{"file_path": mark + ".py"}})
	})
	a.writes.try("command", func(mark string) bool {
		return a.hook("compress-bash", arguments{"tool_input": arguments{"command": "make " + mark}, "tool_response": arguments{"stdout": "done"}})
	})
	a.hook(a.oneOf("stop", "pre-compact"), arguments{})
	a.endSession()
	a.expectCalmLogs() // before they are rotated away
}

// endSession logs to a file of the session's own, as agents do, since it is read again after the hook has returned.
func (a *agent) endSession() {
	transcript, err := os.Create(filepath.Join(a.home, a.session()+".jsonl"))
	if err != nil {
		a.t.Error(err)
		return
	}
	defer transcript.Close()
	say := func(mark string) {
		if _, err := fmt.Fprintf(transcript, `{"type":"user","uuid":%q,"message":{"content":"look at %s"}}`+"\n", mark, mark); err != nil {
			a.t.Error(err)
		}
	}
	a.writes.try("transcript", func(mark string) bool {
		say(mark)
		return a.hook("session-end", arguments{"transcript_path": transcript.Name()})
	})
	a.writes.try("turn after the last hook", func(mark string) bool {
		say(mark)
		return false // it may come too late to be kept, but must not make any turn be kept twice
	})
}
