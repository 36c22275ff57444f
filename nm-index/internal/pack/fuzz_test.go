package pack

import (
	"bytes"
	"hash/crc32"
	"math"
	"slices"
	"testing"
)

func FuzzReadsStayInsideTheBody(f *testing.F) {
	f.Add([]byte("some body"), uint64(1), uint64(5), 1, 3)
	f.Add([]byte("some body"), uint64(1<<64-1), uint64(5), 0, 3)
	f.Add([]byte("some body"), uint64(0), uint64(5), math.MaxInt, 3)
	f.Fuzz(func(t *testing.T, body []byte, start, size uint64, offset, length int) {
		var tail []byte
		for page := range slices.Chunk(body, pageSize) {
			tail = order.AppendUint32(tail, crc32.Checksum(page, castagnoli))
		}
		tail = order.AppendUint32(order.AppendUint64(order.AppendUint64(order.AppendUint64(tail, start), size), uint64(len(body))), 1)
		file := File{data: slices.Concat(body, order.AppendUint32(tail, crc32.Checksum(tail, castagnoli)), []byte(magic))}
		if !file.readTrailer(1) {
			if start <= uint64(len(body)) && size <= uint64(len(body))-start {
				t.Error("a sound pack was refused")
			}
			return
		}
		err := Guard(func() error {
			if got := file.Range(0, offset, length); !bytes.Equal(got, body[start:][:size][offset:][:length]) {
				t.Errorf("got %q", got)
			}
			return nil
		})
		if inside := offset >= 0 && length >= 0 && uint64(offset)+uint64(length) <= size; inside != (err == nil) {
			t.Errorf("inside: %v, error: %v", inside, err)
		}
	})
}
