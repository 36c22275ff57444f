// Package judging holds the command by which people say whether an answer was right.
package judging

import (
	"context"
	"fmt"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Feedback declares the command.
var Feedback = cli.Verb{
	Name:    "feedback",
	Usage:   "good|bad [PATH]",
	Summary: "Say whether the last answer was right",
	Details: `
The first three files of the last answer, to a command, a tool or a prompt, then
rank higher or lower for that question and others like it. --node names one file
or symbol instead, which the answer need not have held.`,
	Example: "neuralmind feedback bad\nneuralmind feedback good --node shop/tax.py",
	New:     command.New[feedback],
}

type feedback struct {
	Node string   `long:"node" value-name:"FILE|ID" description:"Judge only this file or node"`
	With []string `long:"with" value-name:"FILE|ID" description:"Also link a good --node to this; may be repeated"`
	command.Common
	Args struct {
		Verdict string `positional-arg-name:"good|bad" required:"yes"`
		Path    string
	} `positional-args:"yes"`
}

type judged struct{ record.Feedback }

func (c *feedback) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if setting := indexing.NotLearning(s.Project); setting != "" {
		return nil, fmt.Errorf("%s keeps questions from being remembered, so nothing was changed; unset it, and ask again", setting)
	}
	stage := pipeline.Learn.With("feedback").If(c.Node != "", "--node="+inProject(s, c.Node))
	for _, node := range c.With {
		stage = stage.And("--with=" + inProject(s, node))
	}
	result, err := command.RunFor[record.Feedback](ctx, s, pipeline.Of(stage.And("--", c.Args.Verdict, s.Project.Root)))
	if err != nil {
		return nil, command.Plainly(err)
	}
	return &judged{result}, nil
}

// inProject respells a file that was named from the working directory.
func inProject(s *command.Session, name string) string {
	if _, err := os.Stat(name); err == nil {
		if path, err := s.Project.Rel(name); err == nil && !strings.HasPrefix(path, "../") {
			return path
		}
	}
	return name
}

func (v *judged) Text(w *strings.Builder) {
	rank, edges := "higher", "Strengthened"
	if v.Signal == record.Bad {
		rank, edges = "lower", "Weakened"
	}
	if len(v.Files) > 0 {
		fmt.Fprintf(w, "For questions like %.80q, these now rank %s:\n  %s\n", v.Query, rank, strings.Join(v.Files, "\n  "))
	}
	switch {
	case v.Edges > 0:
		fmt.Fprintf(w, "%s %s in %s.\n", edges, command.Plural(v.Edges, "edge"), v.Namespace)
	case len(v.Files) == 0:
		w.WriteString("Nothing changed. Ask a question first, and name a file or one of the answer's nodes.\n")
	}
}
