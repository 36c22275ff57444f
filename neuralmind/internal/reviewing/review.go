// Package reviewing holds the commands that look at a change.
package reviewing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Review declares the command.
var Review = cli.Verb{
	Name:    "review",
	Usage:   "[PATH]",
	Summary: "List the files that a change may also need",
	Details: `
Looks at what is not committed yet, untracked files included, and names the
other files that usually change with it or depend on it, best first, with reasons.`,
	Example: "neuralmind review\nneuralmind review --base main --json\nneuralmind review --file src/auth.py",
	New:     command.New[review],
}

type review struct {
	Base   string   `long:"base" value-name:"REF" description:"Compare with this commit, or with where this branch left that one (default: HEAD)"`
	Staged bool     `long:"staged" description:"Look only at what is staged"`
	Files  []string `long:"file" value-name:"FILE" description:"Take this file as the change, edited or not; may be repeated"`
	TopK   int      `short:"n" long:"top-k" also:"limit" value-name:"N" default:"10" description:"The most files to list"`
	narrowing.Places
	indexing.Reader
	command.WithPath
}

func (c *review) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.TopK < 1 {
		return nil, cli.Usagef("--top-k must be at least 1")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if s.Project.Git == nil && len(c.Files) == 0 {
		return nil, cli.Usagef("%s is not in a git repository; name the changed files with --file", s.Project.Root)
	}
	if mayBuild := !c.NoLearn && !s.On(settings.NoLearn); !s.Printing() && (mayBuild || s.Project.Built()) {
		indexing.CatchUp(ctx, s) // other reads give up on a long history, but here it is most of the answer
	}
	filter, err := c.Filter(s, c.Args.Path != "")
	if err != nil {
		return nil, err
	}
	p := pipeline.Of(c.diff(s))
	if len(c.Files) == 0 {
		p.Stages = append(p.Stages, pipeline.Hook.With("skip-own"))
	}
	p.Stages = append(p.Stages, pipeline.Learn.With("related"), pipeline.Index.With("walk", "--changes"))
	p.Stages = append(append(p.Stages, narrowing.Keep(filter, narrowing.Options(filter)...)...), pipeline.Select.With("risk", "--top", fmt.Sprint(c.TopK)))
	records, err := c.Read(ctx, s, p)
	if failure, misused := pipeline.FailedWith(err, cli.ExitUsage); misused && failure.Stage.Tool == pipeline.Graph {
		return nil, command.Plainly(err)
	}
	if err != nil {
		return nil, narrowing.Explain(filter, err)
	}
	changes, changesErr := command.All[record.Change](records)
	risks, risksErr := command.All[record.Risk](records)
	if err := errors.Join(changesErr, risksErr); err != nil {
		return nil, err
	}
	return c.view(changes, risks), nil
}

func (c *review) base() string { return cmp.Or(c.Base, "HEAD") }

func (c *review) diff(s *command.Session) pipeline.Stage {
	stage := pipeline.Graph.With("diff", s.Project.Root).Option("--base", c.Base).If(c.Staged, "--staged")
	for _, file := range c.Files {
		stage = stage.And("--file=" + c.locate(file))
	}
	return stage
}

// locate finds a file from the working directory, unless a project was named or it is not there.
func (c *review) locate(file string) string {
	if _, err := os.Lstat(file); err == nil && c.Args.Path == "" {
		if absolute, err := filepath.Abs(file); err == nil {
			return absolute
		}
	}
	return file
}
