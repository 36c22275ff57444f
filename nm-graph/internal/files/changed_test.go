package files

import (
	"slices"
	"testing"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/record"
)

func TestWhatCountsAsAChange(t *testing.T) {
	p := scratch.New(t, map[string]string{"a.py": "text"}).Project(".")
	same, version := source.Hash([]byte("text")), extract.Version
	for _, test := range []struct {
		name, stat string
		known      record.Known
		want       []string
	}{
		{"same stat", "1", record.Known{ID: "a_py", Stat: "1", Extractor: version}, nil},
		{"same content", "2", record.Known{ID: "a_py", Stat: "1", Hash: same, Extractor: version}, []string{"touched"}},
		{"edited", "2", record.Known{ID: "a_py", Stat: "1", Hash: "old", Extractor: version}, []string{"file"}},
		{"recent and edited", "", record.Known{ID: "a_py", Hash: "old", Extractor: version}, []string{"file"}},
		{"recent and the same", "", record.Known{ID: "a_py", Hash: same, Extractor: version}, nil},
		{"new extractor", "1", record.Known{ID: "a_py", Stat: "1", Hash: same, Extractor: "old"}, []string{"file"}},
		{"new id", "1", record.Known{ID: "other", Stat: "1", Hash: same, Extractor: version}, []string{"file"}},
		{"still binary", "1", record.Known{Stat: "1", Extractor: version, Skipped: "binary"}, nil},
		{"was binary", "2", record.Known{Stat: "1", Extractor: version, Skipped: "binary"}, []string{"file"}},
		{"was a link", "1", record.Known{Skipped: "symbolic link"}, []string{"file"}},
	} {
		test.known.Path = "a.py"
		now := snapshot{
			Listing: tree.Listing{Entries: []tree.Entry{{Path: "a.py", Stat: test.stat}, {Path: "link", Skip: &tree.Skip{Reason: "link"}}}},
			ids:     []string{"a_py", ""},
		}
		index := indexed{files: []record.Known{test.known, {Path: "gone"}, {Path: "link", Skipped: "link"}}}
		var got []string
		for _, change := range differences(p, index, now) {
			got = append(got, change.Type())
		}
		if want := append(test.want, "removed"); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", test.name, got, want)
		}
	}
}
