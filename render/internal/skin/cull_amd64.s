#include "vector_amd64.h"

// The frame holds, for each triangle of the patch, the two halves of its bounds and its depth.
#define LOW_CORNERS  0
#define HIGH_CORNERS 128
#define DEPTHS       256

// PAIR loads a corner of triangle i in the low half, and of triangle i+4 in the high.
#define PAIR(corner, i, x, y) \
	MOVL (12*i+4*corner)(SI), AX;    \
	MOVL (12*i+48+4*corner)(SI), DX; \
	ADDQ AX, AX;                     \
	ADDQ DX, DX;                     \
	VMOVUPS (BX)(AX*8), x;           \
	VINSERTF128 $1, (BX)(DX*8), y, y

// CORNER loads one corner of eight triangles. It spoils Y0 to Y2, and x may be none of those.
#define CORNER(corner, x, y, z) \
	PAIR(corner, 0, X0, Y0); \
	PAIR(corner, 1, X1, Y1); \
	VUNPCKLPS Y1, Y0, y;     \
	VUNPCKHPS Y1, Y0, z;     \
	PAIR(corner, 2, X0, Y0); \
	PAIR(corner, 3, X1, Y1); \
	VUNPCKLPS Y1, Y0, Y2;    \
	VUNPCKHPS Y1, Y0, Y0;    \
	VUNPCKLPD Y2, y, x;      \
	VUNPCKHPD Y2, y, y;      \
	VUNPCKLPD Y0, z, z

// RANGE sets low and b to the least and the greatest of a, b and c.
#define RANGE(a, b, c, low) \
	VMINPS b, a, low;   \
	VMAXPS b, a, b;     \
	VMINPS c, low, low; \
	VMAXPS c, b, b

// PIXEL turns a position into the first pixel whose centre is at or past it, from 0 to size.
#define PIXEL(v, size) \
	VMAXPS Y15, v, v;   \
	VMINPS size, v, v;  \
	VSUBPS Y14, v, v;   \
	VROUNDPS $10, v, v; \
	VCVTPS2DQ v, v

// func cullVector(out *frame.Triangle, patch *frame.Patch, points *frame.Point, triangles *[3]uint32, count int, stage *Stage) int
//
// It tests eight triangles at a time, and so reads up to seven past the last. R8 gets a bit
// for each that is kept.
TEXT ·cullVector(SB), NOSPLIT, $384-56
	MOVQ   points+16(FP), BX
	MOVQ   triangles+24(FP), SI
	MOVQ   count+32(FP), R9
	MOVQ   stage+40(FP), R10
	VXORPS Y15, Y15, Y15
	SPLAT(F_HALF, X14, Y14)
	XORL   R8, R8
	XORL   CX, CX

eight:
	CORNER(0, Y3, Y4, Y5)
	CORNER(1, Y6, Y7, Y8)
	CORNER(2, Y9, Y10, Y11)

	// Y12 tests that it is clockwise, is past the near plane, and has width and height.
	VSUBPS       Y3, Y6, Y0
	VSUBPS       Y4, Y10, Y1
	VSUBPS       Y4, Y7, Y2
	VSUBPS       Y3, Y9, Y12
	VMULPS       Y1, Y0, Y0
	VMULPS       Y12, Y2, Y2
	VCMPPS       ABOVE, Y2, Y0, Y12
	RANGE(Y3, Y6, Y9, Y0)
	RANGE(Y4, Y7, Y10, Y1)
	RANGE(Y5, Y8, Y11, Y2)
	VCMPPS       ABOVE, Y15, Y2, Y2
	VBROADCASTSS Stage_Width(R10), Y3
	VBROADCASTSS Stage_Height(R10), Y4
	PIXEL(Y0, Y3)
	PIXEL(Y1, Y4)
	PIXEL(Y6, Y3)
	PIXEL(Y7, Y4)
	VPCMPGTD     Y0, Y6, Y3
	VPCMPGTD     Y1, Y7, Y4
	VPAND        Y2, Y12, Y12
	VPAND        Y4, Y3, Y3
	VPAND        Y3, Y12, Y12
	VMOVMSKPS    Y12, AX
	SHLL         CX, AX
	ORL          AX, R8
	VPSLLD       $16, Y1, Y1
	VPSLLD       $16, Y7, Y7
	VPOR         Y1, Y0, Y0
	VPOR         Y7, Y6, Y6
	VMOVDQU      Y0, LOW_CORNERS(SP)(CX*4)
	VMOVDQU      Y6, HIGH_CORNERS(SP)(CX*4)
	VMOVUPS      Y8, DEPTHS(SP)(CX*4)
	ADDQ         $(12*const_lanes), SI
	ADDQ         $const_lanes, CX
	CMPQ         CX, R9
	JLT          eight

	// X3 and X4 gather the least and greatest bounds, and X5 the greatest depth.
	MOVQ   out+0(FP), DI
	MOVQ   patch+8(FP), R12
	MOVQ   triangles+24(FP), SI
	VMOVD  (R12), X3
	VPXOR  X4, X4, X4
	VPXOR  X5, X5, X5
	BZHIL  R9, R8, R8
	POPCNTL R8, AX
	MOVQ   AX, ret+48(FP)
	JZ     done

kept:
	TZCNTL  R8, CX
	LEAQ    (CX)(CX*2), AX
	MOVQ    (SI)(AX*4), DX
	MOVL    8(SI)(AX*4), AX
	VMOVD   LOW_CORNERS(SP)(CX*4), X0
	VMOVD   HIGH_CORNERS(SP)(CX*4), X1
	VMOVD   DEPTHS(SP)(CX*4), X2
	MOVQ    DX, (DI)
	MOVL    AX, 8(DI)
	VMOVD   X0, TRIANGLE_BOUNDS(DI)
	VMOVD   X1, (TRIANGLE_BOUNDS+4)(DI)
	VMOVD   X2, TRIANGLE_Z(DI)
	VPMINSW X0, X3, X3
	VPMAXSW X1, X4, X4
	VPMAXSD X2, X5, X5
	ADDQ    $TRIANGLE_SIZE, DI
	BLSRL   R8, R8
	JNZ     kept

done:
	VMOVD X3, (R12)
	VMOVD X4, 4(R12)
	VMOVD X5, PATCH_Z(R12)
	VZEROUPPER
	RET
