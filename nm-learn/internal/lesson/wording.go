// Package lesson turns what agents did into lessons: which prompt ended in which
// reads and edits. It learns from outcomes only, never from what was suggested.
package lesson

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"neuralmind/schema/words"
)

// maxTerms is how many of a prompt's words count. The rest is usually pasted material.
const maxTerms = 48

// Wording is what a prompt is recognised by. It holds none of its text.
type Wording struct {
	// Terms has four bytes for each term.
	Terms []byte
	Model string
	// Vector has one signed byte for each dimension.
	Vector []byte
}

// term is the hash of a stemmed word. Its lowest bit marks one that any order may have, such as "fix".
type term uint32

func (t term) routine() bool { return t&1 != 0 }

func (t term) same(other term) bool { return t|1 == other|1 }

// Terms returns a text's terms, as a [Wording] has them.
func Terms(text string) []byte {
	var terms []term
	for _, part := range words.Parts(text) {
		if words.IsStop(part) || len(terms) >= maxTerms {
			continue
		}
		for _, stem := range words.PartTerms(part) {
			t := term(hash(stem) &^ 1)
			if words.IsChatWord(part) || words.IsChatWord(stem) {
				t |= 1
			}
			if !slices.ContainsFunc(terms, t.same) {
				terms = append(terms, t)
			}
		}
	}
	packed, _ := binary.Append([]byte{}, binary.LittleEndian, terms[:min(len(terms), maxTerms)]) // numbers always encode
	return packed
}

func unpack(packed []byte) []term {
	terms := make([]term, len(packed)/4)
	for i := range terms {
		terms[i] = term(binary.LittleEndian.Uint32(packed[4*i:]))
	}
	return terms
}

func hash(text string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(text))
	return h.Sum32()
}

// Quantize returns a vector as a [Wording] has it.
func Quantize(vector []float32) []byte {
	largest := math.SmallestNonzeroFloat32
	for _, x := range vector {
		largest = max(largest, math.Abs(float64(x)))
	}
	packed := make([]byte, len(vector))
	for i, x := range vector {
		packed[i] = byte(int8(math.Round(float64(x) / largest * math.MaxInt8)))
	}
	return packed
}

// meaning is how alike two vectors are, if that is known.
type meaning struct {
	cosine float64
	known  bool
}

func compare(a, b []byte) meaning {
	if len(a) != len(b) {
		return meaning{}
	}
	var ab, aa, bb int
	for i := range a {
		x, y := int(int8(a[i])), int(int8(b[i]))
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return meaning{float64(ab) / math.Sqrt(float64(aa)*float64(bb)), aa > 0 && bb > 0}
}
