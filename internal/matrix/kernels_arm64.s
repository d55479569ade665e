#include "go_asm.h"
#include "textflag.h"
#include "lanes_arm64.h"

// Products and sums are separate instructions, because VFMLA rounds once where the plain routines round twice.

// ARGUMENTS opens the matrices in R0 (the one written to), R1 and R2. Their steps are in R3, R4 and R5, and their shape in R6 and R7.
#define ARGUMENTS MOVD Matrix_Rows(R0), R6; MOVD Matrix_Cols(R0), R7; OPEN(R0, R3); OPEN(R1, R4); OPEN(R2, R5)

// EACH and NEXT enclose what is done to each 16 numbers, which lie at R8, R9 and R10. NEXT stores LEFT.
#define EACH \
	ARGUMENTS; \
row: MOVD R0, R8; MOVD R1, R9; MOVD R2, R10; MOVD R7, R11; \
column:

#define NEXT \
	VST1.P LEFT, 64(R8); SUBS $16, R11; BGT column; \
	ADD R3, R0; ADD R4, R1; ADD R5, R2; SUBS $1, R6; BGT row; \
	RET

#define SPREAD_BOUNDS VDUP V16.S[0], V16.S4; VDUP V17.S[0], V17.S4

TEXT ·addScaledNEON(SB), NOSPLIT, $0-20
	MOVD   m+0(FP), R0
	MOVD   x+8(FP), R1
	MOVD   R1, R2
	FMOVS  scale+16(FP), F16
	VDUP   V16.S[0], V16.S4
	EACH
	VLD1   (R8), LEFT
	VLD1.P 64(R9), RIGHT
	WITH_ONE(VFMUL, V16, V4, V5, V6, V7)
	WITH_RIGHT(VFADD, V0, V1, V2, V3)
	NEXT

TEXT ·multiplyNEON(SB), NOSPLIT, $0-24
	MOVD   m+0(FP), R0
	MOVD   a+8(FP), R1
	MOVD   b+16(FP), R2
	EACH
	VLD1.P 64(R9), LEFT
	VLD1.P 64(R10), RIGHT
	WITH_RIGHT(VFMUL, V0, V1, V2, V3)
	NEXT

TEXT ·clampNEON(SB), NOSPLIT, $0-16
	MOVD  m+0(FP), R0
	MOVD  R0, R1
	MOVD  R0, R2
	FMOVS low+8(FP), F16
	FMOVS high+12(FP), F17
	SPREAD_BOUNDS
	EACH
	VLD1  (R8), LEFT
	WITH_ONE(VFMAX, V16, V0, V1, V2, V3)
	WITH_ONE(VFMIN, V17, V0, V1, V2, V3)
	NEXT

#define KEEP_WITHIN(CLAMPED, V) \
	VFCMGE CLAMPED.S4, V16.S4, V18.S4; VFCMGE V17.S4, CLAMPED.S4, V19.S4; \
	VBIC V18.B16, V.B16, V.B16; VBIC V19.B16, V.B16, V.B16

TEXT ·zeroAtBoundsNEON(SB), NOSPLIT, $0-24
	MOVD   m+0(FP), R0
	MOVD   clamped+8(FP), R1
	MOVD   R1, R2
	FMOVS  low+16(FP), F16
	FMOVS  high+20(FP), F17
	SPREAD_BOUNDS
	EACH
	VLD1   (R8), LEFT
	VLD1.P 64(R9), RIGHT
	KEEP_WITHIN(V4, V0)
	KEEP_WITHIN(V5, V1)
	KEEP_WITHIN(V6, V2)
	KEEP_WITHIN(V7, V3)
	NEXT

// START moves to the first row, R12, and turns the step in the direction, R13.
#define START(R, STEP) MADD R12, R, STEP, R; MUL R13, STEP

// A scan takes 16 columns at a time, whose state stays in registers from row to row.
TEXT ·scanNEON(SB), NOSPLIT, $0-40
	MOVD m+0(FP), R0
	MOVD keep+8(FP), R1
	MOVD add+16(FP), R2
	MOVD first+24(FP), R12
	MOVD direction+32(FP), R13
	ARGUMENTS
	START(R0, R3)
	START(R1, R4)
	START(R2, R5)

columns:
	MOVD R0, R8
	MOVD R1, R9
	MOVD R2, R10
	MOVD R6, R11
	CLEAR(V16, V17, V18, V19)

row:
	VLD1.P (R9)(R4), LEFT
	VLD1.P (R10)(R5), RIGHT
	WITH_LEFT(VFMUL, V16, V17, V18, V19)
	WITH_RIGHT(VFADD, V16, V17, V18, V19)
	VST1.P FOUR(V16, V17, V18, V19), (R8)(R3)
	SUBS   $1, R11
	BGT    row
	ADD    $64, R0
	ADD    $64, R1
	ADD    $64, R2
	SUBS   $16, R7
	BGT    columns
	RET

#define LOAD_ROW(A, B, C, D) VLD1.P (R8)(R3), FOUR(A, B, C, D)
#define SAVE_ROW(A, B, C, D) VST1.P FOUR(A, B, C, D), (R8)(R3)
#define ADD_ROW(A, B, C, D) \
	VLD1R (R12), [V8.S4]; ADD R4, R12; \
	VFMUL V8.S4, V0.S4, V4.S4; VFMUL V8.S4, V1.S4, V5.S4; VFMUL V8.S4, V2.S4, V6.S4; VFMUL V8.S4, V3.S4, V7.S4; \
	WITH_RIGHT(VFADD, A, B, C, D)

// A tile of 4 rows and 16 columns keeps its sums in registers. R9 walks along x, R12 down it, and R10 down w.
TEXT ·tilesNEON(SB), NOSPLIT, $0-48
	MOVD out+0(FP), R0
	MOVD x+8(FP), R1
	MOVD outStep+16(FP), R3
	MOVD rowStep+24(FP), R4
	MOVD innerStep+32(FP), R13
	MOVD w+40(FP), R2
	LSL  $2, R3
	LSL  $2, R4
	MOVD Matrix_Rows(R2), R6
	MOVD Matrix_Cols(R2), R7
	OPEN(R2, R5)

tile:
	MOVD R0, R8
	SIXTEEN(LOAD_ROW)
	MOVD R1, R9
	MOVD R2, R10
	MOVD R6, R11

inner:
	VLD1.P (R10)(R5), LEFT
	MOVD   R9, R12
	SIXTEEN(ADD_ROW)
	ADD    R13<<2, R9
	SUBS   $1, R11
	BGT    inner
	MOVD   R0, R8
	SIXTEEN(SAVE_ROW)
	ADD    $64, R0
	ADD    $64, R2
	SUBS   $16, R7
	BGT    tile
	RET
