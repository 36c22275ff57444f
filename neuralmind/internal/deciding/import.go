package deciding

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

var importVerb = cli.Verb{
	Name:    "import",
	Usage:   "FILE [PATH]",
	Summary: "Add the decisions of a JSON export, or of the Python NeuralMind's memory.db",
	Details: "Ids, times and statuses are kept. A decision that is here already is left as it is.",
	Example: "neuralmind decisions import decisions.json",
	New:     command.New[importCommand],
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
		return nil, fmt.Errorf(`%s is not the array that "decisions export --format json" writes: %s`, c.Args.File, jsonCause(err))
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

// jsonCause leaves Go's types out of an error.
func jsonCause(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err.Error()
	case wrong.Field == "":
		return "it holds a JSON " + wrong.Value
	}
	return fmt.Sprintf("%q cannot be of type %s", wrong.Field, wrong.Value)
}
