#include "vector_amd64.h"

// GROUP is vector i of a field of the group at R8, and LANE one lane of it.
#define GROUP(field, i) (field+32*(i))(R8)
#define LANE(field, i)  (field+32*(i))(R8)(AX*4)

#define F_4       0x40800000
#define F_16      0x41800000
#define F_64      0x42800000
#define F_MINUS_4 0xc0800000

// The frame of setUpSmallVector holds these vectors, at DI.
#define LEFT        0(DI)
#define TOP         32(DI)
#define PIXEL       64(DI)
#define REACH       96(DI)
#define ONE         128(DI)
#define HALF        160(DI)
#define THREE       192(DI)
#define FOUR        224(DI)
#define MINUS_FOUR  256(DI)
#define SIXTEEN     288(DI)
#define MAGNITUDE   320(DI)
#define FIRST_PIXEL 352(DI)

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

// CORNER keeps the depth and colour of one corner of all eight. It sets place to the words (x, y),
// and turned to (y, -x). Y15 gathers the bits of both coordinates plus smallReach.
#define CORNER(i, place, turned) \
	POINTS(i, 0, X0, Y0);                     \
	POINTS(i, 1, X1, Y1);                     \
	POINTS(i, 2, X2, Y2);                     \
	POINTS(i, 3, X3, Y3);                     \
	TRANSPOSE_ROWS;                           \
	VMOVUPS Y2, GROUP(smallGroup_depths, i);  \
	VMOVUPS Y3, GROUP(smallGroup_colours, i); \
	VMULPS PIXEL, Y0, Y0;                     \
	VMULPS PIXEL, Y1, Y1;                     \
	VCVTPS2DQ Y0, Y0;                         \
	VCVTPS2DQ Y1, Y1;                         \
	VPSUBD LEFT, Y0, Y0;                      \
	VPSUBD TOP, Y1, Y1;                       \
	VPOR Y0, Y15, Y15;                        \
	VPOR Y1, Y15, Y15;                        \
	VPSLLD $16, Y1, Y1;                       \
	VPBLENDW $0xaa, Y1, Y0, Y0;               \
	VPSUBW REACH, Y0, place;                  \
	VPSHUFB SWAP_WORDS, place, turned;        \
	VPSIGNW LAST_WORD, turned, turned

// EDGE keeps edge i, and sets weight to its exact value at the first pixel.
#define EDGE(i, from, turnedFrom, turnedTo, weight) \
	VPSUBW turnedTo, turnedFrom, Y0;             \
	VPMADDWD turnedTo, from, weight;             \
	VPSRAD $const_subpixelBits, weight, Y1;      \
	VMOVDQU Y0, GROUP(smallGroup_edgeSlopes, i); \
	VMOVDQU Y1, GROUP(smallGroup_edge, i)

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

// TRIM sets perX and perY to the slopes of edge i, and adds to Y6 and Y7 the blocks that lie wholly
// outside it. It takes the edge at each block's best pixel, with 16 more for rounding. Each row
// of blocks adds a half too, so that a level edge divides by something.
#define TRIM(i, perX, perY) \
	VMOVDQU GROUP(smallGroup_edgeSlopes, i), perY; \
	VPMADDWD FIRST_WORD, perY, perX;               \
	VPSRAD $16, perY, perY;                        \
	VCVTDQ2PS perX, perX;                          \
	VCVTDQ2PS perY, perY;                          \
	VCVTDQ2PS GROUP(smallGroup_edge, i), Y0;       \
	VXORPS Y3, Y3, Y3;                             \
	VMAXPS Y3, perX, Y1;                           \
	VMAXPS Y3, perY, Y2;                           \
	VMULPS THREE, Y1, Y1;                          \
	VADDPS SIXTEEN, Y2, Y2;                        \
	VADDPS Y1, Y0, Y0;                             \
	VADDPS Y2, Y0, Y0;                             \
	VADDPS perY, perY, Y2;                         \
	VADDPS HALF, Y2, Y2;                           \
	VMOVAPS ONE, Y3;                               \
	VDIVPS Y2, Y3, Y4;                             \
	VMULPS Y4, Y0, Y0;                             \
	VSUBPS Y0, Y3, Y0;                             \
	VMULPS MINUS_FOUR, perX, Y1;                   \
	VMULPS Y4, Y1, Y1;                             \
	VPSRAD $31, Y2, Y2;                            \
	VPACKSSDW Y2, Y2, Y2;                          \
	VPACKSSWB Y2, Y2, Y2;                          \
	FOUR_COLUMNS(Y6);                              \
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

// WORD_PAIR puts the low word of high above that of low, in high.
#define WORD_PAIR(low, high) \
	VPSLLD $16, high, high; \
	VPBLENDW $0xaa, high, low, high

// func setUpSmallVector(b *Batch, tiles *tile, corners *[3]uintptr, groups int) (large uint32)
//
// SI is the first tile of the group at R8, and R9 its corners. CX counts the tiles before it.
TEXT ·setUpSmallVector(SB), NOSPLIT, $416-36
	MOVQ         b+0(FP), BX
	MOVQ         tiles+8(FP), SI
	MOVQ         corners+16(FP), R9
	MOVQ         groups+24(FP), R10
	LEAQ         (Batch_small+smallTriangles_groups)(BX), R8
	LEAQ         31(SP), DI
	ANDQ         $-32, DI
	XORL         CX, CX
	XORL         R11, R11
	KEEP_SPLAT(F_64, PIXEL)
	KEEP_SPLAT((const_smallReach*0x10001), REACH)
	KEEP_SPLAT(F_1, ONE)
	KEEP_SPLAT(F_HALF, HALF)
	KEEP_SPLAT(F_3, THREE)
	KEEP_SPLAT(F_4, FOUR)
	KEEP_SPLAT(F_MINUS_4, MINUS_FOUR)
	KEEP_SPLAT(F_16, SIXTEEN)
	KEEP_SPLAT(0x7fffffff, MAGNITUDE)
	KEEP_SPLAT((32-const_smallReach), FIRST_PIXEL)
	VPBROADCASTD Batch_top(BX), Y1
	VPSLLD       $const_subpixelBits, Y1, Y1
	VPADDD       Y0, Y1, Y1
	VMOVDQA      Y1, TOP

group:
	TILES(0, X0, Y0)
	TILES(1, X1, Y1)
	TILES(2, X2, Y2)
	TILES(3, X3, Y3)
	TRANSPOSE_ROWS
	VMOVDQU Y0, GROUP(smallGroup_blocks, 0)
	VMOVDQU Y1, GROUP(smallGroup_blocks, 1)
	VPMADDWD FIRST_WORD, Y3, Y3
	VMOVDQU Y3, GROUP(smallGroup_column, 0)
	VPSLLD  $(const_subpixelBits+2), Y3, Y3
	VPADDD  FIRST_PIXEL, Y3, Y3
	VMOVDQA Y3, LEFT
	VPXOR   Y15, Y15, Y15
	CORNER(0, Y6, Y7)
	CORNER(1, Y8, Y10)
	CORNER(2, Y11, Y13)
	EDGE(0, Y8, Y10, Y13, Y8)
	EDGE(1, Y11, Y13, Y7, Y9)
	EDGE(2, Y6, Y7, Y10, Y12)

	// From here Y15 is all ones for the small triangles. Y8 is one over the area.
	VPADDD    Y9, Y8, Y8
	VPADDD    Y12, Y8, Y8
	VPXOR     Y6, Y6, Y6
	VPXOR     Y7, Y7, Y7
	VPSRLD    $15, Y15, Y15
	VPCMPEQD  Y6, Y15, Y15
	VPCMPGTD  Y6, Y8, Y0
	VPAND     Y0, Y15, Y15
	VCVTDQ2PS Y8, Y8
	VMOVAPS   ONE, Y0
	VDIVPS    Y8, Y0, Y8
	TRIM(0, Y10, Y11)
	TRIM(1, Y10, Y11)
	TRIM(2, Y13, Y14)
	VCVTDQ2PS Y9, Y9
	VCVTDQ2PS Y12, Y12
	VMULPS    Y8, Y9, Y9
	VMULPS    Y8, Y12, Y12
	VMULPS    PIXEL, Y8, Y8
	VMULPS    Y8, Y10, Y10
	VMULPS    Y8, Y11, Y11
	VMULPS    Y8, Y13, Y13
	VMULPS    Y8, Y14, Y14
	VANDPS    MAGNITUDE, Y10, Y0
	VANDPS    MAGNITUDE, Y11, Y1
	VANDPS    MAGNITUDE, Y13, Y2
	VANDPS    MAGNITUDE, Y14, Y3
	VMAXPS    Y1, Y0, Y0
	VMAXPS    Y3, Y2, Y2
	VMAXPS    Y2, Y0, Y0
	VCMPPS    AT_LEAST, SIXTEEN, Y0, Y0
	VPANDN    Y15, Y0, Y15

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
