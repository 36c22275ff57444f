package project

import (
	"os"
	"path/filepath"
	"strings"
)

// Repository locates a git checkout. It is found by reading git's files, because
// starting git would cost every stage as much as its own start-up.
type Repository struct {
	// Top is the checkout's top folder.
	Top string
	// Dir is this checkout's git directory.
	Dir string
	// CommonDir is the git directory that all worktrees share.
	CommonDir string
}

// IsLinkedWorktree reports whether the checkout was made by "git worktree add".
func (r *Repository) IsLinkedWorktree() bool { return r.Dir != r.CommonDir }

// RepositoryAt returns the checkout whose top folder is dir, or nil.
func RepositoryAt(dir string) *Repository {
	gitDir := filepath.Join(dir, ".git")
	if target, ok := strings.CutPrefix(readLine(gitDir), "gitdir: "); ok {
		gitDir = relativeTo(dir, target)
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return nil
	}
	return &Repository{Top: dir, Dir: gitDir, CommonDir: relativeTo(gitDir, readLine(filepath.Join(gitDir, "commondir")))}
}

func findRepository(dir string) *Repository {
	for ; ; dir = filepath.Dir(dir) {
		if repository := RepositoryAt(dir); repository != nil || dir == filepath.Dir(dir) {
			return repository
		}
	}
}

// Head returns the branch and commit that are checked out. Either may be empty.
func (p Project) Head() (branch, commit string) {
	if p.Git == nil {
		return "", ""
	}
	head := readLine(filepath.Join(p.Git.Dir, "HEAD"))
	branch, symbolic := strings.CutPrefix(head, "ref: refs/heads/")
	switch {
	case !symbolic:
		return "", head
	case branch == ".invalid" || !filepath.IsLocal(branch): // the first marks a reftable repository
		return "", ""
	}
	return branch, p.Git.resolve("refs/heads/" + branch)
}

// DefaultBranch is origin's, else main or master, else the one that the first checkout is on.
func (p Project) DefaultBranch() string {
	if p.Git == nil {
		return ""
	}
	if branch, ok := strings.CutPrefix(readLine(filepath.Join(p.Git.CommonDir, "refs/remotes/origin/HEAD")), "ref: refs/remotes/origin/"); ok {
		return branch
	}
	for _, branch := range []string{"main", "master"} {
		if p.Git.resolve("refs/heads/"+branch) != "" {
			return branch
		}
	}
	branch, _ := Project{Git: &Repository{Dir: p.Git.CommonDir, CommonDir: p.Git.CommonDir}}.Head()
	return branch
}

func (r *Repository) resolve(ref string) string {
	if commit := readLine(filepath.Join(r.CommonDir, ref)); commit != "" {
		return commit
	}
	before, _, found := strings.Cut(readText(filepath.Join(r.CommonDir, "packed-refs")), " "+ref+"\n")
	if !found {
		return ""
	}
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// readLine returns a one-line file's content, or nothing if it cannot be read.
func readLine(path string) string { return strings.TrimSpace(readText(path)) }

// readText opens only a regular file, since an archive can hold a named pipe, or a link to a device.
func readText(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, _ := os.ReadFile(path)
	return string(data)
}

func relativeTo(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
