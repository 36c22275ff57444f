package measuring

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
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

type optimized struct {
	// Status is no_blind_spots, dry_run, no_model, complete or failed.
	Status       string    `json:"status"`
	Project      string    `json:"project"`
	Undocumented int       `json:"undocumented"`
	Checked      int       `json:"checked"`
	BlindSpots   int       `json:"blind_spots"`
	Results      []attempt `json:"results"`
	Summary      struct {
		Total    int     `json:"total"`
		Promoted int     `json:"promoted"`
		Fitness  float64 `json:"avg_fitness"`
	} `json:"summary"`
	Remedy      string              `json:"remedy,omitempty"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

// attempt is a blind spot, and what was done about it.
type attempt struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	First string `json:"first,omitempty"`
	// Questions judge the comments. Before and Fitness are their mean reciprocal rank without and with the best one.
	Questions []string `json:"questions,omitempty"`
	Before    float64  `json:"fitness_before"`
	Fitness   float64  `json:"fitness"`
	Promoted  bool     `json:"promoted"`
	Comment   *string  `json:"variant"`
	// Reason says why no comment was added.
	Reason string `json:"reason,omitempty"`
	trial  record.Trial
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
		trials = trials[:min(len(trials), cmp.Or(c.Size, len(trials)))]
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

// spot names a symbol in a --blind-spots file, by its id or by a name and file.
type spot struct {
	ID, Name, Label, File string
	FilePath              string `json:"file_path"`
	SourceFile            string `json:"source_file"`
}

func (s spot) names(t record.Trial) bool {
	name := strings.TrimSuffix(cmp.Or(s.Name, s.Label), "()")
	return s.ID == t.ID || cmp.Or(s.FilePath, s.File, s.SourceFile) == t.Gold[0] && strings.HasSuffix("."+t.Label, "."+name+"()")
}

// spots is the output of "probe --json", or just its list.
type spots []spot

func (s *spots) UnmarshalJSON(data []byte) error {
	var report struct {
		List json.RawMessage `json:"blind_spots"`
	}
	if json.Unmarshal(data, &report) == nil && report.List != nil {
		data = report.List
	}
	if json.Unmarshal(data, (*[]spot)(s)) != nil {
		return errors.New("it holds no list of blind spots")
	}
	return nil
}

func (c *optimizeDocs) named(trials []record.Trial) ([]record.Trial, error) {
	var wanted spots
	err := readJSON(c.BlindSpots, &wanted)
	return slices.DeleteFunc(trials, func(t record.Trial) bool {
		return !slices.ContainsFunc(wanted, func(s spot) bool { return s.names(t) })
	}), err
}

func (v *optimized) addUp() {
	v.BlindSpots, v.Summary.Total = len(v.Results), len(v.Results)
	for _, a := range v.Results {
		if v.Summary.Fitness += a.Fitness / float64(len(v.Results)); a.Promoted {
			v.Summary.Promoted++
		}
	}
	v.Summary.Fitness = command.Round(v.Summary.Fitness, 4)
}

func (v *optimized) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Checked %d of %s: %s.\n", v.Checked, command.Plural(v.Undocumented, "undocumented function"), command.Plural(v.BlindSpots, "blind spot"))
	for _, a := range v.Results {
		outcome := cmp.Or(a.Reason, "its name finds "+cmp.Or(a.First, "nothing"))
		if a.Promoted {
			outcome = fmt.Sprintf("added, %.2f → %.2f: %s", a.Before, a.Fitness, *a.Comment)
		}
		fmt.Fprintf(w, "  %s:%d %s\n    %s\n", a.File, a.Line, a.Name, outcome)
	}
	if v.Summary.Promoted > 0 {
		fmt.Fprintf(w, "\nAdded %s. A model wrote them, so read them before you commit.\n", command.Plural(v.Summary.Promoted, "comment"))
	}
	if v.Remedy != "" {
		w.WriteString("\n" + v.Remedy)
	}
}
