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
func (t Toolbox) Start(p Pipeline) (*Running, error) {
	r := &Running{pipeline: p, exits: make(chan *process, len(p.Stages))}
	var err error
	if r.output, r.input, err = os.Pipe(); err != nil {
		return nil, err
	}
	for _, stage := range p.Stages {
		if err := r.startNext(stage, t.argv(stage)); err != nil {
			r.Abort()
			return nil, fmt.Errorf("cannot start %s: %w; it belongs beside neuralmind, where \"make install\" puts it", stage.Tool, err)
		}
	}
	return r, nil
}

func (r *Running) startNext(stage Stage, argv []string) error {
	next, stdout, err := os.Pipe()
	if err != nil {
		return err
	}
	widen(next)
	stdin := r.output
	r.output = next
	defer stdin.Close()
	defer stdout.Close()

	p := &process{stage: stage, cmd: exec.Command(argv[0], argv[1:]...)}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, &p.lastWords
	p.cmd.Env = append(os.Environ(), stage.Env...)
	p.cmd.WaitDelay = grace
	isolate(p.cmd)
	if err := p.cmd.Start(); err != nil {
		return err
	}
	r.processes = append(r.processes, p)
	go func() {
		_ = p.cmd.Wait() // the outcome is read from ProcessState
		r.exits <- p
	}()
	return nil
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
