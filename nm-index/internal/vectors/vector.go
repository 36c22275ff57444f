// Package vectors stores quantised vectors, keyed by model and text.
//
// They live outside the index's generations, in the project's cache folder, so
// branches and worktrees share them and an interrupted run loses one batch at most:
//
//	vectors/model        the name of the model that was written last
//	vectors/HASH/*.vec   that model's batches, named so that later ones sort later
//	vectors/HASH/*.vec4  the same, with four bits a dimension
//
// A batch is a pack (see that package) of four sections: a uint64 key per vector;
// an open-addressed table of uint32 row numbers plus one, probed linearly from
// the key modulo its length; a float32 scale per vector; and the int8 values
// or, in a .vec4 file, their codes (see [dot.Half] and codes.go).
package vectors

import (
	"math"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-index/internal/dot"
)

// Key names the vector of a text. The path is part of it because embedders read both.
func Key(path, text string) uint64 {
	return max(1, xxh3.HashStringSeed(text, xxh3.HashString(path)))
}

// Vector has unit length when its values are multiplied by its scale.
// It has either values or the codes that stand for them.
type Vector struct {
	values []int8
	codes  []byte
	scale  float32
}

// Quantise keeps a vector's direction in one byte a dimension.
func Quantise(exact []float32) Vector {
	largest := 0.0
	for _, x := range exact {
		largest = max(largest, math.Abs(float64(x)))
	}
	v := Vector{values: make([]int8, (len(exact)+dot.Lane-1)/dot.Lane*dot.Lane)}
	if largest == 0 {
		return v
	}
	for i, x := range exact {
		v.values[i] = int8(math.Round(float64(x) / largest * 127))
	}
	v.scale = float32(1 / math.Sqrt(float64(dot.Int8(v.values, v.values))))
	return v
}

// Width is the number of dimensions, with padding.
func (v Vector) Width() int { return len(v.values) + 2*len(v.codes) }

// Cosine compares two vectors of one width.
func (v Vector) Cosine(other Vector) float32 {
	values := v.values
	if v.codes != nil {
		values = dot.Expand(v.codes, &levels)
	}
	if other.codes != nil {
		return float32(dot.Codes(values, other.codes, &levels)) * v.scale * other.scale
	}
	return float32(dot.Int8(values, other.values)) * v.scale * other.scale
}

// AddTo adds the vector to a sum of its width.
func (v Vector) AddTo(sum []float32) {
	if v.codes != nil {
		v.addCodesTo(sum)
		return
	}
	sum = sum[:len(v.values)]
	for i, x := range v.values {
		sum[i] += float32(x) * v.scale
	}
}
