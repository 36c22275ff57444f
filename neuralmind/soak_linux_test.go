package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
)

var (
	soakSeed  = flag.Uint64("soak.seed", 1, "chooses what the soak's agents do")
	soakSteps = flag.Int("soak.steps", 30, "how many things each of the soak's agents does")
)

const soakAgents = 4

// alarming is what no answer and no log may say, whatever was killed.
var alarming = regexp.MustCompile(`(?i)panic|fatal error|goroutine \d|data race|damaged|corrupt|malformed`)

// soak is a repository with two worktrees, in which agents work while their processes are killed.
// The seed fixes what each agent does; how they interleave is up to the machine.
type soak struct {
	t          *testing.T
	home, temp string
	checkouts  [2]*checkout
	herd       *herd
	writes     ledger
}

// checkout is a worktree with two branches of its own.
type checkout struct {
	*workbench
	branches [2]string
	// turn is held while files or branches change, since git does not wait for its own locks.
	turn sync.Mutex
}

func TestSoak(t *testing.T) {
	s := newSoak(t)
	var working sync.WaitGroup
	for number := range soakAgents {
		working.Go(func() { s.newAgent(number).work(*soakSteps) })
	}
	working.Wait()
	s.expectNoProcess()
	for _, c := range s.checkouts {
		c.must("neuralmind search run")
		c.expectClean("after the soak")
	}
	s.expectEveryWrite()
	s.expectWholeMemory()
	s.expectCalmLogs()
	s.checkouts[0].must("neuralmind audit verify")
	s.expectNoLitter()
	t.Logf("seed %d: %d writes, %d acknowledged; killed %v", *soakSeed, len(s.writes.tried), s.writes.acknowledged(), s.herd.killed)
	if len(s.herd.killed) == 0 || s.writes.acknowledged() == 0 {
		t.Error("nothing was killed or nothing was written, so little was tested")
	}
}

func newSoak(t *testing.T) *soak {
	first := newWorkbench(t, *soakSeed)
	s := &soak{t: t, home: t.TempDir(), temp: t.TempDir()}
	first.env = append(first.env, "HOME="+s.home, "TMPDIR="+s.temp, "NEURALMIND_HOOK_TIMEOUT=600", "GIT_CONFIG_NOSYSTEM=1",
		"HF_HUB_OFFLINE=1", "NEURALMIND_ONNX_MODEL_DIR="+fromCheckout(t, "NEURALMIND_TEST_MODEL", "../.cache/model"))
	second := &workbench{t: t, root: filepath.Join(t.TempDir(), "second"), env: slices.Clone(first.env), random: rand.New(rand.NewPCG(*soakSeed, 2))}
	s.checkouts = [2]*checkout{{workbench: first, branches: [2]string{"main", "fix"}}, {workbench: second, branches: [2]string{"draft", "trial"}}}
	s.herd = newHerd(t)
	first.must(fmt.Sprintf(`git init -q -b main && git config user.name test && git config user.email test@example.com && git config maintenance.auto false &&
		printf 'def levy_import_duty():\n    "Charge the import duty."\n' > duty.py && git add -A && git commit -qm start &&
		git branch fix && git branch trial && git worktree add -q -b draft '%s' && neuralmind build`, second.root))
	return s
}

func (s *soak) expectCalm(what, said string) {
	if alarming.MatchString(said) {
		s.t.Errorf("%s said: %s", what, said)
	}
}

func (c *checkout) editSome(count int) {
	c.turn.Lock()
	defer c.turn.Unlock()
	for range count {
		c.edit()
	}
}

// commit takes only the modules, so that the agents' own files stay through every switch. Then it runs git again.
func (c *checkout) commit(then string) {
	c.turn.Lock()
	defer c.turn.Unlock()
	c.must("git add -A -- . ':!agent*' && git commit -q --allow-empty -m work && git " + then)
}
