#include "vector_amd64.h"

// PAIR loads a corner of triangle i in the low half, and of triangle i+4 in the high.
#define PAIR(corner, i, x, y) \
	MOVL (12*i+4*corner)(SI), AX;    \
	MOVL (12*i+48+4*corner)(SI), DX; \
	VMOVUPS (BX)(AX*1), x;           \
	VINSERTF128 $1, (BX)(DX*1), y, y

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

// PIXEL turns a position into the first pixel whose centre is at or past it, up to a size.
#define PIXEL(v, size) \
	VMINPS size, v, v;  \
	VSUBPS HALF, v, v;  \
	VROUNDPS $10, v, v; \
	VCVTPS2DQ v, v

// The frame holds these vectors, at R11.
#define HALF   0(R11)
#define WIDTH  32(R11)
#define HEIGHT 64(R11)
#define ZERO   96(R11)
#define BIAS   128(R11)

// LEAST and MOST store the extreme word of x at an offset in the patch. They spoil x.
#define LEAST(x, at) \
	VPHMINPOSUW x, x; \
	VPEXTRW $0, x, at(DI)

#define MOST(x, at) \
	VPXOR X2, x, x;   \
	VPHMINPOSUW x, x; \
	VPXOR X2, x, x;   \
	VPEXTRW $0, x, at(DI)

// func cullVector(patches *frame.Patch, boxes *frame.Boxes, points *frame.Point, offsets *[3]uint32, count int, stage *Stage) int
//
// It tests eight triangles at a time. R8 gets a bit for each of a patch's that is kept, Y13 gathers
// their least Left and Top, Y14 their greatest Right and Bottom, and Y15 their greatest depth.
TEXT ·cullVector(SB), NOSPLIT, $192-56
	MOVQ         patches+0(FP), DI
	MOVQ         boxes+8(FP), R12
	MOVQ         points+16(FP), BX
	MOVQ         offsets+24(FP), SI
	MOVQ         count+32(FP), R9
	MOVQ         stage+40(FP), R10
	LEAQ         31(SP), R11
	ANDQ         $-32, R11
	SPLAT(F_HALF, X0, Y0)
	VBROADCASTSS Stage_Width(R10), Y1
	VBROADCASTSS Stage_Height(R10), Y2
	VXORPS       Y3, Y3, Y3
	VMOVAPS      Y0, HALF
	VMOVAPS      Y1, WIDTH
	VMOVAPS      Y2, HEIGHT
	VMOVAPS      Y3, ZERO
	SPLAT(COARSE_BIAS, X0, Y0)
	VMOVDQA      Y0, BIAS
	XORL         R10, R10
	XORL         R13, R13

patch:
	// The next patch's boxes have left the cache since the last frame.
	PREFETCHT0 (BOXES_SIZE+0)(R12)
	PREFETCHT0 (BOXES_SIZE+64)(R12)
	PREFETCHT0 (BOXES_SIZE+128)(R12)
	PREFETCHT0 (BOXES_SIZE+192)(R12)
	PREFETCHT0 (BOXES_SIZE+256)(R12)

	VPCMPEQD Y13, Y13, Y13
	VPXOR    Y14, Y14, Y14
	VPXOR    Y15, Y15, Y15
	XORL     R8, R8
	XORL     CX, CX

eight:
	CORNER(0, Y3, Y4, Y5)
	CORNER(1, Y6, Y7, Y8)
	CORNER(2, Y9, Y10, Y11)

	// Y12 tests that it is clockwise and past the near plane.
	VSUBPS Y3, Y6, Y0
	VSUBPS Y4, Y10, Y1
	VSUBPS Y4, Y7, Y2
	VSUBPS Y3, Y9, Y12
	VMULPS Y1, Y0, Y0
	VMULPS Y12, Y2, Y2
	VCMPPS ABOVE, Y2, Y0, Y12
	RANGE(Y3, Y6, Y9, Y0)
	RANGE(Y4, Y7, Y10, Y1)
	RANGE(Y5, Y8, Y11, Y2)
	VCMPPS ABOVE, ZERO, Y2, Y2
	VANDPS Y2, Y12, Y12

	// Packing stops the bounds at 0. Then Y3 tests too that they have width and height.
	PIXEL(Y0, WIDTH)
	PIXEL(Y1, HEIGHT)
	PIXEL(Y6, WIDTH)
	PIXEL(Y7, HEIGHT)
	VPACKUSDW  Y1, Y0, Y0
	VPACKUSDW  Y7, Y6, Y6
	VPCMPGTW   Y0, Y6, Y1
	VPUNPCKLWD Y1, Y1, Y2
	VPUNPCKHWD Y1, Y1, Y3
	VPAND      Y2, Y12, Y12
	VPAND      Y12, Y3, Y3
	VMOVMSKPS  Y3, AX
	SHLXL      CX, AX, AX
	ORL        AX, R8

	VPAND        Y3, Y8, Y1
	VPMAXSD      Y1, Y15, Y15
	VPSRAD       $COARSE_SHIFT, Y8, Y8
	VPSUBD       BIAS, Y8, Y8
	VPAND        Y3, Y8, Y8
	VEXTRACTI128 $1, Y8, X1
	VPACKSSDW    X1, X8, X8
	VMOVDQU      X8, BOXES_Z(R12)(CX*2)

	VPACKSSDW    Y3, Y3, Y3
	VPCMPEQW     ZERO, Y3, Y4
	VPOR         Y0, Y4, Y4
	VPAND        Y3, Y0, Y0
	VPAND        Y3, Y6, Y6
	VPMINUW      Y4, Y13, Y13
	VPMAXUW      Y6, Y14, Y14
	VPERMQ       $0xd8, Y0, Y0
	VPERMQ       $0xd8, Y6, Y6
	VMOVDQU      X0, BOXES_LEFT(R12)(CX*2)
	VEXTRACTI128 $1, Y0, BOXES_TOP(R12)(CX*2)
	VMOVDQU      X6, BOXES_RIGHT(R12)(CX*2)
	VEXTRACTI128 $1, Y6, BOXES_BOTTOM(R12)(CX*2)
	ADDQ         $(12*const_lanes), SI
	ADDL         $const_lanes, CX
	CMPL         CX, $32
	JLT          eight

	VPERMQ       $0xd8, Y13, Y13
	VPERMQ       $0xd8, Y14, Y14
	VEXTRACTI128 $1, Y13, X0
	VEXTRACTI128 $1, Y14, X1
	VPCMPEQD     X2, X2, X2
	LEAST(X13, 0)
	LEAST(X0, 2)
	MOST(X14, 4)
	MOST(X1, 6)
	VEXTRACTI128 $1, Y15, X0
	VPMAXSD      X0, X15, X15
	VPSHUFD      $0x4e, X15, X0
	VPMAXSD      X0, X15, X15
	VPSHUFD      $0xb1, X15, X0
	VPMAXSD      X0, X15, X15
	VPSRAD       $COARSE_SHIFT, X15, X15
	VPSUBD       BIAS, X15, X15
	VPACKSSDW    X15, X15, X15
	VPEXTRW      $0, X15, PATCH_Z(DI)
	MOVL         R10, PATCH_FIRST(DI)
	MOVL         R8, PATCH_KEPT(DI)
	ADDL         $32, R10

	// The next patch writes over one that keeps nothing.
	TESTL R8, R8
	JZ    next
	ADDQ  $PATCH_SIZE, DI
	ADDQ  $BOXES_SIZE, R12
	INCQ  R13

next:
	DECQ R9
	JNZ  patch
	MOVQ R13, ret+48(FP)
	VZEROUPPER
	RET
