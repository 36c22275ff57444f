package link

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/linktable"
	"neuralmind/nm-graph/internal/manifest"
	"neuralmind/nm-graph/internal/resolve"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// update applies the changes to the table, emits the edges that differ, and saves it.
func update(p project.Project, c *changes, out *stream.Writer) (err error) {
	l := linker{table: linktable.New(), changes: c, out: out}
	if c.state != "" {
		if l.table, err = linktable.Open(p, c.state); err != nil {
			return lost(p, c.state, err)
		}
	}
	defer l.table.Close()
	if err := l.link(manifest.NewReader(p)); err != nil {
		return lost(p, c.state, err)
	}
	out.Flush() // the index can take in the edges meanwhile; the last flush reports any error
	state, err := l.table.Save(p)
	if l.table.Err() != nil {
		return lost(p, c.state, l.table.Err())
	}
	if err != nil {
		out.Emit(record.Diagnostic{
			Code:   "link_state",
			Reason: "the links are complete but were not saved, so the next update reads every file again: " + err.Error(),
			Remedy: "make the project's " + project.StateDirName + " folder writable, with room to spare",
		})
	}
	out.Emit(record.Linked{State: state})
	return nil
}

// lost fails an update that lists only the changes to a table that cannot be
// read. With the table gone, "files --changed" lists everything on the retry.
func lost(p project.Project, state string, cause error) error {
	linktable.Discard(p, state)
	return cli.Exitf(cli.ExitConflict, "the saved links cannot be read (%v); run the update again, and it will rebuild them", cause)
}

type linker struct {
	table   *linktable.Table
	changes *changes
	out     *stream.Writer
	err     error
}

func (l *linker) link(manifests *manifest.Reader) error {
	stale := l.apply()
	if !manifests.Resume(l.table.Notes) {
		stale = l.table.All()
	}
	var relinked []*linktable.Entry
	var failures []record.Diagnostic
	shared := &sharedTable{table: l.table, outlines: map[string]facts.Outline{}}
	done := 0
	linkAll(shared, manifests, stale, func(old *linktable.Entry, outcome linked) {
		if l.err = cmp.Or(l.err, outcome.err); outcome.failure != nil {
			failures = append(failures, record.Diagnostic{
				Code: "link_failed", Path: old.Path, Reason: "it has no edges, because " + outcome.failure.Error(),
				Remedy: "its symbols and text are still indexed; please report this",
			})
		}
		if fresh := outcome.entry; l.emit(old, outcome) {
			relinked = append(relinked, &fresh)
		}
		if done++; len(stale) >= record.ProgressFrom && (done%record.ProgressEvery == 0 || done == len(stale)) {
			l.out.Emit(record.Progress{Task: record.TaskLinks, Done: done, Total: len(stale)})
		}
	})
	for _, entry := range relinked {
		l.table.Put(entry)
	}
	l.table.Notes = manifests.Snapshot()
	for _, diagnostic := range append(failures, manifests.Diagnostics...) {
		l.out.Emit(diagnostic)
	}
	return cmp.Or(l.table.Err(), shared.err, l.err)
}

// apply puts the changes in the table. It returns the changed files, and those
// that looked up a key whose answer may have changed, sorted by path.
func (l *linker) apply() []*linktable.Entry {
	disturbed := l.disturbed()
	stale := map[string]*linktable.Entry{}
	for path, entry := range l.changes.files {
		if entry == nil {
			l.table.Remove(path)
		} else {
			l.table.Put(entry)
			stale[path] = entry
		}
	}
	for _, entry := range l.table.Users(disturbed) {
		stale[entry.Path] = entry
	}
	return slices.SortedFunc(maps.Values(stale), func(a, b *linktable.Entry) int { return cmp.Compare(a.Path, b.Path) })
}

// disturbed returns the keys whose answers the changes may alter. The table must not have them yet.
func (l *linker) disturbed() map[facts.Key]bool {
	keys := map[facts.Key]bool{}
	if l.changes.state == "" {
		return keys
	}
	for path, entry := range l.changes.files {
		for _, key := range l.differences(l.table.Get(path), entry) {
			keys[key] = true
		}
	}
	resolve.Reaching(maps.Keys(l.changes.files), keys, func(keys map[facts.Key]bool) (paths []string) {
		for _, entry := range l.table.Users(keys) {
			paths = append(paths, entry.Path)
		}
		return paths
	})
	return keys
}

// differences lists the keys whose answers may differ between two versions of a file, of which one may be nil.
func (l *linker) differences(old, fresh *linktable.Entry) []facts.Key {
	if old != nil && fresh != nil && bytes.Equal(old.Outline, fresh.Outline) {
		return nil
	}
	var versions [2]facts.Version
	for i, entry := range []*linktable.Entry{old, fresh} {
		if entry != nil {
			versions[i].Provides = entry.Provides
			l.err = cmp.Or(l.err, codec.Unpack(entry.Outline, versions[i].Layout))
		}
	}
	return facts.Differences(versions[0], versions[1])
}

// emit writes a file's edges unless the index has them already, and reports whether its entry has changed.
func (l *linker) emit(old *linktable.Entry, outcome linked) bool {
	switch {
	case l.changes.files[old.Path] != nil:
		l.out.EmitEncoded(outcome.records)
	case outcome.entry.Edges != old.Edges:
		l.out.Emit(record.Relink{Path: old.Path})
		l.out.EmitEncoded(outcome.records)
	default:
		return !outcome.entry.SameUses(old)
	}
	return true
}
