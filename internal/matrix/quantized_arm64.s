#include "go_asm.h"
#include "textflag.h"
#include "lanes_arm64.h"

TEXT ·roundNEON(SB), NOSPLIT, $0-24
	MOVD  rounded+0(FP), R0
	MOVD  x+8(FP), R1
	FMOVS least+16(FP), F16
	FMOVS limit+20(FP), F17
	MOVD  Matrix_Rows(R1), R6
	MOVD  Matrix_Cols(R1), R7
	OPEN(R1, R4)
	ADD   $roundedRows_scales, R0, R2
	ADD   $roundedRows_inputs, R0

row:
	VDUP V16.S[0], V4.S4
	MOVD R1, R9
	MOVD R7, R11

largest:
	VLD1.P  64(R9), LEFT
	APPLY(VFABS, V0, V1, V2, V3)
	VFMAX   V1.S4, V0.S4, V0.S4
	VFMAX   V3.S4, V2.S4, V2.S4
	VFMAX   V2.S4, V0.S4, V0.S4
	VFMAX   V0.S4, V4.S4, V4.S4
	SUBS    $16, R11
	BGT     largest
	VFMAXV  V4.S4, V4
	FDIVS   F4, F17, F5
	FDIVS   F17, F4, F4
	FMOVS.P F4, 4(R2)
	VDUP    V5.S[0], V5.S4
	MOVD    R0, R8
	MOVD    R1, R9
	MOVD    R7, R11

round:
	VLD1.P 64(R9), LEFT
	WITH_ONE(VFMUL, V5, V0, V1, V2, V3)
	TO_BYTES
	VST1.P [V0.B16], 16(R8)
	SUBS   $16, R11
	BGT    round
	ADD    $const_mostInner, R0
	ADD    R4, R1
	SUBS   $1, R6
	BGT    row
	RET

// SDOT is SDOT Vd.4S, Vn.16B, Vm.4B[group], which Go's assembler lacks. To each number of Vd it adds
// the inner product of four signed bytes of Vn with one group of four in Vm. Registers are given by number.
#define SDOT(d, n, m, group) WORD $(0x4f80e000 | (((group)&1)<<21) | ((m)<<16) | (((group)>>1)<<11) | ((n)<<5) | (d))

// Sixteen inputs of each row are in V4 to V7. GROUP multiplies four of them by their weights, into V16 to V31.
#define SUM_ROW(d, m, group) SDOT(d, 0, m, group); SDOT(d+1, 1, m, group); SDOT(d+2, 2, m, group); SDOT(d+3, 3, m, group)
#define GROUP(group) \
	VLD1.P (R10)(R5), LEFT; \
	SUM_ROW(16, 4, group); SUM_ROW(20, 5, group); SUM_ROW(24, 6, group); SUM_ROW(28, 7, group)

// RESULT finishes a row, with the columns' scales in LEFT and the row's at R10.
#define RESULT(A, B, C, D) \
	VLD1R.P 4(R10), [V8.S4]; VLD1.P (R9)(R4), RIGHT; \
	APPLY(VSCVTF, A, B, C, D); WITH_LEFT(VFMUL, A, B, C, D); WITH_ONE(VFMUL, V8, A, B, C, D); WITH_RIGHT(VFADD, A, B, C, D); \
	VST1.P FOUR(A, B, C, D), (R8)(R3); SUBS $1, R11; BEQ done

// The sums take 16 columns at a time. R9 walks along the inputs, and R10 down the weights.
TEXT ·sumSDOT(SB), NOSPLIT, $0-32
	MOVD m+0(FP), R0
	MOVD base+8(FP), R1
	MOVD rounded+16(FP), R12
	MOVD q+24(FP), R2
	MOVD Matrix_Rows(R0), R6
	MOVD Matrix_Cols(R0), R7
	OPEN(R0, R3)
	OPEN(R1, R4)
	LSL  $2, R7, R5
	MOVD Quantized_rows(R2), R13
	MOVD Quantized_scales(R2), R14
	MOVD Quantized_weights(R2), R2

columns:
	SIXTEEN(CLEAR)
	ADD  $roundedRows_inputs, R12, R9
	MOVD R2, R10
	MOVD R13, R11

inner:
	FMOVQ  (R9), F4
	FMOVQ  const_mostInner(R9), F5
	FMOVQ  (2*const_mostInner)(R9), F6
	FMOVQ  (3*const_mostInner)(R9), F7
	GROUP(0)
	GROUP(1)
	GROUP(2)
	GROUP(3)
	ADD    $16, R9
	SUBS   $16, R11
	BGT    inner
	VLD1.P 64(R14), LEFT
	MOVD   R0, R8
	MOVD   R1, R9
	ADD    $roundedRows_scales, R12, R10
	MOVD   R6, R11
	SIXTEEN(RESULT)

done:
	ADD  $64, R0
	ADD  $64, R1
	ADD  $64, R2
	SUBS $16, R7
	BGT  columns
	RET
