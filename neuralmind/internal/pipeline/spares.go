package pipeline

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// maxSpares has room for a refresh and a few shapes of question.
	maxSpares = 4
	// refillAfter lets an answer reach its reader before new processes want the processor.
	refillAfter = 5 * time.Millisecond
	// spareLife is how long an idle server keeps its spares.
	spareLife = 10 * time.Minute
)

// Spares are the stages of routine pipelines, started before a server's next call
// needs them. Each still serves one request, and reads no state until that arrives.
// The zero value is ready, and it is safe for concurrent use.
type Spares struct {
	mu sync.Mutex
	// list has the most recently used last.
	list   []*spare
	timer  *time.Timer
	closed bool
}

type spare struct {
	key    string
	tools  Toolbox
	stages []Stage
	// running is nil between a use and the next refill.
	running *Running
}

// abort ends the processes and not their groups: a stage that waits has no
// children, and the id of one that ended long ago may now be another's.
func (s *spare) abort() {
	if s.running == nil {
		return
	}
	for _, p := range s.running.processes {
		_ = p.cmd.Process.Kill() // it may have ended already
	}
	s.running.input.Close()
	s.running.output.Close()
	for range s.running.processes {
		<-s.running.exits
	}
	s.running = nil
}

// take returns the stages if they are waiting. Either way, the next refill starts them.
func (s *Spares) take(tools Toolbox, stages []Stage) *Running {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := &spare{key: fmt.Sprintf("%q", stages), tools: tools, stages: stages}
	var running *Running
	if i := slices.IndexFunc(s.list, func(e *spare) bool { return e.key == wanted.key }); i >= 0 {
		if found := s.list[i]; found.running != nil && len(found.running.exits) > 0 {
			found.abort() // something ended one of them
		}
		running = s.list[i].running
		s.list = slices.Delete(s.list, i, i+1)
	}
	s.list = append(s.list, wanted)
	return running
}

// Refill starts, in a moment, the stages that were asked for lately.
func (s *Spares) Refill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.schedule(refillAfter, s.fill)
}

// Close ends every spare, and starts no more.
func (s *Spares) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.keep(0)
}

// schedule replaces whatever was to happen next. The job runs under the lock.
func (s *Spares) schedule(delay time.Duration, job func()) {
	if s.timer != nil {
		s.timer.Stop()
	}
	s.timer = time.AfterFunc(delay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !s.closed {
			job()
		}
	})
}

func (s *Spares) fill() {
	s.keep(maxSpares)
	for _, e := range s.list {
		if e.running == nil {
			e.running, _ = e.tools.startAll(e.stages) // the call that needs them tries again, and says why not
		}
	}
	s.schedule(spareLife, func() { s.keep(0) })
}

func (s *Spares) keep(newest int) {
	for ; len(s.list) > newest; s.list = s.list[1:] {
		s.list[0].abort()
	}
}
