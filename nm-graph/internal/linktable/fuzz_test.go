package linktable

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"neuralmind/nm-graph/internal/facts"
)

// The checksums are made after the damage, so that the decoders meet it.
func FuzzALayerGivesEntriesOrAnError(f *testing.F) {
	const key = facts.Key(7 << 32)
	entry := &Entry{Path: "a", Provides: []facts.Key{key}, uses: fingerprints([]facts.Key{key})}
	var blocks bytes.Buffer
	places, size, _ := pack([]*Entry{entry}, &blocks)
	posted := []byte(newPostings([]*Entry{entry}, (*Entry).provided))
	for _, damaged := range [][]byte{posted, posted[:3], posted[:9], append(bytes.Clone(posted[:13]), 0x7e), append(bytes.Clone(posted[:13]), 1)} {
		f.Add(places, damaged, posted)
		f.Add(places, posted, damaged)
		f.Add(damaged, posted, posted)
	}
	file := filepath.Join(f.TempDir(), "layer")
	f.Fuzz(func(t *testing.T, places, provides, uses []byte) {
		d := draft{index: slices.Concat(places, provides, uses), blocks: io.NewSectionReader(bytes.NewReader(blocks.Bytes()), 0, size), header: header{
			Files: 1, Entries: 1, Places: uint32(len(places)), Provides: uint32(len(provides)), Uses: uint32(len(uses)),
		}}
		d.Size = int64(binary.Size(d.header)+len(d.index)) + size
		d.Checksum = d.checksum(d.index)
		var data bytes.Buffer
		if err := errors.Join(d.write(&data), os.WriteFile(file, data.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		table := New()
		var err error
		if table.base, err = openLayer(file, stamp{}); err != nil {
			t.Fatal(err)
		}
		defer table.Close()
		if table.read(table.base) != nil {
			return
		}
		found := slices.Concat(table.Providers(key), table.Users(map[facts.Key]bool{key: true}), table.All())
		if table.Err() == nil && (len(found) == 0 || slices.ContainsFunc(found, func(e *Entry) bool { return e.Path != entry.Path })) {
			t.Errorf("found %+v", found)
		}
	})
}
