package deciding

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Why declares the command.
var Why = cli.Verb{
	Name:    "why",
	Usage:   "SYMBOL|FILE|QUESTION [PATH]",
	Summary: "Tell why code is as it is",
	Details: `
Shows the recorded decisions and the "Decision:" trailers of commits that are about
it, or else the commits that last changed it. It needs no build.`,
	Example: "neuralmind why resolveOrgId\nneuralmind why \"why do sessions live in Postgres?\"",
	New:     command.New[why],
}

type why struct {
	ProjectPath string `long:"project-path" also:"project" value-name:"PATH" description:"The same as PATH"`
	command.Common
	Args struct {
		Text string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

type reasons struct {
	Query     string     `json:"query"`
	Decisions []Decision `json:"decisions"`
	// History is what last changed the code that the question names.
	History []record.Blame `json:"history"`
}

func (c *why) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	command.Arrange(&c.Args.Path, &c.Args.Text)
	if strings.TrimSpace(c.Args.Text) == "" {
		return nil, cli.Usagef("name a symbol or a file, or ask a question")
	}
	if err := open(ctx, s, cmp.Or(c.Args.Path, c.ProjectPath)); err != nil {
		return nil, err
	}
	text := c.Args.Text
	if a, err := anchorOf(s.Project, text, false); err == nil && exists(locate(s.Project, a.Path)) {
		text = a.String()
	}
	stages := []pipeline.Stage{pipeline.Graph.With("why", "--", text, s.Project.Root)}
	if s.Mute(record.CodeNoModel); strings.Contains(text, " ") && indexing.DefaultVectors().InUse() {
		stages = append(stages, pipeline.EmbedOffline)
	}
	records, err := s.Run(ctx, pipeline.Of(append(stages, scanning.Stage("about"))...))
	decisions, decisionsErr := command.All[record.Decision](records)
	history, historyErr := command.All[record.Blame](records)
	if err = cmp.Or(err, decisionsErr, historyErr); err != nil {
		return nil, plainly(err)
	}
	history = slices.DeleteFunc(history, func(b record.Blame) bool { return len(b.Commits) == 0 })
	return reasons{c.Args.Text, viewsOf(decisions), append([]record.Blame{}, history...)}, nil
}

func (r reasons) Text(w *strings.Builder) {
	listing{r.Decisions, fmt.Sprintf("Decisions about %q", r.Query), fmt.Sprintf("No recorded decisions match %q.", r.Query)}.Text(w)
	if len(r.Decisions) > 0 {
		return
	}
	for _, b := range r.History {
		fmt.Fprintf(w, "\n%s was last changed by:\n", record.Anchor{Path: b.Path, Symbol: b.Symbol})
		for _, c := range b.Commits {
			fmt.Fprintf(w, "  %.7s %s %s\n", c.ID, time.Unix(c.Time, 0).UTC().Format(time.DateOnly), c.Subject)
		}
	}
	w.WriteString("\nRecord one with \"neuralmind decisions record\", or with a \"Decision:\" line in a commit message.\n")
}
