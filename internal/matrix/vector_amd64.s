#include "textflag.h"

// Each loop takes 16 numbers at a time. BX is how many are done, of CX.
#define NEXT ADDQ $16, BX; CMPQ BX, CX; JLT lanes

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), DX
	XORQ   BX, BX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

lanes:
	VMOVUPS      (SI)(BX*4), Y2
	VMOVUPS      32(SI)(BX*4), Y3
	VMULPS       (DX)(BX*4), Y2, Y2
	VMULPS       32(DX)(BX*4), Y3, Y3
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	NEXT
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

#define SCALE VMULPS (SI)(BX*4), Y2, Y0; VMULPS 32(SI)(BX*4), Y2, Y1
#define STORE VMOVUPS Y0, (DI)(BX*4); VMOVUPS Y1, 32(DI)(BX*4); NEXT; VZEROUPPER; RET

TEXT ·addVectorAVX2(SB), NOSPLIT, $0-56
	MOVQ         sum_base+0(FP), DI
	VBROADCASTSS by+24(FP), Y2
	MOVQ         x_base+32(FP), SI
	MOVQ         x_len+40(FP), CX
	XORQ         BX, BX

lanes:
	SCALE
	VADDPS (DI)(BX*4), Y0, Y0
	VADDPS 32(DI)(BX*4), Y1, Y1
	STORE

TEXT ·scaleVectorAVX2(SB), NOSPLIT, $0-56
	MOVQ         out_base+0(FP), DI
	VBROADCASTSS by+24(FP), Y2
	MOVQ         x_base+32(FP), SI
	MOVQ         x_len+40(FP), CX
	XORQ         BX, BX

lanes:
	SCALE
	STORE

TEXT ·fromBytesAVX2(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	XORQ BX, BX

lanes:
	VPMOVSXBD (SI)(BX*1), Y0
	VPMOVSXBD 8(SI)(BX*1), Y1
	VCVTDQ2PS Y0, Y0
	VCVTDQ2PS Y1, Y1
	STORE

// Y2 and Y3 are -127 and 127.
#define SPLAT(bits, X, Y) MOVL $bits, BX; VMOVD BX, X; VPBROADCASTD X, Y
#define ROUND(at, Y) VMAXPS at(SI)(BX*4), Y2, Y; VMINPS Y, Y3, Y; VCVTPS2DQ Y, Y
#define QUARTERS_IN_ORDER $0xd8

TEXT ·toBytesAVX2(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	SPLAT(0xc2fe0000, X2, Y2)
	SPLAT(0x42fe0000, X3, Y3)
	XORQ BX, BX

lanes:
	ROUND(0, Y0)
	ROUND(32, Y1)
	VPACKSSDW    Y1, Y0, Y0
	VPERMQ       QUARTERS_IN_ORDER, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSWB    X1, X0, X0
	VMOVDQU      X0, (DI)(BX*1)
	NEXT
	VZEROUPPER
	RET

#define AT_MOST $2

TEXT ·atLeastAVX2(SB), NOSPLIT, $0-24
	MOVQ         x+0(FP), SI
	VBROADCASTSS least+8(FP), Y1
	MOVQ         $56, BX

eight:
	VCMPPS    AT_MOST, (SI)(BX*4), Y1, Y0
	VMOVMSKPS Y0, DX
	SHLQ      $8, AX
	ORQ       DX, AX
	SUBQ      $8, BX
	JGE       eight
	MOVQ      AX, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ from+0(FP), SI
	MOVQ size+8(FP), CX

line:
	PREFETCHT1 (SI)
	ADDQ       $64, SI
	SUBQ       $64, CX
	JGT        line
	RET
