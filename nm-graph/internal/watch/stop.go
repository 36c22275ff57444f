package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// A watcher is asked to stop by a file. A process id could be another program's, as in a container that shares the checkout.
const (
	stopName     = "watch.stop"
	stopEvery    = 500 * time.Millisecond
	stopPatience = 10 * time.Second
)

// untilAsked returns a context that ends when another process asks the watcher to stop.
func untilAsked(ctx context.Context, p project.Project) (context.Context, context.CancelFunc) {
	request := filepath.Join(p.StateDir(), stopName)
	os.Remove(request) // it was meant for an earlier watcher
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for ticks := time.Tick(stopEvery); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				if _, err := os.Lstat(request); err == nil {
					cancel()
				}
			}
		}
	}()
	return ctx, cancel
}

func (c *command) stop(ctx context.Context, p project.Project, out *stream.Pipe) error {
	if safefile.CheckDir(p.StateDir()) != nil || !safefile.Locked(filepath.Join(p.StateDir(), lockName)) {
		return out.Close()
	}
	if !c.DryRun {
		if err := askToStop(ctx, p); err != nil {
			return err
		}
	}
	out.Emit(record.Watching{})
	return out.Close()
}

// askToStop returns when the project has no watcher.
func askToStop(ctx context.Context, p project.Project) error {
	lock, request := filepath.Join(p.StateDir(), lockName), filepath.Join(p.StateDir(), stopName)
	if err := safefile.Write(request, nil); err != nil {
		return err
	}
	defer os.Remove(request)
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	unlock, err := safefile.Lock(ctx, lock)
	if err != nil {
		return fmt.Errorf(`the watcher of %s did not stop within %v; end "neuralmind watch" yourself`, p.Root, stopPatience)
	}
	unlock()
	return nil
}
