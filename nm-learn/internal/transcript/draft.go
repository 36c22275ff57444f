package transcript

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
	"neuralmind/schema/words"
)

const blockSize = 128 << 10

type key [8]byte

// keyOf prefers the agent's id to the text, which an agent may shorten later.
func keyOf(turn record.Turn) key {
	sum := sha256.Sum256([]byte(strings.Join([]string{string(turn.Role), turn.Time, cmp.Or(turn.ID, turn.Text)}, "\x00")))
	return key(sum[:])
}

// draft is the next version of a transcript: all that it had, and the turns that are new.
type draft struct {
	contents
	temp *os.File
	// out's first error sticks, and commit returns it.
	out     *bufio.Writer
	size    int64
	encoder *zstd.Encoder

	known   map[key]bool
	keys    []byte
	indexer *indexer
	// pending holds the turns that are in no block yet, from the line pendingLine on.
	pending     []byte
	pendingLine int
}

// newDraft starts from old, which is nil the first time.
func newDraft(dir string, about record.Transcript, old *kept) (d *draft, err error) {
	d = &draft{known: map[key]bool{}, indexer: newIndexer()}
	d.contents = contents{Version: formatVersion, Transcript: record.Transcript{ID: about.ID, Agent: label(about.Agent)}}
	if d.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)); err != nil {
		return nil, err
	}
	if d.temp, err = os.CreateTemp(dir, safefile.TempPattern); err != nil {
		return nil, err
	}
	if d.out = bufio.NewWriter(d.temp); old == nil {
		return d, nil
	}
	if err := d.copy(old); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

func (d *draft) copy(old *kept) (err error) {
	d.contents = old.contents
	for _, s := range old.Saves {
		keys, err := old.read(s.Keys)
		if err != nil {
			return err
		}
		for one := range slices.Chunk(keys, len(key{})) {
			d.known[key(one)] = true
		}
	}
	d.size, err = io.Copy(d.out, io.NewSectionReader(old.file, 0, old.body))
	return err
}

func (d *draft) discard() {
	d.temp.Close()
	os.Remove(d.temp.Name())
}

func (d *draft) added() int { return len(d.keys) / len(key{}) }

// add keeps a turn, unless it is kept already.
func (d *draft) add(turn record.Turn) (err error) {
	turn = prepared(turn)
	id, lines := keyOf(turn), split(turn.Text)
	if d.known[id] || len(lines) == 0 {
		return nil
	}
	d.known[id], d.keys = true, append(d.keys, id[:]...)
	about := &d.Transcript
	if turn.Line = about.Lines + 1; len(d.pending) == 0 {
		d.pendingLine = turn.Line
	}
	about.Turns, about.Lines, about.Started = about.Turns+1, about.Lines+len(lines), cmp.Or(about.Started, turn.Time)
	if about.Title == "" && turn.Role == record.TurnUser && !strings.HasPrefix(turn.Text, "<") {
		about.Title = label(turn.Text)
	}
	d.indexer.add(turn, lines)
	if d.pending, err = stream.Append(d.pending, turn); len(d.pending) >= blockSize {
		d.endBlock()
	}
	return err
}

func (d *draft) write(data []byte) section {
	written := section{d.size, int64(len(data)), crc32.ChecksumIEEE(data)}
	d.out.Write(data)
	d.size += written.Size
	return written
}

func (d *draft) writeSkippable(data []byte) section {
	d.write(little.AppendUint32(little.AppendUint32(nil, skippableMagic), uint32(len(data))))
	return d.write(data)
}

func (d *draft) endBlock() {
	if len(d.pending) > 0 {
		d.Blocks = append(d.Blocks, block{d.write(d.encoder.EncodeAll(d.pending, nil)), d.pendingLine})
		d.pending = d.pending[:0]
	}
}

// commit replaces the file at path. It is synced first, since the agent's own may be gone by the next save.
func (d *draft) commit(path string) error {
	if d.endBlock(); d.added() > 0 {
		d.Saves = append(d.Saves, save{d.writeSkippable(d.keys), d.writeSkippable(d.indexer.encode()), words.Version})
	}
	d.Transcript.Saved, d.Transcript.Bytes = time.Now().UTC().Format(time.RFC3339), 0
	data, err := json.Marshal(d.contents)
	if err != nil {
		return err
	}
	d.writeSkippable(little.AppendUint32(data, uint32(len(data))))
	if err := errors.Join(d.out.Flush(), d.temp.Sync(), d.temp.Close()); err != nil {
		return err
	}
	d.Transcript.Bytes = d.size
	return os.Rename(d.temp.Name(), path)
}
