#include "go_asm.h"
#include "textflag.h"

// R11 and DI are the item and the row on the way down, and R12 and DX those on the way up. SI is the row of own.
#define STEP(at, ITEM, ROW, Y) VMULPS at(ITEM), Y, Y; VADDPS (256+at)(ITEM), Y, Y; VMOVUPS Y, at(ROW)
#define COPY(at) VMOVUPS (512+at)(R11), Y8; VMOVUPS (544+at)(R11), Y9; VMOVUPS Y8, at(SI); VMOVUPS Y9, (32+at)(SI)
#define FETCH(at, ITEM) PREFETCHT0 at(ITEM); PREFETCHT0 (64+at)(ITEM)
#define AHEAD 8

TEXT ·scanItemsAVX2(SB), NOSPLIT, $0-16
	MOVQ  j+0(FP), AX
	MOVQ  items+8(FP), BX
	MOVQ  job_out(AX), DI
	MOVQ  job_a(AX), SI
	MOVQ  job_outStep(AX), R8
	MOVQ  job_aStep(AX), R9
	MOVQ  job_rows(AX), CX
	LEAQ  -8(BX)(CX*8), R10
	LEAQ  -1(CX), DX
	IMULQ R8, DX
	ADDQ  DI, DX
	VZEROALL

row:
	CMPQ CX, $AHEAD
	JLE  fetched
	MOVQ (8*AHEAD)(BX), R11
	MOVQ (-8*AHEAD)(R10), R12
	FETCH(0, R11)
	FETCH(256, R11)
	FETCH(512, R11)
	FETCH(640, R11)
	FETCH(128, R12)
	FETCH(384, R12)

fetched:
	MOVQ (BX), R11
	MOVQ (R10), R12
	STEP(0, R11, DI, Y0)
	STEP(32, R11, DI, Y1)
	STEP(64, R11, DI, Y2)
	STEP(96, R11, DI, Y3)
	STEP(128, R12, DX, Y4)
	STEP(160, R12, DX, Y5)
	STEP(192, R12, DX, Y6)
	STEP(224, R12, DX, Y7)
	COPY(0)
	COPY(64)
	COPY(128)
	COPY(192)
	ADDQ $8, BX
	SUBQ $8, R10
	ADDQ R8, DI
	SUBQ R8, DX
	ADDQ R9, SI
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET
