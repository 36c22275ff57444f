package history

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"testing"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// The checksum is made after the damage, so that the decoder meets it.
func FuzzAHistoryThatLoadsCanBeAsked(f *testing.F) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		f.Setenv(name, f.TempDir())
	}
	p := project.Project{Root: f.TempDir()}
	if err := p.Prepare(); err != nil {
		f.Fatal(err)
	}
	sound := learned(changing("fix the cart", record.CommitFile{Path: "a"}, record.CommitFile{Path: "b"}))
	for _, h := range []*History{sound, {Paths: sound.Paths[:1], Commits: sound.Commits}} {
		var body bytes.Buffer
		if err := gob.NewEncoder(&body).Encode(h); err != nil {
			f.Fatal(err)
		}
		f.Add(body.Bytes())
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		head := binary.BigEndian.AppendUint32([]byte(p.HistoryStamp()+"\n"), crc32.ChecksumIEEE(body))
		if err := os.WriteFile(p.HistoryPath(), append(head, body...), 0o600); err != nil {
			t.Fatal(err)
		}
		h := Load(p)
		if len(h.Activity()) != len(h.Paths) || len(h.Match("fix the cart")) > len(h.Paths) || len(h.Partners("a")) > len(h.Paths) {
			t.Errorf("%+v speaks of files that it lacks", h)
		}
	})
}
