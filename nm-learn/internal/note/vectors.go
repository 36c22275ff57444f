package note

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

const (
	modelKey = "note_model"
	// signsSize is the bytes that hold the signs of a vector's first dimensions.
	signsSize = 48
	// shortlist is how many notes, the nearest by their signs, are compared exactly.
	shortlist = 400
)

// quantised is a vector in a signed byte for each dimension. Only its direction is kept.
type quantised []byte

func quantise(vector []float32) quantised {
	largest := float64(math.SmallestNonzeroFloat32)
	for _, value := range vector {
		largest = max(largest, math.Abs(float64(value)))
	}
	q := make(quantised, len(vector))
	for i, value := range vector {
		q[i] = byte(int8(math.Round(float64(value) / largest * math.MaxInt8)))
	}
	return q
}

func (q quantised) cosine(other quantised) float64 {
	if len(q) != len(other) {
		return 0
	}
	var dot, own, others int
	for i := range q {
		a, b := int(int8(q[i])), int(int8(other[i]))
		dot, own, others = dot+a*b, own+a*a, others+b*b
	}
	return float64(dot) / max(1, math.Sqrt(float64(own)*float64(others)))
}

func (q quantised) signs() (signs [signsSize]byte) {
	for i, value := range q[:min(len(q), signsSize*8)] {
		signs[i/8] |= value >> 7 << (i % 8)
	}
	return signs
}

// setVector keeps a note's vector. One from a new model drops those of the old.
func (e *editor) setVector(number int, embedding record.Embedding) error {
	if e.model != embedding.Model {
		if err := e.changeModel(embedding.Model); err != nil {
			return err
		}
	}
	vector := quantise(embedding.Vector)
	if _, err := e.exec("INSERT OR REPLACE INTO note_vectors (note, vector) VALUES (?, ?)", number, []byte(vector)); err != nil {
		return err
	}
	return e.sign(number, vector)
}

func (e *editor) changeModel(model string) error {
	if e.model != "" {
		e.block = nil
		if _, err := e.tx.Exec("DELETE FROM note_vectors"); err != nil {
			return err
		}
		if err := e.rederive(); err != nil {
			return err
		}
	}
	e.model = model
	return memory.SetMeta(e.tx, modelKey, model)
}

func (e *editor) sign(number int, vector quantised) error {
	b, slot, err := e.open(number)
	if err == nil {
		signs := vector.signs()
		copy(cell(&b.signs, slot, signsSize), signs[:])
		cell(&b.traits, slot, traitsSize)[0] |= byte(embedded)
	}
	return err
}

// resign derives the signs of all stored vectors.
func (e *editor) resign() error {
	var failure error
	err := e.eachBlob("SELECT note, vector FROM note_vectors ORDER BY note", func(number int64, vector []byte) {
		if failure == nil {
			failure = e.sign(int(number), vector)
		}
	})
	if err != nil {
		return err
	}
	return failure
}

// nearest returns the eligible notes whose signs differ least from a vector's, the newer among equals.
func (s Store) nearest(vector quantised, all table, allowed []bool) ([]int, error) {
	own := vector.signs()
	var byDistance [signsSize*8 + 1][]int
	kept, farthest := 0, len(byDistance)-1
	err := s.eachBlock("signs", func(first int, blob []byte) {
		for number := first; len(blob) >= signsSize; number, blob = number+1, blob[signsSize:] {
			distance := 0
			for i := 0; i < signsSize; i += 8 {
				distance += bits.OnesCount64(binary.LittleEndian.Uint64(blob[i:]) ^ binary.LittleEndian.Uint64(own[i:]))
			}
			if distance > farthest || !allowed[number] || !all.of(number).has(embedded) {
				continue
			}
			byDistance[distance] = append(byDistance[distance], number)
			for kept++; kept-len(byDistance[farthest]) >= shortlist; farthest-- {
				kept -= len(byDistance[farthest])
			}
		}
	})
	var numbers []int
	for _, equals := range byDistance[:farthest+1] {
		numbers = append(numbers, equals[max(0, len(equals)+len(numbers)-shortlist):]...)
	}
	return numbers, err
}

// vectors returns those of the given notes that have one.
func (s Store) vectors(numbers []int) (map[int]quantised, error) {
	vectors := make(map[int]quantised, len(numbers))
	return vectors, s.eachBlob("SELECT note, vector FROM note_vectors WHERE note IN (SELECT value FROM json_each(?))", func(number int64, vector []byte) {
		vectors[int(number)] = slices.Clone(vector)
	}, jsonList(numbers))
}

// Census counts the notes, and those that have a vector of the given model, or of any if that is empty.
func (s Store) Census(model string) (record.Notes, error) {
	all, err := s.table()
	if err != nil {
		return record.Notes{}, err
	}
	census := all.census()
	if census.Model, err = memory.Meta(s.tx, modelKey); model != "" && model != census.Model {
		census.Model, census.Embedded = model, 0
	}
	return census, err
}
