package files

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

func (c *command) listChanges(ctx context.Context, std cli.IO) error {
	if c.Documents {
		return cli.Usagef("--documents would remove every other file from the index; leave it out, or --changed")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	p, err := c.projectOf(pipe)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	listed := sync.OnceValues(func() (snapshot, error) { return c.look(ctx, p) })
	index, err := readIndex(pipe, func(base record.Base) {
		if !base.Partial && !base.Published {
			go listed() // while the known records arrive
		}
	})
	if err != nil {
		return err
	}
	if index.base != nil && index.base.Published {
		pipe.Emit(*index.base)
		return pipe.Close()
	}
	index.checkLinkState(p)
	if index.base != nil {
		pipe.Emit(*index.base)
		pipe.Flush() // later stages can open the index meanwhile; Close reports any error
	}
	if index.base != nil && index.base.Partial {
		listed = func() (snapshot, error) { return revisit(p, index) }
	}
	now, err := listed()
	if err != nil {
		return err
	}
	now.report(pipe)
	changes := differences(p, index, now)
	announce(pipe, countContent(changes))
	for _, change := range changes {
		emit(pipe, change)
	}
	return pipe.Close()
}

// countContent counts the changes that the index will store as files, skipped or not.
func countContent(changes []record.Record) (files int) {
	for _, change := range changes {
		if change.Type() == record.TypeFile || change.Type() == record.TypeSkipped {
			files++
		}
	}
	return files
}

// revisit looks only at the known files, which keep their ids.
func revisit(p project.Project, index indexed) (snapshot, error) {
	if index.unlinked {
		p.ForgetSweep()
		return snapshot{}, cli.Exitf(cli.ExitConflict, "the link table is gone, so every file must be checked; run the pipeline again")
	}
	ids := map[string]string{}
	for _, known := range index.files {
		ids[known.Path] = known.ID
	}
	now := snapshot{Listing: tree.Revisit(p, slices.Collect(maps.Keys(ids)))}
	now.ingested, now.Diagnostics = openShelf(p)
	now.Entries = withDocuments(now.Entries, among(now.ingested, ids))
	for _, entry := range now.Entries {
		now.ids = append(now.ids, ids[entry.Path])
	}
	return now, nil
}

// change returns the record for an entry that differs from the index.
func (s snapshot) change(i int, isNew bool) record.Record {
	file, ok := s.record(i).(record.File)
	if !ok {
		return s.record(i)
	}
	file.New, file.Modified = isNew, float64(s.Entries[i].Modified.UnixMilli())/1000
	return file
}

// extractor is what "extract" would stamp a file with.
func (s snapshot) extractor(path string) string {
	if d, ok := s.ingested.Documents[path]; ok {
		return extract.Version + d.Options()
	}
	return extract.Version
}

// projectOf refuses to compare one project's files with another's index.
func (c *command) projectOf(pipe *stream.Pipe) (project.Project, error) {
	p, err := pipe.Project()
	if err != nil || c.Args.Path == "" {
		return p, err
	}
	named, err := project.Find(c.Args.Path)
	if err == nil && named.Root != p.Root {
		err = cli.Usagef("the input describes %s, not %s; leave PATH out, or give it to \"nm-index dump\"", p.Root, named.Root)
	}
	return p, err
}

// suspect is a file whose content must be read to tell whether it changed.
type suspect struct {
	// change is its place among the differences.
	change int
	known  *record.Known
}

// differences walks the two sorted lists together.
func differences(p project.Project, index indexed, now snapshot) []record.Record {
	var changes []record.Record
	var suspects []suspect
	known := index.files
	for i, entry := range now.Entries {
		for ; len(known) > 0 && known[0].Path < entry.Path; known = known[1:] {
			changes = append(changes, record.Removed{Path: known[0].Path})
		}
		if len(known) == 0 || known[0].Path != entry.Path {
			changes = append(changes, now.change(i, true))
			continue
		}
		before := &known[0]
		known = known[1:]
		switch {
		case entry.Skip != nil:
			if before.Skipped == entry.Skip.Reason {
				continue
			}
		case before.Extractor != now.extractor(entry.Path), before.Skipped == "" && (index.unlinked || before.ID != now.ids[i]):
		case entry.Stat != "" && entry.Stat == before.Stat:
			continue
		case before.Skipped == "":
			suspects = append(suspects, suspect{len(changes), before})
		}
		changes = append(changes, now.change(i, false))
	}
	for _, gone := range known {
		changes = append(changes, record.Removed{Path: gone.Path})
	}
	clearUnchanged(p, now.ingested, changes, suspects)
	return slices.DeleteFunc(changes, func(change record.Record) bool { return change == nil })
}

// clearUnchanged hashes the suspects on all cores. Where the content is the same,
// the file record becomes a touched record, or nil if that would say nothing new.
func clearUnchanged(p project.Project, ingested shelf.Shelf, changes []record.Record, suspects []suspect) {
	var group sync.WaitGroup
	for share := range slices.Chunk(suspects, len(suspects)/runtime.GOMAXPROCS(0)+1) {
		group.Go(func() {
			for _, one := range share {
				file := changes[one.change].(record.File)
				data, err := extract.Bytes(ingested.Lookup(p, file.Path))
				switch {
				case err != nil || source.Hash(data) != one.known.Hash: // "extract" reports what cannot be read
				case file.Stat == one.known.Stat:
					changes[one.change] = nil
				default:
					changes[one.change] = record.Touched{Path: file.Path, Stat: file.Stat}
				}
			}
		})
	}
	group.Wait()
}

func byPath(a, b record.Known) int { return strings.Compare(a.Path, b.Path) }
