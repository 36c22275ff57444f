package linktable

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sort"
	"sync"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/schema/safefile"
)

// A layer is one immutable file of entries, whose slots are numbered in order of path. Numbers are little-endian.
//
//	header    the fields of [header]
//	places    for each block: its first slot (4 bytes), offset among the blocks (8), size (4) and CRC-32 (4)
//	provides  [postings] of the keys that find entries
//	uses      the same, for the keys that entries looked up
//	notes     the caller's bytes about the whole table
//	blocks    each a zstd frame that holds a list of entries, as [Entry.layout] describes
//
// The part from places to notes is checked at once, and a block when it is needed.
// The uses, which are most of that part, stay on disk.
type layer struct {
	header
	file          *os.File
	places, notes []byte
	provides      postings
	uses          storedPostings
	// entries has those of the blocks that were read, by slot.
	entries map[int]*Entry
}

type header struct {
	Stamp stamp
	// Size is that of the whole file.
	Size int64
	// Files counts the files of the state, through both its layers.
	Files, Entries uint32
	// These are the sizes of the parts, in bytes.
	Places, Provides, Uses, Notes uint32
	Checksum                      uint32
}

const (
	placeSize = 20
	// blockSize is enough for neighbouring files to compress well, and little to read for one of them.
	blockSize = 24 << 10
)

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("it is damaged, or from another project or release")
)

func (h header) indexSize() int64 {
	return int64(h.Places) + int64(h.Provides) + int64(h.Uses) + int64(h.Notes)
}

// checksum covers the other fields of the header, and the index.
func (h header) checksum(index []byte) uint32 {
	h.Checksum = 0
	fields, _ := binary.Append(nil, order, h) // fails only for types of varying size
	return crc32.Update(crc32.ChecksumIEEE(fields), crc32.IEEETable, index)
}

// openLayer reads only the header.
func openLayer(path string, expected stamp) (*layer, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	l := &layer{file: file, entries: map[int]*Entry{}}
	info, err := file.Stat()
	if err != nil || binary.Read(file, order, &l.header) != nil || l.Stamp != expected || l.Size != info.Size() || l.indexSize() > l.Size {
		file.Close()
		return nil, errDamaged
	}
	return l, nil
}

func (l *layer) readIndex() error {
	front, notes := make([]byte, int(l.Places)+int(l.Provides)), make([]byte, l.Notes)
	if _, err := io.ReadFull(l.file, front); err != nil {
		return errDamaged
	}
	sum := runningChecksum(l.checksum(front))
	_, usesErr := io.CopyN(&sum, l.file, int64(l.Uses))
	_, notesErr := io.ReadFull(io.TeeReader(l.file, &sum), notes)
	if usesErr != nil || notesErr != nil || uint32(sum) != l.Checksum {
		return errDamaged
	}
	l.places, l.provides, l.notes = front[:l.Places], front[l.Places:], notes
	l.uses = storedPostings{SectionReader: io.NewSectionReader(l.file, int64(binary.Size(l.header)+len(front)), int64(l.Uses))}
	return nil
}

// runningChecksum is a CRC-32 that goes on with what is written to it.
type runningChecksum uint32

func (c *runningChecksum) Write(data []byte) (int, error) {
	*c = runningChecksum(crc32.Update(uint32(*c), crc32.IEEETable, data))
	return len(data), nil
}

func (l *layer) entry(slot int) (*Entry, error) {
	if l.entries[slot] == nil {
		after := sort.Search(len(l.places)/placeSize, func(i int) bool { return int(order.Uint32(l.places[i*placeSize:])) > slot })
		if after == 0 || l.readBlock(l.places[(after-1)*placeSize:]) != nil || l.entries[slot] == nil {
			return nil, errDamaged
		}
	}
	return l.entries[slot], nil
}

func (l *layer) readBlock(place []byte) error {
	offset, data := int64(binary.Size(l.header))+l.indexSize()+int64(order.Uint64(place[4:])), make([]byte, min(int64(order.Uint32(place[12:])), l.Size))
	if _, err := l.file.ReadAt(data, offset); err != nil || crc32.ChecksumIEEE(data) != order.Uint32(place[16:]) {
		return errDamaged
	}
	var entries block
	if data, err := codec.Decompressor().DecodeAll(data, nil); err != nil || codec.Decode(data, entries.layout) != nil {
		return errDamaged
	}
	for i := range entries {
		l.entries[int(order.Uint32(place))+i] = &entries[i]
	}
	return nil
}

// readAll reads every entry, and gives each the look-ups that only the postings hold.
func (l *layer) readAll() error {
	all, err := l.uses.read(0, int(l.Uses))
	if err != nil {
		return err
	}
	uses := make([][]fingerprint, l.Entries)
	for key, slot := range all.from(0) {
		if slot < 0 || slot >= len(uses) {
			return errDamaged
		}
		uses[slot] = append(uses[slot], key)
	}
	for slot := range uses {
		entry, err := l.entry(slot)
		if err != nil {
			return err
		}
		entry.uses = uses[slot]
	}
	return nil
}

type block []Entry

func (b *block) layout(c *codec.Codec) { codec.Slice(c, (*[]Entry)(b), (*Entry).layout) }

// draft is a layer that is ready to be written.
type draft struct {
	header
	index []byte
	// blocks wait in a file, since they are as large as the table.
	blocks *io.SectionReader
}

func newDraft(stamp stamp, files int, entries []*Entry, notes []byte, spool *os.File) (draft, error) {
	var places []byte
	var packed int64
	var err error
	var packing sync.WaitGroup
	packing.Go(func() { places, packed, err = pack(entries, spool) })
	provides := newPostings(entries, (*Entry).provided)
	uses := newPostings(entries, func(e *Entry) []fingerprint { return e.uses })
	packing.Wait()
	d := draft{index: slices.Concat(places, provides, uses, notes), blocks: io.NewSectionReader(spool, 0, packed), header: header{
		Stamp: stamp, Files: uint32(files), Entries: uint32(len(entries)),
		Places: uint32(len(places)), Provides: uint32(len(provides)), Uses: uint32(len(uses)), Notes: uint32(len(notes)),
	}}
	d.Size = int64(binary.Size(d.header)+len(d.index)) + packed
	d.Checksum = d.checksum(d.index)
	return d, err
}

func pack(entries []*Entry, w io.Writer) (places []byte, packed int64, err error) {
	out := bufio.NewWriterSize(w, 32<<10) // keeps its first error for Flush
	var open block
	var size int
	var plain, frame []byte
	for slot, entry := range entries {
		open, size = append(open, *entry), size+len(entry.Path)+len(entry.Outline)+len(entry.Body)
		if size < blockSize && slot < len(entries)-1 {
			continue
		}
		plain = codec.Append(plain[:0], open.layout)
		frame = codec.Compressor().EncodeAll(plain, frame[:0])
		out.Write(frame)
		places = order.AppendUint64(order.AppendUint32(places, uint32(slot+1-len(open))), uint64(packed))
		places = order.AppendUint32(order.AppendUint32(places, uint32(len(frame))), crc32.ChecksumIEEE(frame))
		open, size, packed = open[:0], 0, packed+int64(len(frame))
	}
	return places, packed, out.Flush()
}

// name depends on the content alone, so the same input gives the same state.
func (d draft) name() string {
	sum := sha256.Sum256(d.index)
	return hex.EncodeToString(sum[:nameBytes])
}

func (d draft) write(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	binary.Write(out, order, d.header)
	out.Write(d.index)
	_, err := io.Copy(out, d.blocks)
	return cmp.Or(err, out.Flush())
}
