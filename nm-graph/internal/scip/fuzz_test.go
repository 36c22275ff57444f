package scip

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func FuzzUnknownFieldsChangeNothing(f *testing.F) {
	f.Add([]byte("\x12\x16\x0a\x01f\x12\x11\x0a\x03\x09\x09\x09\x12\x02a#\x18\x09\x42\x04\x10\x02\x18\x03"), "😀 a(1)")
	f.Fuzz(func(t *testing.T, data []byte, line string) {
		index, err := Decode(data)
		if err != nil {
			return
		}
		later := protowire.AppendBytes(protowire.AppendTag(nil, 99, protowire.BytesType), data)
		if got, err := Decode(slices.Concat(later, data, later)); err != nil || !reflect.DeepEqual(got, index) {
			t.Errorf("got %+v, %v; want %+v", got, err, index)
		}
		for _, document := range index.Documents {
			for _, o := range document.Occurrences {
				before, name, after, ok := document.Encoding.Cut(line, o)
				if ok && before+name+after != line || !strings.Contains(string(o.Symbol), o.Symbol.Constructed().Name()) {
					t.Errorf("%+v cuts %q into %q, %q and %q", o, line, before, name, after)
				}
			}
		}
	})
}
