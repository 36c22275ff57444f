#include "textflag.h"

// ACCUMULATE adds the products of V0, V1 and V2, V3 to V6, V7.
// The assembler has no names for the signed widening instructions.
#define ACCUMULATE \
	WORD $0x0e22c004; /* smull  v4.8h, v0.8b, v2.8b */ \
	WORD $0x0e23c025; /* smull  v5.8h, v1.8b, v3.8b */ \
	WORD $0x4e228004; /* smlal2 v4.8h, v0.16b, v2.16b */ \
	WORD $0x4e238025; /* smlal2 v5.8h, v1.16b, v3.16b */ \
	WORD $0x4e606886; /* sadalp v6.4s, v4.8h */ \
	WORD $0x4e6068a7  /* sadalp v7.4s, v5.8h */

// func kernel(a, b *int8, n int) int32
TEXT ·kernel(SB), NOSPLIT, $0-28
	MOVD a+0(FP), R0
	MOVD b+8(FP), R1
	MOVD n+16(FP), R2
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16

loop:
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VLD1.P 32(R1), [V2.B16, V3.B16]
	ACCUMULATE
	SUBS   $32, R2
	BNE    loop

	VADD  V7.S4, V6.S4, V6.S4
	VADDV V6.S4, V6
	VMOV  V6.S[0], R0
	MOVW  R0, ret+24(FP)
	RET

// func codesKernel(a *int8, codes *byte, n int, levels *Levels) int32
TEXT ·codesKernel(SB), NOSPLIT, $0-36
	MOVD  a+0(FP), R0
	MOVD  codes+8(FP), R1
	MOVD  n+16(FP), R2
	MOVD  levels+24(FP), R3
	VLD1  (R3), [V16.B16]
	VMOVI $15, V17.B16
	VEOR  V6.B16, V6.B16, V6.B16
	VEOR  V7.B16, V7.B16, V7.B16

loop:
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VLD1.P 16(R1), [V2.B16]
	VUSHR  $4, V2.B16, V3.B16
	VAND   V17.B16, V2.B16, V2.B16
	VTBL   V2.B16, [V16.B16], V2.B16
	VTBL   V3.B16, [V16.B16], V3.B16
	ACCUMULATE
	SUBS   $32, R2
	BNE    loop

	VADD  V7.S4, V6.S4, V6.S4
	VADDV V6.S4, V6
	VMOV  V6.S[0], R0
	MOVW  R0, ret+32(FP)
	RET
