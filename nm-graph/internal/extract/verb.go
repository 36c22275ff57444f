// Package extract is the stage that reads files and describes their content.
package extract

import (
	"context"
	"errors"

	"neuralmind/schema/cli"
)

// Version changes whenever the same bytes give different records, so that
// indexed files are read again.
const Version = "1"

// Verb is "nm-graph extract".
var Verb = cli.Verb{
	Name:    "extract",
	Summary: "Read files and describe their symbols, imports and text",
	New:     func() cli.Command { return &command{} },
}

type command struct{}

func (*command) Run(context.Context, cli.IO) error {
	return errors.New("extract is not available in this build")
}
