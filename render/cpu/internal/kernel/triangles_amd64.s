#include "vector_amd64.h"

// CORNER_COLOUR adds a corner's colour, times the share in a register's words,
// to red and blue in Y6 and green and alpha in Y7.
#define CORNER_COLOUR(point, share) \
	VPBROADCASTD POINT_COLOUR(point), Y3; \
	SPLIT(Y3, Y4);                        \
	VPMULLW share, Y3, Y3;                \
	VPMULLW share, Y4, Y4;                \
	VPADDW Y3, Y6, Y6;                    \
	VPADDW Y4, Y7, Y7

// CORNER_UV loads one axis of a corner's UV. DX is the mesh's UVs.
#define CORNER_UV(corner, axis, out) \
	MOVL (4*corner)(BX), AX; \
	VBROADCASTSS (4*axis)(DX)(AX*8), out

// TEXTURE_AXIS interpolates one axis of the UVs by the shares in Y1 and Y2.
#define TEXTURE_AXIS(axis) \
	CORNER_UV(0, axis, Y0); \
	CORNER_UV(1, axis, Y3); \
	CORNER_UV(2, axis, Y4); \
	VSUBPS Y0, Y3, Y3;      \
	VSUBPS Y0, Y4, Y4;      \
	VMULPS Y1, Y3, Y3;      \
	VMULPS Y2, Y4, Y4;      \
	VADDPS Y4, Y3, Y3;      \
	VMULPS part-224(SP), Y3, Y3; \
	VADDPS Y3, Y0, Y0;      \
	VMOVUPS Y0, (block_slots+32*axis)(SI)

// FROM_PIXEL sets out to one coordinate of a point, less the pixel's.
#define FROM_PIXEL(coordinate, point, pixel, out) \
	VBROADCASTSS coordinate(point), out; \
	VSUBPS pixel, out, out

// AREA sets out to ax*by - bx*ay.
#define AREA(ax, ay, bx, by, out) \
	VMULPS by, ax, out; \
	VMULPS ay, bx, Y6;  \
	VSUBPS Y6, out, out

// func trianglesVector(b *Batch, job *triangleJob, triangles *frame.Triangle, count int) int
//
// BX is the triangle and R8 to R10 its points. SI is the next free block. R11
// is the band's block under the pixels whose centres are in Y15 and Y14, and
// R12 and R13 count the columns and rows that are left. Y13 to Y11 are how far
// the points are below the pixels.
TEXT ·trianglesVector(SB), NOSPLIT, $224-40
	MOVQ      b+0(FP), DI
	MOVQ      job+8(FP), R14
	MOVQ      triangles+16(FP), BX
	MOVQ      $0, ret+32(FP)
	LEAQ      Batch_blocks(DI), SI
	XORL      R15, R15
	SPLAT(F_HALF, X0, Y0)
	VCVTDQ2PS LANE_X, Y1
	VCVTDQ2PS LANE_Y, Y2
	VADDPS    Y0, Y1, Y1
	VADDPS    Y0, Y2, Y2
	VMOVUPS   Y1, centreX-96(SP)
	VMOVUPS   Y2, centreY-128(SP)
	SPLAT(F_4, X9, Y9)
	SPLAT(F_2, X0, Y0)
	VMOVUPS   Y0, two-160(SP)
	SPLAT(F_256, X0, Y0)
	VMOVUPS   Y0, whole-192(SP)
	SPLAT(F_256TH, X0, Y0)
	VMOVUPS   Y0, part-224(SP)
	VPXOR     Y8, Y8, Y8

triangle:
	// CX and DX are the first block's column and row in the picture.
	MOVWLSX TRIANGLE_LEFT(BX), CX
	MOVWLSX TRIANGLE_TOP(BX), DX
	MOVWLSX TRIANGLE_RIGHT(BX), R12
	MOVWLSX TRIANGLE_BOTTOM(BX), R13
	CMPL    CX, triangleJob_left(R14)
	CMOVLLT triangleJob_left(R14), CX
	CMPL    DX, triangleJob_top(R14)
	CMOVLLT triangleJob_top(R14), DX
	CMPL    R12, triangleJob_right(R14)
	CMOVLGT triangleJob_right(R14), R12
	CMPL    R13, triangleJob_bottom(R14)
	CMOVLGT triangleJob_bottom(R14), R13
	SHRL    $2, CX
	SHRL    $1, DX
	ADDL    $3, R12
	INCL    R13
	SARL    $2, R12
	SARL    $1, R13
	SUBL    CX, R12
	JLE     finished
	SUBL    DX, R13
	JLE     finished
	MOVL    R12, AX
	IMULL   R13, AX
	ADDL    R15, AX
	CMPL    AX, $const_batchSize
	JGT     full

	MOVQ         R12, columns-8(SP)
	LEAL         (CX*4), AX
	VMOVD        AX, X10
	VPBROADCASTD X10, Y10
	VCVTDQ2PS    Y10, Y10
	VADDPS       centreX-96(SP), Y10, Y10
	LEAL         (DX*2), AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VCVTDQ2PS    Y14, Y14
	VADDPS       centreY-128(SP), Y14, Y14
	SUBL         triangleJob_top(R14), AX
	SHRL         $1, AX
	IMULQ        Batch_stride(DI), AX
	LEAQ         (AX)(CX*1), R11
	MOVL         (BX), R8
	MOVL         4(BX), R9
	MOVL         8(BX), R10
	SHLQ         $4, R8
	SHLQ         $4, R9
	SHLQ         $4, R10
	ADDQ         triangleJob_points(R14), R8
	ADDQ         triangleJob_points(R14), R9
	ADDQ         triangleJob_points(R14), R10

row:
	VMOVAPS Y10, Y15
	FROM_PIXEL(POINT_Y, R8, Y14, Y13)
	FROM_PIXEL(POINT_Y, R9, Y14, Y12)
	FROM_PIXEL(POINT_Y, R10, Y14, Y11)

block:
	// Y0 to Y2 weigh the points: first on the screen, then in space.
	FROM_PIXEL(POINT_X, R8, Y15, Y3)
	FROM_PIXEL(POINT_X, R9, Y15, Y4)
	FROM_PIXEL(POINT_X, R10, Y15, Y5)
	AREA(Y4, Y12, Y5, Y11, Y0)
	AREA(Y5, Y11, Y3, Y13, Y1)
	AREA(Y3, Y13, Y4, Y12, Y2)
	VMINPS       Y1, Y0, Y5
	VMINPS       Y2, Y5, Y5
	VCMPPS       AT_LEAST, Y8, Y5, Y5
	VADDPS       Y1, Y0, Y6
	VADDPS       Y2, Y6, Y6
	VBROADCASTSS POINT_Z(R8), Y3
	VBROADCASTSS POINT_Z(R9), Y4
	VBROADCASTSS POINT_Z(R10), Y7
	VMULPS       Y3, Y0, Y0
	VMULPS       Y4, Y1, Y1
	VMULPS       Y7, Y2, Y2
	VADDPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VDIVPS       Y6, Y0, Y6
	MOVQ         R11, DX
	SHLQ         $5, DX
	ADDQ         Batch_depth(DI), DX
	VMOVUPS      (DX), Y3
	VCMPPS       ABOVE, Y3, Y6, Y4
	VANDPS       Y4, Y5, Y5
	VTESTPS      Y5, Y5
	JZ           hidden

	MOVL         R11, block_index(SI)
	VMOVUPS      Y5, block_mask(SI)
	VMOVUPS      Y6, block_z(SI)
	VBROADCASTSS triangleJob_write(R14), Y4
	VANDPS       Y4, Y5, Y5
	VBLENDVPS    Y5, Y6, Y3, Y3
	VMOVUPS      Y3, (DX)
	VMOVUPS      whole-192(SP), Y3
	VDIVPS       Y0, Y3, Y0
	VMULPS       Y0, Y1, Y1
	VMULPS       Y0, Y2, Y2
	MOVQ         triangleJob_uvs(R14), DX
	TESTQ        DX, DX
	JZ           colour
	TEXTURE_AXIS(0)
	TEXTURE_AXIS(1)

colour:
	VCVTTPS2DQ Y1, Y1
	VCVTTPS2DQ Y2, Y2
	SHARES(Y1, Y0)
	VPSHUFB    LOW_WORD, Y2, Y2
	VPSUBW     Y2, Y0, Y0
	VMOVDQU    HALF_WORD, Y6
	VMOVDQA    Y6, Y7
	CORNER_COLOUR(R8, Y0)
	CORNER_COLOUR(R9, Y1)
	CORNER_COLOUR(R10, Y2)
	VPSRLW     $8, Y6, Y6
	VPSRLW     $8, Y7, Y7
	JOIN(Y6, Y7)
	MOVQ       triangleJob_layer(R14), AX
	SHLQ       $5, AX
	VMOVDQU    Y6, block_layers(SI)(AX*1)
	ADDQ       $block__size, SI
	INCL       R15

hidden:
	VADDPS Y9, Y15, Y15
	INCQ   R11
	DECL   R12
	JNZ    block
	MOVQ   columns-8(SP), R12
	SUBQ   R12, R11
	ADDQ   Batch_stride(DI), R11
	VADDPS two-160(SP), Y14, Y14
	DECL   R13
	JNZ    row

finished:
	ADDQ $TRIANGLE_SIZE, BX
	MOVQ ret+32(FP), AX
	INCQ AX
	MOVQ AX, ret+32(FP)
	CMPQ AX, count+24(FP)
	JLT  triangle

full:
	MOVQ R15, Batch_count(DI)
	VZEROUPPER
	RET
