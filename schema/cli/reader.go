package cli

import (
	"context"
	"io"
	"os"
	"time"
)

// WhileRead returns a context that also ends when out is a pipe that nobody reads
// any more. A command that may stay silent for long would not notice otherwise.
func WhileRead(ctx context.Context, out io.Writer) (context.Context, context.CancelFunc) {
	const every = 500 * time.Millisecond
	ctx, stop := context.WithCancel(ctx)
	file, ok := out.(*os.File)
	if !ok {
		return ctx, stop
	}
	go func() {
		defer stop()
		for ticks := time.Tick(every); !abandoned(file); {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
		}
	}()
	return ctx, stop
}
