#include "vector_amd64.h"

// func hidesVector(depth *floats, stride, columns, rows int, z float32) bool
TEXT ·hidesVector(SB), NOSPLIT, $0-41
	MOVQ         depth+0(FP), SI
	MOVQ         stride+8(FP), BX
	MOVQ         columns+16(FP), R8
	MOVQ         rows+24(FP), CX
	VBROADCASTSS z+32(FP), Y1
	SHLQ         $5, BX
	SHLQ         $5, R8
	VMOVAPS      Y1, Y0

row:
	MOVQ R8, AX

block:
	VMINPS  -32(SI)(AX*1), Y0, Y0
	SUBQ    $32, AX
	JNZ     block
	VCMPPS  ABOVE, Y0, Y1, Y2
	VTESTPS Y2, Y2
	JNZ     done
	ADDQ    BX, SI
	DECQ    CX
	JNZ     row

done:
	SETEQ ret+40(FP)
	VZEROUPPER
	RET

// func selectVector(out, from *frame.Triangle, count int, top int32) int
//
// Which triangles are kept is hard to predict, so each is copied, and DI moves on
// only past those.
TEXT ·selectVector(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ count+16(FP), CX
	MOVL top+24(FP), R8
	LEAL const_BandHeight(R8), R9
	XORL R10, R10

loop:
	VMOVUPS (SI), X0
	MOVL    16(SI), AX
	VMOVUPS X0, (DI)
	MOVL    AX, 16(DI)
	MOVWLSX TRIANGLE_TOP(SI), AX
	MOVWLSX TRIANGLE_BOTTOM(SI), BX
	SUBL    R9, AX
	MOVL    R8, DX
	SUBL    BX, DX
	ANDL    DX, AX
	SHRL    $31, AX
	ADDQ    AX, R10
	LEAQ    (AX)(AX*4), AX
	LEAQ    (DI)(AX*4), DI
	ADDQ    $TRIANGLE_SIZE, SI
	DECQ    CX
	JNZ     loop
	MOVQ    R10, ret+32(FP)
	RET

// CORNER loads the place and depth of one of the triangle's points.
#define CORNER(i, x, y, z) \
	MOVL (4*i)(BX), AX;                 \
	ADDQ AX, AX;                        \
	VBROADCASTSS POINT_X(DX)(AX*8), x;  \
	VBROADCASTSS POINT_Y(DX)(AX*8), y;  \
	VBROADCASTSS POINT_Z(DX)(AX*8), z

// func trianglesVector(b *Batch, job *triangleJob, triangles *frame.Triangle, count int) int
//
// Triangles are a few pixels each, so branches cost more than sums. One loop
// takes all a triangle's blocks. It writes each at SI, which moves on if any of
// the block shows, as does the count in R15.
//
// BX is the triangle and R14 its number. CX is the block's column, which runs from
// R8 up to R9; R10 is its row times 32, and R11 the index of that row's start.
// R12 counts the blocks that are left.
TEXT ·trianglesVector(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), DI
	MOVQ triangles+16(FP), BX
	LEAQ Batch_blocks(DI), SI
	XORL R14, R14
	XORL R15, R15

triangle:
	MOVQ    job+8(FP), DX
	MOVWLSX TRIANGLE_LEFT(BX), R8
	MOVWLSX TRIANGLE_RIGHT(BX), R9
	CMPL    R8, triangleJob_left(DX)
	CMOVLLT triangleJob_left(DX), R8
	CMPL    R9, triangleJob_right(DX)
	CMOVLGT triangleJob_right(DX), R9
	SHRL    $2, R8
	ADDL    $3, R9
	SARL    $2, R9
	MOVL    R9, R12
	SUBL    R8, R12
	JLE     finished
	MOVWLSX TRIANGLE_TOP(BX), R10
	MOVWLSX TRIANGLE_BOTTOM(BX), R13
	XORL    AX, AX
	SUBL    Batch_top(DI), R10
	CMOVLLT AX, R10
	SUBL    Batch_top(DI), R13
	MOVL    $const_BandHeight, AX
	CMPL    R13, AX
	CMOVLGT AX, R13
	SHRL    $1, R10
	INCL    R13
	SARL    $1, R13
	SUBL    R10, R13
	JLE     finished
	IMULL   R13, R12
	LEAL    (R12)(R15*1), AX
	CMPL    AX, $const_batchSize
	JGT     full

	MOVL  R8, CX
	MOVL  R10, R11
	IMULQ Batch_stride(DI), R11
	SHLL  $5, R10
	MOVL  triangleJob_write(DX), R13
	MOVQ  triangleJob_points(DX), DX
	CORNER(0, Y15, Y14, Y13)
	CORNER(1, Y12, Y11, Y10)
	CORNER(2, Y9, Y8, Y7)

block:
	// Y0 to Y2 weigh the points: first on the screen, then in space.
	MOVQ           Batch_centresX(DI), DX
	LEAQ           (CX)(CX*1), AX
	VBROADCASTF128 (DX)(AX*8), Y5
	VMOVUPS        Batch_centresY(DI)(R10*1), Y6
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

	LEAQ      (R11)(CX*1), DX
	MOVL      DX, block_index(SI)
	MOVL      R14, block_triangle(SI)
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

kept:
	ADDL   $255, AX
	SHRL   $8, AX
	ADDL   AX, R15
	IMUL3Q $block__size, AX, AX
	ADDQ   AX, SI

	LEAQ    32(R10), AX
	MOVQ    Batch_stride(DI), DX
	ADDQ    R11, DX
	INCL    CX
	CMPL    CX, R9
	CMOVQEQ R8, CX
	CMOVQEQ AX, R10
	CMOVQEQ DX, R11
	DECL    R12
	JNZ     block

finished:
	ADDQ $TRIANGLE_SIZE, BX
	INCQ R14
	CMPQ R14, count+24(FP)
	JLT  triangle

full:
	MOVQ R15, Batch_count(DI)
	MOVQ R14, ret+32(FP)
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
	FIELD(BX)
	SPLAT(F_256, X15, Y15)
	SPLAT(F_256TH, X14, Y14)
	EACH_BLOCK
	MOVL   block_triangle(SI), AX
	LEAQ   (AX)(AX*4), AX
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
