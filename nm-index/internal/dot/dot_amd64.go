package dot

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasAVX2

//go:noescape
func kernel(a, b *int8, n int) int32

//go:noescape
func codesKernel(a *int8, codes *byte, n int, levels *Levels) int32
