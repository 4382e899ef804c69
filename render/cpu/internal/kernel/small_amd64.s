#include "vector_amd64.h"

// GROUP is vector i of a field of the group at R8, and LANE one lane of it.
#define GROUP(field, i) (field+32*(i))(R8)
#define LANE(field, i)  (field+32*(i))(R8)(AX*4)

#define F_4          0x40800000
#define F_16         0x41800000
#define F_64         0x42800000
#define F_96         0x42c00000
#define F_MINUS_4    0xc0800000
#define F_FULL_SLOPE 0x46fffc00

// The frame of setUpSmallVector holds these vectors, at DI.
#define LEFT            0(DI)
#define TOP             32(DI)
#define TRIM_MARGIN     64(DI)
#define SMALL_REACH     96(DI)
#define ONE             128(DI)
#define HALF            160(DI)
#define THREE           192(DI)
#define FOUR            224(DI)
#define MINUS_FOUR      256(DI)
#define STEEPEST_WEIGHT 288(DI)
#define STEEPEST_COLOUR 320(DI)
#define MAGNITUDE       352(DI)
#define FULL_SLOPE      384(DI)
#define EDGE_MARGIN     416(DI)

#define KEEP_SPLAT(bits, place) \
	SPLAT(bits, X0, Y0); \
	VMOVDQA Y0, place

// TRANSPOSE_ROWS turns Y0 to Y3, each of which has a row of four in either half, into columns.
#define TRANSPOSE_ROWS \
	VUNPCKLPS Y1, Y0, Y4; \
	VUNPCKHPS Y1, Y0, Y5; \
	VUNPCKLPS Y3, Y2, Y1; \
	VUNPCKHPS Y3, Y2, Y3; \
	VUNPCKLPD Y1, Y4, Y0; \
	VUNPCKHPD Y1, Y4, Y1; \
	VUNPCKLPD Y3, Y5, Y2; \
	VUNPCKHPD Y3, Y5, Y3

// TILES loads tiles i and i+4, and POINTS one corner of each.
#define TILES(i, x, y) \
	VMOVUPS (tile__size*i)(SI), x; \
	VINSERTF128 $1, (tile__size*(i+4))(SI), y, y

#define POINTS(corner, i, x, y) \
	MOVQ (24*i+8*corner)(R9), AX;     \
	MOVQ (24*(i+4)+8*corner)(R9), DX; \
	VMOVUPS (AX), x;                  \
	VINSERTF128 $1, (DX), y, y

// CORNER keeps the depth and colour of one corner of all eight, and sets x and y to its place from the
// tile's first pixel. Y15 gathers their greatest size as an integer, among which a NaN is greater still.
#define CORNER(i, x, y) \
	POINTS(i, 0, X0, Y0);                     \
	POINTS(i, 1, X1, Y1);                     \
	POINTS(i, 2, X2, Y2);                     \
	POINTS(i, 3, X3, Y3);                     \
	TRANSPOSE_ROWS;                           \
	VMOVUPS Y2, GROUP(smallGroup_depths, i);  \
	VMOVUPS Y3, GROUP(smallGroup_colours, i); \
	VSUBPS LEFT, Y0, x;                       \
	VSUBPS TOP, Y1, y;                        \
	VANDPS MAGNITUDE, x, Y0;                  \
	VANDPS MAGNITUDE, y, Y1;                  \
	VPMAXSD Y0, Y15, Y15;                     \
	VPMAXSD Y1, Y15, Y15

// WORD_PAIR puts the low word of high above that of low, in high.
#define WORD_PAIR(low, high) \
	VPSLLD $16, high, high; \
	VPBLENDW $0xaa, high, low, high

// EDGE sets perX and perY to the slopes of edge i, and keeps its wholeEdge.
#define EDGE(i, fromX, fromY, toX, toY, perX, perY) \
	VSUBPS toY, fromY, perX;                     \
	VSUBPS fromX, toX, perY;                     \
	VANDPS MAGNITUDE, perX, Y0;                  \
	VANDPS MAGNITUDE, perY, Y1;                  \
	VMAXPS Y1, Y0, Y0;                           \
	VMOVAPS FULL_SLOPE, Y1;                      \
	VDIVPS Y0, Y1, Y1;                           \
	VMULPS perX, Y1, Y0;                         \
	VMULPS perY, Y1, Y1;                         \
	VMULPS fromX, Y0, Y2;                        \
	VMULPS fromY, Y1, Y3;                        \
	VADDPS Y3, Y2, Y2;                           \
	VMOVAPS EDGE_MARGIN, Y3;                     \
	VSUBPS Y2, Y3, Y2;                           \
	VROUNDPS $10, Y0, Y0;                        \
	VROUNDPS $10, Y1, Y1;                        \
	VCVTTPS2DQ Y0, Y0;                           \
	VCVTTPS2DQ Y1, Y1;                           \
	VCVTTPS2DQ Y2, Y2;                           \
	WORD_PAIR(Y0, Y1);                           \
	VMOVDQU Y1, GROUP(smallGroup_edgeSlopes, i); \
	VMOVDQU Y2, GROUP(smallGroup_edge, i)

// SHARE sets at, perX and perY to a corner's share, from the slopes of the edge that faces it. Y5 is one
// over the area, Y4 zero, and Y6 and Y7 the first corner. Y3 gathers the steepest slope.
#define SHARE(edgeX, edgeY, at, perX, perY) \
	VMULPS Y5, edgeX, perX;     \
	VMULPS Y5, edgeY, perY;     \
	VMULPS Y6, perX, Y0;        \
	VMULPS Y7, perY, Y1;        \
	VADDPS Y1, Y0, Y0;          \
	VSUBPS Y0, Y4, at;          \
	VANDPS MAGNITUDE, perX, Y0; \
	VANDPS MAGNITUDE, perY, Y1; \
	VPMAXSD Y0, Y3, Y3;         \
	VPMAXSD Y1, Y3, Y3

// FOUR_COLUMNS adds to dropped the blocks of the next four columns that an edge rules out. Y0 is the
// first row past the edge, Y1 what that gains in a column, and Y2 all ones if those rows are outside.
#define FOUR_COLUMNS(dropped) \
	VCVTTPS2DQ Y0, Y3;         \
	VADDPS Y1, Y0, Y0;         \
	VCVTTPS2DQ Y0, Y4;         \
	VADDPS Y1, Y0, Y0;         \
	VPACKSSDW Y4, Y3, Y3;      \
	VCVTTPS2DQ Y0, Y4;         \
	VADDPS Y1, Y0, Y0;         \
	VCVTTPS2DQ Y0, Y5;         \
	VADDPS Y1, Y0, Y0;         \
	VPACKSSDW Y5, Y4, Y4;      \
	VPACKUSWB Y4, Y3, Y3;      \
	VPMINUB ROW_LIMIT, Y3, Y3; \
	VMOVDQU BELOW, Y4;         \
	VPSHUFB Y3, Y4, Y3;        \
	VPXOR Y2, Y3, Y3;          \
	VPOR Y3, dropped, dropped

// TRIM adds to Y6 and Y7 the blocks that lie wholly outside edge i. It takes the edge at each block's best
// pixel, with a margin for rounding. Each row of blocks adds a half too, so that a level edge divides
// by something. It spoils Y0 to Y5.
#define TRIM(i) \
	VMOVDQU GROUP(smallGroup_edgeSlopes, i), Y4; \
	VPMADDWD FIRST_WORD, Y4, Y5;                 \
	VPSRAD $16, Y4, Y4;                          \
	VCVTDQ2PS Y5, Y5;                            \
	VCVTDQ2PS Y4, Y4;                            \
	VCVTDQ2PS GROUP(smallGroup_edge, i), Y0;     \
	VXORPS Y3, Y3, Y3;                           \
	VMAXPS Y3, Y5, Y1;                           \
	VMAXPS Y3, Y4, Y2;                           \
	VMULPS THREE, Y1, Y1;                        \
	VADDPS TRIM_MARGIN, Y2, Y2;                  \
	VADDPS Y1, Y0, Y0;                           \
	VADDPS Y2, Y0, Y0;                           \
	VADDPS Y4, Y4, Y2;                           \
	VADDPS HALF, Y2, Y2;                         \
	VMOVAPS ONE, Y3;                             \
	VDIVPS Y2, Y3, Y4;                           \
	VMULPS Y4, Y0, Y0;                           \
	VSUBPS Y0, Y3, Y0;                           \
	VMULPS MINUS_FOUR, Y5, Y1;                   \
	VMULPS Y4, Y1, Y1;                           \
	VPSRAD $31, Y2, Y2;                          \
	VPACKSSDW Y2, Y2, Y2;                        \
	VPACKSSWB Y2, Y2, Y2;                        \
	FOUR_COLUMNS(Y6);                            \
	FOUR_COLUMNS(Y7)

// KEEP_BLOCKS leaves in half of the blocks those that are not dropped, of the small tiles in Y15.
#define KEEP_BLOCKS(half, dropped) \
	VPSHUFB TRANSPOSE, dropped, dropped;                     \
	VPANDN GROUP(smallGroup_blocks, half), dropped, dropped; \
	VPAND Y15, dropped, dropped;                             \
	VMOVDQU dropped, GROUP(smallGroup_blocks, half)

// MIX_PLANES is the function mixPlanes, from Y0, Y1 and Y2 into the same. The second corner's share is
// Y9, Y10 and Y11, and the third's Y12, Y13 and Y14. It spoils Y3 to Y5.
#define MIX_PLANES \
	VSUBPS Y0, Y1, Y3;  \
	VSUBPS Y0, Y2, Y4;  \
	VMULPS Y9, Y3, Y1;  \
	VMULPS Y12, Y4, Y2; \
	VADDPS Y2, Y1, Y1;  \
	VADDPS Y1, Y0, Y0;  \
	VMULPS Y10, Y3, Y1; \
	VMULPS Y13, Y4, Y5; \
	VADDPS Y5, Y1, Y1;  \
	VMULPS Y11, Y3, Y2; \
	VMULPS Y14, Y4, Y5; \
	VADDPS Y5, Y2, Y2

#define LEVEL_AT(corner, channel, out) \
	VMOVDQU GROUP(smallGroup_colours, corner), out; \
	VPSHUFB WIDEN(channel), out, out;               \
	VCVTDQ2PS out, out

// CHANNEL_PLANE finds the whole plane of a channel, without its half.
#define CHANNEL_PLANE(channel, at, perX, perY) \
	LEVEL_AT(0, channel, Y0); \
	LEVEL_AT(1, channel, Y1); \
	LEVEL_AT(2, channel, Y2); \
	MIX_PLANES;               \
	VCVTTPS2DQ Y0, at;        \
	VCVTTPS2DQ Y1, perX;      \
	VCVTTPS2DQ Y2, perY

// func setUpSmallVector(b *Batch, tiles *tile, corners *[3]uintptr, groups int) (large uint32)
//
// SI is the first tile of the group at R8, and R9 its corners. CX counts the tiles before it.
TEXT ·setUpSmallVector(SB), NOSPLIT, $480-36
	MOVQ         b+0(FP), BX
	MOVQ         tiles+8(FP), SI
	MOVQ         corners+16(FP), R9
	MOVQ         groups+24(FP), R10
	LEAQ         (Batch_small+smallTriangles_groups)(BX), R8
	LEAQ         31(SP), DI
	ANDQ         $-32, DI
	XORL         CX, CX
	XORL         R11, R11
	KEEP_SPLAT(F_64, TRIM_MARGIN)
	KEEP_SPLAT(F_256, SMALL_REACH)
	KEEP_SPLAT(F_1, ONE)
	KEEP_SPLAT(F_HALF, HALF)
	KEEP_SPLAT(F_3, THREE)
	KEEP_SPLAT(F_4, FOUR)
	KEEP_SPLAT(F_MINUS_4, MINUS_FOUR)
	KEEP_SPLAT(F_16, STEEPEST_WEIGHT)
	KEEP_SPLAT(F_96, STEEPEST_COLOUR)
	KEEP_SPLAT(0x7fffffff, MAGNITUDE)
	KEEP_SPLAT(F_FULL_SLOPE, FULL_SLOPE)
	KEEP_SPLAT(F_5, EDGE_MARGIN)
	VPBROADCASTD Batch_top(BX), Y0
	VCVTDQ2PS    Y0, Y0
	VADDPS       HALF, Y0, Y0
	VMOVAPS      Y0, TOP

group:
	TILES(0, X0, Y0)
	TILES(1, X1, Y1)
	TILES(2, X2, Y2)
	TILES(3, X3, Y3)
	TRANSPOSE_ROWS
	VPMADDWD  FIRST_WORD, Y3, Y3
	VMOVDQU   Y0, GROUP(smallGroup_blocks, 0)
	VMOVDQU   Y1, GROUP(smallGroup_blocks, 1)
	VMOVDQU   Y3, GROUP(smallGroup_column, 0)
	VCVTDQ2PS Y3, Y3
	VMULPS    FOUR, Y3, Y3
	VADDPS    HALF, Y3, Y3
	VMOVAPS   Y3, LEFT
	VPXOR     Y15, Y15, Y15
	CORNER(0, Y6, Y7)
	CORNER(1, Y8, Y9)
	CORNER(2, Y10, Y11)
	EDGE(0, Y8, Y9, Y10, Y11, Y4, Y5)
	EDGE(2, Y6, Y7, Y8, Y9, Y13, Y14)
	EDGE(1, Y10, Y11, Y6, Y7, Y8, Y9)

	// From here Y15 is all ones for the small triangles, and then Y8 is their steepest weight.
	VMOVDQA  SMALL_REACH, Y0
	VPCMPGTD Y15, Y0, Y15
	VMULPS   Y8, Y14, Y5
	VMULPS   Y9, Y13, Y0
	VSUBPS   Y0, Y5, Y5
	VXORPS   Y3, Y3, Y3
	VXORPS   Y4, Y4, Y4
	VCMPPS   ABOVE, Y4, Y5, Y0
	VPAND    Y0, Y15, Y15
	VMOVAPS  ONE, Y0
	VDIVPS   Y5, Y0, Y5
	SHARE(Y8, Y9, Y9, Y10, Y11)
	SHARE(Y13, Y14, Y12, Y13, Y14)
	VMOVAPS  Y3, Y8
	VMOVDQA  STEEPEST_WEIGHT, Y0
	VPCMPGTD Y8, Y0, Y0
	VPAND    Y0, Y15, Y15
	VPXOR    Y6, Y6, Y6
	VPXOR    Y7, Y7, Y7
	TRIM(0)
	TRIM(1)
	TRIM(2)

	// This is the function flat.
	VMOVDQU   GROUP(smallGroup_colours, 0), Y0
	VPMINUB   GROUP(smallGroup_colours, 1), Y0, Y1
	VPMAXUB   GROUP(smallGroup_colours, 1), Y0, Y0
	VPMINUB   GROUP(smallGroup_colours, 2), Y1, Y1
	VPMAXUB   GROUP(smallGroup_colours, 2), Y0, Y0
	VPSUBB    Y1, Y0, Y0
	VPSLLD    $8, Y0, Y1
	VPSLLD    $16, Y0, Y2
	VPMAXUB   Y1, Y0, Y0
	VPMAXUB   Y2, Y0, Y0
	VPSLLD    $8, Y0, Y0
	VPSRLD    $24, Y0, Y0
	VCVTDQ2PS Y0, Y5
	VMULPS    Y5, Y8, Y8
	VCMPPS    AT_LEAST, STEEPEST_COLOUR, Y8, Y8
	VPANDN    Y15, Y8, Y15
	VMOVUPS   GROUP(smallGroup_depths, 0), Y0
	VMOVUPS   GROUP(smallGroup_depths, 1), Y1
	VMOVUPS   GROUP(smallGroup_depths, 2), Y2
	VMAXPS    Y1, Y0, Y3
	VMINPS    Y1, Y0, Y4
	VMAXPS    Y2, Y3, Y3
	VMINPS    Y2, Y4, Y4
	VSUBPS    Y4, Y3, Y3
	VMULPS    Y5, Y3, Y3
	VMULPS    FOUR, Y4, Y4
	VCMPPS    ABOVE, Y3, Y4, Y4
	VPAND     Y4, Y15, Y15

	MIX_PLANES
	VMOVUPS   Y0, GROUP(smallGroup_z, 0)
	VMOVUPS   Y1, GROUP(smallGroup_z, 1)
	VMOVUPS   Y2, GROUP(smallGroup_z, 2)
	KEEP_BLOCKS(0, Y6)
	KEEP_BLOCKS(1, Y7)
	VPOR      Y7, Y6, Y6
	VPXOR     Y7, Y7, Y7
	VPCMPEQD  Y7, Y6, Y6
	VMOVMSKPS Y6, AX
	XORL      $255, AX
	MOVL      AX, smallGroup_live(R8)

	CHANNEL_PLANE(1, Y0, Y1, Y2)
	WORD_PAIR(Y1, Y2)
	VPADDW  HALF_WORD, Y0, Y0
	VMOVDQU Y0, GROUP(smallGroup_green, 0)
	VMOVDQU Y2, GROUP(smallGroup_greenSlope, 0)
	CHANNEL_PLANE(0, Y6, Y7, Y8)
	CHANNEL_PLANE(2, Y0, Y1, Y2)
	WORD_PAIR(Y6, Y0)
	WORD_PAIR(Y7, Y2)
	WORD_PAIR(Y8, Y1)
	VPADDW  HALF_WORD, Y0, Y0
	VMOVDQU Y0, GROUP(smallGroup_redBlue, 0)
	VMOVDQU Y2, GROUP(smallGroup_redBlue, 1)
	VMOVDQU Y1, GROUP(smallGroup_redBlue, 2)

	VMOVMSKPS Y15, AX
	XORL      $255, AX
	SHLXL     CX, AX, AX
	ORL       AX, R11
	ADDL      $const_lanes, CX
	ADDQ      $(const_lanes*tile__size), SI
	ADDQ      $(const_lanes*24), R9
	ADDQ      $smallGroup__size, R8
	DECQ      R10
	JNZ       group
	MOVL      R11, large+32(FP)
	VZEROUPPER
	RET

#define PIXELS(field) (Batch_small+smallTriangles_pixels+field)(DI)(CX*1)

// func paintSmallVector(b *Batch, groups int)
//
// BX has the group's tiles that are left, and R12 the tile's blocks. SI, R13 and R9 are the band's depth,
// colour and taken. Registers hold most of the planes, and the frame the colours' first pixel, at R15.
TEXT ·paintSmallVector(SB), NOSPLIT, $96-16
	MOVQ b+0(FP), DI
	MOVQ groups+8(FP), R14
	LEAQ (Batch_small+smallTriangles_groups)(DI), R8
	MOVQ Batch_depth(DI), SI
	MOVQ Batch_colour(DI), R13
	MOVQ Batch_taken(DI), R9
	LEAQ 31(SP), R15
	ANDQ $-32, R15

group:
	MOVL  smallGroup_live(R8), BX
	TESTL BX, BX
	JZ    next

tile:
	TZCNTL       BX, AX
	MOVL         LANE(smallGroup_blocks, 0), CX
	MOVL         LANE(smallGroup_blocks, 1), R12
	SHLQ         $32, R12
	ORQ          CX, R12
	MOVL         LANE(smallGroup_column, 0), R10
	VPBROADCASTD LANE(smallGroup_redBlue, 0), Y0
	VPBROADCASTD LANE(smallGroup_green, 0), Y1
	VMOVDQA      Y0, (R15)
	VMOVDQA      Y1, 32(R15)
	VPBROADCASTD LANE(smallGroup_edgeSlopes, 0), Y15
	VPBROADCASTD LANE(smallGroup_edgeSlopes, 1), Y14
	VPBROADCASTD LANE(smallGroup_edgeSlopes, 2), Y13
	VPBROADCASTD LANE(smallGroup_edge, 0), Y12
	VPBROADCASTD LANE(smallGroup_edge, 1), Y11
	VPBROADCASTD LANE(smallGroup_edge, 2), Y10
	VBROADCASTSS LANE(smallGroup_z, 0), Y9
	VBROADCASTSS LANE(smallGroup_z, 1), Y8
	VBROADCASTSS LANE(smallGroup_z, 2), Y7
	VPBROADCASTD LANE(smallGroup_redBlue, 1), Y6
	VPBROADCASTD LANE(smallGroup_redBlue, 2), Y5
	VPBROADCASTD LANE(smallGroup_greenSlope, 0), Y4

block:
	TZCNTQ R12, CX
	MOVL   (Batch_small+smallTriangles_offsets)(DI)(CX*4), R11
	SHLL   $7, CX
	ADDL   R10, R11
	RORXL  $27, R11, DX

	// The sign of Y1 is set outside, and then where the triangle shows.
	VMOVDQU   PIXELS(smallPixels_xy), Y0
	VPMADDWD  Y0, Y15, Y1
	VPMADDWD  Y0, Y14, Y2
	VPMADDWD  Y0, Y13, Y3
	VPADDD    Y12, Y1, Y1
	VPADDD    Y11, Y2, Y2
	VPADDD    Y10, Y3, Y3
	VPOR      Y2, Y1, Y1
	VPOR      Y3, Y1, Y1
	VMULPS    PIXELS(smallPixels_y), Y7, Y2
	VMULPS    PIXELS(smallPixels_x), Y8, Y3
	VADDPS    Y2, Y9, Y2
	VADDPS    Y3, Y2, Y2
	VCMPPS    ABOVE, (SI)(DX*1), Y2, Y3
	VPANDN    Y3, Y1, Y1
	VMOVUPS   (SI)(DX*1), Y3
	VBLENDVPS Y1, Y2, Y3, Y3
	VMOVUPS   Y3, (SI)(DX*1)
	VMOVMSKPS Y1, AX
	ORB       AX, (R9)(R11*1)

	VPMULLW   Y0, Y6, Y2
	VPMULLW   PIXELS(smallPixels_yx), Y5, Y3
	VPMADDWD  Y0, Y4, Y0
	VPADDW    (R15), Y2, Y2
	VPADDW    Y3, Y2, Y2
	VPADDW    32(R15), Y0, Y0
	VPSRLW    $8, Y2, Y2
	VPAND     GREEN, Y0, Y0
	VPOR      Y2, Y0, Y0
	VMOVDQU   (R13)(DX*1), Y3
	VBLENDVPS Y1, Y0, Y3, Y3
	VMOVDQU   Y3, (R13)(DX*1)
	BLSRQ     R12, R12
	JNZ       block
	BLSRL     BX, BX
	JNZ       tile

next:
	ADDQ $smallGroup__size, R8
	DECQ R14
	JNZ  group
	VZEROUPPER
	RET
