package segment

import (
	"sync"

	"github.com/klauspost/compress/zstd"

	"neuralmind/nm-index/internal/pack"
)

// blockSize trades compression against the cost of reading one symbol.
const blockSize = 16 << 10

// The options are constant and valid, so neither constructor fails.
// Packs carry their own checksums.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
			zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(blockSize), zstd.WithLowerEncoderMem(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(blockSize))
		return d
	})
)

// blockWriter compresses a long run of bytes so that any part can be read alone.
type blockWriter struct {
	pending    []byte
	compressed []byte
	ends       []uint32
}

// offset is where the next write will start.
func (w *blockWriter) offset() uint32 { return uint32(len(w.ends)*blockSize + len(w.pending)) }

func writeBlocks[T string | []byte](w *blockWriter, data T) {
	for len(data) > 0 {
		n := min(len(data), blockSize-len(w.pending))
		w.pending, data = append(w.pending, data[:n]...), data[n:]
		if len(w.pending) == blockSize {
			w.flush()
		}
	}
}

func (w *blockWriter) flush() {
	if len(w.pending) > 0 {
		w.compressed = encoder().EncodeAll(w.pending, w.compressed)
		w.ends = append(w.ends, uint32(len(w.compressed)))
		w.pending = w.pending[:0]
	}
}

// blockReader keeps some of the blocks that it opened, since neighbouring files share them.
type blockReader struct {
	file                 *pack.File
	section, endsSection int
	opened               [32]struct {
		number int
		data   []byte
	}
}

func (r *blockReader) read(offset, size uint32) []byte {
	data := make([]byte, 0, min(size, 64*blockSize)) // a damaged size must not be believed
	for at := int(offset); len(data) < int(size); at = int(offset) + len(data) {
		block := r.block(at / blockSize)
		if at%blockSize >= len(block) {
			pack.Fail("a block is cut short")
		}
		rest := block[at%blockSize:]
		data = append(data, rest[:min(len(rest), int(size)-len(data))]...)
	}
	return data
}

func (r *blockReader) block(number int) []byte {
	slot := &r.opened[number%len(r.opened)]
	if slot.data != nil && slot.number == number {
		return slot.data
	}
	ends := pack.Table[uint32](r.file, r.endsSection)
	if number >= len(ends) {
		pack.Fail("a block is missing")
	}
	start := 0
	if number > 0 {
		start = int(ends[number-1])
	}
	data, err := decoder().DecodeAll(r.file.Range(r.section, start, int(ends[number])-start), slot.data[:0])
	if err != nil {
		pack.Fail("%v", err)
	}
	slot.number, slot.data = number, data
	return data
}
