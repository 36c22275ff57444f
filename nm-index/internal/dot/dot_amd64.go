package dot

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasAVX2

//go:noescape
func kernel(a, b *int8, n int) int32
