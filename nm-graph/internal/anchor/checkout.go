package anchor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/nm-graph/internal/fingerprint"
	"neuralmind/nm-graph/internal/gitobject"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
)

// folderPrint is the fingerprint of any folder, so only its removal counts as a change.
const folderPrint = "folder"

// version is a file as a commit or the working tree has it. The zero version is no file.
type version struct {
	blob string
	file *fingerprint.File
	// opaque stands for the fingerprint of what is not read.
	opaque string
}

func (v version) exists() bool { return v.file != nil || v.opaque != "" }

func (v version) print(symbol string) string {
	if v.file == nil {
		return v.opaque
	}
	return v.file.Of(symbol)
}

// checkout reads versions of files. It takes paths from the project's root, which may start with "../".
type checkout struct {
	ctx     context.Context
	project project.Project
	// top is the repository's folder, or else the project's.
	top     string
	objects *gitobject.Reader
	// head is empty without a commit.
	head     string
	versions map[string]version
	answers  map[string]string
	// err is git's first failure, after which no finding can be believed.
	err error
}

func open(ctx context.Context, p project.Project) (c *checkout, err error) {
	c = &checkout{ctx: ctx, project: p, top: p.Root, versions: map[string]version{}, answers: map[string]string{}}
	if p.Git == nil {
		return c, nil
	}
	c.top = p.Git.Top
	if c.objects, err = gitobject.Open(ctx, c.top, source.MaxSize); err != nil {
		return nil, err
	}
	c.head = c.commit("HEAD")
	return c, nil
}

func (c *checkout) close() error {
	if c.objects == nil {
		return nil
	}
	return cmp.Or(c.err, c.objects.Close())
}

func (c *checkout) read(name string) gitobject.Object {
	if c.objects == nil {
		return gitobject.Object{}
	}
	object, err := c.objects.Read(name)
	c.err = cmp.Or(c.err, err)
	return object
}

// commit returns the id of a revision, or nothing.
func (c *checkout) commit(revision string) string { return c.read(revision + "^{commit}").ID }

// ask runs git once for each question. A refusal is an empty answer.
func (c *checkout) ask(args ...string) string {
	key := strings.Join(args, "\x00")
	if _, asked := c.answers[key]; !asked && c.objects != nil {
		c.answers[key], _ = git.Output(c.ctx, c.top, c.top, append([]string{"--literal-pathspecs"}, args...)...)
	}
	return c.answers[key]
}

func (c *checkout) fromTop(path string) string { return rebase(c.project.Root, c.top, path) }
func (c *checkout) local(path string) string   { return rebase(c.top, c.project.Root, path) }

func rebase(from, to, path string) string {
	relative, _ := filepath.Rel(to, filepath.Join(from, path)) // both are absolute
	return filepath.ToSlash(relative)
}

func (c *checkout) committed(commit, path string) version {
	if commit == "" || !filepath.IsLocal(c.fromTop(path)) {
		return version{}
	}
	return c.stored(commit+":"+c.fromTop(path), path)
}

// stored reads an object as if it were the file at path.
func (c *checkout) stored(name, path string) version {
	object := c.read(name)
	switch {
	case object.ID == "":
		return version{}
	case object.Type != "blob":
		return version{opaque: folderPrint}
	case object.Data == nil:
		return version{blob: object.ID, opaque: object.ID}
	}
	key := object.ID + path
	if _, seen := c.versions[key]; !seen {
		c.versions[key] = version{blob: object.ID, file: fingerprint.New(path, object.Data)}
	}
	return c.versions[key]
}

// working reads the working tree. For a link or a very large file it gives HEAD's version.
func (c *checkout) working(path string) version {
	data, err := source.Read(project.Project{Root: c.top}, c.fromTop(path))
	if err == nil {
		return version{file: fingerprint.New(path, data)}
	}
	info, statErr := os.Lstat(filepath.Join(c.project.Root, path))
	switch {
	case statErr != nil || errors.Is(err, source.ErrOutside):
		return version{}
	case info.IsDir():
		return version{opaque: folderPrint}
	}
	return c.committed(c.head, path)
}

// change is a file that differs between two commits.
type change struct {
	path, from string
	deleted    bool
}

// changes lists what git's --name-status -z printed.
func (c *checkout) changes(listing string) (found []change) {
	for fields := strings.Split(listing, "\x00"); len(fields) > 2; fields = fields[2:] {
		next := change{deleted: fields[0] == "D"}
		if strings.HasPrefix(fields[0], "R") {
			next.from, fields = c.local(fields[1]), fields[1:]
		}
		next.path = c.local(fields[1])
		found = append(found, next)
	}
	return found
}

func (c *checkout) diff(revisions ...string) []change {
	return c.changes(c.ask(append([]string{"diff-tree", "-r", "-z", "--name-status", "--no-commit-id", "--find-renames", "--root",
		"--diff-merges=first-parent", "--end-of-options"}, revisions...)...))
}
