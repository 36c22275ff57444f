package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// grace is how long the other stages get to end by themselves once one has failed.
const grace = 200 * time.Millisecond

// Running is a pipeline whose stages have started and are waiting for input.
type Running struct {
	pipeline  Pipeline
	processes []*process
	input     *os.File
	output    *os.File
	exits     chan *process
}

// Start starts every stage, so that they get ready while the caller does
// something else. It must be followed by Finish or Abort.
func (t Toolbox) Start(p Pipeline) (r *Running, err error) {
	if r, err = t.resume(p); r == nil && err == nil {
		r, err = t.startAll(p.Stages)
	}
	if err != nil {
		return nil, err
	}
	r.pipeline = p
	return r, nil
}

// resume returns the pipeline if its stages were started ahead of time. A first
// stage that reads no input gets to work at once, so it is only started now.
func (t Toolbox) resume(p Pipeline) (*Running, error) {
	// The embedder and a user's own stages read their files as they start.
	eager := func(s Stage) bool { return s.Tool == Embed || t.Replaced(s.Tool) }
	if t.Spares == nil || !p.Routine || slices.ContainsFunc(p.Stages, eager) {
		return nil, nil
	}
	if len(p.Input) > 0 || p.Source != nil {
		return t.Spares.take(t, p.Stages), nil
	}
	r := t.Spares.take(t, p.Stages[1:])
	if r == nil {
		return nil, nil
	}
	first, err := t.spawn(p.Stages[0], nil, r.input, r.exits)
	if err != nil {
		r.Abort()
		return nil, err
	}
	r.processes = slices.Insert(r.processes, 0, first)
	return r, nil
}

func (t Toolbox) startAll(stages []Stage) (r *Running, err error) {
	r = &Running{exits: make(chan *process, len(stages))}
	if r.output, r.input, err = os.Pipe(); err != nil {
		return nil, err
	}
	for _, stage := range stages {
		if err := t.startNext(r, stage); err != nil {
			r.Abort()
			return nil, err
		}
	}
	return r, nil
}

func (t Toolbox) startNext(r *Running, stage Stage) error {
	next, stdout, err := os.Pipe()
	if err != nil {
		return err
	}
	widen(next)
	stdin := r.output
	r.output = next
	defer stdin.Close()
	defer stdout.Close()
	p, err := t.spawn(stage, stdin, stdout, r.exits)
	if err == nil {
		r.processes = append(r.processes, p)
	}
	return err
}

func (t Toolbox) spawn(stage Stage, stdin io.Reader, stdout io.Writer, exits chan<- *process) (*process, error) {
	argv := t.argv(stage)
	p := &process{stage: stage, cmd: exec.Command(argv[0], argv[1:]...), replaced: t.Replaced(stage.Tool)}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, &p.lastWords
	p.cmd.Env = append(os.Environ(), stage.Env...)
	p.cmd.WaitDelay = grace
	isolate(p.cmd)
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w; it belongs beside neuralmind, where \"make install\" puts it", stage.Tool, err)
	}
	go func() {
		_ = p.cmd.Wait() // the outcome is read from ProcessState
		exits <- p
	}()
	return p, nil
}

// Abort ends every stage.
func (r *Running) Abort() {
	r.input.Close()
	r.output.Close()
	r.killAll()
	for range r.processes {
		<-r.exits
	}
}

// Finish feeds the input, hands each record of the output to handle, and waits
// for every stage. When one fails or ctx ends, no process is left behind.
func (r *Running) Finish(ctx context.Context, handle func(stream.Line) error) error {
	input, err := r.pipeline.encodeInput()
	if err != nil {
		r.Abort()
		return err
	}
	go func() {
		_, _ = io.Copy(r.input, cmp.Or[io.Reader](r.pipeline.Source, bytes.NewReader(input))) // a stage that stops reading is reported by its exit
		r.input.Close()
	}()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	exited := make(chan []*process)
	go func() { exited <- r.wait(ctx) }()

	readErr := read(r.output, handle)
	r.output.Close()
	if readErr != nil {
		defer time.AfterFunc(grace, stop).Stop()
	}
	order := <-exited
	if readErr == nil && !anyFailed(order) {
		return nil
	}
	if ctx.Err() != nil && context.Cause(ctx) != context.Canceled {
		return context.Cause(ctx)
	}
	return r.blame(order, readErr)
}

// wait returns the processes in the order they ended.
func (r *Running) wait(ctx context.Context) []*process {
	var order []*process
	var patience <-chan time.Time
	for cancelled := ctx.Done(); len(order) < len(r.processes); {
		select {
		case p := <-r.exits:
			if order = append(order, p); p.failed() && patience == nil {
				patience = time.After(grace)
			}
		case <-patience:
			r.killRunning(order)
		case <-cancelled:
			cancelled = nil
			r.killRunning(order)
		}
	}
	if anyFailed(order) {
		r.killAll() // a failed script may have left children
	}
	return order
}

func (r *Running) killRunning(ended []*process) {
	for _, p := range r.processes {
		p.killed = p.killed || !slices.Contains(ended, p)
	}
	r.killAll()
}

func (r *Running) killAll() {
	for _, p := range r.processes {
		kill(p.cmd.Process)
	}
}

var errNoEnd = errors.New(`its output has no "end" record`)

func read(output io.Reader, handle func(stream.Line) error) error {
	reader := stream.NewReader(output)
	for ended := false; ; {
		line, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && ended:
			return nil
		case errors.Is(err, io.EOF):
			return errNoEnd
		case err != nil:
			return err
		}
		ended = line.Type == record.TypeEnd
		if err := handle(line); err != nil {
			return err
		}
	}
}
