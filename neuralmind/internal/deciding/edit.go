package deciding

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
)

var amendVerb = cli.Verb{
	Name:    "amend",
	Usage:   "ID [PATH]",
	Summary: "Change a decision's rationale, or add to its evidence",
	Details: "An active decision is then about the code as the working tree has it. The start of an id is enough.",
	Example: `neuralmind decisions amend 5b1e0c7a --evidence "load test of May"`,
	New:     command.New[amend],
}

// Invalidate declares "decisions invalidate".
var Invalidate = cli.Verb{
	Name:    "invalidate",
	Usage:   "ID [PATH]",
	Summary: "Retire a decision",
	Example: `neuralmind decisions invalidate 5b1e0c7a --reason "Redis is gone"`,
	New:     command.New[invalidate],
}

var restoreVerb = cli.Verb{
	Name:    "restore",
	Usage:   "ID [PATH]",
	Summary: "Say that a decision still holds for the code as it is now",
	Example: "neuralmind decisions restore 5b1e0c7a",
	New:     command.New[restore],
}

// byID is the arguments of a command that edits a decision.
type byID struct {
	command.Common
	Args struct {
		ID   string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

func (c *byID) edit(ctx context.Context, s *command.Session, done string, stage pipeline.Stage) (command.View, error) {
	command.Arrange(&c.Args.Path, &c.Args.ID)
	if err := openToWrite(ctx, s, c.Args.Path); err != nil {
		return nil, err
	}
	return save(ctx, s, done, pipeline.Of(stage.And("--", c.Args.ID, s.Project.Root)))
}

type amend struct {
	Rationale string `long:"rationale" value-name:"TEXT" description:"Replace the rationale"`
	grounds
	byID
}

func (c *amend) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	stage := scanning.Stage("amend").Option("--rationale", c.Rationale)
	return c.edit(ctx, s, "Amended decision:", stage.Options("--rejected", c.Rejected).Options("--evidence", c.Evidence))
}

type invalidate struct {
	Reason string `long:"reason" value-name:"TEXT" description:"Why it no longer holds"`
	byID
}

func (c *invalidate) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.edit(ctx, s, "Invalidated decision:", scanning.Stage("invalidate").Option("--reason", c.Reason))
}

type restore struct {
	Commit string `long:"commit" value-name:"SHA" description:"The commit that it holds at (default: HEAD)"`
	byID
}

func (c *restore) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.edit(ctx, s, "Restored decision:", scanning.Stage("restore").Option("--commit", c.Commit))
}
