//go:build !amd64 && !arm64

package dot

const accelerated = false

func kernel(a, b *int8, n int) int32 { panic("dot: no kernel for this processor") }

func codesKernel(a *int8, codes *byte, n int, levels *Levels) int32 {
	panic("dot: no kernel for this processor")
}
