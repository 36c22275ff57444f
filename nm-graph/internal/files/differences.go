package files

import (
	"runtime"
	"slices"
	"sync"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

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
