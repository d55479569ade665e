// Sixteen numbers fill four registers, which loads and stores need to be consecutive.
#define FOUR(A, B, C, D) [A.S4, B.S4, C.S4, D.S4]
#define LEFT FOUR(V0, V1, V2, V3)
#define RIGHT FOUR(V4, V5, V6, V7)

// APPLY sets each of four registers to OP of itself.
#define APPLY(OP, A, B, C, D) OP A.S4, A.S4; OP B.S4, B.S4; OP C.S4, C.S4; OP D.S4, D.S4

// These combine four registers with LEFT, with RIGHT, or each with one register. The result replaces them.
#define WITH_LEFT(OP, A, B, C, D) OP V0.S4, A.S4, A.S4; OP V1.S4, B.S4, B.S4; OP V2.S4, C.S4, C.S4; OP V3.S4, D.S4, D.S4
#define WITH_RIGHT(OP, A, B, C, D) OP V4.S4, A.S4, A.S4; OP V5.S4, B.S4, B.S4; OP V6.S4, C.S4, C.S4; OP V7.S4, D.S4, D.S4
#define WITH_ONE(OP, X, A, B, C, D) OP X.S4, A.S4, A.S4; OP X.S4, B.S4, B.S4; OP X.S4, C.S4, C.S4; OP X.S4, D.S4, D.S4

#define CLEAR(A, B, C, D) VMOVI $0, A.B16; VMOVI $0, B.B16; VMOVI $0, C.B16; VMOVI $0, D.B16

// SIXTEEN does something to the registers that hold a kernel's sums, four at a time.
#define SIXTEEN(DO) DO(V16, V17, V18, V19); DO(V20, V21, V22, V23); DO(V24, V25, V26, V27); DO(V28, V29, V30, V31)

// OPEN replaces the address of a Matrix by that of its numbers, and gives the bytes from row to row.
#define OPEN(R, STEP) MOVD Matrix_Stride(R), STEP; LSL $2, STEP; MOVD Matrix_Data(R), R

// NARROW packs the low byte of each of LEFT's numbers into one register.
#define NARROW(V) VUZP1 V1.H8, V0.H8, V0.H8; VUZP1 V3.H8, V2.H8, V2.H8; VUZP1 V2.B16, V0.B16, V.B16

// TO_BYTES rounds LEFT to the nearest integers, and ties to even ones, into V0.
#define TO_BYTES APPLY(VFRINTN, V0, V1, V2, V3); APPLY(VFCVTZS, V0, V1, V2, V3); NARROW(V0)

// FROM_BYTES sets LEFT to a register's signed bytes. It overwrites V4 and V5.
#define FROM_BYTES(V) \
	VSXTL V.B8, V4.H8; VSXTL2 V.B16, V5.H8; \
	VSXTL V4.H4, V0.S4; VSXTL2 V4.H8, V1.S4; VSXTL V5.H4, V2.S4; VSXTL2 V5.H8, V3.S4; \
	APPLY(VSCVTF, V0, V1, V2, V3)
