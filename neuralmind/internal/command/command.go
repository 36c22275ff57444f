// Package command is how the driver's commands are declared, and the door that
// the command line enters them by.
//
// A command is flags (the fields of a struct), a plan (its Plan method, a short
// sequence of pipelines) and a view (what the plan returns).
package command

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"neuralmind/schema/cli"
)

// Command is a struct of flags that embeds [Common].
type Command interface {
	// Plan runs the command's pipelines. It may return a view along with an
	// error, for a failure that programs expect in JSON.
	Plan(ctx context.Context, s *Session) (View, error)
	CommonFlags() *Common
}

// View is a command's result. Encoded as JSON, it is the output for programs.
type View interface {
	// Text writes the output for people.
	Text(w *strings.Builder)
}

// Common is the flags of every command.
type Common struct {
	JSON          bool `short:"j" long:"json" description:"Print JSON"`
	PrintPipeline bool `long:"print-pipeline" description:"Print the shell lines that would run, and run nothing"`
	NoProgress    bool `long:"no-progress" description:"Show no progress ($NEURALMIND_NO_PROGRESS=1)"`
}

// CommonFlags gives a door the flags of whichever command embeds them.
func (c *Common) CommonFlags() *Common { return c }

// exitInterrupted is how shells report a process that Ctrl-C ended.
const exitInterrupted = 130

// door runs a command for the command line. The parser reads the flags from the exported field.
type door[C any, P interface {
	*C
	Command
}] struct {
	Flags C
	entry
}

// New returns the constructor that a [cli.Verb] needs for command type C.
func New[C any, P interface {
	*C
	Command
}]() cli.Command {
	return new(door[C, P])
}

func (d *door[C, P]) Run(ctx context.Context, std cli.IO) error {
	command := P(&d.Flags)
	options := command.CommonFlags()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	session, err := d.begin(std, command, &d.Flags)
	if err != nil {
		return err
	}
	view, err := command.Plan(ctx, session)
	session.LogOutcome(err)
	session.Progress.Clear()
	if ctx.Err() != nil {
		return cli.Exitf(exitInterrupted, "interrupted; what was saved is kept, and the unfinished step starts again next time")
	}
	if options.PrintPipeline {
		return err
	}
	session.tellDiagnostics(std.Err)
	if view == nil {
		return err
	}
	return cmp.Or(Show(view, options.JSON, std.Out), err) // a silent exit code must not hide a failure to write
}

// Call is the door for servers. It runs a command's plan as the command line would with args, and prints nothing.
func Call(ctx context.Context, s *Session, verb cli.Verb, args []string) (View, error) {
	parsed, err := verb.Parse(args)
	if err != nil {
		return nil, cli.Usagef("%v", err)
	}
	return parsed.(interface{ command() Command }).command().Plan(ctx, s)
}

func (d *door[C, P]) command() Command { return P(&d.Flags) }

// Show writes a view for programs or for people.
func Show(view View, asJSON bool, out io.Writer) error {
	var text strings.Builder
	if asJSON {
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(view); err != nil {
			return err
		}
		_, err := io.WriteString(out, cli.PrintableJSON(text.String()))
		return err
	}
	view.Text(&text)
	_, err := io.WriteString(out, cli.Printable(text.String()))
	return err
}
