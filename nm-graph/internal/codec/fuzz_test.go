package codec

import (
	"encoding/binary"
	"reflect"
	"testing"
)

func FuzzWhatDecodesComesBack(f *testing.F) {
	type value struct {
		name  string
		data  []byte
		count int
		hash  uint64
	}
	list := func(values *[]value) func(*Codec) {
		return func(c *Codec) {
			Slice(c, values, func(v *value, c *Codec) { c.String(&v.name); c.Bytes(&v.data); c.Int(&v.count); c.Hash(&v.hash) })
		}
	}
	f.Add(Encode(list(&[]value{{"a", []byte("b"), -1, 7}, {}})))
	f.Add(binary.AppendUvarint(nil, 1<<40))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, back []value
		if err := Decode(data, list(&got)); len(got) > len(data) {
			t.Fatalf("%d bytes made room for %d values", len(data), len(got))
		} else if err != nil {
			return
		}
		if err := Unpack(Pack(Encode(list(&got))), list(&back)); err != nil || !reflect.DeepEqual(got, back) {
			t.Errorf("%v came back as %v, %v", got, back, err)
		}
	})
}
