#include "go_asm.h"
#include "textflag.h"

#define EIGHT(DO) DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)
#define FOURTEEN(DO) EIGHT(DO); DO(256, Y8); DO(288, Y9); DO(320, Y10); DO(352, Y11); DO(384, Y12); DO(416, Y13)

#define ZERO(at, Y) VPXOR Y, Y, Y
#define SAVE(at, Y) VMOVDQU Y, at(DX)
#define WINDOW(at, Y) VMOVDQU at(R8), Y8; VPADDSB (512+at)(R10), Y8, Y8; VPADDSB (256+at)(R9), Y8, Y8; VPMAXSB Y8, Y, Y
#define WIDEN(at, Y) VPMOVSXBD (at/4)(DX), Y; VCVTDQ2PS Y, Y; VMOVUPS Y, at(DI)
#define ADD(at, Y) VPMOVSXBD (at/4)(R8), Y14; VCVTDQ2PS Y14, Y14; VMULPS Y15, Y14, Y14; VADDPS Y14, Y, Y

TEXT ·poolWindowsAVX2(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ most+8(FP), DX
	MOVQ items+16(FP), SI
	MOVQ windows+24(FP), CX
	EIGHT(ZERO)

window:
	MOVQ (SI), R8
	MOVQ 8(SI), R9
	MOVQ 16(SI), R10
	EIGHT(WINDOW)
	ADDQ $8, SI
	DECQ CX
	JNZ  window
	EIGHT(SAVE)
	MOVQ $4, CX

widen:
	EIGHT(WIDEN)
	ADDQ $64, DX
	ADDQ $256, DI
	DECQ CX
	JNZ  widen
	VZEROUPPER
	RET

TEXT ·sumVectorsAVX2(SB), NOSPLIT, $0-24
	MOVQ sum+0(FP), DX
	MOVQ vectors+8(FP), SI
	MOVQ count+16(FP), CX
	FOURTEEN(ZERO)

vector:
	MOVQ (SI), R8
	VBROADCASTSS Vector_Scale(R8), Y15
	FOURTEEN(ADD)
	ADDQ $8, SI
	DECQ CX
	JNZ  vector
	FOURTEEN(SAVE)
	VZEROUPPER
	RET
