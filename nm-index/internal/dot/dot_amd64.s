#include "textflag.h"

// func kernel(a, b *int8, n int) int32
TEXT ·kernel(SB), NOSPLIT, $0-28
	MOVQ     a+0(FP), SI
	MOVQ     b+8(FP), DI
	MOVQ     n+16(FP), CX
	VPXOR    Y0, Y0, Y0
	VPCMPEQW Y4, Y4, Y4
	VPSRLW   $15, Y4, Y4 // sixteen ones, to widen pairs of sums

loop:
	// VPMADDUBSW wants one unsigned operand, so a's signs move to b.
	VMOVDQU    (SI), Y1
	VMOVDQU    (DI), Y2
	VPSIGNB    Y1, Y2, Y2
	VPABSB     Y1, Y1
	VPMADDUBSW Y2, Y1, Y3
	VPMADDWD   Y4, Y3, Y3
	VPADDD     Y3, Y0, Y0
	ADDQ       $32, SI
	ADDQ       $32, DI
	SUBQ       $32, CX
	JNZ        loop

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+24(FP)
	RET

// func codesKernel(a *int8, codes *byte, n int, levels *Levels) int32
TEXT ·codesKernel(SB), NOSPLIT, $0-36
	MOVQ           a+0(FP), SI
	MOVQ           codes+8(FP), DI
	MOVQ           n+16(FP), CX
	MOVQ           levels+24(FP), AX
	VBROADCASTI128 (AX), Y5
	VPXOR          Y0, Y0, Y0
	VPCMPEQW       Y4, Y4, Y4
	VPSRLW         $12, Y4, Y6
	VPACKUSWB      Y6, Y6, Y6  // 15 in each byte
	VPSRLW         $15, Y4, Y4

loop:
	VBROADCASTI128 (DI), Y2
	VPSRLW         $4, Y2, Y3
	VPBLENDD       $0xf0, Y3, Y2, Y2 // the low codes, then the high ones
	VPAND          Y6, Y2, Y2
	VPSHUFB        Y2, Y5, Y2
	VMOVDQU        (SI), Y1
	VPSIGNB        Y1, Y2, Y2
	VPABSB         Y1, Y1
	VPMADDUBSW     Y2, Y1, Y3
	VPMADDWD       Y4, Y3, Y3
	VPADDD         Y3, Y0, Y0
	ADDQ           $32, SI
	ADDQ           $16, DI
	SUBQ           $32, CX
	JNZ            loop

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+32(FP)
	RET
