// Package dot multiplies vectors of int8 values or 4-bit codes, with AVX2 or NEON where the processor has it.
package dot

// Lane is what a vector's length must be a multiple of.
const Lane = 32

// Int8 returns the dot product of two vectors of one length, a multiple of
// [Lane]. No value may be -128, which the AVX2 kernel cannot negate.
func Int8(a, b []int8) int32 {
	if len(a) != len(b) || len(a)%Lane != 0 {
		panic("dot: vectors differ in length, or are not padded")
	}
	if accelerated && len(a) > 0 {
		return kernel(&a[0], &b[0], len(a))
	}
	return portable(a, b)
}

func portable(a, b []int8) int32 {
	var sum int32
	for i, x := range a {
		sum += int32(x) * int32(b[i])
	}
	return sum
}
