// Package checkup holds the commands that say whether all is well. They never change the index.
package checkup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/schema/cli"
)

// Doctor declares the command.
var Doctor = cli.Verb{
	Name:    "doctor",
	Usage:   "[PATH]",
	Summary: "Check the set-up, and print the fix for each problem",
	Details: "Exits 1 if a check fails. Warnings are allowed. It builds and downloads nothing.",
	Example: "neuralmind doctor",
	New:     command.New[doctor],
}

type doctor struct {
	allowance
	command.WithPath
}

// The verdicts of a check.
const (
	ok   = "ok"
	warn = "warn"
	fail = "fail"
)

type check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix"`
}

type diagnosis struct {
	Status string  `json:"status"`
	Checks []check `json:"checks"`
	Wiring wiring  `json:"wiring"`
}

func (c *doctor) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	state, err := c.examine(ctx, s)
	if exit, usage := errors.AsType[*cli.ExitError](err); usage && exit.Code == cli.ExitUsage {
		return nil, err
	}
	embedder, model := checkEmbedder(ctx, s)
	memory := learned.Read(ctx, s, "--check")
	redirects := checkRedirects(ctx, s)
	shared, sharing := checkShared(ctx, s)
	if s.Printing() {
		return nil, err
	}
	view := &diagnosis{Status: ok, Checks: []check{
		checkTools(ctx, s), checkGit(s), checkSettings(s), checkState(s), checkGraph(state, err), embedder, checkVectors(state, model), checkMemory(memory),
	}, Wiring: checkWiring(ctx, s)}
	if sharing { // the project needs no index of its own
		view.Checks = slices.DeleteFunc(view.Checks, func(c check) bool { return c.Name == graphCheck || c.Name == vectorsCheck })
	}
	view.Checks = slices.Concat(view.Checks, shared, redirects)
	view.Checks = append(view.Checks, checkSecurity(s)...)
	view.Checks = append(view.Checks, checkBackend(s)...)
	view.Checks = append(view.Checks, checkVariables(os.Environ())...)
	s.Diagnostics = nil // the checks have said it all
	for _, verdict := range []string{warn, fail} {
		if slices.ContainsFunc(view.Checks, func(c check) bool { return c.Status == verdict }) {
			view.Status = verdict
		}
	}
	if view.Status == fail {
		return view, cli.Exit(cli.ExitFailure)
	}
	return view, nil
}

func (v *diagnosis) Text(w *strings.Builder) {
	for _, c := range slices.Concat(v.Checks, v.Wiring.Checks) {
		fmt.Fprintf(w, "%-6s %s: %s\n", "["+c.Status+"]", c.Name, c.Detail)
		if c.Fix != "" {
			fmt.Fprintf(w, "       -> %s\n", c.Fix)
		}
	}
}
