#include "go_asm.h"
#include "textflag.h"
#include "lanes_arm64.h"

#define PART (4*const_WideLanes)

// STEP takes 16 columns of the item at R8 into their state, and stores it at R10.
#define STEP(A, B, C, D) \
	ADD $PART, R8, R9; VLD1.P 64(R8), LEFT; VLD1 (R9), RIGHT; \
	WITH_LEFT(VFMUL, A, B, C, D); WITH_RIGHT(VFADD, A, B, C, D); VST1.P FOUR(A, B, C, D), 64(R10)
#define COPY VLD1.P 64(R8), LEFT; VST1.P LEFT, 64(R10)

// R2 and R0 go down the items and the rows, and R7 and R5 go up them.
TEXT ·scanItemsNEON(SB), NOSPLIT, $0-40
	MOVD scanned+0(FP), R0
	MOVD own+8(FP), R1
	MOVD items_base+16(FP), R2
	MOVD items_len+24(FP), R6
	OPEN(R0, R3)
	OPEN(R1, R4)
	MADD R6, R0, R3, R5
	ADD  R6<<3, R2, R7
	SIXTEEN(CLEAR)

row:
	MOVD.P 8(R2), R11
	MOVD   R11, R8
	MOVD   R0, R10
	STEP(V16, V17, V18, V19)
	STEP(V20, V21, V22, V23)
	ADD    $(2*PART), R11, R8
	MOVD   R1, R10
	COPY; COPY; COPY; COPY
	MOVD.W -8(R7), R8
	SUB    R3, R5
	ADD    $(PART/2), R8
	ADD    $(PART/2), R5, R10
	STEP(V24, V25, V26, V27)
	STEP(V28, V29, V30, V31)
	ADD    R3, R0
	ADD    R4, R1
	SUBS   $1, R6
	BGT    row
	RET
