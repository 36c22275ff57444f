// Package pack is the container for everything that the index keeps on disk: an
// immutable file of numbered sections, read through a memory map.
//
// All integers are little-endian.
//
//	body      the sections, each starting at a multiple of 8
//	checksums a uint32 CRC-32C for each 64 KiB page of the body
//	sections  a uint64 offset and a uint64 length for each section
//	trailer   uint64 body length, uint32 section count,
//	          uint32 CRC-32C of everything from the checksums to here, "NMPACK01"
//
// A page is checked the first time it is read, so opening costs the same for any
// size and damage is never served. Reads panic on damage; see [Guard].
package pack

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"runtime/debug"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"neuralmind/schema/safefile"
)

const (
	magic       = "NMPACK01"
	pageSize    = 64 << 10
	trailerSize = 16 + len(magic)
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// ErrDamaged means that a file is not what was written.
var ErrDamaged = errors.New("the index is damaged")

// damage is what a failed read panics with.
type damage struct{ error }

// Fail abandons a read that found nonsense.
func Fail(format string, args ...any) {
	panic(damage{fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))})
}

// Guard runs read, and returns damage that it runs into as an [ErrDamaged].
// That includes a file that shrinks while it is mapped.
func Guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case damage:
			err = cause.error
		case interface{ Addr() uintptr }:
			err = fmt.Errorf("%w (a file shrank while it was read)", ErrDamaged)
		default:
			panic(cause)
		}
	}()
	return read()
}

// File is an open pack. It is not safe for concurrent use.
type File struct {
	name      string
	data      mmap.MMap
	body      []byte
	checksums []byte
	sections  []byte
	checked   []bool
	// fetch is nil for a mapped file.
	fetch Fetch
}

// Open maps the pack at path, which must have the given number of sections.
func Open(path string, sections int) (*File, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	defer file.Close()
	f := &File{name: filepath.Base(path)}
	if f.data, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, fmt.Errorf("%w (%s: %w)", ErrDamaged, f.name, err)
	}
	if !f.readTrailer(sections) {
		f.Close()
		return nil, fmt.Errorf("%w (%s is cut short or overwritten)", ErrDamaged, f.name)
	}
	return f, nil
}

func (f *File) readTrailer(sections int) bool {
	at := len(f.data) - trailerSize
	if at < 0 || string(f.data[at+16:]) != magic || int(order.Uint32(f.data[at+8:])) != sections {
		return false
	}
	length := order.Uint64(f.data[at:])
	if length > uint64(at) || crc32.Checksum(f.data[length:at+12], castagnoli) != order.Uint32(f.data[at+12:]) {
		return false
	}
	pages := int(length+pageSize-1) / pageSize
	if int(length)+4*pages+16*sections != at {
		return false
	}
	f.body, f.checksums, f.sections = f.data[:length], f.data[length:], f.data[at-16*sections:]
	for entry := range slices.Chunk(f.sections[:16*sections], 16) {
		if start := order.Uint64(entry); start > length || order.Uint64(entry[8:]) > length-start {
			return false
		}
	}
	f.checked = make([]bool, pages)
	return true
}

// Close unmaps the file. Nothing that was read from it may be used afterwards.
func (f *File) Close() {
	if f.fetch == nil {
		_ = f.data.Unmap() // fails only for a mapping that is already gone
	}
}

// Size is the file's length in bytes.
func (f *File) Size() int64 { return int64(len(f.data)) }

// Len returns a section's length in bytes.
func (f *File) Len(section int) int { return int(order.Uint64(f.sections[16*section+8:])) }

// Range returns part of a section.
func (f *File) Range(section, offset, length int) []byte {
	start := int(order.Uint64(f.sections[16*section:])) + offset
	if offset < 0 || length < 0 || length > f.Len(section)-offset {
		Fail("%s points outside itself", f.name)
	}
	f.check(start/pageSize, (start+length+pageSize-1)/pageSize)
	return f.body[start : start+length : start+length]
}

// Section returns a whole section.
func (f *File) Section(section int) []byte { return f.Range(section, 0, f.Len(section)) }

// Verify checks every page.
func (f *File) Verify() { f.check(0, len(f.checked)) }

func (f *File) check(first, end int) {
	if f.fetch != nil {
		f.fill(first, end)
	}
	for page := first; page < end; page++ {
		if f.checked[page] {
			continue
		}
		if !f.sound(page) {
			Fail("%s fails its checksum", f.name)
		}
		f.checked[page] = true
	}
}

func (f *File) page(page int) []byte {
	return f.body[page*pageSize : min((page+1)*pageSize, len(f.body))]
}

func (f *File) sound(page int) bool {
	return crc32.Checksum(f.page(page), castagnoli) == order.Uint32(f.checksums[4*page:])
}

// Table returns a section as rows of T, which must hold only integers and floats.
func Table[T any](f *File, section int) []T {
	data := f.Section(section)
	var row T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(row)))
}
