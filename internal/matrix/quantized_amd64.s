#include "go_asm.h"
#include "textflag.h"

#define SPLAT(bits, X, Y) MOVL $bits, BX; VMOVD BX, X; VPBROADCASTD X, Y

// The constants are smallest and inputLimit.
#define ROUNDING \
	SPLAT(0x1e3ce508, X12, Y12); SPLAT(0x427c0000, X13, Y13); \
	MOVQ tile_x(AX), SI; MOVQ tile_rows(AX), CX; MOVQ tile_inner(AX), R11; \
	LEAQ tile_inputs(AX), DI; LEAQ tile_rowScales(AX), DX

// Rounding takes three passes over the rows, since one long chain of steps for each would leave the processor waiting.
// LARGEST ends a row of the first pass: it takes the largest sizes in Y0, and stores the largest of them.
#define LARGEST(row) \
	VEXTRACTF128 $1, Y0, X1; VMAXPS X1, X0, X0; VPERMILPS $0x4e, X0, X1; VMAXPS X1, X0, X0; \
	VPERMILPS $0xb1, X0, X1; VMAXPS X1, X0, X0; VMOVSS X0, (DX); \
	ADDQ tile_xStep(AX), SI; ADDQ $4, DX; DECQ CX; JNZ row
#define WIDE_LARGEST(row) VEXTRACTF64X4 $1, Z0, Y1; VMAXPS Y1, Y0, Y0; LARGEST(row)

// SCALES is the second pass, and leaves DX at the inverses.
#define SCALES \
	XORQ BX, BX; MOVQ tile_rows(AX), CX; \
scales: \
	VMAXPS tile_rowScales(AX)(BX*4), Y12, Y0; VDIVPS Y0, Y13, Y1; VDIVPS Y13, Y0, Y0; \
	VMOVUPS Y0, tile_rowScales(AX)(BX*4); VMOVUPS Y1, tile_inverses(AX)(BX*4); \
	ADDQ $8, BX; CMPQ BX, CX; JLT scales; \
	MOVQ tile_x(AX), SI; LEAQ tile_inverses(AX), DX

#define NEXT_INPUT(row) \
	ADDQ tile_xStep(AX), SI; ADDQ R11, DI; ADDQ $4, DX; DECQ CX; JNZ row; \
	VZEROUPPER; RET

#define LARGER_SIZE $11
#define TO_INTEGERS(at, Z) VMULPS at(SI)(BX*4), Z1, Z; VCVTPS2DQ Z, Z

// The rows must be in whole runs of 64, which are packed in one register.
TEXT ·roundAVX512(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	ROUNDING
	SPLAT(0x40404040, X14, Z14)
	VMOVDQU32 ·unshuffle(SB), Z10

measured:
	VPXORD Z0, Z0, Z0
	XORQ   BX, BX

largest:
	VMOVUPS  (SI)(BX*4), Z4
	VMOVUPS  64(SI)(BX*4), Z5
	VRANGEPS LARGER_SIZE, 128(SI)(BX*4), Z4, Z4
	VRANGEPS LARGER_SIZE, 192(SI)(BX*4), Z5, Z5
	VMAXPS   Z4, Z5, Z4
	VMAXPS   Z4, Z0, Z0
	ADDQ     $64, BX
	CMPQ     BX, R11
	JLT      largest
	WIDE_LARGEST(measured)
	SCALES

row:
	VBROADCASTSS (DX), Z1
	XORQ         BX, BX

round:
	TO_INTEGERS(0, Z4)
	TO_INTEGERS(64, Z5)
	TO_INTEGERS(128, Z6)
	TO_INTEGERS(192, Z7)
	VPACKSSDW Z5, Z4, Z4
	VPACKSSDW Z7, Z6, Z6
	VPACKSSWB Z6, Z4, Z4
	VPERMD    Z4, Z10, Z4
	VPADDB    Z14, Z4, Z4
	VMOVDQU32 Z4, (DI)(BX*1)
	ADDQ      $64, BX
	CMPQ      BX, R11
	JLT       round
	NEXT_INPUT(row)

TEXT ·roundAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	ROUNDING
	SPLAT(0x7fffffff, X11, Y11)
	SPLAT(64, X14, Y14)

measured:
	VXORPS Y0, Y0, Y0
	XORQ   BX, BX

largest:
	VANDPS (SI)(BX*4), Y11, Y1
	VANDPS 32(SI)(BX*4), Y11, Y2
	VMAXPS Y1, Y2, Y1
	VMAXPS Y1, Y0, Y0
	ADDQ   $16, BX
	CMPQ   BX, R11
	JLT    largest
	LARGEST(measured)
	SCALES

row:
	VBROADCASTSS (DX), Y1
	XORQ         BX, BX

round:
	VMULPS       (SI)(BX*4), Y1, Y2
	VCVTPS2DQ    Y2, Y2
	VPADDD       Y14, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPACKSSDW    X3, X2, X2
	VPACKUSWB    X2, X2, X2
	VMOVQ        X2, (DI)(BX*1)
	ADDQ         $8, BX
	CMPQ         BX, R11
	JLT          round
	NEXT_INPUT(row)

// The sums work through the columns: BX is how many bytes along they are, and R10 the bytes in all.
// SI walks along the inputs from R13, and DX down the weights. R11 and R12 are one row of inputs and three, and R9 has the rows' scales.
#define SUMS \
	MOVQ tile_cols(AX), R10; SHLQ $2, R10; XORQ BX, BX; MOVQ tile_inner(AX), R11; LEAQ (R11)(R11*2), R12; \
	MOVQ tile_first(AX), R13; LEAQ tile_rowScales(AX)(R13*4), R9; IMULQ R11, R13; LEAQ tile_inputs(AX)(R13*1), R13
#define COLUMNS \
	MOVQ tile_start(AX), R8; ADDQ BX, R8; MOVQ tile_weights(AX), DX; ADDQ BX, DX; \
	MOVQ R13, SI; MOVQ R11, CX
#define RESULTS \
	MOVQ tile_scales(AX), R8; ADDQ BX, R8; MOVQ tile_out(AX), DI; ADDQ BX, DI; \
	MOVQ tile_base(AX), DX; ADDQ BX, DX; MOVQ tile_rows(AX), CX
#define RESULT(at, SUM, SCALE) \
	VCVTDQ2PS SUM, SUM; VMULPS at(R8), SUM, SUM; VMULPS SCALE, SUM, SUM; VADDPS at(DX), SUM, SUM; VMOVUPS SUM, at(DI)
#define NEXT_RESULT ADDQ tile_outStep(AX), DI; ADDQ tile_baseStep(AX), DX; DECQ CX; JZ done

#define START4(A, B, C, D) VMOVDQU32 (R8), A; VMOVDQU32 64(R8), B; VMOVDQU32 128(R8), C; VMOVDQU32 192(R8), D
#define SUM4(row, A, B, C, D) \
	VPBROADCASTD row, Z4; \
	VPDPBUSD Z0, Z4, A; VPDPBUSD Z1, Z4, B; VPDPBUSD Z2, Z4, C; VPDPBUSD Z3, Z4, D
#define RESULT4(row, A, B, C, D) \
	VBROADCASTSS (4*row)(R9), Z4; \
	RESULT(0, A, Z4); RESULT(64, B, Z4); RESULT(128, C, Z4); RESULT(192, D, Z4); NEXT_RESULT

TEXT ·sumVNNI(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	SUMS

columns:
	COLUMNS
	START4(Z16, Z17, Z18, Z19)
	START4(Z20, Z21, Z22, Z23)
	START4(Z24, Z25, Z26, Z27)
	START4(Z28, Z29, Z30, Z31)

inner:
	VMOVDQU32 (DX), Z0
	VMOVDQU32 64(DX), Z1
	VMOVDQU32 128(DX), Z2
	VMOVDQU32 192(DX), Z3
	SUM4((SI), Z16, Z17, Z18, Z19)
	SUM4((SI)(R11*1), Z20, Z21, Z22, Z23)
	SUM4((SI)(R11*2), Z24, Z25, Z26, Z27)
	SUM4((SI)(R12*1), Z28, Z29, Z30, Z31)
	ADDQ      $4, SI
	ADDQ      R10, DX
	SUBQ      $4, CX
	JNZ       inner
	RESULTS
	RESULT4(0, Z16, Z17, Z18, Z19)
	RESULT4(1, Z20, Z21, Z22, Z23)
	RESULT4(2, Z24, Z25, Z26, Z27)
	RESULT4(3, Z28, Z29, Z30, Z31)

done:
	ADDQ $256, BX
	CMPQ BX, R10
	JLT  columns
	VZEROUPPER
	RET

#define START2(A, B) VMOVDQU (R8), A; VMOVDQU 32(R8), B
#define SUM2(row, A, B) \
	VPBROADCASTD row, Y10; \
	VPMADDUBSW Y8, Y10, Y11; VPMADDWD Y13, Y11, Y11; VPADDD Y11, A, A; \
	VPMADDUBSW Y9, Y10, Y12; VPMADDWD Y13, Y12, Y12; VPADDD Y12, B, B
#define RESULT2(row, A, B) \
	VBROADCASTSS (4*row)(R9), Y10; RESULT(0, A, Y10); RESULT(32, B, Y10); NEXT_RESULT

TEXT ·sumAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	SPLAT(0x00010001, X13, Y13)
	SUMS

columns:
	COLUMNS
	START2(Y0, Y1)
	START2(Y2, Y3)
	START2(Y4, Y5)
	START2(Y6, Y7)

inner:
	VMOVDQU (DX), Y8
	VMOVDQU 32(DX), Y9
	SUM2((SI), Y0, Y1)
	SUM2((SI)(R11*1), Y2, Y3)
	SUM2((SI)(R11*2), Y4, Y5)
	SUM2((SI)(R12*1), Y6, Y7)
	ADDQ    $4, SI
	ADDQ    R10, DX
	SUBQ    $4, CX
	JNZ     inner
	RESULTS
	RESULT2(0, Y0, Y1)
	RESULT2(1, Y2, Y3)
	RESULT2(2, Y4, Y5)
	RESULT2(3, Y6, Y7)

done:
	ADDQ $64, BX
	CMPQ BX, R10
	JLT  columns
	VZEROUPPER
	RET
