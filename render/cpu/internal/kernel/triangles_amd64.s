#include "vector_amd64.h"

// CORNER loads the place and depth of one of the triangle's points.
#define CORNER(i, x, y, z) \
	MOVL (4*i)(BX), AX;                 \
	ADDQ AX, AX;                        \
	VBROADCASTSS POINT_X(DX)(AX*8), x;  \
	VBROADCASTSS POINT_Y(DX)(AX*8), y;  \
	VBROADCASTSS POINT_Z(DX)(AX*8), z

#define F_MARGIN_X 0x3fd00000 // 1.625
#define F_MARGIN_Y 0x3f200000 // 0.625

// EDGE sets out to the most that the edge from a to b weighs any pixel of each
// block in the tile's first column, and step to what each further column adds. The
// margins hold a little more than half a block. It spoils Y6.
#define EDGE(ax, ay, bx, by, out, step) \
	VSUBPS ax, bx, step;                 \
	VMOVUPS rows-32(SP), out;            \
	VSUBPS ay, out, out;                 \
	VMULPS step, out, out;               \
	VANDPS magnitude-96(SP), step, step; \
	VMULPS marginY-128(SP), step, step;  \
	VADDPS step, out, out;               \
	VSUBPS by, ay, step;                 \
	VMOVUPS column-64(SP), Y6;           \
	VSUBPS ax, Y6, Y6;                   \
	VMULPS step, Y6, Y6;                 \
	VADDPS Y6, out, out;                 \
	VANDPS magnitude-96(SP), step, Y6;   \
	VMULPS marginX-160(SP), Y6, Y6;      \
	VADDPS Y6, out, out;                 \
	VADDPS step, step, step;             \
	VADDPS step, step, step

// OUTSIDE adds to DX a bit for each block of a column that is outside an edge.
#define OUTSIDE \
	VORPS Y0, Y1, Y6;  \
	VORPS Y2, Y6, Y6;  \
	VMOVMSKPS Y6, AX;  \
	ORQ AX, DX;        \
	RORQ $8, DX;       \
	VADDPS Y3, Y0, Y0; \
	VADDPS Y4, Y1, Y1; \
	VADDPS Y5, Y2, Y2

// func trianglesVector(b *Batch, tiles *tile, count int, triangles *frame.Triangle, points *frame.Point, write bool) int
//
// Triangles are a few pixels each, so branches cost more than sums. Every block
// is written at SI, which moves on if any of the block shows, as does the count in
// R15.
//
// R8 is the tile and R14 how many are done. R9 is its triangle, R10 its first
// place in the survey, and R12 its blocks that are left. CX and R11 are a block's
// column and row.
TEXT ·trianglesVector(SB), NOSPLIT, $160-56
	MOVQ    b+0(FP), DI
	MOVQ    tiles+8(FP), R8
	MOVBLZX write+40(FP), R13
	LEAQ    Batch_blocks(DI), SI
	XORL    R14, R14
	XORL    R15, R15

	// The centres of the band's rows of blocks, and the constants of EDGE.
	MOVQ         $0x0f0d0b0907050301, AX
	VMOVQ        AX, X0
	VPMOVZXBD    X0, Y0
	VPBROADCASTD Batch_top(DI), Y1
	VPADDD       Y1, Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VMOVUPS      Y0, rows-32(SP)
	SPLAT(0x7fffffff, X0, Y0)
	SPLAT(F_MARGIN_Y, X1, Y1)
	SPLAT(F_MARGIN_X, X2, Y2)
	VMOVUPS      Y0, magnitude-96(SP)
	VMOVUPS      Y1, marginY-128(SP)
	VMOVUPS      Y2, marginX-160(SP)

tile:
	MOVQ tile_blocks(R8), R12
	MOVL tile_triangle(R8), R9
	MOVL tile_column(R8), R10
	SHLL $3, R10
	MOVQ triangles+24(FP), BX
	LEAQ (R9)(R9*2), AX
	LEAQ (BX)(AX*8), BX
	MOVQ points+32(FP), DX
	CORNER(0, Y15, Y14, Y13)
	CORNER(1, Y12, Y11, Y10)
	CORNER(2, Y9, Y8, Y7)
	MOVQ Batch_centresX(DI), BX

	// Half of a large triangle's blocks miss it, and it pays to drop them first.
	POPCNTQ      R12, AX
	CMPL         AX, $8
	JLT          block
	MOVL         R10, AX
	SHRL         $1, AX
	ADDL         $2, AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VCVTDQ2PS    Y0, Y0
	VMOVUPS      Y0, column-64(SP)
	EDGE(Y15, Y14, Y12, Y11, Y0, Y3)
	EDGE(Y12, Y11, Y9, Y8, Y1, Y4)
	EDGE(Y9, Y8, Y15, Y14, Y2, Y5)
	XORL         DX, DX
	OUTSIDE
	OUTSIDE
	OUTSIDE
	OUTSIDE
	OUTSIDE
	OUTSIDE
	OUTSIDE
	OUTSIDE
	ANDNQ        R12, DX, R12
	JZ           next

block:
	TZCNTQ R12, CX
	ADDL   R10, CX
	MOVL   CX, block_far(SI)
	MOVL   CX, R11
	SHRL   $3, CX
	ANDL   $7, R11

	// Y0 to Y2 weigh the points: first on the screen, then in space.
	LEAQ           (CX)(CX*1), AX
	LEAQ           (R11*4), DX
	VBROADCASTF128 (BX)(AX*8), Y5
	VMOVUPS        Batch_centresY(DI)(DX*8), Y6
	VSUBPS         Y5, Y15, Y2
	VSUBPS         Y5, Y12, Y3
	VSUBPS         Y5, Y9, Y5
	VSUBPS         Y6, Y8, Y1
	VSUBPS         Y6, Y11, Y4
	VSUBPS         Y6, Y14, Y6
	VMULPS         Y1, Y3, Y0
	VMULPS         Y1, Y2, Y1
	VMULPS         Y4, Y2, Y2
	VMULPS         Y4, Y5, Y4
	VMULPS         Y6, Y5, Y5
	VMULPS         Y6, Y3, Y3
	VSUBPS         Y4, Y0, Y0
	VSUBPS         Y1, Y5, Y1
	VSUBPS         Y3, Y2, Y2
	VMINPS         Y1, Y0, Y5
	VMINPS         Y2, Y5, Y5
	VXORPS         Y6, Y6, Y6
	VCMPPS         AT_LEAST, Y6, Y5, Y5
	VADDPS         Y1, Y0, Y6
	VADDPS         Y2, Y6, Y6
	VMULPS         Y13, Y0, Y0
	VMULPS         Y10, Y1, Y1
	VMULPS         Y7, Y2, Y2
	VADDPS         Y1, Y0, Y0
	VADDPS         Y2, Y0, Y0
	VDIVPS         Y6, Y0, Y6

	IMULQ     Batch_stride(DI), R11
	LEAQ      (R11)(CX*1), DX
	MOVL      DX, block_index(SI)
	MOVL      R9, block_triangle(SI)
	SHLQ      $5, DX
	ADDQ      Batch_depth(DI), DX
	VMOVUPS   (DX), Y3
	VCMPPS    ABOVE, Y3, Y6, Y4
	VANDPS    Y4, Y5, Y5
	VMOVUPS   Y5, block_mask(SI)
	VMOVUPS   Y6, block_z(SI)
	VMOVUPS   Y1, SLOT_U(SI)
	VMOVUPS   Y2, SLOT_V(SI)
	VMOVUPS   Y0, SLOT_T(SI)
	VMOVMSKPS Y5, AX
	TESTL     R13, R13
	JZ        kept
	VBLENDVPS Y5, Y6, Y3, Y3
	VMOVUPS   Y3, (DX)
	ADDQ      Batch_taken(DI), R11
	ORB       AX, (R11)(CX*1)

kept:
	ADDL   $255, AX
	SHRL   $8, AX
	ADDL   AX, R15
	IMUL3Q $block__size, AX, AX
	ADDQ   AX, SI
	BLSRQ  R12, R12
	JNZ    block

next:
	ADDQ $tile__size, R8
	INCQ R14
	CMPQ R15, $const_LoadSize
	JGT  full
	CMPQ R14, count+16(FP)
	JLT  tile

full:
	MOVQ R15, Batch_count(DI)
	MOVQ R14, ret+48(FP)
	VZEROUPPER
	RET

// CORNER_COLOUR adds a point's colour, times the share in a register's words, to
// red and blue in Y6 and green and alpha in Y7.
#define CORNER_COLOUR(point, share) \
	ADDQ point, point;                           \
	VPBROADCASTD POINT_COLOUR(R12)(point*8), Y3; \
	SPLIT(Y3, Y4);                               \
	VPMULLW share, Y3, Y3;                       \
	VPMULLW share, Y4, Y4;                       \
	VPADDW Y3, Y6, Y6;                           \
	VPADDW Y4, Y7, Y7

// TEXTURE_AXIS interpolates one axis of the UVs by the shares in Y1 and Y2.
#define TEXTURE_AXIS(axis) \
	VBROADCASTSS (4*axis)(DX)(R8*8), Y0;  \
	VBROADCASTSS (4*axis)(DX)(R9*8), Y3;  \
	VBROADCASTSS (4*axis)(DX)(R10*8), Y4; \
	VSUBPS Y0, Y3, Y3;                    \
	VSUBPS Y0, Y4, Y4;                    \
	VMULPS Y1, Y3, Y3;                    \
	VMULPS Y2, Y4, Y4;                    \
	VADDPS Y4, Y3, Y3;                    \
	VMULPS Y14, Y3, Y3;                   \
	VADDPS Y3, Y0, Y0;                    \
	VMOVUPS Y0, (block_slots+32*axis)(SI)

// func mixCornersVector(b *Batch, out *words, triangles *frame.Triangle, points *frame.Point, uvs *mgl32.Vec2)
TEXT ·mixCornersVector(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), DI
	MOVQ out+8(FP), BX
	MOVQ triangles+16(FP), R11
	MOVQ points+24(FP), R12
	MOVQ uvs+32(FP), DX
	MOVQ Batch_far(DI), R13
	FIELD(BX)
	SPLAT(F_256, X15, Y15)
	SPLAT(F_256TH, X14, Y14)
	EACH_BLOCK
	MOVL   block_index(SI), R8
	MOVL   block_far(SI), R9
	SHLQ   $5, R8
	ADDQ   Batch_depth(DI), R8
	FURTHEST(R8)
	VMOVSS X0, (R13)(R9*4)

	MOVL   block_triangle(SI), AX
	LEAQ   (AX)(AX*2), AX
	MOVL   (R11)(AX*8), R8
	MOVL   4(R11)(AX*8), R9
	MOVL   8(R11)(AX*8), R10
	VDIVPS SLOT_T(SI), Y15, Y0
	VMULPS SLOT_U(SI), Y0, Y1
	VMULPS SLOT_V(SI), Y0, Y2
	TESTQ  DX, DX
	JZ     colour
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
	VMOVDQU    Y6, (SI)(BX*1)
	NEXT_BLOCK
