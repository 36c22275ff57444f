package vectors

import (
	"math"
	"strings"

	"neuralmind/nm-index/internal/dot"
)

// takesCodes reports whether a model's vectors are stored in four bits a dimension.
// That is measured for the built-in model only: one with a few very large
// dimensions, or whose cosines lie close together, could rank worse.
func takesCodes(model string) bool { return strings.HasPrefix(model, "all-MiniLM-L6-v2") }

// Bits is the room that each dimension of a model's vectors takes.
func Bits(model string) int {
	if takesCodes(model) {
		return 4
	}
	return 8
}

// levels are the sixteen values that lose least of a normal distribution
// (Lloyd and Max) whose standard deviation is levelSpread.
var levels = dot.Levels{-127, -96, -75, -58, -44, -31, -18, -6, 6, 18, 31, 44, 58, 75, 96, 127}

const levelSpread = 46.5

func nearestCode(x float64) (code byte) {
	for step := byte(8); step > 0; step /= 2 {
		if 2*x >= float64(levels[code+step-1])+float64(levels[code+step]) {
			code += step
		}
	}
	return code
}

// coded returns the vector in four bits a dimension.
func (v Vector) coded() Vector {
	if v.codes != nil {
		return v
	}
	stretch := float64(v.scale) * math.Sqrt(float64(len(v.values))) * levelSpread
	codes := make([]byte, len(v.values)/2)
	for i := range codes {
		at := i + i/dot.Half*dot.Half
		codes[i] = nearestCode(float64(v.values[at])*stretch) | nearestCode(float64(v.values[at+dot.Half])*stretch)<<4
	}
	// With this scale, rather than the one for unit length, cosines are right on average.
	if along := float32(dot.Codes(v.values, codes, &levels)) * v.scale; along > 0 {
		return Vector{codes: codes, scale: 1 / along}
	}
	return Vector{codes: codes}
}

func (v Vector) addCodesTo(sum []float32) {
	var values [len(levels)]float32
	for code, level := range levels {
		values[code] = float32(level) * v.scale
	}
	for at := 0; at < len(v.codes); at += dot.Half {
		lane := (*[dot.Lane]float32)(sum[2*at:])
		for i, pair := range (*[dot.Half]byte)(v.codes[at:]) {
			lane[i] += values[pair&15]
			lane[i+dot.Half] += values[pair>>4]
		}
	}
}
