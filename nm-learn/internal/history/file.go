package history

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"slices"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// Load returns a project's history. It is empty if there is none, or if it is switched off.
func Load(p project.Project) *History {
	if !settings.Get(p, settings.History).On() {
		return &History{}
	}
	data, _ := safefile.Read(p.HistoryPath())
	stamp, body, _ := bytes.Cut(data, []byte("\n"))
	if p.ID() == "" || !bytes.HasPrefix(stamp, []byte(p.HistoryStamp())) {
		return &History{}
	}
	var h History
	if len(body) < crc32.Size || binary.BigEndian.Uint32(body) != crc32.ChecksumIEEE(body[crc32.Size:]) ||
		gob.NewDecoder(bytes.NewReader(body[crc32.Size:])).Decode(&h) != nil || !h.sound() {
		os.Remove(p.HistoryPath()) // so that the next command reads git again
		return &History{}
	}
	return &h
}

// sound reports whether the commits name only files that it has.
func (h *History) sound() bool {
	return !slices.ContainsFunc(h.Commits, func(c Commit) bool { return len(c.Files) > 0 && int(slices.Max(c.Files)) >= len(h.Paths) })
}

// save writes the stamp's line, a CRC-32, and the history as a gob.
func (h *History) save(p project.Project) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(h); err != nil {
		return err
	}
	data := binary.BigEndian.AppendUint32([]byte(p.HistoryStamp()+h.Head+"\n"), crc32.ChecksumIEEE(body.Bytes()))
	return safefile.Write(p.HistoryPath(), append(data, body.Bytes()...))
}
