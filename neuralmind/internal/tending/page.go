package tending

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/schema/cli"
	"neuralmind/schema/settings"
)

// Page declares the command.
var Page = cli.Verb{
	Name:    "page",
	Usage:   "[PATH]",
	Summary: "Rewrite .neuralmind/SYNAPSE_MEMORY.md now",
	Details: "The start of an agent's session does so too. " + settings.Page.Variable + "=0 stops both.",
	Example: "neuralmind synapse page",
	New:     command.New[page],
}

type page struct{ command.WithPath }

type paged struct {
	Enabled bool     `json:"enabled"`
	Written []string `json:"written"`
	Reason  string   `json:"reason,omitempty"`
}

func (c *page) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if !s.Project.Built() && !s.Printing() {
		return nil, fmt.Errorf(`%s has no index; run "neuralmind build"`, s.Project.Root)
	}
	catchUp(ctx, s)
	switch written, err := learned.WritePage(ctx, s); {
	case err != nil:
		return nil, err
	case !written:
		return &paged{Written: []string{}, Reason: s.Setting(settings.Page).String()}, nil
	}
	return &paged{Enabled: true, Written: []string{learned.PagePath(s.Project)}}, nil
}

func (v *paged) Text(w *strings.Builder) {
	if !v.Enabled {
		fmt.Fprintf(w, "Skipped: %s.\n", v.Reason)
		return
	}
	fmt.Fprintf(w, "Wrote %s\n", v.Written[0])
}
