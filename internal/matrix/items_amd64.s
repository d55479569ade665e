#include "go_asm.h"
#include "textflag.h"

// R11 and DI are the item and the row on the way down, and R12 and DX those on the way up. SI is the row of own.
#define STEP(at, ITEM, ROW, Y) VMULPS at(ITEM), Y, Y; VADDPS (256+at)(ITEM), Y, Y; VMOVUPS Y, at(ROW)
#define COPY(at, Y) VMOVUPS (512+at)(R11), Y; VMOVUPS Y, at(SI)
#define FETCH(at, ITEM) PREFETCHT0 at(ITEM); PREFETCHT0 (64+at)(ITEM)
#define AHEAD 8

// EACH and NEXT enclose what is done with an item from each end.
#define EACH \
	MOVQ job_out(AX), DI; MOVQ job_a(AX), SI; MOVQ job_outStep(AX), R8; MOVQ job_aStep(AX), R9; MOVQ job_rows(AX), CX; \
	LEAQ -8(BX)(CX*8), R10; LEAQ -1(CX), DX; IMULQ R8, DX; ADDQ DI, DX; VZEROALL; \
row: \
	CMPQ CX, $AHEAD; JLE fetched; MOVQ (8*AHEAD)(BX), R11; MOVQ (-8*AHEAD)(R10), R12; \
	FETCH(0, R11); FETCH(256, R11); FETCH(512, R11); FETCH(640, R11); FETCH(128, R12); FETCH(384, R12); \
fetched: \
	MOVQ (BX), R11; MOVQ (R10), R12

#define NEXT \
	ADDQ $8, BX; SUBQ $8, R10; ADDQ R8, DI; SUBQ R8, DX; ADDQ R9, SI; DECQ CX; JNZ row; \
	VZEROUPPER; RET

TEXT ·scanItemsAVX2(SB), NOSPLIT, $0-16
	MOVQ j+0(FP), AX
	MOVQ items+8(FP), BX
	EACH
	STEP(0, R11, DI, Y0)
	STEP(32, R11, DI, Y1)
	STEP(64, R11, DI, Y2)
	STEP(96, R11, DI, Y3)
	STEP(128, R12, DX, Y4)
	STEP(160, R12, DX, Y5)
	STEP(192, R12, DX, Y6)
	STEP(224, R12, DX, Y7)
	COPY(0, Y8); COPY(32, Y8); COPY(64, Y8); COPY(96, Y8)
	COPY(128, Y8); COPY(160, Y8); COPY(192, Y8); COPY(224, Y8)
	NEXT

TEXT ·scanItemsAVX512(SB), NOSPLIT, $0-16
	MOVQ j+0(FP), AX
	MOVQ items+8(FP), BX
	EACH
	STEP(0, R11, DI, Z0)
	STEP(64, R11, DI, Z1)
	STEP(128, R12, DX, Z2)
	STEP(192, R12, DX, Z3)
	COPY(0, Z8); COPY(64, Z8); COPY(128, Z8); COPY(192, Z8)
	NEXT
