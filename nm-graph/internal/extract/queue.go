package extract

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/semaphore"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// backlog is how many results may wait behind a slow file.
	backlog = 1024
	// bytesInFlight bounds the source that is being parsed or waiting to be
	// written. A tree takes tens of times the memory of its source.
	bytesInFlight = source.MaxSize + 1<<20
	// collectorPercent makes collections rare. Little is live, so the default would run one every few files.
	collectorPercent = 400
	// flushEvery keeps the next stages from being woken for every file.
	flushEvery = 32
)

var cores = sync.OnceValue(func() int { return runtime.GOMAXPROCS(0) })

type job struct {
	weight int64
	run    func() []record.Record
	done   chan struct{}
	lines  []byte
	err    error
}

// queue runs jobs on all cores and writes their records in the order they were added.
type queue struct {
	out     *stream.Writer
	room    *semaphore.Weighted
	todo    chan *job
	ordered chan *job
	// stopped ends when the output fails or is complete, and err then says which.
	stopped context.Context
	err     error
}

func newQueue(out *stream.Writer) *queue { return &queue{out: out} }

// start is put off until the first job, since most refreshes have none.
func (q *queue) start() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(collectorPercent)
	}
	q.room = semaphore.NewWeighted(bytesInFlight)
	q.todo, q.ordered = make(chan *job, backlog), make(chan *job, backlog)
	// With a processor to spare, the runtime does not pass a worker's to another thread during each call into C.
	workers := cores()
	runtime.GOMAXPROCS(workers + 1)
	for range workers {
		go q.work()
	}
	var stop context.CancelFunc
	q.stopped, stop = context.WithCancel(context.Background())
	go func() {
		defer stop()
		q.err = q.write()
	}()
}

// add queues the work for a file of the given size. It fails once the output has.
func (q *queue) add(size int64, run func() []record.Record) error {
	if q.todo == nil {
		q.start()
	}
	j := &job{weight: min(max(size, 0), source.MaxSize), run: run, done: make(chan struct{})}
	if q.room.Acquire(q.stopped, j.weight) != nil {
		return q.err
	}
	q.todo <- j
	q.reserveTurn(j)
	return nil
}

// pass writes a line after the records of the jobs before it.
func (q *queue) pass(line stream.Line) {
	if q.todo == nil {
		q.out.Pass(line)
		return
	}
	j := &job{lines: append(line.Clone().Raw, '\n'), done: make(chan struct{})}
	close(j.done)
	q.reserveTurn(j)
}

func (q *queue) reserveTurn(j *job) {
	select {
	case q.ordered <- j:
	case <-q.stopped.Done():
	}
}

// wait returns when everything is written.
func (q *queue) wait() error {
	if q.todo == nil {
		return nil
	}
	close(q.todo)
	close(q.ordered)
	<-q.stopped.Done()
	return q.err
}

func (q *queue) work() {
	for j := range q.todo {
		j.lines = make([]byte, 0, 3*j.weight)
		for _, r := range j.run() {
			if j.lines, j.err = stream.Append(j.lines, r); j.err != nil {
				break
			}
		}
		close(j.done)
	}
}

func (q *queue) write() error {
	written := 0
	for j := range q.ordered {
		if <-j.done; j.err != nil {
			return j.err
		}
		q.out.EmitEncoded(j.lines)
		q.room.Release(j.weight)
		// Flushing is also how a closed pipe is noticed.
		if written++; written%flushEvery == 0 || len(q.ordered) == 0 {
			if err := q.out.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}
