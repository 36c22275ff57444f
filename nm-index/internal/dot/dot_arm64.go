package dot

// NEON is part of every arm64 processor.
const accelerated = true

//go:noescape
func kernel(a, b *int8, n int) int32

//go:noescape
func codesKernel(a *int8, codes *byte, n int, levels *Levels) int32
