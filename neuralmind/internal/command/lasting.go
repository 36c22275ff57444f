package command

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/signal"
	"syscall"

	"neuralmind/schema/cli"
)

// Lasting is a command that runs until it is interrupted, which is how it is meant to end.
type Lasting interface {
	// Follow runs until ctx ends, handing views to tell as it goes. It returns a last one.
	Follow(ctx context.Context, s *Session, tell func(View) error) (View, error)
	CommonFlags() *Common
}

type lastingDoor[C any, P interface {
	*C
	Lasting
}] struct {
	Flags C
	entry
}

// NewLasting is like [New] for a [Lasting] command.
func NewLasting[C any, P interface {
	*C
	Lasting
}]() cli.Command {
	return new(lastingDoor[C, P])
}

func (d *lastingDoor[C, P]) Run(ctx context.Context, std cli.IO) error {
	command := P(&d.Flags)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	session, err := d.begin(std, d.command(), &d.Flags)
	if err != nil {
		return err
	}
	// tell also passes on the diagnostics so far, and with a nil view does only that.
	var lost error
	tell := func(view View) error {
		session.Progress.Clear()
		session.tellDiagnostics(std.Err)
		session.Diagnostics = session.Diagnostics[:0]
		switch {
		case view == nil || session.Printing() || lost != nil:
		case command.CommonFlags().JSON:
			lost = showLine(view, std.Out)
		default:
			lost = Show(view, false, std.Out)
		}
		return lost
	}
	view, err := command.Follow(ctx, session, tell)
	if ctx.Err() != nil {
		err = nil
	}
	if tell(view) != nil {
		return lost // and not the stage that was stopped for it
	}
	return err
}

// showLine writes a view as one line of JSON that is safe for a terminal.
func showLine(view View, out io.Writer) error {
	line, err := json.Marshal(view)
	if err == nil {
		_, err = io.WriteString(out, cli.PrintableJSON(string(line))+"\n")
	}
	return err
}

func (d *lastingDoor[C, P]) command() Command { return lastView{P(&d.Flags)} }

// lastView lets [Call] run a lasting command whose flags have it end by itself.
type lastView struct{ Lasting }

func (l lastView) Plan(ctx context.Context, s *Session) (View, error) {
	return l.Follow(ctx, s, func(View) error { return nil })
}
