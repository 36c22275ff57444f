package deciding

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

var exportVerb = cli.Verb{
	Name:    "export",
	Usage:   "[PATH]",
	Summary: "Write out all decisions",
	Details: `The JSON holds everything, and "decisions import" reads it.`,
	Example: "neuralmind decisions export --format json -o decisions.json",
	New:     command.New[export],
}

var importVerb = cli.Verb{
	Name:    "import",
	Usage:   "FILE [PATH]",
	Summary: "Add the decisions of a JSON export, or of the Python NeuralMind's memory.db",
	Details: "Ids, times and statuses are kept. A decision that is here already is left as it is.",
	Example: "neuralmind decisions import decisions.json",
	New:     command.New[importCommand],
}

// Output is the flag of a command whose report can go to a file.
type Output struct {
	File string `short:"o" long:"output" value-name:"FILE" description:"Write to this file"`
}

// deliver returns the view, or writes it to the file and says so.
func (o Output) deliver(s *command.Session, view command.View, asJSON bool) (command.View, error) {
	if o.File == "" || s.Printing() {
		return view, nil
	}
	var text bytes.Buffer
	if err := command.Show(view, asJSON, &text); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(o.File), 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(o.File, text.Bytes(), 0o666); err != nil {
		return nil, err
	}
	return delivered(o), nil
}

type delivered struct {
	File string `json:"output"`
}

func (d delivered) Text(w *strings.Builder) { fmt.Fprintln(w, "Exported to:", d.File) }

type export struct {
	Format string `long:"format" choices:"md json" default:"md" description:"json is the same as --json"`
	Output
	command.WithPath
}

type exported []Decision

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	all, err := stored(ctx, s, c.Args.Path)
	if err != nil {
		return nil, err
	}
	views, asJSON := viewsOf(all), c.JSON || c.Format == "json"
	for i, d := range all {
		views[i].Anchors = d.Anchors
	}
	if c.File == "" {
		c.JSON = asJSON
	}
	return c.deliver(s, exported(views), asJSON)
}

func (e exported) Text(w *strings.Builder) {
	w.WriteString("# Decisions\n")
	for _, d := range e {
		fmt.Fprintf(w, "\n## %s\n\n%s\n\n- %s, %s, %.10s\n", d.Title, d.Rationale, d.Status, d.Type, d.Created)
		item := func(name string, values ...string) {
			for _, value := range values {
				if value != "" {
					fmt.Fprintf(w, "- %s: %s\n", name, value)
				}
			}
		}
		item("About", d.places...)
		item("Rejected", d.Rejected...)
		item("Evidence", d.Evidence...)
		item("Depends on", d.DependsOn...)
		item("Tags", strings.Join(d.Tags, ", "))
		item("Commit", d.Commit)
		item("ID", d.ID)
	}
}

type importCommand struct {
	command.Common
	Args struct {
		File string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

type imported struct {
	IDs []string `json:"imported"`
}

func (c *importCommand) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	data, err := os.ReadFile(c.Args.File)
	if err != nil {
		return nil, err
	}
	add := scanning.Stage("add")
	var offered []Decision
	if bytes.HasPrefix(data, []byte("SQLite format 3\x00")) {
		add = add.And("--database=" + c.Args.File)
	} else if text, err := settings.ExactText(data); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Args.File, err)
	} else if err := json.Unmarshal([]byte(strings.TrimPrefix(text, "Exported to:")), &offered); err != nil {
		return nil, fmt.Errorf(`%s is not the array that "decisions export --format json" writes: %w`, c.Args.File, err)
	}
	if err := openToWrite(ctx, s, c.Args.Path); err != nil {
		return nil, err
	}
	added, err := addAll(ctx, s, add, offered)
	if err != nil {
		return nil, err
	}
	settle(ctx, s)
	view := imported{[]string{}}
	for _, d := range added {
		view.IDs = append(view.IDs, d.ID)
	}
	return view, nil
}

func addAll(ctx context.Context, s *command.Session, add pipeline.Stage, offered []Decision) ([]record.Decision, error) {
	decisions := make([]record.Record, len(offered))
	for i, d := range offered {
		decisions[i] = d.record()
	}
	return run(ctx, s, pipeline.Pipeline{Input: s.Request(decisions...), Stages: []pipeline.Stage{add}})
}

func (v imported) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Imported %s.\n", command.Plural(len(v.IDs), "new decision"))
}
