// Package merged is "nm-graph merged", which tells the branches that were merged from those that were not.
package merged

import (
	"context"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// reach is how many commits, or entries of a reflog, are looked through.
const reach = "--max-count=2000"

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "merged",
	Summary: "Mark the branches whose own commits have reached HEAD",
	Details: `
Passes branch records on, with "merged" set after a merge, a fast-forward, a
rebase or a squash. A deleted branch is looked for in HEAD's reflog. A branch
with no commit of its own is not merged.`,
	Example: `echo '{"type":"branch","name":"round-tax"}' | nm-graph merged`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeBranch || p.Git == nil {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(branch record.Branch) error {
			branch.Merged = checkout{ctx, p.Git}.has(branch.Name)
			pipe.Emit(branch)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

type checkout struct {
	ctx context.Context
	*project.Repository
}

// lines is what git prints. To a question that it cannot answer, such as one about a missing branch, that is nothing.
func (c checkout) lines(args ...string) []string {
	out, _ := git.Output(c.ctx, c.Top, c.Top, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })
}

func (c checkout) has(branch string) bool {
	tip, committed := c.tip(branch)
	if tip == "" {
		return committed
	}
	switch base := c.lines("merge-base", "HEAD", tip); {
	case len(base) == 0:
		return false
	case base[0] != tip:
		return c.holdsChanges(base[0], tip)
	}
	if committed {
		return true
	}
	// A tip on HEAD's own line is where a fresh branch starts; any other came by a merge.
	line := c.lines("rev-list", "--first-parent", "--parents", "HEAD", "^"+tip)
	return len(line) > 0 && !slices.ContainsFunc(line, func(commit string) bool { return slices.Index(strings.Fields(commit), tip) == 1 })
}

// tip returns a branch's last commit, if that is known, and whether commits were made on it.
// Without a tip, the latter means that the branch was merged here before it was deleted.
func (c checkout) tip(branch string) (tip string, committed bool) {
	isCommit := func(entry string) bool {
		return strings.HasPrefix(entry, "commit") || strings.HasPrefix(entry, "cherry-pick")
	}
	if found := c.lines("show-ref", "--verify", "--hash", "refs/heads/"+branch); len(found) > 0 {
		return found[0], slices.ContainsFunc(c.lines("log", "--walk-reflogs", reach, "--format=%gs", "refs/heads/"+branch, "--"), isCommit)
	}
	onBranch := false
	for _, line := range c.lines("log", "--walk-reflogs", reach, "--format=%H %gs", "HEAD", "--") { // newest first
		commit, entry, _ := strings.Cut(line, " ")
		if onBranch && tip == "" {
			tip = commit
		}
		switch {
		case tip == "" && strings.HasPrefix(entry, "merge "+branch+": "):
			return "", true
		case strings.HasPrefix(entry, "checkout: moving from "):
			onBranch = strings.HasPrefix(entry, "checkout: moving from "+branch+" to ")
		case onBranch && isCommit(entry):
			return tip, true
		}
	}
	return tip, false
}

// holdsChanges reports whether each file that changed from base to tip has since been, in HEAD's history, as it is at tip.
func (c checkout) holdsChanges(base, tip string) bool {
	// A raw line is ":MODE MODE BLOB BLOB STATUS\tPATH".
	versions := func(args ...string) (found []string) {
		for _, line := range c.lines(slices.Concat(args, []string{"--raw", "--no-abbrev", "--no-renames", "--no-ext-diff", "--"})...) {
			if change, path, _ := strings.Cut(line, "\t"); strings.HasPrefix(change, ":") && len(strings.Fields(change)) == 5 {
				found = append(found, strings.Fields(change)[3]+path)
			}
		}
		return found
	}
	wanted, held := versions("diff-tree", "-r", base, tip), versions("log", reach, "--format=", base+"..HEAD")
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(version string) bool { return !slices.Contains(held, version) })
}
