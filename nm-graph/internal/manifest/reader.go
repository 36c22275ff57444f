// Package manifest reads the files that say where modules live, such as go.mod
// and tsconfig.json. They are read from disk, because they may be ignored or
// above the project's root. Paths are relative to that root, which is ".".
package manifest

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// maxSize is how much of a manifest is read.
const maxSize = 4 << 20

// Reader reads each manifest once, and remembers what it looked for.
type Reader struct {
	// Diagnostics lists the manifests that could not be parsed.
	Diagnostics []record.Diagnostic

	// root is absolute. Nothing above top is read.
	root, top string
	texts     map[string]content
	parsed    map[string]any
	// checkLinks refuses a way out of the repository.
	checkLinks func(location string) error
}

type content struct {
	text   string
	exists bool
}

// NewReader returns a reader that looks as far up as the project's repository goes.
func NewReader(p project.Project) *Reader {
	r := &Reader{root: filepath.ToSlash(p.Root), top: "/", texts: map[string]content{}, parsed: map[string]any{}, checkLinks: p.CheckNamed}
	if p.Git != nil {
		r.top = filepath.ToSlash(p.Git.Top)
	}
	return r
}

// Fork returns a reader for another goroutine, which starts with what this one has read.
func (r *Reader) Fork() *Reader {
	return &Reader{root: r.root, top: r.top, texts: maps.Clone(r.texts), parsed: map[string]any{}, checkLinks: r.checkLinks}
}

// Absorb takes in what forks have read, once they are done.
func (r *Reader) Absorb(forks []*Reader) {
	for _, fork := range forks {
		maps.Copy(r.texts, fork.texts)
		r.Diagnostics = append(r.Diagnostics, fork.Diagnostics...)
	}
	slices.SortFunc(r.Diagnostics, func(a, b record.Diagnostic) int { return strings.Compare(a.Path, b.Path) })
	r.Diagnostics = slices.CompactFunc(r.Diagnostics, func(a, b record.Diagnostic) bool { return a.Path == b.Path })
}

// Join is like [path.Join], but a path that leaves the root and comes back ends up inside it.
func (r *Reader) Join(parts ...string) string {
	joined := path.Join(parts...)
	if strings.HasPrefix(joined, "../") {
		if relative, err := filepath.Rel(r.root, path.Join(r.root, joined)); err == nil {
			return filepath.ToSlash(relative)
		}
	}
	return joined
}

// Upward yields dir and each folder above it, past the project's root.
func (r *Reader) Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; r.within(at) && yield(at) && path.Join(r.root, at) != r.top; {
			at = path.Join(at, "..")
		}
	}
}

func (r *Reader) within(file string) bool {
	return !strings.HasPrefix(file, "..") || strings.HasPrefix(path.Join(r.root, file)+"/", strings.TrimSuffix(r.top, "/")+"/")
}

// Exists reports whether there is a regular file at the path.
func (r *Reader) Exists(file string) bool { return r.read(file).exists }

func (r *Reader) read(file string) content {
	found, known := r.texts[file]
	if known || !r.within(file) {
		return found
	}
	if opened, err := r.open(file); err == nil {
		data, err := io.ReadAll(io.LimitReader(opened, maxSize))
		opened.Close()
		found = content{settings.Text(data), err == nil}
	}
	r.texts[file] = found
	return found
}

// open looks for linked folders only if there is a file, since most that are tried are missing.
func (r *Reader) open(file string) (*os.File, error) {
	location := filepath.Join(r.root, file)
	if _, err := os.Lstat(location); err != nil {
		return nil, err
	}
	if err := r.checkLinks(location); err != nil {
		return nil, err
	}
	return safefile.Open(location)
}

// load parses a manifest once. It returns nil if the file is missing or malformed.
func load[T any](r *Reader, file string, parse func(dir, text string) (*T, error)) *T {
	if parsed, known := r.parsed[file].(*T); known {
		return parsed
	}
	var parsed *T
	r.parsed[file] = parsed // a manifest that extends itself finds nothing
	if found := r.read(file); found.exists {
		var err error
		if parsed, err = parse(path.Dir(file), found.text); err != nil {
			parsed = nil
			r.Diagnostics = append(r.Diagnostics, record.Diagnostic{
				Code: "manifest", Path: file, Remedy: "correct the file",
				Reason: fmt.Sprintf("imports were resolved without this file, which does not parse: %v", err),
			})
		}
	}
	r.parsed[file] = parsed
	return parsed
}

// nearest returns what find gives for the first folder, from dir upward, where it gives anything.
func nearest[T any](r *Reader, dir string, find func(dir string) *T) *T {
	for at := range r.Upward(dir) {
		if found := find(at); found != nil {
			return found
		}
	}
	return nil
}

// sighting is a manifest's digest, or 0 where one was looked for in vain.
type sighting struct {
	path   string
	digest uint64
}

func layoutOf(sightings *[]sighting) func(*codec.Codec) {
	return func(c *codec.Codec) {
		codec.Slice(c, sightings, func(s *sighting, c *codec.Codec) {
			c.String(&s.path)
			c.Hash(&s.digest)
		})
	}
}

func (c content) digest() uint64 {
	if !c.exists {
		return 0
	}
	return uint64(facts.KeyOf(c.text))
}

// Snapshot records everything that was looked for, and what was found.
func (r *Reader) Snapshot() []byte {
	var sightings []sighting
	for _, file := range slices.Sorted(maps.Keys(r.texts)) {
		sightings = append(sightings, sighting{file, r.texts[file].digest()})
	}
	return codec.Encode(layoutOf(&sightings))
}

// Resume reports whether a snapshot is still true. If so, the next one includes it.
func (r *Reader) Resume(snapshot []byte) bool {
	var sightings []sighting
	changed := func(s sighting) bool { return r.read(s.path).digest() != s.digest }
	if codec.Decode(snapshot, layoutOf(&sightings)) != nil || slices.ContainsFunc(sightings, changed) {
		clear(r.texts)
		return false
	}
	return true
}
