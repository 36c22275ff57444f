package codec

import (
	"bytes"
	"errors"
	"testing"
)

func TestPackedValuesComeBack(t *testing.T) {
	large := bytes.Repeat([]byte("register "), packAbove)
	likeAFrame := append([]byte(frameStart[1:]), make([]byte, int(frameStart[0])-3)...) // its length is the first byte
	for _, want := range [][]byte{[]byte("small"), large, likeAFrame} {
		packed := Pack(Encode(func(c *Codec) { c.Bytes(&want) }))
		if len(packed) > packAbove {
			t.Errorf("%d bytes were packed into %d", len(want), len(packed))
		}
		var got []byte
		layout := func(c *Codec) { c.Bytes(&got) }
		if err := Unpack(packed, layout); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%d bytes came back as %d: %v", len(want), len(got), err)
		}
		if err := Unpack(packed[:len(packed)-1], layout); !errors.Is(err, ErrMalformed) {
			t.Errorf("%d bytes, cut short: got %v", len(want), err)
		}
	}
}
