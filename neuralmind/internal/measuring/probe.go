package measuring

import (
	"context"
	"errors"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

const (
	// hitsPerFile is enough hits to fill a list of distinct files.
	hitsPerFile = 3
	maxDepth    = 1000
)

// Probe declares the command.
var Probe = cli.Verb{
	Name:    "probe",
	Usage:   "[PATH]",
	Summary: "Check that symbols are found from their own descriptions",
	Details: `
Asks for a sample of symbols by their doc comments, or else the words of their
names, and lists those whose file is not found. Both are in the index, so these
are easy questions: use it to find blind spots and regressions, and "eval" for a
score. Memory and history are left out.`,
	Example: `neuralmind probe --sample-size 100 --json > before.json
neuralmind probe --sample-size 100 --baseline before.json`,
	New: command.New[probe],
}

type probe struct {
	Size     int    `long:"sample-size" value-name:"N" default:"50" description:"How many symbols to ask for; 0 for all"`
	K        int    `long:"k" value-name:"N" default:"10" description:"The file must be among this many"`
	Seed     int    `long:"seed" value-name:"N" description:"Another seed gives another sample"`
	Baseline string `long:"baseline" value-name:"FILE" description:"Compare with the --json of an earlier run"`
	common
}

func (c *probe) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.K < 1 || c.K > maxDepth || c.Size < 0 {
		return nil, cli.Usagef("--k must be from 1 to %d, and --sample-size at least 0", maxDepth)
	}
	e, err := c.open(s)
	if err != nil {
		return nil, err
	}
	control, err := c.readBaseline()
	if err != nil {
		return nil, err
	}
	all, err := e.sample(ctx, fmt.Sprint("--seed=", c.Seed))
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New(`the index has no function or type outside tests to ask for; "neuralmind eval" works on any file`)
	}
	runs, err := e.ask(ctx, command.First(all, c.Size), withoutMemory(e.listing(hitsPerFile*max(c.K, 10), c.K)))
	if err != nil {
		return nil, err
	}
	sum, err := e.summarise(ctx, runs[0], control)
	if err != nil {
		return nil, err
	}
	view := newProbed(runs[0], sum)
	view.Symbols, view.K, view.Seed, view.Vectors, view.Diagnostics = len(all), c.K, c.Seed, e.vectors, s.Diagnostics
	if len(control) > 0 {
		view.compare(sum.compared)
	}
	return view, nil
}
