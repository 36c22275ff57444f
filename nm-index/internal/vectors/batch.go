package vectors

import (
	"path/filepath"
	"slices"

	"neuralmind/nm-index/internal/dot"
	"neuralmind/nm-index/internal/pack"
)

const (
	sectionKeys = iota
	sectionSlots
	sectionScales
	sectionValues
	sectionCount
)

// Batch is vectors of one width and precision, in the order they were added.
type Batch struct {
	keys   []uint64
	scales []float32
	values []int8
	codes  []byte
}

// Len is the number of vectors.
func (b *Batch) Len() int { return len(b.keys) }

// Width is the vectors' width, or 0 while there are none.
func (b *Batch) Width() int { return (len(b.values) + 2*len(b.codes)) / max(1, len(b.keys)) }

func (b *Batch) add(key uint64, v Vector) {
	b.keys, b.scales, b.values = append(b.keys, key), append(b.scales, v.scale), append(b.values, v.values...)
	b.codes = append(b.codes, v.codes...)
}

func (b *Batch) at(row, width int) Vector {
	if b.codes != nil {
		return Vector{codes: b.codes[row*width/2:][:width/2], scale: b.scales[row]}
	}
	return Vector{values: b.values[row*width:][:width], scale: b.scales[row]}
}

// write saves the batch, adding the extension for its precision to path.
func (b *Batch) write(path string) error {
	slots := make([]uint32, 2*len(b.keys))
	for row, key := range b.keys {
		slots[b.probe(slots, key)] = uint32(row + 1)
	}
	extension, data := valuesExtension, pack.Rows(b.values)
	if b.codes != nil {
		extension, data = codesExtension, b.codes
	}
	return pack.Write(path+extension, pack.Rows(b.keys), pack.Rows(slots), pack.Rows(b.scales), data)
}

// probe returns the slot that holds key, or the empty one where it belongs.
func (b *Batch) probe(slots []uint32, key uint64) int {
	slot := int(key % uint64(len(slots)))
	for slots[slot] != 0 && b.keys[slots[slot]-1] != key {
		if slot++; slot == len(slots) {
			slot = 0
		}
	}
	return slot
}

// storedBatch is a batch mapped from disk.
type storedBatch struct {
	Batch
	path  string
	file  *pack.File
	slots []uint32
	width int
}

func openBatch(path string) (*storedBatch, error) {
	file, err := pack.Open(path, sectionCount)
	if err != nil {
		return nil, err
	}
	b := &storedBatch{path: path, file: file}
	err = pack.Guard(func() error {
		b.keys, b.slots = pack.Table[uint64](file, sectionKeys), pack.Table[uint32](file, sectionSlots)
		if b.scales = pack.Table[float32](file, sectionScales); filepath.Ext(path) == codesExtension {
			b.codes = file.Section(sectionValues)
		} else {
			b.values = pack.Table[int8](file, sectionValues)
		}
		if b.width = b.Width(); !b.sound() {
			pack.Fail("the parts of %s do not fit together", filepath.Base(path))
		}
		return nil
	})
	if err != nil {
		file.Close()
		return nil, err
	}
	return b, nil
}

// sound reports whether every probe ends, at a whole vector or an empty slot.
func (b *storedBatch) sound() bool {
	return len(b.scales) == b.Len() && b.width%dot.Lane == 0 && slices.Contains(b.slots, 0) && int(slices.Max(b.slots)) <= b.Len()
}

func (b *storedBatch) find(key uint64) (Vector, bool) {
	row := b.slots[b.probe(b.slots, key)]
	if row == 0 {
		return Vector{}, false
	}
	return b.at(int(row-1), b.width), true
}
