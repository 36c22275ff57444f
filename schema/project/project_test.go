package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func sandbox(t *testing.T) string {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", "")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %s", args, out)
	}
	return strings.TrimSpace(string(out))
}

func repository(t *testing.T) string {
	dir := sandbox(t)
	git(t, dir, "init", "-q", "-b", "feature/x")
	git(t, dir, "commit", "-q", "--allow-empty", "-m", "start")
	return dir
}

func around(t *testing.T, dir string) Project {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o755))
	p, err := Around(dir)
	must(t, err)
	return p
}

func markBuilt(t *testing.T, root string) {
	must(t, os.MkdirAll(filepath.Join(root, StateDirName), 0o755))
	must(t, os.WriteFile(filepath.Join(root, StateDirName, ManifestName), nil, 0o644))
}

func TestNearestBuiltFolderThenGitRoot(t *testing.T) {
	top := repository(t)
	deep := filepath.Join(top, "web", "src")
	if got := around(t, deep).Root; got != top {
		t.Errorf("unbuilt: got %s", got)
	}
	markBuilt(t, filepath.Join(top, "web"))
	web := around(t, deep)
	if web.Root != filepath.Join(top, "web") {
		t.Errorf("built: got %s", web.Root)
	}
	if whole := around(t, top); web.SharedDir() != whole.SharedDir() || web.CacheDir() == whole.CacheDir() {
		t.Error("projects of one repository must share their state but not their caches")
	}
}

func TestWorktreeIsItsOwnProjectWithSharedState(t *testing.T) {
	top := repository(t)
	markBuilt(t, top)
	git(t, top, "worktree", "add", "-q", "inner")
	main, inner := around(t, top), around(t, filepath.Join(top, "inner"))
	if inner.Root == top || inner.CacheDir() != main.CacheDir() || !inner.Git.IsLinkedWorktree() {
		t.Errorf("got %+v with cache %s", inner, inner.CacheDir())
	}
}

func TestHeadLooseAndPacked(t *testing.T) {
	top := repository(t)
	for range 2 {
		if branch, commit := around(t, top).Head(); branch != "feature/x" || commit != git(t, top, "rev-parse", "HEAD") {
			t.Errorf("got %q at %q", branch, commit)
		}
		git(t, top, "pack-refs", "--all")
	}
}

func TestPrepareKeepsOneIDAndLeavesGitClean(t *testing.T) {
	p := around(t, repository(t))
	must(t, p.Prepare())
	id := p.ID()
	must(t, p.Prepare())
	if status := git(t, p.Root, "status", "--porcelain"); id == "" || p.ID() != id || status != "" {
		t.Errorf("ids %q and %q, status %q", id, p.ID(), status)
	}
}

func TestStateIsNeverWrittenThroughALink(t *testing.T) {
	p, elsewhere := around(t, sandbox(t)), t.TempDir()
	must(t, os.Symlink(elsewhere, p.StateDir()))
	err := p.Prepare()
	if entries, _ := os.ReadDir(elsewhere); err == nil || !strings.Contains(err.Error(), "symbolic link") || len(entries) > 0 {
		t.Errorf("got %v, and %d files outside", err, len(entries))
	}
}
