package diff

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Start returns git's id for what "nm-graph diff --base" compares with.
func Start(ctx context.Context, p project.Project, base string) (string, error) {
	if p.Git == nil {
		return "", cli.Usagef("%s is not in a git repository, so it has no earlier version", p.Root)
	}
	return comparison{project: p, base: base}.start(ctx)
}

// Head returns the commit that is checked out, if there is one, and whether the working tree differs from it.
func Head(ctx context.Context, p project.Project) (commit string, differs bool, err error) {
	c := comparison{project: p}
	commit, _ = c.ask(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	changes, err := c.changes(ctx)
	return commit, len(changes) > 0, err
}

// unknown explains a name that git cannot resolve. CI often fetches a single commit.
func (c comparison) unknown(ctx context.Context, ref string) error {
	if shallow, _ := c.ask(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return cli.Usagef(`git knows no commit %q in this shallow clone; run "git fetch --unshallow", and fetch the branch if it is another`, ref)
	}
	return cli.Usagef("git knows no commit %q; give one branch, tag or commit, such as main or HEAD~1", ref)
}
