#include "textflag.h"
#include "lanes_arm64.h"

// NEXT ends what is done to each 16 numbers, of which R2 are left.
#define NEXT SUBS $16, R2; BGT sixteen

TEXT ·dot(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R2
	MOVD b_base+24(FP), R1
	CLEAR(V16, V17, V18, V19)

sixteen:
	VLD1.P 64(R0), LEFT
	VLD1.P 64(R1), RIGHT
	WITH_RIGHT(VFMUL, V0, V1, V2, V3)
	WITH_LEFT(VFADD, V16, V17, V18, V19)
	NEXT

	// Add the second half of the sums to the first, until one is left.
	VFADD  V18.S4, V16.S4, V16.S4
	VFADD  V19.S4, V17.S4, V17.S4
	VFADD  V17.S4, V16.S4, V16.S4
	VDUP   V16.D[1], V17.D2
	VFADD  V17.S4, V16.S4, V16.S4
	VFADDP V16.S4, V16.S4, V16.S4
	FMOVS  F16, ret+48(FP)
	RET

TEXT ·addVector(SB), NOSPLIT, $0-56
	MOVD  sum_base+0(FP), R0
	MOVD  sum_len+8(FP), R2
	FMOVS by+24(FP), F16
	MOVD  x_base+32(FP), R1
	VDUP  V16.S[0], V16.S4

sixteen:
	VLD1   (R0), LEFT
	VLD1.P 64(R1), RIGHT
	WITH_ONE(VFMUL, V16, V4, V5, V6, V7)
	WITH_RIGHT(VFADD, V0, V1, V2, V3)
	VST1.P LEFT, 64(R0)
	NEXT
	RET

TEXT ·scaleVector(SB), NOSPLIT, $0-56
	MOVD  out_base+0(FP), R0
	MOVD  out_len+8(FP), R2
	FMOVS by+24(FP), F16
	MOVD  x_base+32(FP), R1
	VDUP  V16.S[0], V16.S4

sixteen:
	VLD1.P 64(R1), LEFT
	WITH_ONE(VFMUL, V16, V0, V1, V2, V3)
	VST1.P LEFT, 64(R0)
	NEXT
	RET

// COMPARE gives each of 16 numbers a byte, with that number's bit in it if it passes. Sums of neighbours then pack the bits.
#define COMPARE(V) VLD1.P 64(R0), LEFT; WITH_ONE(VFCMGE, V16, V0, V1, V2, V3); NARROW(V); VAND V17.B16, V.B16, V.B16

TEXT ·atLeast(SB), NOSPLIT, $0-24
	MOVD  x+0(FP), R0
	FMOVS least+8(FP), F16
	VDUP  V16.S[0], V16.S4
	MOVD  $0x8040201008040201, R1
	VDUP  R1, V17.D2
	COMPARE(V4)
	COMPARE(V5)
	COMPARE(V6)
	COMPARE(V7)
	VADDP V5.B16, V4.B16, V4.B16
	VADDP V7.B16, V6.B16, V6.B16
	VADDP V6.B16, V4.B16, V4.B16
	VADDP V4.B16, V4.B16, V4.B16
	VMOV  V4.D[0], R0
	MOVD  R0, ret+16(FP)
	RET

TEXT ·toBytes(SB), NOSPLIT, $0-48
	MOVD  out_base+0(FP), R0
	MOVD  out_len+8(FP), R2
	MOVD  x_base+24(FP), R1
	FMOVS $(127.0), F17
	VDUP  V17.S[0], V17.S4
	VFNEG V17.S4, V16.S4

sixteen:
	VLD1.P 64(R1), LEFT
	WITH_ONE(VFMAX, V16, V0, V1, V2, V3)
	WITH_ONE(VFMIN, V17, V0, V1, V2, V3)
	TO_BYTES
	VST1.P [V0.B16], 16(R0)
	NEXT
	RET

TEXT ·fromBytes(SB), NOSPLIT, $0-48
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R2
	MOVD x_base+24(FP), R1

sixteen:
	VLD1.P 16(R1), [V6.B16]
	FROM_BYTES(V6)
	VST1.P LEFT, 64(R0)
	NEXT
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD from+0(FP), R0
	MOVD size+8(FP), R2

line:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	SUBS $64, R2
	BGT  line
	RET
