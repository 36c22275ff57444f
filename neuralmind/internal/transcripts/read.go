package transcripts

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// reading is the flags of the commands that give passages.
type reading struct {
	Budget int `long:"budget" default:"2000" value-name:"TOKENS" description:"About the most to print; at least 500"`
	common
}

type roleFlag struct {
	Roles []string `long:"role" choices:"user assistant summary call result error" value-name:"ROLE" description:"Only turns of this role; may be repeated"`
}

func (r roleFlag) flags() pipeline.Stage { return pipeline.Stage{}.Options("--role", r.Roles) }

func (r reading) read(ctx context.Context, s *command.Session, verb string, flags pipeline.Stage, words ...string) (command.View, error) {
	records, err := r.run(ctx, s, verb, flags.And(fmt.Sprint("--budget=", r.Budget)).Args, words...)
	if err != nil {
		return nil, err
	}
	about, aboutErr := command.Last[record.Transcript](records)
	passages, passagesErr := command.All[record.Passage](records)
	rest, restErr := command.Last[record.Rest](records)
	return &Excerpts{about, append([]record.Passage{}, passages...), rest}, errors.Join(aboutErr, passagesErr, restErr)
}

// Search declares the command.
var Search = cli.Verb{
	Name:    "search",
	Usage:   "TEXT",
	Summary: "Find the passages that are most about some words",
	Details: "\nEach comes with an ID:LINE, which \"transcripts peek\" opens.",
	Example: `neuralmind transcripts search "why we dropped the cache"`,
	New:     command.New[search],
}

type search struct {
	Limit int      `short:"n" long:"limit" default:"8" value-name:"N" description:"Most passages"`
	Skip  int      `long:"skip" value-name:"N" description:"Pass over this many"`
	In    []string `long:"in" value-name:"ID" description:"Search only this transcript; may be repeated"`
	reading
	Args struct {
		Text []string `positional-arg-name:"TEXT" required:"1"`
	} `positional-args:"yes"`
}

func (c *search) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	flags := pipeline.Stage{}.Options("--in", c.In).And(fmt.Sprint("--limit=", c.Limit)).If(c.Skip != 0, fmt.Sprint("--skip=", c.Skip))
	return c.read(ctx, s, "search", flags, strings.Join(c.Args.Text, " "))
}

// Grep declares the command.
var Grep = cli.Verb{
	Name:    "grep",
	Usage:   "PATTERN [ID...]",
	Summary: "Find the lines that match a regular expression",
	Details: "\nThe syntax is RE2's. Without an ID it reads all transcripts, the last saved first.",
	Example: `neuralmind transcripts grep -i 'timed? ?out' 5b1a`,
	New:     command.New[grep],
}

type grep struct {
	IgnoreCase bool `short:"i" long:"ignore-case" description:"Take capital and small letters for the same"`
	Fixed      bool `short:"F" long:"fixed-strings" description:"PATTERN is plain text"`
	Skip       int  `long:"skip" value-name:"N" description:"Pass over this many lines that match"`
	roleFlag
	reading
	Args struct {
		Pattern string `positional-arg-name:"PATTERN" required:"yes"`
		IDs     []string
	} `positional-args:"yes"`
}

func (c *grep) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	flags := c.flags().If(c.IgnoreCase, "--ignore-case").If(c.Fixed, "--fixed-strings").If(c.Skip != 0, fmt.Sprint("--skip=", c.Skip))
	return c.read(ctx, s, "grep", flags, append([]string{c.Args.Pattern}, c.Args.IDs...)...)
}

// Peek declares the command.
var Peek = cli.Verb{
	Name:    "peek",
	Usage:   "ID[:LINE]",
	Summary: "Read lines of a transcript, or the place that a lesson came from",
	Details: "\nID is a session's or a lesson's. A transcript is read from its start unless lines are given.",
	Example: "neuralmind transcripts peek 5b1a:120\nneuralmind transcripts peek 5b1a --lines 200- --role user --role assistant",
	New:     command.New[peek],
}

type peek struct {
	Lines  string `long:"lines" value-name:"FIRST-LAST" description:"The lines to read; without LAST, to the end"`
	Around *int   `long:"around" value-name:"LINE" description:"Read the place around this line, as ID:LINE does"`
	Radius int    `long:"radius" default:"15" value-name:"N" description:"The lines to read on each side of it"`
	roleFlag
	reading
	Args struct {
		ID string `positional-arg-name:"ID" required:"yes"`
	} `positional-args:"yes"`
}

func (c *peek) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	flags := c.flags().Option("--lines", c.Lines).And(fmt.Sprint("--radius=", c.Radius))
	if c.Around != nil {
		flags = flags.And(fmt.Sprint("--around=", *c.Around))
	}
	return c.read(ctx, s, "peek", flags, c.Args.ID)
}
