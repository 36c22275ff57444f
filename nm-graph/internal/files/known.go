package files

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/linktable"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// indexed is the project as the index last saw it.
type indexed struct {
	base *record.Base
	// files are sorted by path.
	files []record.Known
	// unlinked means that "link" has forgotten the files and must see them all again.
	unlinked bool
}

func readIndex(pipe *stream.Pipe, onBase func(record.Base)) (indexed, error) {
	var index indexed
	err := pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeKnown:
			known, err := decodeKnown(line)
			index.files = append(index.files, known)
			return err
		case record.TypeBase:
			base, err := stream.Decode[record.Base](line)
			index.base = &base
			onBase(base)
			return err
		}
		pipe.Pass(line)
		return nil
	})
	slices.SortFunc(index.files, byPath)
	index.files = slices.CompactFunc(index.files, func(a, b record.Known) bool { return a.Path == b.Path })
	return index, err
}

func decodeKnown(line stream.Line) (record.Known, error) {
	known, err := stream.Decode[record.Known](line)
	if err == nil && known.Path == "" {
		err = line.Errorf(`a known record needs a "path"; "nm-index dump --files" writes them`)
	}
	return known, err
}

// checkLinkState takes an unusable state out of the base record, which is how
// "link" learns that every file follows.
func (index *indexed) checkLinkState(p project.Project) {
	if index.base == nil {
		return
	}
	count := 0
	for _, known := range index.files {
		if known.Skipped == "" {
			count++
		}
	}
	if linked, ok := linktable.Count(p, index.base.LinkState); !ok || linked < count {
		index.unlinked, index.base.LinkState = true, ""
	}
}

func byPath(a, b record.Known) int { return strings.Compare(a.Path, b.Path) }
