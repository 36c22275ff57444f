package linktable

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sort"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/safefile"
)

// A layer is one immutable file. Numbers are little-endian.
//
//	header    the fields of [header]
//	slots     for each entry: offset (8 bytes), size (4) and CRC-32 (4)
//	provides  sorted postings of 8 bytes: the top 40 bits of a key, then a slot's number
//	uses      the same, for the keys that entries looked up
//	notes     the caller's bytes about the whole table
//	entries   each as [Entry.layout] describes
//
// The part from slots to notes is read and checked at once; an entry only when needed.
type layer struct {
	header
	file                         *os.File
	slots, provides, uses, notes []byte
}

type header struct {
	Stamp stamp
	// Size is that of the whole file.
	Size int64
	// Files counts the files of the state, through both its layers.
	Files                          uint32
	Entries, Provides, Uses, Notes uint32
	Checksum                       uint32
}

const (
	slotSize    = 16
	postingSize = 8
	slotBits    = 24
	slotMask    = 1<<slotBits - 1
)

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("it is damaged, or from another project or release")
)

func (h header) indexSize() int64 {
	return int64(h.Entries)*slotSize + (int64(h.Provides)+int64(h.Uses))*postingSize + int64(h.Notes)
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
	l := &layer{file: file}
	info, err := file.Stat()
	if err != nil || binary.Read(file, order, &l.header) != nil || l.Stamp != expected || l.Size != info.Size() || l.indexSize() > l.Size {
		file.Close()
		return nil, errDamaged
	}
	return l, nil
}

func (l *layer) readIndex() error {
	index := make([]byte, l.indexSize())
	if _, err := io.ReadFull(l.file, index); err != nil || l.checksum(index) != l.Checksum {
		return errDamaged
	}
	l.slots, index = cut(index, int(l.Entries)*slotSize)
	l.provides, index = cut(index, int(l.Provides)*postingSize)
	l.uses, l.notes = cut(index, int(l.Uses)*postingSize)
	return nil
}

func cut(data []byte, size int) (front, back []byte) { return data[:size], data[size:] }

func (l *layer) entry(number int) (*Entry, error) {
	slot := l.slots[number*slotSize:]
	data := make([]byte, order.Uint32(slot[8:]))
	if _, err := l.file.ReadAt(data, int64(order.Uint64(slot))); err != nil || crc32.ChecksumIEEE(data) != order.Uint32(slot[12:]) {
		return nil, errDamaged
	}
	entry := new(Entry)
	return entry, codec.Decode(data, entry.layout)
}

// search returns the slots posted under a key and, rarely, under a similar one.
func search(postings []byte, key facts.Key) (slots []int) {
	count, wanted := len(postings)/postingSize, uint64(key)>>slotBits
	at := func(i int) uint64 { return order.Uint64(postings[i*postingSize:]) }
	first := sort.Search(count, func(i int) bool { return at(i)>>slotBits >= wanted })
	for i := first; i < count && at(i)>>slotBits == wanted; i++ {
		slots = append(slots, int(at(i)&slotMask))
	}
	return slots
}

// draft is a layer that is ready to be written.
type draft struct {
	header
	index   []byte
	entries []*Entry
}

func newDraft(stamp stamp, files int, entries []*Entry, notes []byte) draft {
	provides := postings(entries, func(e *Entry) []facts.Key { return e.Provides })
	uses := postings(entries, func(e *Entry) []facts.Key { return e.Uses })
	d := draft{entries: entries, header: header{
		Stamp: stamp, Files: uint32(files), Entries: uint32(len(entries)),
		Provides: uint32(len(provides)), Uses: uint32(len(uses)), Notes: uint32(len(notes)),
	}}
	d.Size = int64(binary.Size(d.header)) + d.indexSize()
	d.index = make([]byte, 0, d.indexSize())
	for _, entry := range entries {
		data := codec.Encode(entry.layout)
		d.index = order.AppendUint64(d.index, uint64(d.Size))
		d.index = order.AppendUint32(order.AppendUint32(d.index, uint32(len(data))), crc32.ChecksumIEEE(data))
		d.Size += int64(len(data))
	}
	for _, posting := range slices.Concat(provides, uses) {
		d.index = order.AppendUint64(d.index, posting)
	}
	d.index = append(d.index, notes...)
	d.Checksum = d.checksum(d.index)
	return d
}

func postings(entries []*Entry, keys func(*Entry) []facts.Key) (all []uint64) {
	for slot, entry := range entries {
		for _, key := range keys(entry) {
			all = append(all, uint64(key)&^slotMask|uint64(slot))
		}
	}
	slices.Sort(all)
	return all
}

// name depends on the content alone, so the same input gives the same state.
func (d draft) name() string {
	sum := sha256.Sum256(d.index)
	return hex.EncodeToString(sum[:nameBytes])
}

func (d draft) write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 256<<10) // keeps its first error for Flush
	binary.Write(out, order, d.header)
	out.Write(d.index)
	for _, entry := range d.entries {
		out.Write(codec.Encode(entry.layout))
	}
	return out.Flush()
}
