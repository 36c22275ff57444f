package governance

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "governance",
	Summary: "Show or change the rules on what may be published",
	Details: `
Reads no input, and produces a governance record. A change needs an administrator.`,
	Example: "nm-learn governance --scope shared --admin self",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Scope     string   `long:"scope" value-name:"SCOPE" choices:"personal shared both" description:"Which memory is published"`
	Threshold *float64 `long:"threshold" value-name:"WEIGHT" description:"Publish no weaker synapse"`
	Enabled   string   `long:"enabled" value-name:"BOOL" choices:"true false" description:"Whether the scope and the threshold apply"`
	Admin
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	s, err := Load()
	if err != nil {
		return err
	}
	if c.Scope != "" || c.Threshold != nil || c.Enabled != "" {
		if err := c.change(s); err != nil {
			return err
		}
	}
	pipe := stream.Begin(std.Out, project.Project{})
	pipe.Emit(record.Governance{
		Enabled: s.Enabled, Scope: s.Scope, WeightThreshold: s.Threshold, HalfLife: s.HalfLife,
		Admins: len(s.Admins), Configured: s.exists, Location: s.path,
	})
	return pipe.Close()
}

func (c *command) change(s *Settings) error {
	if err := s.Authorise(c.Admin); err != nil {
		return err
	}
	if c.Scope != "" {
		s.Scope = c.Scope
	}
	if c.Threshold != nil {
		s.Threshold = *c.Threshold
	}
	if c.Enabled != "" {
		s.Enabled = c.Enabled == "true"
	}
	return s.save()
}
