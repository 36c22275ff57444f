// Package transcript keeps what was said in agents' sessions, and finds it again.
//
// A transcript is one file of zstd frames, so "zstd -dc" prints its turns. Each save
// adds frames of turn records, about 128 KB to a frame, and two skippable frames:
// the keys of those turns and the index of their words. The last frame is skippable
// too. It holds the [contents] in JSON, then the length of that in four bytes,
// little-endian. A save copies the earlier frames and replaces the file, so readers never wait.
package transcript

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sort"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	fastjson "github.com/segmentio/encoding/json"

	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	formatVersion = 1
	// A skippable frame starts with this number and its length.
	skippableMagic  = 0x184d2a50
	skippableHeader = 8
	trailerSize     = 4
)

// contents says what is where in a file.
type contents struct {
	Version    int               `json:"version"`
	Transcript record.Transcript `json:"transcript"`
	Bookmark   record.Bookmark   `json:"bookmark"`
	Blocks     []block           `json:"blocks"`
	Saves      []save            `json:"saves"`
}

// section is a range of a file.
type section struct {
	Offset int64  `json:"offset"`
	Size   int64  `json:"size"`
	CRC    uint32 `json:"crc"`
}

// block is a frame of turns.
type block struct {
	section
	// Line is where the first of them starts.
	Line int `json:"line"`
}

type save struct {
	// Keys holds eight bytes for each turn, by which it is known again.
	Keys  section `json:"keys"`
	Index section `json:"index"`
	// Words is the version of the splitter that made the index.
	Words int `json:"words"`
}

// kept is an open transcript.
type kept struct {
	contents
	file *os.File
	// body is the size of all that comes before the last frame.
	body int64
}

func openKept(path string) (*kept, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	k := &kept{file: file}
	if err := k.readContents(); err != nil {
		file.Close()
		return nil, err
	}
	return k, nil
}

func (k *kept) close() { k.file.Close() }

func (k *kept) readContents() error {
	info, err := k.file.Stat()
	if err != nil {
		return err
	}
	var trailer [trailerSize]byte
	if _, err := k.file.ReadAt(trailer[:], info.Size()-trailerSize); err != nil {
		return k.damaged(err)
	}
	size := int64(binary.LittleEndian.Uint32(trailer[:]))
	if k.body = info.Size() - trailerSize - size - skippableHeader; k.body < 0 {
		return k.damaged(errors.New("its end is missing"))
	}
	data := make([]byte, size)
	if _, err = k.file.ReadAt(data, k.body+skippableHeader); err == nil {
		err = json.Unmarshal(data, &k.contents)
	}
	switch {
	case err != nil:
		return k.damaged(err)
	case k.Version > formatVersion:
		return fmt.Errorf("%s was written by a newer NeuralMind; upgrade to read it", k.file.Name())
	}
	k.Transcript.Bytes = info.Size()
	return nil
}

func (k *kept) damaged(cause error) error {
	return fmt.Errorf(`%s is damaged (%w); "zstd -dc" prints what is left, and "neuralmind transcripts delete %s" removes it`,
		k.file.Name(), cause, strings.TrimSuffix(filepath.Base(k.file.Name()), extension))
}

func (k *kept) read(s section) ([]byte, error) {
	if s.Size < 0 || s.Size > k.body {
		return nil, k.damaged(errors.New("a part lies outside it"))
	}
	data := make([]byte, s.Size)
	if _, err := k.file.ReadAt(data, s.Offset); err != nil {
		return nil, k.damaged(err)
	}
	if crc32.ChecksumIEEE(data) != s.CRC {
		return nil, k.damaged(errors.New("a checksum is wrong"))
	}
	return data, nil
}

var decoder = sync.OnceValue(func() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) // fails only for bad options
	return d
})

// turns visits, until told to stop, the turn that holds a line and those after it.
func (k *kept) turns(line int, visit func(record.Turn) bool) error {
	first := sort.Search(len(k.Blocks), func(i int) bool { return k.Blocks[i].Line > line })
	for _, b := range k.Blocks[max(0, first-1):] {
		turns, err := k.decode(b)
		if err != nil {
			return err
		}
		after := sort.Search(len(turns), func(i int) bool { return turns[i].Line > line })
		for _, turn := range turns[max(0, after-1):] {
			if !visit(turn) {
				return nil
			}
		}
	}
	return nil
}

func (k *kept) decode(b block) (turns []record.Turn, err error) {
	data, err := k.read(b.section)
	if err != nil {
		return nil, err
	}
	if data, err = decoder().DecodeAll(data, nil); err != nil {
		return nil, k.damaged(err)
	}
	for line := range bytes.Lines(data) {
		var turn record.Turn
		if err := fastjson.Unmarshal(line, &turn); err != nil {
			return nil, k.damaged(err)
		}
		turns = append(turns, turn)
	}
	return turns, nil
}
