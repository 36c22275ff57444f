package dump

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// known treats an index that cannot be used as empty, so that a refresh builds it again.
func (c *command) known(p project.Project, pipe *stream.Pipe) error {
	snapshot, err := store.OpenAnywhere(p, c.SweepLimit != nil)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	base := snapshot.Base()
	if base.Published = snapshot.Published() && c.SweepLimit != nil; base.Published {
		pipe.Emit(base) // the refresh before a read has nothing to do
		return pipe.Close()
	}
	var files []store.File
	// A tree that is always swept needs no record of when that was.
	if c.SweepLimit == nil || *c.SweepLimit > 0 && snapshot.Content.Count() > *c.SweepLimit {
		if files, base.Partial = c.suspects(snapshot); !base.Partial {
			base.Sweep = new(p.NewSweep())
		}
	}
	if !base.Partial {
		files = snapshot.Content.Sorted()
	}
	pipe.Emit(base)
	for _, file := range files {
		head := snapshot.Head(file)
		pipe.Emit(record.Known{Path: head.Path, ID: head.ID, Stat: head.Stat, Hash: head.Hash, Extractor: head.Extractor, Skipped: head.Skipped})
	}
	return pipe.Close()
}

// suspects returns the few files worth checking in a tree that is too large to
// sweep, or false when only a sweep can tell what the project now holds.
func (c *command) suspects(snapshot *store.Snapshot) ([]store.File, bool) {
	if c.SweepLimit == nil {
		return nil, false
	}
	marked, ok := snapshot.Project.SinceSweep()
	if !ok {
		return nil, false
	}
	var files []store.File
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(marked, c.Paths...)))) {
		file, ok := snapshot.Indexed(name)
		if base := path.Base(name); !ok || base == ".gitignore" || strings.HasPrefix(base, ".neuralmind") {
			return nil, false
		}
		files = append(files, file)
	}
	return files, true
}
