package pack

import (
	"hash/crc32"
	"slices"
	"unsafe"

	"neuralmind/schema/safefile"
)

// Rows returns a table's bytes, for a section that [Table] reads back.
func Rows[T any](rows []T) []byte {
	var row T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(unsafe.Sizeof(row)))
}

// Write atomically creates a pack of the given sections.
func Write(path string, sections ...[]byte) error {
	size := 0
	for _, section := range sections {
		size += len(section) + 8 + 16
	}
	data := make([]byte, 0, size+size/pageSize*4+4+trailerSize)
	var directory []byte
	for _, section := range sections {
		data = append(data, make([]byte, -len(data)&7)...)
		directory = order.AppendUint64(order.AppendUint64(directory, uint64(len(data))), uint64(len(section)))
		data = append(data, section...)
	}
	length := len(data)
	for page := range slices.Chunk(data, pageSize) {
		data = order.AppendUint32(data, crc32.Checksum(page, castagnoli))
	}
	data = order.AppendUint32(order.AppendUint64(append(data, directory...), uint64(length)), uint32(len(sections)))
	data = append(order.AppendUint32(data, crc32.Checksum(data[length:], castagnoli)), magic...)
	// One large write lets the kernel cache the file in large pages, which map much faster.
	return safefile.Write(path, data)
}
