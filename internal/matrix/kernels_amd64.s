#include "go_asm.h"
#include "textflag.h"

// Every kernel has out in DI, a in SI and b in DX, their steps in R8, R9 and R10, and the rows left in CX.
#define ARGUMENTS \
	MOVQ job_out(AX), DI; MOVQ job_a(AX), SI; MOVQ job_b(AX), DX; \
	MOVQ job_outStep(AX), R8; MOVQ job_aStep(AX), R9; MOVQ job_bStep(AX), R10; \
	MOVQ job_rows(AX), CX

// EACH and NEXT enclose what is done to each 16 numbers, which lie BX bytes into their rows.
// The bounds, or the scale, are in Y12 and Y13.
#define EACH \
	ARGUMENTS; MOVQ job_cols(AX), R11; SHLQ $2, R11; \
	VBROADCASTSS job_low(AX), Y12; VBROADCASTSS job_high(AX), Y13; \
row: XORQ BX, BX; \
column:

#define STORE \
	VMOVUPS Y0, (DI)(BX*1); VMOVUPS Y1, 32(DI)(BX*1); \
	ADDQ $64, BX; CMPQ BX, R11; JLT column

#define NEXT \
	ADDQ R8, DI; ADDQ R9, SI; ADDQ R10, DX; DECQ CX; JNZ row; \
	VZEROUPPER; RET

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	EACH
	VMULPS (SI)(BX*1), Y12, Y0
	VMULPS 32(SI)(BX*1), Y12, Y1
	VADDPS (DI)(BX*1), Y0, Y0
	VADDPS 32(DI)(BX*1), Y1, Y1
	STORE
	NEXT

TEXT ·multiplyAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	EACH
	VMOVUPS (SI)(BX*1), Y0
	VMOVUPS 32(SI)(BX*1), Y1
	VMULPS  (DX)(BX*1), Y0, Y0
	VMULPS  32(DX)(BX*1), Y1, Y1
	STORE
	NEXT

TEXT ·clampAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	EACH
	VMAXPS (DI)(BX*1), Y12, Y0
	VMAXPS 32(DI)(BX*1), Y12, Y1
	VMINPS Y0, Y13, Y0
	VMINPS Y1, Y13, Y1
	STORE
	NEXT

#define LESS $1
#define GREATER $14
#define KEEP_WITHIN(at, Y) \
	VCMPPS LESS, at(SI)(BX*1), Y12, Y; VCMPPS GREATER, at(SI)(BX*1), Y13, Y2; \
	VANDPS Y2, Y, Y; VANDPS at(DI)(BX*1), Y, Y

TEXT ·zeroAtBoundsAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	EACH
	KEEP_WITHIN(0, Y0)
	KEEP_WITHIN(32, Y1)
	STORE
	NEXT

// The next two work on 32 columns, whose state stays in registers from row to row.
#define CLEAR_STATE VXORPS Y0, Y0, Y0; VXORPS Y1, Y1, Y1; VXORPS Y2, Y2, Y2; VXORPS Y3, Y3, Y3
#define STEP(at, Y) VMULPS at(SI), Y, Y; VADDPS at(DX), Y, Y; VMOVUPS Y, at(DI)

TEXT ·scanAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	ARGUMENTS
	CLEAR_STATE

row:
	STEP(0, Y0)
	STEP(32, Y1)
	STEP(64, Y2)
	STEP(96, Y3)
	NEXT

TEXT ·scanAVX512(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	ARGUMENTS
	CLEAR_STATE

row:
	STEP(0, Z0)
	STEP(64, Z1)
	NEXT

TEXT ·clampAVX512(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	ARGUMENTS
	VBROADCASTSS job_low(AX), Z12
	VBROADCASTSS job_high(AX), Z13

#define CLAMP(at) VMAXPS at(DI), Z12, Z0; VMINPS Z0, Z13, Z0; VMOVUPS Z0, at(DI)
row:
	CLAMP(0)
	CLAMP(64)
	CLAMP(128)
	CLAMP(192)
	NEXT

#define GATHER(at, Y) VMULPS at(SI), Y12, Y4; VADDPS Y4, Y, Y

TEXT ·addRowsAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	ARGUMENTS
	VBROADCASTSS job_low(AX), Y12
	VMOVUPS      (DI), Y0
	VMOVUPS      32(DI), Y1
	VMOVUPS      64(DI), Y2
	VMOVUPS      96(DI), Y3

row:
	GATHER(0, Y0)
	GATHER(32, Y1)
	GATHER(64, Y2)
	GATHER(96, Y3)
	ADDQ    R9, SI
	DECQ    CX
	JNZ     row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VZEROUPPER
	RET

#define EIGHT(DO) DO(0, Z0); DO(64, Z1); DO(128, Z2); DO(192, Z3); DO(256, Z4); DO(320, Z5); DO(384, Z6); DO(448, Z7)
#define LOAD(at, Z) VMOVUPS at(DI), Z
#define ADD(at, Z) VMULPS at(SI), Z12, Z8; VADDPS Z8, Z, Z
#define SAVE(at, Z) VMOVUPS Z, at(DI)

TEXT ·addRowsAVX512(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	ARGUMENTS
	VBROADCASTSS job_low(AX), Z12
	EIGHT(LOAD)

row:
	EIGHT(ADD)
	ADDQ R9, SI
	DECQ CX
	JNZ  row
	EIGHT(SAVE)
	VZEROUPPER
	RET

// A tile keeps its sums in registers. R11 and R12 are three steps of out and of a.
#define TILE \
	ARGUMENTS; MOVQ job_innerStep(AX), BX; LEAQ (R8)(R8*2), R11; LEAQ (R9)(R9*2), R12

#define LOAD2(row, A, B) LEAQ row, R13; VMOVUPS (R13), A; VMOVUPS 32(R13), B
#define SAVE2(row, A, B) LEAQ row, R13; VMOVUPS A, (R13); VMOVUPS B, 32(R13)
#define ADD2(x, A, B) \
	VBROADCASTSS x, Y10; VMULPS Y8, Y10, Y11; VADDPS Y11, A, A; VMULPS Y9, Y10, Y12; VADDPS Y12, B, B

TEXT ·tileAVX2(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	TILE
	LOAD2((DI), Y0, Y1)
	LOAD2((DI)(R8*1), Y2, Y3)
	LOAD2((DI)(R8*2), Y4, Y5)
	LOAD2((DI)(R11*1), Y6, Y7)

inner:
	VMOVUPS (DX), Y8
	VMOVUPS 32(DX), Y9
	ADD2((SI), Y0, Y1)
	ADD2((SI)(R9*1), Y2, Y3)
	ADD2((SI)(R9*2), Y4, Y5)
	ADD2((SI)(R12*1), Y6, Y7)
	ADDQ    BX, SI
	ADDQ    R10, DX
	DECQ    CX
	JNZ     inner
	SAVE2((DI), Y0, Y1)
	SAVE2((DI)(R8*1), Y2, Y3)
	SAVE2((DI)(R8*2), Y4, Y5)
	SAVE2((DI)(R11*1), Y6, Y7)
	VZEROUPPER
	RET

#define LOAD4(row, A, B, C, D) \
	LEAQ row, R13; VMOVUPS (R13), A; VMOVUPS 64(R13), B; VMOVUPS 128(R13), C; VMOVUPS 192(R13), D
#define SAVE4(row, A, B, C, D) \
	LEAQ row, R13; VMOVUPS A, (R13); VMOVUPS B, 64(R13); VMOVUPS C, 128(R13); VMOVUPS D, 192(R13)
#define ADD4(x, A, B, C, D) \
	VBROADCASTSS x, Z4; \
	VMULPS Z0, Z4, Z5; VADDPS Z5, A, A; VMULPS Z1, Z4, Z6; VADDPS Z6, B, B; \
	VMULPS Z2, Z4, Z7; VADDPS Z7, C, C; VMULPS Z3, Z4, Z8; VADDPS Z8, D, D

TEXT ·tileAVX512(SB), NOSPLIT, $0-8
	MOVQ j+0(FP), AX
	TILE
	LOAD4((DI), Z16, Z17, Z18, Z19)
	LOAD4((DI)(R8*1), Z20, Z21, Z22, Z23)
	LOAD4((DI)(R8*2), Z24, Z25, Z26, Z27)
	LOAD4((DI)(R11*1), Z28, Z29, Z30, Z31)

inner:
	LOAD4((DX), Z0, Z1, Z2, Z3)
	ADD4((SI), Z16, Z17, Z18, Z19)
	ADD4((SI)(R9*1), Z20, Z21, Z22, Z23)
	ADD4((SI)(R9*2), Z24, Z25, Z26, Z27)
	ADD4((SI)(R12*1), Z28, Z29, Z30, Z31)
	ADDQ BX, SI
	ADDQ R10, DX
	DECQ CX
	JNZ  inner
	SAVE4((DI), Z16, Z17, Z18, Z19)
	SAVE4((DI)(R8*1), Z20, Z21, Z22, Z23)
	SAVE4((DI)(R8*2), Z24, Z25, Z26, Z27)
	SAVE4((DI)(R11*1), Z28, Z29, Z30, Z31)
	VZEROUPPER
	RET
