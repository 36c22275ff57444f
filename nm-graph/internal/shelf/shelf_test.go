package shelf

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/schema/record"
)

func TestAFolderGivesItsDocuments(t *testing.T) {
	f := scratch.New(t, map[string]string{"d/a.md": "", "d/B.PDF": "", "d/c.go": "", "d/.e.md": "", "d/sub/f.txt": "", "d/dist/g.md": ""})
	f.Must(os.Symlink("a.md", f.Abs("d/link.md")))
	for source, want := range map[record.Source][]string{
		{Path: "d"}:                {"d/B.PDF", "d/a.md", "d/sub/f.txt"},
		{Path: "d", Shallow: true}: {"d/B.PDF", "d/a.md"},
		{Path: "d", Format: "pdf"}: {"d/B.PDF"},
		{Path: "d/dist"}:           {"d/dist/g.md"},
	} {
		if got := slices.Sorted(maps.Keys(Of(f.Project("."), []record.Source{source}).Documents)); !slices.Equal(got, want) {
			t.Errorf("%+v gave %v", source, got)
		}
	}
}

func TestTheFirstFormatOfTheListIsRead(t *testing.T) {
	f := scratch.New(t, nil)
	f.Git("init")
	p := f.Project(".")
	f.Must(os.MkdirAll(filepath.Dir(p.DocumentList()), 0o700))
	f.Must(os.WriteFile(p.DocumentList(), []byte(`{"version":1,"sources":[{"path":"@/x","format":"text","shallow":true,"chunk_size":9,"revision":2}]}`), 0o600))
	got, err := Load(p)
	if want := []record.Source{{Path: "@/x", Format: "text", Shallow: true, ChunkSize: 9, Revision: 2}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
