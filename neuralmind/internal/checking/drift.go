package checking

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Drift declares the command.
var Drift = cli.Verb{
	Name:    "drift",
	Usage:   "[PATH]",
	Summary: "Flag changed functions that skip what their peers do",
	Details: `
Looks at the functions and routes that a change adds or edits. One is flagged when
most functions like it make a call, or have a decorator or middleware, that it
leaves out or has just lost. It needs no index, and only warns unless --strict is given.`,
	Example: "neuralmind drift --staged\nneuralmind drift --diff main --strict",
	New:     command.New[drift],
}

type drift struct {
	Staged      bool    `long:"staged" description:"Judge what is staged, not the working tree"`
	Diff        string  `long:"diff" also:"base" value-name:"BASE" description:"Compare with this commit, or with where this branch left that one (default: HEAD)"`
	Strict      bool    `long:"strict" description:"Exit 1 when there is drift"`
	Cohesion    float64 `long:"cohesion" value-name:"SHARE" default:"0.6" description:"The share of a group that must agree, from 0 to 1"`
	MinPeers    int     `long:"min-peers" value-name:"N" default:"3" description:"The fewest peers that must agree"`
	MaxFindings int     `short:"n" long:"max-findings" also:"limit" value-name:"N" default:"10" description:"The most findings to list"`
	NoRefresh   bool    `long:"no-refresh" description:"Accepted, with no effect: the index is neither read nor refreshed"`
	Quiet       bool    `short:"q" long:"quiet" description:"Print no text when there is no drift"`
	Format
	command.WithPath
}

type drifted struct {
	Findings []record.Omission `json:"findings"`
	Unlisted int               `json:"unlisted"`
	Changed  []string          `json:"changed_files"`
	Checked  int               `json:"symbols_checked"`
	// Graph is "missing" when there was no repository to read one from.
	Graph string `json:"graph"`
	flags *drift
}

func (c *drift) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if !(c.Cohesion >= 0 && c.Cohesion <= 1) {
		return nil, cli.Usagef("--cohesion is a share between 0 and 1, such as 0.75")
	}
	if c.MinPeers < 1 || c.MaxFindings < 1 {
		return nil, cli.Usagef("--min-peers and --max-findings must be at least 1")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	view := &drifted{Findings: []record.Omission{}, Changed: []string{}, Graph: "missing", flags: c}
	if s.Project.Git == nil {
		if c.SARIF || c.Strict {
			return nil, cli.Usagef("%s is not in a git repository, so there is no change to check", s.Project.Root)
		}
		s.Report(record.Diagnostic{Code: "no_git", Reason: s.Project.Root + " is not in a git repository", Remedy: `run "git init"`})
		return view, nil
	}
	_, records, err := c.Gather(ctx, s, "drift", c.pipeline(s))
	if err != nil {
		return nil, err
	}
	if err := view.read(records); err != nil {
		return nil, err
	}
	shown, err := c.Shown(records, view)
	if err == nil && c.Strict && len(view.Findings) > 0 {
		err = cli.Exitf(1, "drift was found, and --strict is set")
	}
	return shown, err
}

func (c *drift) pipeline(s *command.Session) pipeline.Pipeline {
	compared := func(stage pipeline.Stage) pipeline.Stage {
		return stage.Option("--base", c.Diff).If(c.Staged, "--staged")
	}
	return pipeline.Pipeline{Stages: []pipeline.Stage{
		compared(pipeline.Graph.With("diff", s.Project.Root)),
		compared(pipeline.Graph.With("drift", "--cohesion", fmt.Sprint(c.Cohesion), "--min-peers", fmt.Sprint(c.MinPeers), "--top", fmt.Sprint(c.MaxFindings))),
	}}
}

func (v *drifted) read(records command.Records) error {
	changes, changesErr := command.All[record.Change](records)
	result, resultErr := command.Last[record.Drift](records)
	for _, change := range changes {
		v.Changed = append(v.Changed, change.Path)
	}
	v.Findings, v.Unlisted, v.Checked, v.Graph = append(v.Findings, result.Omissions...), result.Unlisted, result.Checked, "loaded"
	return errors.Join(changesErr, resultErr)
}

func (v *drifted) Text(w *strings.Builder) {
	switch {
	case len(v.Findings) > 0:
		v.list(w)
	case v.flags.Quiet:
	case len(v.Changed) == 0:
		w.WriteString("No changes to check.\n")
	default:
		fmt.Fprintf(w, "No drift in %s of %s.\n", command.Plural(v.Checked, "changed function"), command.Plural(len(v.Changed), "file"))
	}
}

func (v *drifted) list(w *strings.Builder) {
	const shownPeers = 3
	fmt.Fprintf(w, "NeuralMind drift check: %s\n", command.Plural(len(v.Findings)+v.Unlisted, "finding"))
	for _, o := range v.Findings {
		fmt.Fprintf(w, "\n%s:%d: %s\n  Peers (%s):\n", o.File, o.Line, o.Message, o.Likeness)
		for _, peer := range o.Evidence[:min(shownPeers, len(o.Evidence))] {
			fmt.Fprintf(w, "    %s:%d  %s\n", peer.Path, peer.Lines.First(), peer.Message)
		}
		if more := len(o.Evidence) - shownPeers; more > 0 {
			fmt.Fprintf(w, "    and %d more\n", more)
		}
	}
	if v.Unlisted > 0 {
		fmt.Fprintf(w, "\n%d more; raise --max-findings to see them.\n", v.Unlisted)
	}
	w.WriteString("\nIf a difference is meant, write \"neuralmind:allow-drift\" in a comment in that function.\n")
	if !v.flags.Strict {
		w.WriteString("This is only a warning; --strict makes it fail.\n")
	}
}
