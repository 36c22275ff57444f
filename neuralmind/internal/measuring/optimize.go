package measuring

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/settings"
)

// symbolDepth is how many hits of "search" a symbol must be among to count as found.
const symbolDepth = 10

// OptimizeDocs declares the command.
var OptimizeDocs = cli.Verb{
	Name:    "optimize-docs",
	Usage:   "[PATH]",
	Summary: "List the functions that need a doc comment to be found, and add it",
	Details: `
Lists the undocumented functions that "search" does not return for the words of
their own names. With a model under [local_models] in your config.toml, it also
has comments written for them, tries each on a private copy of the index, and
adds to your files those that make separate questions find the function.`,
	Example: `neuralmind optimize-docs --dry-run
neuralmind probe --json > spots.json && neuralmind optimize-docs --blind-spots spots.json`,
	New: command.New[optimizeDocs],
}

type optimizeDocs struct {
	BlindSpots  string  `long:"blind-spots" value-name:"FILE" description:"Take the symbols from the output of \"probe --json\""`
	Size        int     `long:"sample-size" value-name:"N" default:"200" description:"How many undocumented functions to check; 0 for all"`
	Population  int     `long:"population" value-name:"N" default:"8" description:"Comments to ask for at once"`
	Generations int     `long:"generations" value-name:"N" default:"5" description:"The most rounds for one function; a round that gains nothing is the last"`
	Hysteresis  float64 `long:"hysteresis" value-name:"GAIN" default:"0.05" description:"The least gain in reciprocal rank that keeps a comment"`
	DryRun      bool    `long:"dry-run" description:"Only list; ask no model and change no file"`
	common
}

func (c *optimizeDocs) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Size < 0 || c.Population < 1 || c.Generations < 1 || !isShare(&c.Hysteresis) {
		return nil, cli.Usagef("--population and --generations must be at least 1, --sample-size at least 0, and --hysteresis from 0 to 1")
	}
	model, err := settings.LoadLanguageModel()
	if err != nil {
		return nil, err
	}
	e, err := c.open(s)
	if err != nil {
		return nil, err
	}
	view := &optimized{Project: s.Project.Root, Results: []attempt{}}
	if err := c.find(ctx, e, view); err != nil || s.Printing() {
		return nil, err
	}
	switch {
	case len(view.Results) == 0:
		view.Status = "no_blind_spots"
	case !model.Enabled:
		view.Status, view.Remedy = "no_model", "To have comments written, name an OpenAI-compatible server in "+settings.UserPath()+
			":\n\n  [local_models]\n  enabled = true\n  endpoint = \"http://localhost:11434/v1\"\n  model = \"NAME\"\n"
	case c.DryRun:
		view.Status, view.Remedy = "dry_run", "Without --dry-run, their source is sent to "+model.Model+", and the comments that help are added.\n"
	default:
		view.Status, err = "complete", c.improve(ctx, e, view.Results)
		if err != nil {
			view.Status = "failed"
		}
	}
	view.addUp()
	view.Diagnostics = s.Diagnostics
	return view, err
}

// find lists the undocumented functions that were named, or else those that cannot be found.
func (c *optimizeDocs) find(ctx context.Context, e *exam, view *optimized) error {
	trials, err := e.sample(ctx, "--of", "undocumented")
	if err != nil {
		return err
	}
	view.Undocumented = len(trials)
	if c.BlindSpots == "" {
		trials = command.First(trials, c.Size)
	} else if trials, err = c.named(trials); err != nil {
		return err
	}
	runs, err := e.ask(ctx, trials, withoutMemory(e.listing(symbolDepth, symbolDepth)))
	if err != nil {
		return err
	}
	view.Checked = len(trials)
	for i, s := range runs[0] {
		if t := trials[i]; s.SymbolRank == 0 || c.BlindSpots != "" {
			view.Results = append(view.Results, attempt{Name: t.Label, File: t.Gold[0], Line: t.Line, First: s.First, trial: t})
		}
	}
	slices.SortFunc(view.Results, func(a, b attempt) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return nil
}
