#include "vector_amd64.h"

// LEAST_OF_FOUR loads four rows of a column from SI on, and leaves each row's least depth in
// either half of its block in that half of out. It moves SI on, and spoils Y0 to Y3.
#define LEAST_OF_FOUR(out) \
	VMOVUPS (SI), Y0;             \
	VMOVUPS (SI)(DX*2), Y2;       \
	VUNPCKLPS (SI)(DX*1), Y0, Y1; \
	VUNPCKHPS (SI)(DX*1), Y0, Y0; \
	VUNPCKLPS (SI)(BX*1), Y2, Y3; \
	VUNPCKHPS (SI)(BX*1), Y2, Y2; \
	VMINPS Y1, Y0, Y0;            \
	VMINPS Y3, Y2, Y2;            \
	VUNPCKLPD Y2, Y0, Y1;         \
	VUNPCKHPD Y2, Y0, Y0;         \
	VMINPS Y1, Y0, out;           \
	LEAQ (SI)(DX*4), SI

// func surveyVector(far *[blockRows]float32, depth *floats, stride, columns int)
TEXT ·surveyVector(SB), NOSPLIT, $0-32
	MOVQ far+0(FP), DI
	MOVQ depth+8(FP), R8
	MOVQ stride+16(FP), DX
	MOVQ columns+24(FP), CX
	SHLQ $5, DX
	LEAQ (DX)(DX*2), BX

column:
	MOVQ       R8, SI
	LEAST_OF_FOUR(Y4)
	LEAST_OF_FOUR(Y5)
	VPERM2F128 $0x21, Y5, Y4, Y0
	VBLENDPS   $0xf0, Y5, Y4, Y1
	VMINPS     Y1, Y0, Y0
	VMOVUPS    Y0, (DI)
	ADDQ       $32, R8
	ADDQ       $32, DI
	DECQ       CX
	JNZ        column
	VZEROUPPER
	RET

// func openVector(far *[blockRows]float32, columns int, z float32) uint32
TEXT ·openVector(SB), NOSPLIT, $0-28
	MOVQ         far+0(FP), SI
	MOVQ         columns+8(FP), CX
	VBROADCASTSS z+16(FP), Y1
	VMOVAPS      Y1, Y0

column:
	VMINPS    (SI), Y0, Y0
	ADDQ      $32, SI
	DECQ      CX
	JNZ       column
	VCMPPS    ABOVE, Y0, Y1, Y0
	VMOVMSKPS Y0, AX
	MOVL      AX, ret+24(FP)
	VZEROUPPER
	RET

// WORDS sets the low words of x to four constants, the last one first.
#define WORDS(words, x) \
	MOVQ $words, AX; \
	VMOVQ AX, x

// OPEN sets out to a bit for each block of four columns at DX that has something
// further than Y4. Y9 undoes the way that packing mixes the halves of a vector.
#define OPEN(first, out) \
	VCMPPS ABOVE, (32*first)(DX), Y4, Y0;    \
	VCMPPS ABOVE, (32*first+32)(DX), Y4, Y1; \
	VCMPPS ABOVE, (32*first+64)(DX), Y4, Y2; \
	VCMPPS ABOVE, (32*first+96)(DX), Y4, Y3; \
	VPACKSSDW Y1, Y0, Y0;                    \
	VPACKSSDW Y3, Y2, Y2;                    \
	VPACKSSWB Y2, Y0, Y0;                    \
	VPERMD Y0, Y9, Y0;                       \
	VPMOVMSKB Y0, out

// FETCH_POINT asks for a corner of the triangle at SI, which another core may have made.
#define FETCH_POINT(i) \
	MOVL (4*i)(SI), AX; \
	ADDQ AX, AX;        \
	PREFETCHT0 (R15)(AX*8)

// func selectVector(b *Batch, out *tile, triangles *frame.Triangle, count int, first int32, points *frame.Point) int
//
// Which tiles are kept is hard to predict, so each is written, and DI moves on
// only past those. R8 is the tile's column and R9 how many the triangle has left,
// R10 the bits of its rows in every column, and R11 its number. CX has a bit for
// each triangle that reaches the band.
TEXT ·selectVector(SB), NOSPLIT, $0-56
	MOVQ         b+0(FP), BX
	MOVQ         out+8(FP), DI
	MOVQ         count+24(FP), DX
	LEAQ         (DX)(DX*2), SI
	SHLQ         $3, SI
	ADDQ         triangles+16(FP), SI
	MOVL         Batch_top(BX), R8
	LEAL         const_BandHeight(R8), R9
	XORL         CX, CX

reach:
	// The next patch is likely to be wanted too.
	PREFETCHT0 (const_selectSize/2*TRIANGLE_SIZE)(SI)

	// Both differences are negative if it does.
	SUBQ    $TRIANGLE_SIZE, SI
	MOVWLSX (TRIANGLE_BOUNDS+2)(SI), AX
	MOVWLSX (TRIANGLE_BOUNDS+6)(SI), R10
	SUBL    R9, AX
	MOVL    R8, R11
	SUBL    R10, R11
	ANDL    R11, AX
	ADDL    AX, AX
	ADCL    CX, CX
	DECQ    DX
	JNZ     reach
	TESTL   CX, CX
	JZ      done

	MOVQ         Batch_far(BX), R12
	MOVQ         $0x0101010101010101, R13
	MOVQ         $-1, R14
	MOVQ         points+40(FP), R15
	WORDS(0x0703060205010400, X9)
	VPMOVZXBD    X9, Y9
	WORDS(0x0001000300000000, X11)
	WORDS(0x8000400080004000, X10)
	VPBROADCASTD Batch_top(BX), X15
	VPSLLD       $16, X15, X15
	VPXOR        X14, X14, X14
	VPBROADCASTD Batch_width(BX), X13
	WORDS(0x0010000000100000, X0)
	VPOR         X0, X13, X13

triangle:
	TZCNTL CX, R11
	LEAQ   (R11)(R11*2), SI
	SHLQ   $3, SI
	ADDQ   triangles+16(FP), SI
	ADDL   first+32(FP), R11
	FETCH_POINT(0)
	FETCH_POINT(1)
	FETCH_POINT(2)

	// Its bounds from the band's corner, kept inside it, rounded out, and in blocks.
	VMOVQ    TRIANGLE_BOUNDS(SI), X0
	VPSUBSW  X15, X0, X0
	VPMAXSW  X14, X0, X0
	VPMINSW  X13, X0, X0
	VPADDW   X11, X0, X0
	VPMULHUW X10, X0, X0
	VMOVQ    X0, AX
	MOVWLZX  AX, R8
	RORXQ    $16, AX, BX
	RORXQ    $32, AX, R9
	SHRQ     $48, AX
	MOVWLZX  R9, R9
	SHLXL    BX, R14, R10
	BZHIL    AX, R10, R10
	IMULQ    R13, R10
	VBROADCASTSS TRIANGLE_Z(SI), Y4
	SUBL     R8, R9
	JLE      next

tile:
	MOVQ  R8, DX
	SHLQ  $5, DX
	ADDQ  R12, DX
	OPEN(0, AX)
	OPEN(4, BX)
	SHLQ  $32, BX
	ORQ   BX, AX
	MOVL  $const_tileColumns, BX
	CMPL  R9, BX
	CMOVLLT R9, BX
	SHLL  $3, BX
	BZHIQ BX, AX, AX
	XORL  BX, BX
	ANDQ  R10, AX
	SETNE BX
	MOVQ  AX, tile_blocks(DI)
	MOVL  R11, tile_triangle(DI)
	MOVL  R8, tile_column(DI)
	SHLL  $4, BX
	ADDQ  BX, DI
	ADDL  $const_tileColumns, R8
	SUBL  $const_tileColumns, R9
	JGT   tile

next:
	BLSRL CX, CX
	JNZ   triangle

done:
	SUBQ out+8(FP), DI
	SHRQ $4, DI
	MOVQ DI, ret+48(FP)
	VZEROUPPER
	RET
