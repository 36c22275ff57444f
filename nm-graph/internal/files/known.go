package files

import (
	"slices"

	"github.com/tidwall/gjson"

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

// decodeKnown runs for every file before every query, so it avoids reflection
// and allocates once.
func decodeKnown(line stream.Line) (known record.Known, err error) {
	text := string(line.Raw)
	if !gjson.Valid(text) {
		return stream.Decode[record.Known](line)
	}
	gjson.Parse(text).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "path":
			known.Path = value.Str
		case "id":
			known.ID = value.Str
		case "stat":
			known.Stat = value.Str
		case "hash":
			known.Hash = value.Str
		case "extractor":
			known.Extractor = value.Str
		case "skipped":
			known.Skipped = value.Str
		}
		return true
	})
	if known.Path == "" {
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
