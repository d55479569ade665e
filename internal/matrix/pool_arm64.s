#include "go_asm.h"
#include "textflag.h"
#include "lanes_arm64.h"

#define ADD_BYTES VSQADD V4.B16, V0.B16, V0.B16; VSQADD V5.B16, V1.B16, V1.B16; VSQADD V6.B16, V2.B16, V2.B16; VSQADD V7.B16, V3.B16, V3.B16
#define WINDOW(A, B, C, D) \
	VLD1.P 64(R8), LEFT; VLD1.P 64(R10), RIGHT; ADD_BYTES; VLD1.P 64(R9), RIGHT; ADD_BYTES; \
	VSMAX V0.B16, A.B16, A.B16; VSMAX V1.B16, B.B16, B.B16; VSMAX V2.B16, C.B16, C.B16; VSMAX V3.B16, D.B16, D.B16

#define SAVE(A, B, C, D) VST1.P FOUR(A, B, C, D), 64(R0)
#define WIDEN_ONE(V) FROM_BYTES(V); SAVE(V0, V1, V2, V3)
#define WIDEN(A, B, C, D) WIDEN_ONE(A); WIDEN_ONE(B); WIDEN_ONE(C); WIDEN_ONE(D)

TEXT ·poolWindows(SB), NOSPLIT, $0-32
	MOVD out+0(FP), R0
	MOVD items_base+8(FP), R1
	MOVD items_len+16(FP), R2
	SUB  $2, R2
	SIXTEEN(CLEAR)

window:
	MOVD.P 8(R1), R8
	LDP    (R1), (R9, R10)
	ADD    $const_Filters, R9
	ADD    $(2*const_Filters), R10
	SIXTEEN(WINDOW)
	SUBS   $1, R2
	BGT    window
	SIXTEEN(WIDEN)
	RET

// The sums fill all registers but four, of which V3 holds the scale.
#define TWENTY_EIGHT(DO) DO(V4, V5, V6, V7); DO(V8, V9, V10, V11); DO(V12, V13, V14, V15); SIXTEEN(DO)
#define GATHER_FOUR(SUM) VSCVTF V0.S4, V0.S4; VFMUL V3.S4, V0.S4, V0.S4; VFADD V0.S4, SUM.S4, SUM.S4
#define GATHER_EIGHT(A, B) VSXTL V1.H4, V0.S4; GATHER_FOUR(A); VSXTL2 V1.H8, V0.S4; GATHER_FOUR(B)
#define GATHER(A, B, C, D) \
	VLD1.P 16(R8), [V2.B16]; VSXTL V2.B8, V1.H8; GATHER_EIGHT(A, B); VSXTL2 V2.B16, V1.H8; GATHER_EIGHT(C, D)

TEXT ·sumVectors(SB), NOSPLIT, $0-32
	MOVD sum+0(FP), R0
	MOVD vectors_base+8(FP), R1
	MOVD vectors_len+16(FP), R2
	TWENTY_EIGHT(CLEAR)

vector:
	MOVD.P 8(R1), R8
	FMOVS  Vector_Scale(R8), F3
	VDUP   V3.S[0], V3.S4
	ADD    $Vector_Bytes, R8
	TWENTY_EIGHT(GATHER)
	SUBS   $1, R2
	BGT    vector
	TWENTY_EIGHT(SAVE)
	RET
