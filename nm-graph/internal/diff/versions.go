package diff

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/gitobject"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
)

// Versions reads a project's files on both sides of a change.
type Versions struct {
	comparison
	objects *gitobject.Reader
	// commit is where the change starts, and folder the project's place in it.
	commit, folder string
	// blobs holds git's id for each staged file.
	blobs map[string]string
	// Paths lists the files after the change, in order.
	Paths []string
}

// OpenVersions takes the base and the choice of what is staged as the diff verb does.
func OpenVersions(ctx context.Context, p project.Project, base string, staged bool) (*Versions, error) {
	v := &Versions{comparison: comparison{project: p, base: base, staged: staged}, blobs: map[string]string{}}
	from, err := v.start(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Rel(p.Git.Top, p.Root)
	if err != nil {
		return nil, err
	}
	if err := v.list(ctx); err != nil {
		return nil, fmt.Errorf("git could not list the files: %w", err)
	}
	v.commit, v.folder = from, filepath.ToSlash(folder)
	v.objects, err = gitobject.Open(ctx, p.Git.Top, source.MaxSize)
	return v, err
}

func (v *Versions) list(ctx context.Context) (err error) {
	if !v.staged {
		v.Paths, err = v.fields(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
		v.Paths = slices.Compact(slices.Sorted(slices.Values(v.Paths)))
		return err
	}
	entries, err := v.fields(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		about, name, _ := strings.Cut(entry, "\t")
		// Links, submodules and the sides of a conflict are left out.
		if parts := strings.Fields(about); len(parts) == 3 && strings.HasPrefix(parts[0], "100") && parts[2] == "0" {
			v.blobs[name], v.Paths = parts[1], append(v.Paths, name)
		}
	}
	return err
}

// fields runs git on the index that is being committed.
func (v *Versions) fields(ctx context.Context, args ...string) ([]string, error) {
	command := git.Command(ctx, v.project.Git.Top, v.project.Root, args...)
	command.Env = append(command.Env, git.CommitIndex(v.project.Git.Dir)...)
	out, err := command.Output()
	return strings.FieldsFunc(string(out), isNUL), err
}

// Before returns what a file held, or nothing if there was no such file.
func (v *Versions) Before(file string) ([]byte, error) {
	object, err := v.objects.Read(v.commit + ":" + path.Join(v.folder, file))
	return object.Data, err
}

// After returns what a file holds once changed, or nothing if it is no readable, regular file.
func (v *Versions) After(file string) ([]byte, error) {
	if !v.staged {
		data, _ := source.Read(v.project, file)
		return data, nil
	}
	if v.blobs[file] == "" {
		return nil, nil
	}
	object, err := v.objects.Read(v.blobs[file])
	return object.Data, err
}

// Mentioning lists the files that hold any of the words after the change, those nearest to a file first.
func (v *Versions) Mentioning(ctx context.Context, words []string, near string) []string {
	side := "--untracked"
	if v.staged {
		side = "--cached"
	}
	args := []string{"grep", side, "-z", "-l", "-I", "-w", "-F", "--no-color", "--no-full-name", "--no-textconv", "--no-recurse-submodules"}
	for _, word := range words {
		args = append(args, "-e", word)
	}
	files, _ := v.fields(ctx, args...) // fails when there is none
	slices.SortStableFunc(files, func(a, b string) int { return sharedFolders(b, near) - sharedFolders(a, near) })
	return files
}

func sharedFolders(a, b string) (count int) {
	for folder := path.Dir(a); folder != "."; folder = path.Dir(folder) {
		if strings.HasPrefix(b, folder+"/") {
			count++
		}
	}
	return count
}

// Close ends the process that reads git's objects.
func (v *Versions) Close() error { return v.objects.Close() }
