// Package history is "nm-graph history" and "nm-graph churn", which read git's log.
package history

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "history",
	Usage:   "[PATH]",
	Summary: "List the latest commits and the files that each changed",
	Details: `
Reads no input. Produces a history record, then a commit record for each commit that
HEAD has, newest first. Merges are left out, and so are commits outside the project.
Outside a repository, or before its first commit, it produces neither.`,
	Example: "nm-graph history . | nm-learn history",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Since string                `long:"since" value-name:"COMMIT" description:"List only later commits, if HEAD descends from this one"`
	Limit *int                  `short:"n" long:"limit" value-name:"N" env:"NEURALMIND_HISTORY_COMMITS" description:"Read at most this many commits (default: 3000)"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if c.Limit != nil && *c.Limit < 1 {
		return cli.Usagef("--limit and NEURALMIND_HISTORY_COMMITS must be at least 1")
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	c.Limit = cmp.Or(c.Limit, new(settings.Get(p, settings.HistoryCommits).Int()))
	pipe := stream.Begin(std.Out, p)
	if p.Git == nil {
		return pipe.Close()
	}
	head := pipe.Header.Head
	if head == "" { // a reftable repository, or one without commits
		out, _ := git.Output(ctx, p.Git.Top, p.Git.Top, "rev-parse", "--verify", "--quiet", "HEAD")
		if head = strings.TrimSpace(out); head == "" {
			return pipe.Close()
		}
	}
	span := record.History{Head: head}
	if c.Since != "" {
		if _, err := git.Output(ctx, p.Git.Top, p.Git.Top, "merge-base", "--is-ancestor", "--end-of-options", c.Since, head); err == nil {
			span.Since = c.Since
		}
	}
	log, err := c.renamesLog(ctx, p.Git.Top, span)
	if err != nil {
		pipe.Emit(record.Diagnostic{Code: "history", Reason: "nothing is learned from commits, because git failed: " + err.Error()})
	}
	pipe.Emit(span)
	for commit := range parse(log, folder(p)) {
		pipe.Emit(commit)
	}
	return pipe.Close()
}

func (c *command) renamesLog(ctx context.Context, top string, span record.History) (string, error) {
	log, err := c.log(ctx, top, span, "--find-renames")
	if err != nil { // a partial clone lacks the old contents that renames are found by
		return c.log(ctx, top, span, "--find-renames=100%")
	}
	return log, nil
}

// log spells out every choice that the repository's configuration could otherwise make.
func (c *command) log(ctx context.Context, top string, span record.History, renames string) (string, error) {
	revisions := span.Head
	if span.Since != "" {
		revisions = span.Since + ".." + span.Head
	}
	return git.Output(ctx, top, top, "log", "-z", "--name-status", "--root", renames, "-l200",
		"--no-merges", "--no-show-signature", "--no-notes", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative",
		"--encoding=UTF-8", "--format="+format, fmt.Sprint("--max-count=", *c.Limit), "--end-of-options", revisions, "--")
}

// folder is the project's path from the repository's top, with a final slash unless it is empty.
func folder(p project.Project) string {
	if p.Root == p.Git.Top {
		return ""
	}
	path, _ := project.Project{Root: p.Git.Top}.Rel(p.Root) // the root exists, and is inside the top
	return path + "/"
}
