package codec

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const (
	// packAbove is the size from which compression saves enough memory to be worth its time.
	packAbove = 4 << 10
	// frameStart opens every zstd frame.
	frameStart = "\x28\xb5\x2f\xfd"
)

// These fail only for bad options.
var (
	// Compressor makes zstd frames without checksums.
	Compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithWindowSize(64<<10), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	// Decompressor reads them.
	Decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		return decoder
	})
)

// Pack returns a copy of encoded values for keeping, which is compressed if they are large.
func Pack(data []byte) []byte {
	if len(data) > packAbove || bytes.HasPrefix(data, []byte(frameStart)) {
		data = Compressor().EncodeAll(data, nil)
	}
	return bytes.Clone(data)
}

// Unpack is [Decode] for what [Pack] returned.
func Unpack(data []byte, layout func(*Codec)) (err error) {
	if bytes.HasPrefix(data, []byte(frameStart)) {
		if data, err = Decompressor().DecodeAll(data, nil); err != nil {
			return ErrMalformed
		}
	}
	return Decode(data, layout)
}
