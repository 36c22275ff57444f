package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Churn declares "nm-graph churn".
var Churn = cli.Verb{
	Name:    "churn",
	Usage:   "[PATH]",
	Summary: "Count the commits that changed each file",
	Details: `
Reads no input. Produces an answer with the files that most commits changed, or a
refusal if there are none. Renames are followed, merges and deleted files are left
out, and files that tie with the last are kept.`,
	Example: "nm-graph churn --top 5\nnm-graph churn --with shop/cart.py",
	New:     func() cli.Command { return new(churn) },
}

type churn struct {
	With  string                `long:"with" value-name:"FILE" description:"Count only the commits that also changed this file"`
	Under string                `long:"under" value-name:"FOLDER" description:"List only the files in this folder"`
	Top   int                   `long:"top" value-name:"N" default:"10" description:"How many to list"`
	Limit *int                  `long:"limit" value-name:"N" description:"Read at most this many commits (default: 3000)"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *churn) Run(ctx context.Context, std cli.IO) error {
	if c.Top < 1 || c.Limit != nil && *c.Limit < 1 {
		return cli.Usagef("--top and --limit must be at least 1")
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	commits, err := c.commits(ctx, p)
	if err != nil {
		return err
	}
	pipe.Emit(c.answer(p, commits))
	return pipe.Close()
}

func (c *churn) commits(ctx context.Context, p project.Project) ([]record.Commit, error) {
	if p.Git == nil {
		return nil, nil
	}
	if _, err := git.Output(ctx, p.Git.Top, p.Git.Top, "rev-parse", "--verify", "--quiet", "HEAD"); err != nil {
		return nil, ctx.Err() // there is no commit yet
	}
	reader := command{Limit: cmp.Or(c.Limit, new(settings.Get(p, settings.HistoryCommits).Int()))}
	log, err := reader.renamesLog(ctx, p.Git.Top, record.History{Head: "HEAD"})
	return slices.Collect(parseListing(log, folder(p), math.MaxInt)), err
}

// count returns the commits of each file under its present name, and how many commits were counted.
func (c *churn) count(commits []record.Commit) (counts map[string]int, counted int) {
	counts, renamed := map[string]int{}, map[string]string{}
	for _, commit := range commits {
		var paths []string
		for _, file := range commit.Files {
			paths = append(paths, cmp.Or(renamed[file.Path], file.Path))
		}
		for i, file := range commit.Files {
			if file.From != "" {
				renamed[file.From] = paths[i]
			}
		}
		if c.With == "" || slices.Contains(paths, c.With) {
			counted++
			slices.Sort(paths)
			for _, path := range slices.Compact(paths) {
				counts[path]++
			}
		}
	}
	delete(counts, c.With)
	return counts, counted
}

func (c *churn) answer(p project.Project, commits []record.Commit) record.Record {
	if len(commits) == 0 {
		return record.Refusal{Code: "not_found", Reason: "the project has no commits"}
	}
	counts, counted := c.count(commits)
	paths := slices.Sorted(maps.Keys(counts))
	inside := project.Under(c.Under, paths)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Lstat(filepath.Join(p.Root, filepath.FromSlash(path)))
		return err != nil || !inside(path)
	})
	day := func(commit record.Commit) string { return time.Unix(commit.Time, 0).UTC().Format(time.DateOnly) }
	span := fmt.Sprintf("the latest %d commits (%s to %s)", len(commits), day(commits[len(commits)-1]), day(commits[0]))
	if len(paths) == 0 {
		return record.Refusal{Code: "not_found", Reason: strings.TrimSuffix("none of "+span+" changed such a file with "+c.With, " with ")}
	}
	answer := record.Answer{Probe: "most_changed_files", Columns: []string{"path", "commits"}, Notes: []string{"over " + span + ", without merges and following renames"}}
	if c.With != "" {
		answer.Probe = "changes_with"
		answer.Notes = append(answer.Notes, fmt.Sprintf("commits that changed %s: %d; other files in them: %d", c.With, counted, len(paths)))
	}
	slices.SortStableFunc(paths, func(a, b string) int { return counts[b] - counts[a] })
	for i, path := range paths {
		if i >= c.Top && counts[path] < counts[paths[i-1]] {
			break
		}
		answer.Rows = append(answer.Rows, []any{path, counts[path]})
	}
	answer.Total = len(answer.Rows)
	return answer
}
