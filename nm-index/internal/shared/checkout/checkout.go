// Package checkout says which repository and commit a folder is, and how it differs from a commit.
package checkout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/settings"
)

// maxAncestors bounds the search for a commit that was published.
const maxAncestors = 5000

// Flags name a snapshot. Each overrides a setting, which overrides git.
type Flags struct {
	RepositoryFlag
	Commit string `long:"commit" value-name:"ID" description:"The commit ($NEURALMIND_SHARED_COMMIT; default: HEAD)"`
	Branch string `long:"branch" value-name:"NAME" description:"The branch ($NEURALMIND_SHARED_BRANCH; default: the one checked out)"`
}

// RepositoryFlag names a repository.
type RepositoryFlag struct {
	Repository string `long:"repository" value-name:"NAME" description:"The repository ($NEURALMIND_SHARED_REPOSITORY; default: origin's HOST/PATH)"`
}

// Checkout is a project as the shared index knows it.
type Checkout struct {
	Project                    project.Project
	Repository, Commit, Branch string
	// CommitNamed and BranchNamed are set for what did not come from git.
	CommitNamed, BranchNamed bool
}

// Name returns the repository's name.
func (f RepositoryFlag) Name(ctx context.Context, p project.Project) (string, error) {
	if name := cmp.Or(f.Repository, settings.Own(settings.SharedRepository).Text); name != "" {
		return normalise(name), nil
	}
	origin, _ := ask(ctx, p, "config", "--get", "remote.origin.url") // fails if there is none
	if origin = strings.TrimSpace(origin); origin == "" {
		return "", cli.Exitf(cli.ExitNoIndex, `%s has no git remote "origin" to name it by; set $%s`, p.Root, settings.SharedRepository.Variable)
	}
	if folder := filepath.ToSlash(strings.TrimPrefix(p.Root, p.Git.Top)); folder != "" {
		return normalise(origin) + "/" + folder, nil // two slashes, which no other repository's name has
	}
	return normalise(origin), nil
}

// normalise gives every way of cloning a repository one name, without credentials.
func normalise(origin string) string {
	scheme, rest, isURL := strings.Cut(origin, "://")
	if !isURL {
		rest = origin
	}
	if before, _, _ := strings.Cut(rest, "/"); scheme != "file" && (isURL || strings.Contains(before, ":")) {
		rest = rest[strings.LastIndexByte(rest, '@')+1:]
		if !isURL {
			rest = strings.Replace(rest, ":", "/", 1)
		}
		rest, _, _ = strings.Cut(rest, "?")
		host, path, _ := strings.Cut(rest, "/")
		rest = strings.ToLower((&url.URL{Host: host}).Hostname()) + "/" + strings.TrimLeft(path, "/")
	}
	return strings.TrimSuffix(strings.TrimRight(rest, "/"), ".git")
}

// Find describes a project.
func (f Flags) Find(ctx context.Context, p project.Project) (Checkout, error) {
	c := Checkout{
		Project: p,
		Commit:  strings.ToLower(cmp.Or(f.Commit, settings.Own(settings.SharedCommit).Text)),
		Branch:  cmp.Or(f.Branch, settings.Own(settings.SharedBranch).Text),
	}
	c.CommitNamed, c.BranchNamed = c.Commit != "", c.Branch != ""
	if c.CommitNamed && !isCommit(c.Commit) {
		return c, cli.Usagef(`%q is not a commit's id; give what "git rev-parse" prints for it`, c.Commit)
	}
	branch, head := p.Head()
	if c.CommitNamed && !strings.HasPrefix(head, c.Commit) || !c.CommitNamed && head == "" {
		head, _ = ask(ctx, p, "rev-parse", "--verify", "--quiet", cmp.Or(c.Commit, "HEAD")+"^{commit}") // fails for one that is not here
	}
	c.Commit, c.Branch = cmp.Or(strings.TrimSpace(head), c.Commit), cmp.Or(c.Branch, branch)
	var err error
	c.Repository, err = f.Name(ctx, p)
	return c, err
}

func isCommit(id string) bool { return regexp.MustCompile(`^[0-9a-f]{4,64}$`).MatchString(id) }

// Ancestors returns the commit and those before it, nearest first, as far as git has them.
func (c Checkout) Ancestors(ctx context.Context) []string {
	if !isCommit(c.Commit) {
		return nil
	}
	commits, _ := ask(ctx, c.Project, "rev-list", "--date-order", fmt.Sprint("--max-count=", maxAncestors), c.Commit, "--")
	return strings.Fields(commits)
}

// Shallow reports whether the clone lacks older commits.
func (c Checkout) Shallow() bool {
	if c.Project.Git == nil {
		return false
	}
	_, err := os.Lstat(filepath.Join(c.Project.Git.CommonDir, "shallow"))
	return err == nil
}

// Differences lists the files that are not as a commit has them, and those that git
// neither tracks nor ignores. It fails if the commit is not here.
func (c Checkout) Differences(ctx context.Context, commit string) (changed, untracked []string, err error) {
	if !isCommit(commit) {
		return nil, nil, errors.New("there is no commit to compare with")
	}
	if changed, err = c.paths(ctx, "diff", "-z", "--name-only", "--relative", "--no-renames", "--ignore-submodules=dirty", commit, "--"); err != nil {
		return nil, nil, fmt.Errorf("git cannot compare the files with %.12s here", commit)
	}
	untracked, err = c.paths(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return changed, untracked, err
}

func (c Checkout) paths(ctx context.Context, args ...string) ([]string, error) {
	listing, err := ask(ctx, c.Project, args...)
	return slices.DeleteFunc(strings.Split(listing, "\x00"), func(path string) bool {
		return path == "" || strings.HasPrefix(path, project.StateDirName+"/")
	}), err
}

// ask runs a git command that changes nothing and fetches nothing.
func ask(ctx context.Context, p project.Project, args ...string) (string, error) {
	if p.Git == nil {
		return "", errors.New("this is not a git checkout")
	}
	return git.Output(ctx, p.Git.Top, p.Root, args...)
}
