package setup

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

// InstallSkills declares the command.
var InstallSkills = cli.Verb{
	Name:    "install-skills",
	Usage:   "[PATH]",
	Summary: "Give a coding agent the skills that fill and tidy the memory",
	Details: `
They are neuralmind-onboard, neuralmind-extract-lessons, neuralmind-write-episode and
neuralmind-tidy-memory. One that you edited or wrote is never replaced or removed.`,
	Example: "neuralmind install-skills\nneuralmind install-skills --agent codex --global",
	New:     command.New[installSkills],
}

type installSkills struct {
	Agents []string `long:"agent" default:"claude" value-name:"NAME" description:"claude or codex; may be repeated"`
	fileFlags
	command.WithPath
}

func (c *installSkills) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	return c.register(ctx, s, "skills", c.Agents)
}
