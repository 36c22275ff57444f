// Package session is "nm-learn session", which answers from what agents' sessions left behind.
package session

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/outputs"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "session",
	Usage:   "WHAT [PATH]",
	Summary: "Tell what sessions did, or what one already holds",
	Details: `
These read nothing, and are about the project at PATH:
  recap      produces a recap of the latest session other than --id, and its context
  compacted  the same of session --id itself
  events     produces the events of session --id, or of all
  last       produces the output that was kept last; exits 64 if there is none
  clear      deletes all sessions, outputs and activity, and produces a recap that counts them

These consume hits and notes, and pass them on:
  fresh      drops those that session --id was given, unless they have changed
  give       notes those that were shown to it`,
	Example: `nm-learn session events | jq -r 'select(.kind == "edit") | .path'`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	ID       string   `long:"id" value-name:"SESSION" description:"The agent's id for the session"`
	Subagent string   `long:"subagent" value-name:"ID" description:"The conversation within it, for fresh and give"`
	MaxAge   *float64 `long:"max-age" value-name:"DAYS" description:"Recap no session that has been idle for longer (default: 14)"`
	Hurry    bool     `long:"hurry" description:"Wait only a moment for a busy memory"`
	Args     struct {
		What string `positional-arg-name:"WHAT" required:"yes"`
		Path string
	} `positional-args:"yes"`
}

// request is one run of the command.
type request struct {
	*command
	ctx     context.Context
	project project.Project
	pipe    *stream.Pipe
}

func (c *command) Run(ctx context.Context, std cli.IO) (err error) {
	r := request{command: c, ctx: ctx}
	answer, known := map[string]func(request) error{
		"recap": request.recap, "compacted": request.compacted, "events": request.events, "last": request.last,
		"clear": request.clear, "fresh": request.fresh, "give": request.give,
	}[c.Args.What]
	filters := c.Args.What == "fresh" || c.Args.What == "give"
	switch {
	case !known:
		return cli.Usagef(`there is no "session %s"; "nm-learn session --help" lists what there is`, c.Args.What)
	case c.ID == "" && (filters || c.Args.What == "compacted"):
		return cli.Usagef(`"session %s" needs --id`, c.Args.What)
	case filters:
		if r.pipe, err = stream.Open(std.In, std.Out); err == nil {
			r.project, err = r.pipe.Project()
		}
	default:
		if r.project, err = project.Find(c.Args.Path); err == nil {
			r.pipe = stream.Begin(std.Out, r.project)
		}
	}
	if err == nil {
		err = answer(r)
	}
	if err != nil {
		return err
	}
	return r.pipe.Close()
}

func (r request) patience() time.Duration {
	if r.Hurry {
		return activity.HookPatience
	}
	return activity.CommandPatience
}

func (r request) consult(work func(*sql.Tx) error) error {
	return activity.Consult(r.ctx, r.project, r.patience(), work)
}

func (r request) events() error {
	var events []record.Event
	err := r.consult(func(tx *sql.Tx) (err error) {
		events, err = activity.Events(tx, r.project, r.ID)
		return err
	})
	for _, event := range events { // not while the memory is open, since a reader may be slow
		r.pipe.Emit(event)
	}
	return err
}

func (r request) last() error {
	output, err := outputs.Last(r.project)
	r.pipe.Emit(output)
	return err
}

func (r request) clear() (err error) {
	var recap record.Recap
	if activity.Exists(r.project) {
		err = activity.Update(r.ctx, r.project, r.patience(), func(tx *sql.Tx) (err error) {
			recap.Removed, err = activity.Clear(tx)
			return err
		})
	}
	r.pipe.Emit(recap)
	return errors.Join(err, outputs.Clear(r.project), feed.Clear(r.project))
}
