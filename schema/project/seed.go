package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/schema/safefile"
)

// Seed starts a new worktree's index from that of the worktree built most
// recently, so that only the files that differ are parsed. The folders in the
// state folder hold immutable files, which are shared by hard links. A seed is
// only a head start: whatever is missing from it is noticed and built.
func (p Project) Seed() {
	source, ok := p.builtSibling()
	if !ok || p.Built() {
		return
	}
	// Read first: the files that a manifest names outlive it by a minute.
	manifest, err := safefile.Read(filepath.Join(source.StateDir(), ManifestName))
	if err != nil || p.Prepare() != nil {
		return
	}
	err = fs.WalkDir(os.DirFS(source.StateDir()), ".", func(name string, entry fs.DirEntry, err error) error {
		from, to := filepath.Join(source.StateDir(), name), filepath.Join(p.StateDir(), name)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return safefile.Mkdir(to)
		case entry.Type().IsRegular() && strings.Contains(name, "/") && entry.Name() != "lock" && os.Link(from, to) != nil:
			if data, err := safefile.Read(from); err == nil { // another file system, or swept meanwhile
				return safefile.Write(to, data)
			}
		}
		return nil
	})
	if err == nil && !p.Built() {
		_ = safefile.Write(filepath.Join(p.StateDir(), ManifestName), manifest)
	}
}

func (p Project) builtSibling() (sibling Project, ok bool) {
	if p.Git == nil {
		return sibling, false
	}
	tops := []string{filepath.Dir(p.Git.CommonDir)}
	worktrees, _ := os.ReadDir(filepath.Join(p.Git.CommonDir, "worktrees"))
	for _, worktree := range worktrees {
		dir := filepath.Join(p.Git.CommonDir, "worktrees", worktree.Name())
		tops = append(tops, filepath.Dir(relativeTo(dir, readLine(filepath.Join(dir, "gitdir")))))
	}
	var newest time.Time
	for _, top := range tops {
		candidate := Project{Root: filepath.Join(top, p.Root[len(p.Git.Top):])}
		info, err := os.Lstat(filepath.Join(candidate.StateDir(), ManifestName))
		if err == nil && safefile.CheckDir(candidate.StateDir()) == nil && info.ModTime().After(newest) {
			sibling, newest, ok = candidate, info.ModTime(), true
		}
	}
	return sibling, ok
}
