#include "vector_amd64.h"

// CORNER loads the place, depth and colour of one of the triangle's points.
#define CORNER(i, x, y, z, colour) \
	MOVL (4*i)(BX), AX;                \
	ADDQ AX, AX;                       \
	VBROADCASTSS POINT_X(DX)(AX*8), x; \
	VBROADCASTSS POINT_Y(DX)(AX*8), y; \
	VBROADCASTSS POINT_Z(DX)(AX*8), z; \
	VPBROADCASTD POINT_COLOUR(DX)(AX*8), colour

// The frames of both loops hold these vectors, at R15.
#define ROWS      0(R15)
#define COLUMN    32(R15)
#define MAGNITUDE 64(R15)
#define MARGIN_Y  96(R15)
#define MARGIN_X  128(R15)
#define WHOLE     160(R15)
#define EVEN(i)   (192+32*i)(R15)
#define ODD(i)    (288+32*i)(R15)

#define F_MARGIN_X 0x3fd00000 // 1.625
#define F_MARGIN_Y 0x3f200000 // 0.625

// EDGE sets out to the most that the edge from a to b weighs any pixel of each
// block in the tile's first column, and step to what each further column adds. The
// margins hold a little more than half a block. It spoils Y6.
#define EDGE(ax, ay, bx, by, out, step) \
	VSUBPS ax, bx, step;          \
	VMOVUPS ROWS, out;            \
	VSUBPS ay, out, out;          \
	VMULPS step, out, out;        \
	VANDPS MAGNITUDE, step, step; \
	VMULPS MARGIN_Y, step, step;  \
	VADDPS step, out, out;        \
	VSUBPS by, ay, step;          \
	VMOVUPS COLUMN, Y6;           \
	VSUBPS ax, Y6, Y6;            \
	VMULPS step, Y6, Y6;          \
	VADDPS Y6, out, out;          \
	VANDPS MAGNITUDE, step, Y6;   \
	VMULPS MARGIN_X, Y6, Y6;      \
	VADDPS Y6, out, out;          \
	VADDPS step, step, step;      \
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

// START readies the frame for the batch in DI. ROWS is the centres of the band's rows of blocks.
#define START \
	LEAQ 31(SP), R15;               \
	ANDQ $-32, R15;                 \
	MOVQ $0x0f0d0b0907050301, AX;   \
	VMOVQ AX, X0;                   \
	VPMOVZXBD X0, Y0;               \
	VPBROADCASTD Batch_top(DI), Y1; \
	VPADDD Y1, Y0, Y0;              \
	VCVTDQ2PS Y0, Y0;               \
	VMOVUPS Y0, ROWS;               \
	SPLAT(0x7fffffff, X0, Y0);      \
	SPLAT(F_MARGIN_Y, X1, Y1);      \
	SPLAT(F_MARGIN_X, X2, Y2);      \
	SPLAT(F_256, X3, Y3);           \
	VMOVUPS Y0, MAGNITUDE;          \
	VMOVUPS Y1, MARGIN_Y;           \
	VMOVUPS Y2, MARGIN_X;           \
	VMOVUPS Y3, WHOLE

// LOAD_TILE takes the tile at R8, the triangles at BX and the points at DX. It sets R9 to
// the triangle, R10 to the first column and R12 to the blocks. The corners go to Y15 to Y7,
// and their colours to Y0 to Y2.
#define LOAD_TILE \
	MOVQ tile_blocks(R8), R12;    \
	MOVL tile_triangle(R8), R9;   \
	MOVWLZX tile_column(R8), R10; \
	LEAQ (R9)(R9*2), AX;          \
	LEAQ (BX)(AX*4), BX;          \
	CORNER(0, Y15, Y14, Y13, Y0); \
	CORNER(1, Y12, Y11, Y10, Y1); \
	CORNER(2, Y9, Y8, Y7, Y2);    \
	MOVQ Batch_centresX(DI), BX

// TRIM_TILE goes on at block, or at next if no block is left. Half of a large triangle's
// blocks miss it, and it pays to drop them first.
#define TRIM_TILE \
	POPCNTQ R12, AX;                    \
	CMPL AX, $8;                        \
	JLT block;                          \
	LEAL 2(R10*4), AX;                  \
	VMOVD AX, X0;                       \
	VPBROADCASTD X0, Y0;                \
	VCVTDQ2PS Y0, Y0;                   \
	VMOVUPS Y0, COLUMN;                 \
	EDGE(Y15, Y14, Y12, Y11, Y0, Y3);   \
	EDGE(Y12, Y11, Y9, Y8, Y1, Y4);     \
	EDGE(Y9, Y8, Y15, Y14, Y2, Y5);     \
	XORL DX, DX;                        \
	OUTSIDE; OUTSIDE; OUTSIDE; OUTSIDE; \
	OUTSIDE; OUTSIDE; OUTSIDE; OUTSIDE; \
	ANDNQ R12, DX, R12;                 \
	JZ next

// WEIGH takes the tile's next block, and sets CX to its index. Y1 and Y2 weigh the last two
// points in space, Y0 is the sum of all three, Y6 the depth, and Y5 all ones inside.
#define WEIGH \
	TZCNTQ R12, CX;                       \
	MOVL CX, R11;                         \
	SHRL $3, CX;                          \
	ANDL $7, R11;                         \
	ADDL R10, CX;                         \
	LEAQ (CX)(CX*1), AX;                  \
	LEAQ (R11*4), DX;                     \
	VBROADCASTF128 (BX)(AX*8), Y5;        \
	VMOVUPS Batch_centresY(DI)(DX*8), Y6; \
	IMULQ Batch_stride(DI), R11;          \
	ADDQ R11, CX;                         \
	VSUBPS Y5, Y15, Y2;                   \
	VSUBPS Y5, Y12, Y3;                   \
	VSUBPS Y5, Y9, Y5;                    \
	VSUBPS Y6, Y8, Y1;                    \
	VSUBPS Y6, Y11, Y4;                   \
	VSUBPS Y6, Y14, Y6;                   \
	VMULPS Y1, Y3, Y0;                    \
	VMULPS Y1, Y2, Y1;                    \
	VMULPS Y4, Y2, Y2;                    \
	VMULPS Y4, Y5, Y4;                    \
	VMULPS Y6, Y5, Y5;                    \
	VMULPS Y6, Y3, Y3;                    \
	VSUBPS Y4, Y0, Y0;                    \
	VSUBPS Y1, Y5, Y1;                    \
	VSUBPS Y3, Y2, Y2;                    \
	VMINPS Y1, Y0, Y5;                    \
	VMINPS Y2, Y5, Y5;                    \
	VXORPS Y6, Y6, Y6;                    \
	VCMPPS AT_LEAST, Y6, Y5, Y5;          \
	VADDPS Y1, Y0, Y6;                    \
	VADDPS Y2, Y6, Y6;                    \
	VMULPS Y13, Y0, Y0;                   \
	VMULPS Y10, Y1, Y1;                   \
	VMULPS Y7, Y2, Y2;                    \
	VADDPS Y1, Y0, Y0;                    \
	VADDPS Y2, Y0, Y0;                    \
	VDIVPS Y6, Y0, Y6

// func trianglesVector(b *Batch, tiles *tile, count int, triangles *[3]uint32, points *frame.Point, write bool) int
//
// Triangles are a few pixels each, so branches cost more than sums. Every block is written
// at SI, which moves on if any of the block shows, as does the count in R13. R14 counts the
// tiles that are done.
TEXT ·trianglesVector(SB), NOSPLIT, $416-56
	MOVQ b+0(FP), DI
	MOVQ tiles+8(FP), R8
	LEAQ Batch_blocks(DI), SI
	XORL R13, R13
	XORL R14, R14
	START

tile:
	MOVQ triangles+24(FP), BX
	MOVQ points+32(FP), DX
	LOAD_TILE
	TRIM_TILE

block:
	WEIGH
	MOVL      CX, block_index(SI)
	MOVL      R9, block_triangle(SI)
	MOVQ      CX, DX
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
	CMPB      write+40(FP), $0
	JEQ       kept
	VBLENDVPS Y5, Y6, Y3, Y3
	VMOVUPS   Y3, (DX)
	ADDQ      Batch_taken(DI), CX
	ORB       AX, (CX)

kept:
	ADDL   $255, AX
	SHRL   $8, AX
	ADDL   AX, R13
	IMUL3Q $block__size, AX, AX
	ADDQ   AX, SI
	BLSRQ  R12, R12
	JNZ    block

next:
	ADDQ $tile__size, R8
	INCQ R14
	CMPQ R13, $const_LoadSize
	JGT  full
	CMPQ R14, count+16(FP)
	JLT  tile

full:
	MOVQ R13, Batch_count(DI)
	MOVQ R14, ret+48(FP)
	VZEROUPPER
	RET

// KEEP_COLOURS takes one pair of channels from each corner, and keeps what mixThree needs: the
// first times 256 and a half more, and how far the others are from it.
#define KEEP_COLOURS(p, q, r, into) \
	VPSUBW p, q, q;         \
	VPSUBW p, r, r;         \
	VPSLLW $8, p, p;        \
	VPADDW HALF_WORD, p, p; \
	VMOVDQA p, into(0);     \
	VMOVDQA q, into(1);     \
	VMOVDQA r, into(2)

// MIX_KEPT mixes them by the shares in Y1 and Y2, into the high bytes of out. It spoils Y4.
#define MIX_KEPT(from, out) \
	VPMULLW from(1), Y1, out; \
	VPMULLW from(2), Y2, Y4;  \
	VPADDW from(0), out, out; \
	VPADDW Y4, out, out

// func paintTileVector(b *Batch, t *tile, triangles *[3]uint32, points *frame.Point)
//
// SI, R13 and R9 are the band's depth, colour and taken.
TEXT ·paintTileVector(SB), NOSPLIT, $416-32
	MOVQ b+0(FP), DI
	MOVQ t+8(FP), R8
	MOVQ Batch_depth(DI), SI
	MOVQ Batch_colour(DI), R13
	START
	MOVQ triangles+16(FP), BX
	MOVQ points+24(FP), DX
	LOAD_TILE
	MOVQ Batch_taken(DI), R9
	SPLIT(Y0, Y3)
	SPLIT(Y1, Y4)
	SPLIT(Y2, Y5)
	KEEP_COLOURS(Y0, Y1, Y2, EVEN)
	KEEP_COLOURS(Y3, Y4, Y5, ODD)
	TRIM_TILE

block:
	WEIGH
	VMOVAPS    WHOLE, Y3
	VDIVPS     Y0, Y3, Y0
	MOVQ       CX, DX
	SHLQ       $5, DX
	VANDPS     Y5, Y6, Y6
	VMOVUPS    (SI)(DX*1), Y3
	VCMPPS     ABOVE, Y3, Y6, Y5
	VMAXPS     Y3, Y6, Y6
	VMOVUPS    Y6, (SI)(DX*1)
	VMOVMSKPS  Y5, AX
	ORB        AX, (R9)(CX*1)
	VMULPS     Y0, Y1, Y1
	VMULPS     Y0, Y2, Y2
	VCVTTPS2DQ Y1, Y1
	VCVTTPS2DQ Y2, Y2
	VPSHUFB    LOW_WORD, Y1, Y1
	VPSHUFB    LOW_WORD, Y2, Y2
	MIX_KEPT(EVEN, Y0)
	MIX_KEPT(ODD, Y3)
	VPSRLW     $8, Y0, Y0
	VPSRLW     $8, Y3, Y3
	JOIN(Y0, Y3)
	VMOVDQU    (R13)(DX*1), Y3
	VBLENDVPS  Y5, Y0, Y3, Y0
	VMOVDQU    Y0, (R13)(DX*1)
	BLSRQ      R12, R12
	JNZ        block

next:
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

// func mixCornersVector(b *Batch, out *words, triangles *[3]uint32, points *frame.Point, uvs *mgl32.Vec2)
TEXT ·mixCornersVector(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), DI
	MOVQ out+8(FP), BX
	MOVQ triangles+16(FP), R11
	MOVQ points+24(FP), R12
	MOVQ uvs+32(FP), DX
	FIELD(BX)
	SPLAT(F_256, X15, Y15)
	SPLAT(F_256TH, X14, Y14)
	EACH_BLOCK
	MOVL   block_triangle(SI), AX
	LEAQ   (AX)(AX*2), AX
	MOVL   (R11)(AX*4), R8
	MOVL   4(R11)(AX*4), R9
	MOVL   8(R11)(AX*4), R10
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
