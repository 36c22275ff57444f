package dot

// NEON is part of every arm64 processor.
const accelerated = true

//go:noescape
func kernel(a, b *int8, n int) int32
