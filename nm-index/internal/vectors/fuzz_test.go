package vectors

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"neuralmind/nm-index/internal/pack"
)

func FuzzABatchThatOpensCanBeSearched(f *testing.F) {
	v, path := Quantise(randomVector(1, 8)), filepath.Join(f.TempDir(), "batch")
	keys, scales, values := pack.Rows([]uint64{2}), pack.Rows([]float32{v.scale}), pack.Rows(v.values)
	for _, slots := range [][]uint32{{1, 0}, {}, {1, 1}, {7, 0}} {
		f.Add(keys, pack.Rows(slots), scales, values, false)
	}
	f.Add(keys, pack.Rows([]uint32{1, 0}), scales, values[:3], true)
	f.Fuzz(func(t *testing.T, keys, slots, scales, values []byte, coded bool) {
		path := path + map[bool]string{false: valuesExtension, true: codesExtension}[coded]
		if err := pack.Write(path, keys, slots, scales, values); err != nil {
			t.Fatal(err)
		}
		b, err := openBatch(path)
		if errors.Is(err, pack.ErrDamaged) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		defer b.file.Close()
		for _, key := range append([]uint64{0, 1}, b.keys...) {
			if got, found := b.find(key); found {
				if got.AddTo(make([]float32, b.width)); got.Width() != b.width || !slices.Contains(b.keys, key) {
					t.Errorf("key %d has %+v", key, got)
				}
				got.Cosine(got)
			}
		}
	})
}
