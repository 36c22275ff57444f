package link

import (
	"bytes"
	"cmp"
	"hash/fnv"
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
	table    *linktable.Table
	changes  *changes
	out      *stream.Writer
	scratch  []byte
	problems []record.Diagnostic
	err      error
}

func (l *linker) link(manifests *manifest.Reader) error {
	stale := l.apply()
	if !manifests.Resume(l.table.Notes) {
		stale = l.table.All()
	}
	resolver := resolve.New(l, manifests)
	var relinked []*linktable.Entry
	for _, entry := range stale {
		if fresh := l.relink(resolver, entry); fresh != nil {
			relinked = append(relinked, fresh)
		}
	}
	for _, entry := range relinked {
		l.table.Put(entry)
	}
	l.table.Notes = manifests.Snapshot()
	for _, diagnostic := range append(l.problems, manifests.Diagnostics...) {
		l.out.Emit(diagnostic)
	}
	return cmp.Or(l.table.Err(), l.err)
}

// apply puts the changes in the table. It returns the changed files, and those
// that looked up a key whose answer may have changed, sorted by path.
func (l *linker) apply() []*linktable.Entry {
	disturbed := map[facts.Key]bool{}
	stale := map[string]*linktable.Entry{}
	for path, entry := range l.changes.files {
		if l.changes.state != "" {
			for _, key := range l.differences(l.table.Get(path), entry) {
				disturbed[key] = true
			}
		}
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

// differences lists the keys whose answers may differ between two versions of a file, of which one may be nil.
func (l *linker) differences(old, fresh *linktable.Entry) []facts.Key {
	if old != nil && fresh != nil && bytes.Equal(old.Outline, fresh.Outline) {
		return nil
	}
	var versions [2]facts.Version
	for i, entry := range []*linktable.Entry{old, fresh} {
		if entry != nil {
			versions[i].Provides = entry.Provides
			l.decode(entry.Outline, versions[i].Layout)
		}
	}
	return facts.Differences(versions[0], versions[1])
}

// relink emits a file's edges unless the index has them already. It returns the
// file's new entry, or nil if the old one still holds.
func (l *linker) relink(resolver *resolve.Resolver, entry *linktable.Entry) *linktable.Entry {
	var body facts.Body
	l.decode(entry.Body, body.Layout)
	links, uses := l.resolve(resolver, entry.Path, body)
	l.scratch = l.scratch[:0]
	for i := range links.Edges {
		l.encode(&links.Edges[i])
	}
	for i := range links.Possible {
		l.encode(&links.Possible[i])
	}
	digest := fnv.New64a()
	digest.Write(l.scratch)
	fresh := *entry
	fresh.Uses, fresh.Edges = uses, digest.Sum64()
	switch {
	case l.changes.files[entry.Path] != nil:
		l.out.EmitEncoded(l.scratch)
	case fresh.Edges != entry.Edges:
		l.out.Emit(record.Relink{Path: entry.Path})
		l.out.EmitEncoded(l.scratch)
	case slices.Equal(fresh.Uses, entry.Uses):
		return nil
	}
	return &fresh
}

// resolve leaves a file that cannot be linked without edges.
func (l *linker) resolve(resolver *resolve.Resolver, path string, body facts.Body) (resolve.Links, []facts.Key) {
	links, uses, err := resolver.Link(path, body)
	if err != nil {
		l.problems = append(l.problems, record.Diagnostic{
			Code: "link_failed", Path: path, Reason: "it has no edges, because " + err.Error(),
			Remedy: "its symbols and text are still indexed; please report this",
		})
	}
	return links, uses
}

func (l *linker) encode(r record.Record) {
	var err error
	l.scratch, err = stream.Append(l.scratch, r)
	l.err = cmp.Or(l.err, err)
}

// Paths implements [resolve.Project].
func (l *linker) Paths(key facts.Key) (paths []string) {
	for _, entry := range l.table.Providers(key) {
		paths = append(paths, entry.Path)
	}
	return paths
}

// Outline implements [resolve.Project].
func (l *linker) Outline(path string) (outline facts.Outline) {
	if entry := l.table.Get(path); entry != nil {
		l.decode(entry.Outline, outline.Layout)
	}
	return outline
}

func (l *linker) decode(data []byte, layout func(*codec.Codec)) {
	l.err = cmp.Or(l.err, codec.Decode(data, layout))
}
