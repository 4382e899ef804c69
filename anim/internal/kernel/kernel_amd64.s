//go:build !purego

#include "textflag.h"

// Nothing here fuses a multiply with an add, and sums run in the portable
// order, so that a machine without AVX2 gets the same pose.

#define BLOCK 320
#define MATRIX 48

// SPLAT fills y, whose low half is x, with the float that has the given bits.
#define SPLAT(bits, x, y) \
	MOVL         $bits, AX; \
	VMOVD        AX, x;     \
	VBROADCASTSS x, y

// MIXROW sets a row of (DI) to itself times Y1, plus take times the row that
// is Y14 of the way from (SI) to (DX).
#define MIXROW(at, take) \
	VMOVUPS at(DX), Y3;     \
	VSUBPS  at(SI), Y3, Y3; \
	VMULPS  Y14, Y3, Y3;    \
	VADDPS  at(SI), Y3, Y3; \
	VMULPS  take, Y3, Y3;   \
	VMULPS  at(DI), Y1, Y4; \
	VADDPS  Y3, Y4, Y4;     \
	VMOVUPS Y4, at(DI)

// DOTROW adds the product of a row of (DI) and (SI) to Y2.
#define DOTROW(at) \
	VMOVUPS at(DI), Y3;     \
	VMULPS  at(SI), Y3, Y3; \
	VADDPS  Y3, Y2, Y2

// STOREROW transposes Y8 to Y11, the four columns of one row of eight
// matrices, into those matrices at (DI).
#define STOREROW(at) \
	VUNPCKLPS    Y9, Y8, Y12;         \
	VUNPCKHPS    Y9, Y8, Y13;         \
	VUNPCKLPS    Y11, Y10, Y8;        \
	VUNPCKHPS    Y11, Y10, Y9;        \
	VUNPCKLPD    Y8, Y12, Y10;        \
	VUNPCKHPD    Y8, Y12, Y11;        \
	VUNPCKLPD    Y9, Y13, Y12;        \
	VUNPCKHPD    Y9, Y13, Y13;        \
	VMOVUPS      X10, (at+0)(DI);     \
	VMOVUPS      X11, (at+48)(DI);    \
	VMOVUPS      X12, (at+96)(DI);    \
	VMOVUPS      X13, (at+144)(DI);   \
	VEXTRACTF128 $1, Y10, (at+192)(DI); \
	VEXTRACTF128 $1, Y11, (at+240)(DI); \
	VEXTRACTF128 $1, Y12, (at+288)(DI); \
	VEXTRACTF128 $1, Y13, (at+336)(DI)

// DIAGONAL sets out to 1 - a*b - c*d.
#define DIAGONAL(a, b, c, d, out) \
	VMULPS a, b, out;     \
	VSUBPS out, Y14, out; \
	VMULPS c, d, Y12;     \
	VSUBPS Y12, out, out

// PAIR sets out to a*b op c*d.
#define PAIR(a, b, op, c, d, out) \
	VMULPS a, b, out; \
	VMULPS c, d, Y12; \
	op     Y12, out, out

// FINISHROW scales Y8 to Y10 by the block at (SI) and adds its translation.
#define FINISHROW(translation, at) \
	VMULPS  224(SI), Y8, Y8;      \
	VMULPS  256(SI), Y9, Y9;      \
	VMULPS  288(SI), Y10, Y10;    \
	VMOVUPS translation(SI), Y11; \
	STOREROW(at)

// MULROW sets a row of (DI) to that row of (AX) times the matrix in X0 to X2.
// X14 is zero.
#define MULROW(at) \
	VMOVUPS   at(AX), X3;      \
	VPERMILPS $0x00, X3, X4;   \
	VPERMILPS $0x55, X3, X5;   \
	VPERMILPS $0xaa, X3, X6;   \
	VBLENDPS  $7, X14, X3, X3; \
	VMULPS    X0, X4, X4;      \
	VMULPS    X1, X5, X5;      \
	VMULPS    X2, X6, X6;      \
	VADDPS    X5, X4, X4;      \
	VADDPS    X6, X4, X4;      \
	VADDPS    X3, X4, X4;      \
	VMOVUPS   X4, at(DI)

// MULTIPLY sets (DI) to (AX) times (right).
#define MULTIPLY(right) \
	VMOVUPS (right), X0;   \
	VMOVUPS 16(right), X1; \
	VMOVUPS 32(right), X2; \
	MULROW(0);             \
	MULROW(16);            \
	MULROW(32)

// func mixAVX2(pose, a, b []Block, mask []Row, f, weight float32)
TEXT ·mixAVX2(SB), NOSPLIT, $0-104
	MOVQ         pose_base+0(FP), DI
	MOVQ         pose_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	MOVQ         mask_base+72(FP), BX
	VBROADCASTSS f+96(FP), Y14
	VBROADCASTSS weight+100(FP), Y13
	SPLAT(0x3f800000, X12, Y12)       // 1
	SPLAT(0x80000000, X11, Y11)       // the sign bit
	JMP          test

next:
	VMULPS (BX), Y13, Y0
	VSUBPS Y0, Y12, Y1
	VXORPS Y2, Y2, Y2
	DOTROW(0)
	DOTROW(32)
	DOTROW(64)
	DOTROW(96)
	VANDPS Y11, Y2, Y2
	VXORPS Y0, Y2, Y2
	MIXROW(0, Y2)
	MIXROW(32, Y2)
	MIXROW(64, Y2)
	MIXROW(96, Y2)
	MIXROW(128, Y0)
	MIXROW(160, Y0)
	MIXROW(192, Y0)
	MIXROW(224, Y0)
	MIXROW(256, Y0)
	MIXROW(288, Y0)
	ADDQ   $BLOCK, DI
	ADDQ   $BLOCK, SI
	ADDQ   $BLOCK, DX
	ADDQ   $32, BX

test:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET

// func composeAVX2(matrices []geom.Matrix, pose []Block)
TEXT ·composeAVX2(SB), NOSPLIT, $0-48
	MOVQ matrices_base+0(FP), DI
	MOVQ pose_base+24(FP), SI
	MOVQ pose_len+32(FP), CX
	SPLAT(0x3f800000, X14, Y14)  // 1
	SPLAT(0x1e3ce508, X7, Y7)    // leastNorm
	JMP  test

next:
	// Y0 to Y3 are x, y, z and w, and Y4 to Y6 are x, y and z times 2/norm.
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	PAIR(Y0, Y0, VADDPS, Y1, Y1, Y8)
	VMULPS  Y2, Y2, Y9
	VADDPS  Y9, Y8, Y8
	VMULPS  Y3, Y3, Y9
	VADDPS  Y9, Y8, Y8
	VADDPS  Y7, Y8, Y8
	VADDPS  Y14, Y14, Y9
	VDIVPS  Y8, Y9, Y8
	VMULPS  Y8, Y0, Y4
	VMULPS  Y8, Y1, Y5
	VMULPS  Y8, Y2, Y6

	DIAGONAL(Y5, Y1, Y6, Y2, Y8)
	PAIR(Y4, Y1, VSUBPS, Y6, Y3, Y9)
	PAIR(Y4, Y2, VADDPS, Y5, Y3, Y10)
	FINISHROW(128, 0)

	PAIR(Y4, Y1, VADDPS, Y6, Y3, Y8)
	DIAGONAL(Y4, Y0, Y6, Y2, Y9)
	PAIR(Y5, Y2, VSUBPS, Y4, Y3, Y10)
	FINISHROW(160, 16)

	PAIR(Y4, Y2, VSUBPS, Y5, Y3, Y8)
	PAIR(Y5, Y2, VADDPS, Y4, Y3, Y9)
	DIAGONAL(Y4, Y0, Y5, Y1, Y10)
	FINISHROW(192, 32)

	ADDQ $BLOCK, SI
	ADDQ $(8*MATRIX), DI

test:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET

// func gatherAVX2(dst, left []geom.Matrix, index []int32, right []geom.Matrix)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-96
	MOVQ   dst_base+0(FP), DI
	MOVQ   left_base+24(FP), DX
	MOVQ   index_base+48(FP), BX
	MOVQ   index_len+56(FP), CX
	MOVQ   right_base+72(FP), SI
	VXORPS X14, X14, X14
	JMP    test

next:
	MOVLQSX (BX), AX
	IMULQ   $MATRIX, AX
	ADDQ    DX, AX
	MULTIPLY(SI)
	ADDQ    $4, BX
	ADDQ    $MATRIX, SI
	ADDQ    $MATRIX, DI

test:
	DECQ CX
	JGE  next
	RET

// func transformAVX2(m *geom.Matrix, matrices []geom.Matrix)
TEXT ·transformAVX2(SB), NOSPLIT, $0-32
	MOVQ   m+0(FP), AX
	MOVQ   matrices_base+8(FP), DI
	MOVQ   matrices_len+16(FP), CX
	VXORPS X14, X14, X14
	JMP    test

next:
	MULTIPLY(DI)
	ADDQ $MATRIX, DI

test:
	DECQ CX
	JGE  next
	RET
