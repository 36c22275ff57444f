// Package licensing answers the Python NeuralMind's commands for paid licences, of which there are none here.
package licensing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

const (
	free    = "There are no paid tiers: every feature is available, to any number of people, without a licence key."
	details = `The Python NeuralMind's actions and flags are accepted. Those that read exit 0.
Those that would change a licence or a seat exit 1, and change nothing.`
)

// License, TeamLicense and TeamSeats declare the commands.
var (
	License = cli.Verb{
		Name: "license", Usage: "[status|list|expiring|issue|renew|revoke]", Summary: "Say that there are no paid tiers",
		Details: details, Example: "neuralmind license\nneuralmind license status --json", New: command.New[license],
	}
	TeamLicense = cli.Verb{
		Name: "license", Usage: "[status|portal|activate KEY]", Summary: "Say that a team needs no licence",
		Details: details, Example: "neuralmind team license status", New: command.New[teamLicense],
	}
	TeamSeats = cli.Verb{
		Name: "seats", Usage: "[list|add EMAIL|remove EMAIL|sync FILE]", Summary: "Say that seats are not counted",
		Details: details, Example: "neuralmind team seats list", New: command.New[teamSeats],
	}
)

type license struct {
	Customer string `long:"customer" value-name:"NAME" description:"No effect"`
	Seats    string `long:"seats" value-name:"N" description:"No effect"`
	Term     string `long:"term" value-name:"MONTHS" description:"No effect"`
	Partner  string `long:"partner" value-name:"ID" description:"No effect"`
	Output   string `short:"o" long:"output" value-name:"FILE" description:"No effect"`
	Reason   string `long:"reason" value-name:"TEXT" description:"No effect"`
	Within   string `long:"within" value-name:"DAYS" description:"No effect"`
	Quiet    bool   `short:"q" long:"quiet" description:"Print no text, since nothing is ever due"`
	command.Common
	Args struct{ Action string } `positional-args:"yes"`
}

type teamLicense struct {
	command.Common
	Args struct{ Action, Key string } `positional-args:"yes"`
}

type teamSeats struct {
	Admin string `long:"admin" value-name:"EMAIL" description:"No effect"`
	command.Common
	Args struct{ Action, Subject string } `positional-args:"yes"`
}

func (c *license) Plan(context.Context, *command.Session) (command.View, error) {
	return answer(c.Args.Action, "status list expiring", "issue renew revoke", c.Quiet)
}

func (c *teamLicense) Plan(context.Context, *command.Session) (command.View, error) {
	return answer(c.Args.Action, "status portal", "activate", false)
}

func (c *teamSeats) Plan(context.Context, *command.Session) (command.View, error) {
	return answer(c.Args.Action, "list", "add remove sync", false)
}

type terms struct {
	PaidTiers       bool   `json:"paid_tiers"`
	LicenseRequired bool   `json:"license_required"`
	Message         string `json:"message"`
	Error           string `json:"error,omitempty"`
	quiet           bool
}

func answer(action, reads, changes string, quiet bool) (command.View, error) {
	view := &terms{Message: free, quiet: quiet}
	switch {
	case action == "" || slices.Contains(strings.Fields(reads), action):
		return view, nil
	case slices.Contains(strings.Fields(changes), action):
		view.Error = fmt.Sprintf("%q is not built, and not needed; nothing was changed", action)
		return view, errors.New(view.Error)
	}
	return nil, cli.Usagef("unknown action %q; give one of: %s %s", action, reads, changes)
}

func (v *terms) Text(w *strings.Builder) {
	if !v.quiet {
		w.WriteString(v.Message + "\n")
	}
}
