// Package configuring holds the commands that show and change settings.
package configuring

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Config is the family of commands.
var Config = cli.Verb{
	Name:    "config",
	Summary: "Show and change settings",
	Details: `
A value comes from the environment, else the project's .neuralmind.yaml, else
your own config.toml, else its default. A project can only ask for less.`,
	Example: "neuralmind config show\nneuralmind config set --user index.vectors off",
	Verbs: []cli.Verb{
		{Name: "list", Summary: "List every setting, and what it does", Example: "neuralmind config list", New: command.New[list]},
		Show,
		Get,
		{
			Name: "set", Usage: "KEY VALUE...", Summary: "Change a setting, for the project or with --user for you",
			Example: "neuralmind config set hooks.recap false\nneuralmind config set exclude 'vendor/*' '*.min.js'", New: command.New[set],
		},
		{Name: "unset", Usage: "KEY", Summary: "Take a setting out of its file", Example: "neuralmind config unset hooks.recap", New: command.New[unset]},
	},
}

// The commands that only read.
var (
	Show = cli.Verb{Name: "show", Summary: "Show every value, and where it came from", Example: "neuralmind config show", New: command.New[show]}
	Get  = cli.Verb{Name: "get", Usage: "KEY", Summary: "Show one value, and where it came from", Example: "neuralmind config get hooks.recap", New: command.New[get]}
)

type located struct{ command.WithProject }

func (c *located) run(ctx context.Context, s *command.Session, verb string, args ...string) ([]record.Setting, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	return command.RunList[record.Setting](ctx, s, pipeline.Of(pipeline.Hook.With("config", verb, "--project="+s.Project.Root).And(args...)))
}

func (c *located) one(ctx context.Context, s *command.Session, verb string, args ...string) (command.View, error) {
	all, err := c.run(ctx, s, verb, args...)
	if len(all) == 0 {
		return nil, err
	}
	return &single{all[0], verb != "get"}, err
}

type keyed struct {
	Key string `positional-arg-name:"KEY" required:"yes"`
}

type get struct {
	located
	Args keyed `positional-args:"yes"`
}

func (c *get) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.one(ctx, s, "get", "--", c.Args.Key)
}

type show struct{ located }

func (c *show) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	all, err := c.run(ctx, s, "get")
	if err != nil {
		return nil, err
	}
	return &values{settings.UserPath(), settings.ProjectFile(s.Project).Path, all}, nil
}

type list struct{ show }

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	view, err := c.show.Plan(ctx, s)
	if err != nil {
		return nil, err
	}
	return (*catalogue)(view.(*values)), nil
}

type scoped struct {
	User   bool `long:"user" description:"Change your own settings, for every project"`
	Global bool `long:"global" description:"The same as --user"`
	located
}

func (c *scoped) change(ctx context.Context, s *command.Session, verb string, words ...string) (command.View, error) {
	args := append([]string{"--"}, words...)
	if c.User || c.Global {
		args = append([]string{"--user"}, args...)
	}
	return c.one(ctx, s, verb, args...)
}

type set struct {
	scoped
	Args struct {
		Key    string   `positional-arg-name:"KEY" required:"yes"`
		Values []string `positional-arg-name:"VALUE" required:"1"`
	} `positional-args:"yes"`
}

func (c *set) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	words := append([]string{c.Args.Key}, c.Args.Values...)
	for _, setting := range settings.All() {
		if s.Printing() && setting.Kind == settings.Secret && setting.Called(c.Args.Key) {
			words = []string{c.Args.Key, "VALUE"}
		}
	}
	return c.change(ctx, s, "set", words...)
}

type unset struct {
	scoped
	Args keyed `positional-args:"yes"`
}

func (c *unset) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.change(ctx, s, "unset", c.Args.Key)
}

type single struct {
	record.Setting
	changing bool
}

func (v *single) Text(w *strings.Builder) {
	switch {
	case v.Changed != "":
		fmt.Fprintf(w, "Changed %s\n", v.Changed)
	case v.changing:
		w.WriteString("Nothing was changed.\n")
	}
	where := v.File
	if v.Source == string(settings.FromEnvironment) {
		where = "$" + v.Variable
	}
	fmt.Fprintf(w, "%s = %s  (%s)\n", v.Key, spell(v.Value), strings.TrimSuffix(v.Source+": "+where, ": "))
}

type values struct {
	UserFile    string           `json:"user_file"`
	ProjectFile string           `json:"project_file"`
	Settings    []record.Setting `json:"settings"`
}

func (v *values) Text(w *strings.Builder) {
	fmt.Fprintf(w, "user     %s\nproject  %s\n\n", v.UserFile, v.ProjectFile)
	for _, s := range v.Settings {
		fmt.Fprintf(w, "%-28s %-12s %s\n", s.Key, s.Source, spell(s.Value))
	}
}

type catalogue values

func (v *catalogue) Text(w *strings.Builder) {
	for _, s := range v.Settings {
		fmt.Fprintf(w, "%s = %s  (%s)\n    %s.\n    Takes %s. Scope: %s. Variable: %s.\n",
			s.Key, spell(s.Value), s.Source, s.Summary, s.Expected, s.Scope, cmp.Or(s.Variable, "none"))
	}
}

func spell(value any) string {
	switch value := value.(type) {
	case nil:
		return "(not set)"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		return fmt.Sprintf("%q", value)
	}
	return fmt.Sprint(value)
}
