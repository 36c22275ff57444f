// Package scan is "nm-graph scan": it reports the credentials in a project's files.
package scan

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"neuralmind/nm-graph/internal/secrets"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "scan",
	Usage:   "[PATH]",
	Summary: "Report the credentials in a project's files",
	Details: `
Reads no input. Produces a finding for each secret, a skipped record for each file
that was not read, and one scanned record. A finding is an error if it is of high
confidence, and otherwise a warning. Its properties are "preview" and, in a
repository, "tracked".`,
	Example: "nm-graph scan --staged | nm-select sarif --text",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Staged   bool `long:"staged" description:"Read the staged text of the files that the next commit changes"`
	HighOnly bool `long:"high-confidence-only" description:"Leave out heuristic findings"`
	Ignored  bool `long:"include-ignored" description:"Also read the files that git ignores"`
	Examples bool `long:"include-examples" description:"Also report placeholders and test data, as heuristic findings"`
	OwnRules bool `long:"use-neuralmindignore" description:"Leave out what .neuralmindignore does"`
	Accept   bool `long:"accept" description:"Add the findings to .neuralmind-accepted-secrets instead of reporting them"`

	Args struct{ Path string } `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	known, err := loadAccepted(p)
	if err != nil {
		return err
	}
	files, err := c.open(ctx, p)
	if err != nil {
		return err
	}
	defer files.close()
	results, err := examineAll(ctx, files)
	if err != nil {
		return err
	}
	findings, summary := c.choose(results, known)
	if c.Accept {
		if err := known.add(findings); err != nil {
			return err
		}
		findings, summary.Accepted = nil, summary.Accepted+len(findings)
	}
	summary.Ignored = files.Ignored
	return emit(stream.Begin(std.Out, p), files.Diagnostics, findings, results, summary)
}

func (c *command) open(ctx context.Context, p project.Project) (*fileSet, error) {
	switch {
	case !c.Staged:
		return workingFiles(ctx, p, tree.SurveyOptions{Ignored: c.Ignored, OwnRules: c.OwnRules})
	case p.Git == nil:
		return nil, cli.Usagef("%s is not in a git repository; leave out --staged", p.Root)
	case c.Ignored || c.OwnRules:
		return nil, cli.Usagef("--staged reads all that is staged; leave out --include-ignored and --use-neuralmindignore")
	}
	return stagedFiles(ctx, p)
}

func examineAll(ctx context.Context, files *fileSet) ([]result, error) {
	results := make([]result, len(files.Entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range files.Entries {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				results[i], err = files.examine(entry)
			}
			return err
		})
	}
	return results, group.Wait()
}

// choose returns the findings to report, and counts the rest.
func (c *command) choose(results []result, known accepted) (findings []record.Finding, summary record.Scanned) {
	for _, r := range results {
		switch {
		case r.IsWorktree():
			summary.Worktrees = append(summary.Worktrees, r.Path)
		case r.Skip == nil:
			summary.Files++
		}
		for _, h := range r.hits {
			switch {
			case h.allowed || known.holds(h.Finding):
				summary.Accepted++
			case h.verdict == secrets.Example && !c.Examples:
				summary.Examples++
			case h.verdict == secrets.High || !c.HighOnly:
				findings = append(findings, h.Finding)
			}
		}
	}
	return findings, summary
}

func emit(pipe *stream.Pipe, problems []record.Diagnostic, findings []record.Finding, results []result, summary record.Scanned) error {
	for _, d := range problems {
		pipe.Emit(d)
	}
	for _, f := range findings {
		pipe.Emit(f)
	}
	for _, r := range results {
		if r.Skip == nil || r.IsWorktree() {
			continue
		}
		pipe.Emit(record.Skipped{Path: r.Path, Reason: r.Skip.Reason})
		if r.Skip == skipTooLarge || r.Skip == skipUnreadable {
			pipe.Emit(record.Diagnostic{Code: "unscanned", Path: r.Path, Reason: "not scanned: " + r.Skip.Reason})
		}
	}
	pipe.Emit(summary)
	return pipe.Close()
}
