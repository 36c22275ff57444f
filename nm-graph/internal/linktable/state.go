package linktable

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// format changes with the layout of layers or facts, and whenever the same
// facts resolve to different edges.
const format = "7"

const (
	nameBytes = 10
	// maxChanges is how many entries may differ from the base layer before it is rewritten.
	maxChanges = 256
	// grace is how long a state that no index is known to hold is kept for a writer in flight.
	grace = time.Minute
	// spareLayers is how many recent layers are kept when the index's state is unknown.
	spareLayers = 4
)

// stamp ties a layer to a release and to the project's id, which a clone cannot know.
type stamp [sha256.Size]byte

func stampOf(p project.Project) stamp {
	return sha256.Sum256([]byte(format + " " + cli.Version + " " + p.ID()))
}

// state is a token: "BASE", or "BASE.CHANGES". Its layers are the files BASE and BASE.CHANGES.
type state string

func (s state) base() string {
	base, _, _ := strings.Cut(string(s), ".")
	return base
}

func (s state) layers() []string { return slices.Compact([]string{s.base(), string(s)}) }

func (s state) valid() bool {
	for name := range strings.SplitSeq(string(s), ".") {
		if raw, err := hex.DecodeString(name); err != nil || len(raw) != nameBytes {
			return false
		}
	}
	return true
}

func folder(p project.Project) string { return filepath.Join(p.StateDir(), "link") }

// reachable reports whether the state's files can be named without leaving the state folder.
func (s state) reachable(p project.Project) bool {
	return s.valid() && safefile.CheckDir(p.StateDir()) == nil && safefile.CheckDir(folder(p)) == nil
}

func (s state) open(p project.Project) ([]*layer, error) {
	if !s.reachable(p) || p.ID() == "" {
		return nil, os.ErrNotExist
	}
	var layers []*layer
	expected := stampOf(p)
	for _, name := range s.layers() {
		l, err := openLayer(filepath.Join(folder(p), name), expected)
		if err != nil {
			closeAll(layers)
			return nil, err
		}
		layers = append(layers, l)
	}
	return layers, nil
}

func closeAll(layers []*layer) {
	for _, l := range layers {
		l.file.Close()
	}
}

// Count returns the number of files in a state, or false if it is not usable.
// It reads only headers, so [Open] may still find damage.
func Count(p project.Project, token string) (int, bool) {
	layers, err := state(token).open(p)
	if err != nil {
		return 0, false
	}
	defer closeAll(layers)
	return int(layers[len(layers)-1].Files), true
}

// Open loads the table that a token names.
func Open(p project.Project, token string) (*Table, error) {
	layers, err := state(token).open(p)
	if err != nil {
		return nil, err
	}
	defer closeAll(layers[1:])
	t := New()
	t.state, t.base = state(token), layers[0]
	for _, l := range layers {
		if err := t.read(l); err != nil {
			t.Close()
			return nil, err
		}
	}
	return t, nil
}

func (t *Table) read(l *layer) error {
	if err := l.readIndex(); err != nil {
		return err
	}
	t.Notes, t.count = l.notes, int(l.Files)
	if l == t.base {
		return nil
	}
	err := l.readAll()
	for _, entry := range l.entries {
		t.changed[entry.Path] = entry
	}
	return err
}

// Close releases the table's file.
func (t *Table) Close() {
	if t.base.file != nil {
		t.base.file.Close()
	}
}

// Discard deletes a state that proved damaged, so that [Count] refuses it.
func Discard(p project.Project, token string) {
	if s := state(token); s.reachable(p) {
		os.Remove(filepath.Join(folder(p), s.base()))
	}
}

// Save writes the table as a new state and returns its token.
func (t *Table) Save(p project.Project) (string, error) {
	if err := p.Prepare(); err != nil {
		return "", err
	}
	if err := safefile.Mkdir(folder(p)); err != nil {
		return "", err
	}
	entries, prefix := sorted(slices.Collect(maps.Values(t.changed))), t.state.base()+"."
	if t.state == "" || len(entries) > maxChanges {
		entries, prefix = t.All(), ""
	}
	if t.err != nil {
		return "", t.err
	}
	spool, err := os.CreateTemp(folder(p), "blocks-")
	if err != nil {
		return "", err
	}
	defer spool.Close()
	os.Remove(spool.Name()) // it lasts while it is open; otherwise a sweep deletes it
	layer, err := newDraft(stampOf(p), t.count, entries, t.Notes, spool)
	if err != nil {
		return "", err
	}
	saved := state(prefix + layer.name())
	if err := safefile.Replace(filepath.Join(folder(p), string(saved)), layer.write); err != nil {
		return "", err
	}
	sweep(folder(p), t.state, saved)
	return string(saved), nil
}

// sweep deletes old layers. The previous state stays, since the index keeps it
// if this update fails. Deleting too much costs time, never correctness.
func sweep(dir string, previous, saved state) {
	listed, _ := os.ReadDir(dir)
	var old []os.FileInfo
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > grace {
			old = append(old, info)
		}
	}
	keep := slices.Concat(previous.layers(), saved.layers())
	if previous == "" {
		slices.SortFunc(old, func(a, b os.FileInfo) int { return cmp.Compare(b.ModTime().UnixNano(), a.ModTime().UnixNano()) })
		for _, info := range old[:min(len(old), spareLayers)] {
			keep = append(keep, state(info.Name()).layers()...)
		}
	}
	for _, info := range old {
		if !slices.Contains(keep, info.Name()) {
			os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}
