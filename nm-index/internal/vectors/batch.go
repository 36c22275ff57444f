package vectors

import "neuralmind/nm-index/internal/pack"

const (
	sectionKeys = iota
	sectionSlots
	sectionScales
	sectionValues
	sectionCount
)

// Batch is vectors of one width, in the order they were added.
type Batch struct {
	keys   []uint64
	scales []float32
	values []int8
}

// Len is the number of vectors.
func (b *Batch) Len() int { return len(b.keys) }

// Width is the vectors' width, or 0 while there are none.
func (b *Batch) Width() int { return len(b.values) / max(1, len(b.keys)) }

// Add appends a vector.
func (b *Batch) Add(key uint64, v Vector) {
	b.keys, b.scales, b.values = append(b.keys, key), append(b.scales, v.scale), append(b.values, v.values...)
}

func (b *Batch) at(row int) Vector {
	width := b.Width()
	return Vector{values: b.values[row*width:][:width], scale: b.scales[row]}
}

func (b *Batch) write(path string) error {
	slots := make([]uint32, 2*len(b.keys))
	for row, key := range b.keys {
		slots[b.probe(slots, key)] = uint32(row + 1)
	}
	return pack.Write(path, pack.Rows(b.keys), pack.Rows(slots), pack.Rows(b.scales), pack.Rows(b.values))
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
}

func openBatch(path string) (*storedBatch, error) {
	file, err := pack.Open(path, sectionCount)
	if err != nil {
		return nil, err
	}
	b := &storedBatch{path: path, file: file}
	err = pack.Guard(func() error {
		b.keys, b.slots = pack.Table[uint64](file, sectionKeys), pack.Table[uint32](file, sectionSlots)
		b.scales, b.values = pack.Table[float32](file, sectionScales), pack.Table[int8](file, sectionValues)
		return nil
	})
	if err != nil {
		file.Close()
		return nil, err
	}
	return b, nil
}

func (b *storedBatch) find(key uint64) (Vector, bool) {
	row := b.slots[b.probe(b.slots, key)]
	if row == 0 {
		return Vector{}, false
	}
	return b.at(int(row - 1)), true
}
