// Package watch is the "watch" verb: it reports a project's files as they change.
package watch

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/registry"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph watch".
var Verb = cli.Verb{
	Name:    "watch",
	Usage:   "[PATH]",
	Summary: "Report the project's files as they change",
	Details: `
Reads no input, and runs until interrupted. Produces a watching record when it is
ready, a changed record for each batch, and diagnostic records. Each changed file
is marked at once, so that a read checks it even before its batch is out.
A checkout has at most one watcher. With --stop, the only record is a watching
record, if there was a watcher.`,
	Example: `nm-graph watch | jq -r '.paths[]?'`,
	New:     func() cli.Command { return new(command) },
}

const (
	lockName    = "watch.lock"
	maxDebounce = time.Hour
)

type command struct {
	Debounce float64 `long:"debounce" value-name:"SECONDS" default:"0.75" description:"How long the files must rest to end a batch"`
	Poll     bool    `long:"poll" description:"Compare the files at intervals, as on a network drive"`
	Stop     bool    `long:"stop" description:"Stop the project's watcher, if it has one"`
	DryRun   bool    `long:"dry-run" description:"With --stop, only say whether it has one"`
	Args     struct {
		Path string `positional-arg-name:"PATH"`
	} `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if !(c.Debounce >= 0 && c.Debounce <= maxDebounce.Seconds()) {
		return cli.Usagef("--debounce is %v; give from 0 to %v seconds", c.Debounce, maxDebounce.Seconds())
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	if c.Stop {
		return c.stop(ctx, p, stream.Begin(std.Out, p))
	}
	if err := p.Prepare(); err != nil {
		return err
	}
	unlock, ok, err := safefile.TryLock(filepath.Join(p.StateDir(), lockName))
	if err != nil {
		return err
	}
	if !ok {
		return fmt.Errorf("%s already has a watcher, and needs only one; stop that one first", p.Root)
	}
	defer unlock()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := untilAsked(ctx, p)
	defer cancel()
	_ = registry.ProjectSite.Note(p.Root) // watching needs no writable home

	pipe := stream.Begin(std.Out, p)
	w := newWatcher(p, pipe.Writer, time.Duration(c.Debounce*float64(time.Second)))
	if !c.Poll {
		w.listen()
	}
	defer w.stopListening()
	if err := w.run(ctx); ctx.Err() == nil {
		return err
	}
	w.emitBatch()
	return pipe.Close()
}
