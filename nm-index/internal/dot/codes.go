package dot

// Half is the bytes that a [Lane] of codes takes. Byte i holds code i in its
// low four bits and code i+Half in its high four.
const Half = Lane / 2

// Levels gives each code its value. None may be -128.
type Levels [16]int8

// Codes is [Int8] with a second vector that is given as codes.
func Codes(a []int8, codes []byte, levels *Levels) int32 {
	if len(a) != 2*len(codes) || len(a)%Lane != 0 {
		panic("dot: vectors differ in length, or are not padded")
	}
	if accelerated && len(a) > 0 {
		return codesKernel(&a[0], &codes[0], len(a), levels)
	}
	return portable(a, Expand(codes, levels))
}

// Expand returns the values that codes stand for.
func Expand(codes []byte, levels *Levels) []int8 {
	values := make([]int8, 2*len(codes))
	for i, pair := range codes {
		at := i + i/Half*Half
		values[at], values[at+Half] = levels[pair&15], levels[pair>>4]
	}
	return values
}
