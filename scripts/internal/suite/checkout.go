package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Repository is a GitHub repository at one commit.
type Repository struct {
	// GitHub is owner/name.
	GitHub, Commit string
}

func (r Repository) valid() bool {
	return regexp.MustCompile(`^\w[\w.-]*/[\w.-]+ [0-9a-f]{40}$`).MatchString(r.GitHub + " " + r.Commit)
}

// Folder is the name of the repository's checkout: owner+name@commit.
func (r Repository) Folder() string {
	return strings.Replace(r.GitHub, "/", "+", 1) + "@" + r.Commit[:12]
}

// Workspace is where repositories are checked out and indexed.
type Workspace struct {
	Folder string
	// Repos, if set, holds checkouts or mirrors to clone from instead of GitHub,
	// named owner+name@commit, owner+name or owner+name.git. It is only read.
	Repos string
}

// Root returns the absolute path of the folder to index for a set, checking it out if need be.
func (w Workspace) Root(set Set) (string, error) {
	checkout, err := w.Checkout(set.Repository)
	if err != nil {
		return "", err
	}
	root := filepath.Join(checkout, set.Root)
	if set.Family == NeuralMind150 { // Its authors index whatever that file leaves out.
		if err := os.Remove(filepath.Join(root, ".neuralmindignore")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return root, nil
}

// Checkout returns the absolute path of the repository's checkout, making it if need be.
func (w Workspace) Checkout(repository Repository) (string, error) {
	return w.checkout(repository, w.origin(repository), func(string) error { return nil })
}

func (w Workspace) checkout(repository Repository, origin string, finish func(checkout string) error) (string, error) {
	checkout, err := filepath.Abs(filepath.Join(w.Folder, repository.Folder()))
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(checkout); err == nil {
		return checkout, nil
	}
	partial := checkout + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if err := errors.Join(clone(origin, repository.Commit, partial), finish(partial)); err != nil {
		return "", fmt.Errorf("checking out %s: %w", repository.GitHub, err)
	}
	return checkout, os.Rename(partial, checkout)
}

func (w Workspace) origin(repository Repository) string {
	name, _, _ := strings.Cut(repository.Folder(), "@")
	for _, candidate := range []string{repository.Folder(), name, name + ".git"} {
		local := filepath.Join(w.Repos, candidate)
		if _, err := os.Stat(local); err == nil && w.Repos != "" {
			return local
		}
	}
	return "https://github.com/" + repository.GitHub
}

func clone(origin, commit, folder string) error {
	if _, err := Git(".", "clone", "--quiet", "--shared", "--no-checkout", "--", origin, folder); err != nil {
		return err
	}
	for _, step := range [][]string{{"update-ref", "--no-deref", "HEAD", commit}, {"read-tree", "HEAD"}} {
		if _, err := Git(folder, step...); err != nil {
			return err
		}
	}
	// A mirror may lack its largest blobs. Those files are left out; any other failure counts.
	_, failure := Git(folder, "checkout-index", "--all", "--index")
	deleted, err := Git(folder, "ls-files", "-z", "--deleted")
	for file := range strings.FieldsFuncSeq(deleted, func(r rune) bool { return r == 0 }) {
		if _, absent := Git(folder, "cat-file", "-e", "HEAD:"+file); absent == nil {
			return errors.Join(fmt.Errorf("%q was not written", file), failure)
		}
		fmt.Fprintf(os.Stderr, "%s lacks the content of %q, which is left out\n", origin, file)
	}
	return err
}

// Git runs git in a folder and returns its output.
func Git(folder string, args ...string) (string, error) {
	var stderr bytes.Buffer
	git := exec.Command("git", args...)
	git.Dir, git.Stderr = folder, &stderr
	git.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	output, err := git.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(output), nil
}
