package noting

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Recall declares the command.
var Recall = cli.Verb{
	Name:    "recall",
	Usage:   "TEXT",
	Summary: "Find the lessons, decisions and facts about something",
	Details: `
Notes are found by their words and their meaning. Of two lessons that conflict, the
newer comes first. A question that no note is about recalls nothing.`,
	Example: `neuralmind recall "how is tax rounded?"
neuralmind recall "flaky tests" --type gotcha --limit 10 --json`,
	New: command.New[recall],
}

type recall struct {
	Limit int      `short:"n" long:"limit" value-name:"N" default:"5" description:"The most notes to show"`
	Kinds []string `long:"kind" choices:"lesson decision fact" description:"Only notes of this kind; may be repeated"`
	choosing
	indexing.VectorsFlag
	located
	Args struct{ Words []string } `positional-args:"yes"`
}

// choosing is what "recall" and "lessons list" share.
type choosing struct {
	Type string `short:"t" long:"type" value-name:"TYPE" description:"Only notes of this type, such as GOTCHA"`
	All  bool   `long:"all" description:"Also those that were superseded or no longer hold"`
}

func (c choosing) narrow(stage pipeline.Stage, limit int) pipeline.Stage {
	return stage.And(fmt.Sprint("--limit=", limit)).Option("--type", c.Type).If(c.All, "--all")
}

func (c *recall) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	question := c.text(c.Args.Words)
	switch {
	case strings.TrimSpace(question) == "":
		return nil, cli.Usagef(`the question is missing; give one, or see all with "neuralmind lessons list"`)
	case c.Limit < 1:
		return nil, cli.Usagef("--limit must be at least 1")
	}
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	recalling := c.narrow(stage("recall"), c.Limit).Options("--kind", c.Kinds)
	p := pipeline.Pipeline{Input: s.Request(record.Query{Text: question}), Stages: append(c.QueryEmbedder(), recalling)}
	found, census, err := run(ctx, s, p)
	if err == nil {
		err = catchUp(ctx, s, c.VectorsFlag, census)
	}
	if err == nil && c.Waits() && census.Embedded < census.Total {
		found, _, err = run(ctx, s, p)
	}
	if s.TellOnce(record.CodeNoModel); err != nil {
		return nil, err
	}
	return found, nil
}
