package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"testing"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

func FuzzAManifestOpensWholeOrIsRefused(f *testing.F) {
	f.Setenv("XDG_DATA_HOME", f.TempDir())
	p, b := project.Project{Root: f.TempDir()}, segment.NewBuilder()
	b.AddContent(segment.Content{Head: segment.Head{File: record.File{Path: "a.py"}}})
	if err := errors.Join(p.Prepare(), os.MkdirAll(segmentDir(p), 0o700), b.Write(segmentPath(p, "a.seg"))); err != nil {
		f.Fatal(err)
	}
	f.Add(`"content":[{"name":"a.seg"}],"stats":{"a.py":"1"}`)
	f.Add(`"content":[{"name":"../a.seg","dead":[0,0,4000000000]}],"edges":[{"name":"."}]`)
	f.Fuzz(func(t *testing.T, keys string) {
		body := fmt.Appendf(nil, `{"format":%d,"words_version":%d,"project_id":%q,%s}`, segment.Version, words.Version, p.ID(), keys)
		sealed := fmt.Appendf(nil, `{"checksum":%d,"manifest":%s}`, crc32.ChecksumIEEE(body), body)
		if err := os.WriteFile(manifestPath(p), sealed, 0o600); err != nil {
			t.Fatal(err)
		}
		err := pack.Guard(func() error {
			s, err := Open(p)
			if err != nil {
				return err
			}
			defer s.Close()
			if got, want := len(s.Layers()), len(s.Manifest.Content)+len(s.Manifest.Edges); got != want {
				t.Errorf("%d of %d segments are open", got, want)
			}
			return nil
		})
		if err != nil && !errors.Is(err, pack.ErrDamaged) && !errors.Is(err, ErrNoIndex) {
			t.Errorf("a build would not mend this: %v", err)
		}
	})
}
