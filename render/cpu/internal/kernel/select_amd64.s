#include "vector_amd64.h"

// WORDS sets the low words of x to four constants, the last one first.
#define WORDS(words, x) \
	MOVQ $words, AX; \
	VMOVQ AX, x

// HIDDEN sets out to a bit for each block of four columns from R8 on that is wholly nearer than
// Y4. R12 is the survey, and DX twice R8.
#define HIDDEN(first, out) \
	VMOVDQU (16*first)(R12)(DX*8), Y0;    \
	VMOVDQU (16*first+32)(R12)(DX*8), Y1; \
	VPCMPGTW Y4, Y0, Y0;                  \
	VPCMPGTW Y4, Y1, Y1;                  \
	VPACKSSWB Y1, Y0, Y0;                 \
	VPERMQ $0xd8, Y0, Y0;                 \
	VPMOVMSKB Y0, out

// OPEN sets AX to the other blocks of a tile at column R8, in the rows of R10 and in as many
// columns as R9 has left. It spoils DX.
#define OPEN \
	LEAQ (R8)(R8*1), DX;         \
	HIDDEN(0, AX);               \
	HIDDEN(4, DX);               \
	SHLQ $32, DX;                \
	ORQ DX, AX;                  \
	MOVL $const_tileColumns, DX; \
	CMPL R9, DX;                 \
	CMOVLLT R9, DX;              \
	SHLL $3, DX;                 \
	BZHIQ DX, R10, DX;           \
	ANDNQ DX, AX, AX

// func siftVector(b *Batch, out *int32, room int, patches *frame.Patch, boxes *frame.Boxes, count int) (done, found int)
//
// SI is patch number R14, and R11 counts those that are found.
TEXT ·siftVector(SB), NOSPLIT, $0-64
	MOVQ         b+0(FP), BX
	MOVQ         out+8(FP), DI
	MOVQ         patches+24(FP), SI
	MOVQ         Batch_far(BX), R12
	MOVQ         $0x0101010101010101, R13
	MOVL         Batch_top(BX), R15
	XORL         R14, R14
	XORL         R11, R11
	WORDS(0x0001000300000000, X11)
	WORDS(0x8000400080004000, X10)
	VPBROADCASTD Batch_top(BX), X15
	VPSLLD       $16, X15, X15
	VPXOR        X14, X14, X14
	VPBROADCASTD Batch_width(BX), X13
	WORDS(0x0010000000100000, X0)
	VPOR         X0, X13, X13

patch:
	// Both differences are negative if it reaches the band.
	MOVWLSX 2(SI), AX
	MOVWLSX 6(SI), CX
	MOVL    R15, DX
	SUBL    DX, AX
	SUBL    CX, DX
	SUBL    $const_BandHeight, AX
	TESTL   DX, AX
	JPL     next

	// Its bounds from the band's corner, kept inside it, rounded out, and in blocks.
	VMOVQ        (SI), X0
	VPSUBSW      X15, X0, X0
	VPMAXSW      X14, X0, X0
	VPMINSW      X13, X0, X0
	VPADDW       X11, X0, X0
	VPMULHUW     X10, X0, X0
	VMOVQ        X0, AX
	MOVWLZX      AX, R8
	RORXQ        $16, AX, CX
	RORXQ        $32, AX, R9
	SHRQ         $48, AX
	MOVWLZX      R9, R9
	MOVL         $-1, R10
	SHLXL        CX, R10, R10
	BZHIL        AX, R10, R10
	IMULQ        R13, R10
	VPBROADCASTW PATCH_Z(SI), Y4
	XORL         CX, CX
	SUBL         R8, R9
	JLE          next

tile:
	OPEN
	ORQ   AX, CX
	ADDL  $const_tileColumns, R8
	SUBL  $const_tileColumns, R9
	JGT   tile
	TESTQ CX, CX
	JZ    next

	IMUL3Q     $BOXES_SIZE, R14, AX
	ADDQ       boxes+32(FP), AX
	PREFETCHT0 BOXES_LEFT(AX)
	PREFETCHT0 BOXES_TOP(AX)
	PREFETCHT0 BOXES_RIGHT(AX)
	PREFETCHT0 BOXES_BOTTOM(AX)
	PREFETCHT0 BOXES_Z(AX)
	MOVL       R14, (DI)(R11*4)
	INCQ       R11
	CMPQ       R11, room+16(FP)
	JLT        next
	INCQ       R14
	JMP        done

next:
	ADDQ $PATCH_SIZE, SI
	INCQ R14
	CMPQ R14, count+40(FP)
	JLT  patch

done:
	MOVQ R14, done+48(FP)
	MOVQ R11, found+56(FP)
	VZEROUPPER
	RET

// ROWS_ABOVE sets a byte of out for each of the triangles at R15, with a bit for each row of
// blocks that ends at or above one of its bounds, less top. It spoils Y2.
#define ROWS_ABOVE(bound, top, out) \
	VMOVDQU bound(R15), out;     \
	VMOVDQU (bound+32)(R15), Y2; \
	VPSUBSW top, out, out;       \
	VPSUBSW top, Y2, Y2;         \
	VPSRAW $1, out, out;         \
	VPSRAW $1, Y2, Y2;           \
	VPACKUSWB Y2, out, out;      \
	VPMINUB ROW_LIMIT, out, out; \
	VPSHUFB out, Y5, out

// The frame holds the rows of each triangle, its first column and how many it has.
#define ROWS    0
#define FIRSTS  32
#define COUNTS  96

// COLUMNS finds those last two for half of the triangles. Y8 is the band's width.
#define COLUMNS(half) \
	VPMAXSW (BOXES_LEFT+32*half)(R15), Y14, Y0;  \
	VPMAXSW (BOXES_RIGHT+32*half)(R15), Y14, Y1; \
	VPMINSW Y8, Y0, Y0;                          \
	VPMINSW Y8, Y1, Y1;                          \
	VPADDW Y12, Y1, Y1;                          \
	VPSRLW $2, Y0, Y0;                           \
	VPSRLW $2, Y1, Y1;                           \
	VPSUBUSW Y0, Y1, Y1;                         \
	VMOVDQU Y0, (FIRSTS+32*half)(SP);            \
	VMOVDQU Y1, (COUNTS+32*half)(SP)

// LOCATE keeps the address of a corner of the triangle at BX, and asks for that point.
#define LOCATE(i) \
	MOVL (4*i)(BX), AX; \
	SHLQ $4, AX;        \
	ADDQ R9, AX;        \
	PREFETCHT0 (AX);    \
	MOVQ AX, (8*i)(DX)

// func selectVector(b *Batch, out *tile, corners *[3]uintptr, patch *frame.Patch, boxes *frame.Boxes, triangles *[3]uint32, points *frame.Point) int
//
// CX has a bit for each triangle that reaches the band. Which tiles are kept is hard to predict, so each
// is written, and DI moves on only past those.
TEXT ·selectVector(SB), NOSPLIT, $160-64
	MOVQ         b+0(FP), BX
	MOVQ         out+8(FP), DI
	MOVQ         patch+24(FP), SI
	MOVQ         boxes+32(FP), R15
	MOVQ         Batch_far(BX), R12
	MOVQ         Batch_selected(BX), R14
	MOVQ         $0x0101010101010101, R13
	VPBROADCASTW Batch_top(BX), Y7
	VPSUBW       ONE_WORDS, Y7, Y6
	VPXOR        Y14, Y14, Y14
	VPBROADCASTW Batch_width(BX), Y8
	VMOVDQU      BELOW, Y5
	SPLAT(0x00030003, X12, Y12)
	ROWS_ABOVE(BOXES_TOP, Y7, Y0)
	ROWS_ABOVE(BOXES_BOTTOM, Y6, Y1)
	VPANDN    Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VMOVDQU   Y0, ROWS(SP)
	VPCMPEQB  Y14, Y0, Y0
	VPMOVMSKB Y0, CX
	COLUMNS(0)
	COLUMNS(1)
	ANDNL     PATCH_KEPT(SI), CX, CX
	JZ        done

triangle:
	TZCNTL       CX, R11
	MOVBLZX      ROWS(SP)(R11*1), R10
	MOVWLZX      FIRSTS(SP)(R11*2), R8
	MOVWLZX      COUNTS(SP)(R11*2), R9
	VPBROADCASTW BOXES_Z(R15)(R11*2), Y4
	IMULQ        R13, R10
	ADDL         PATCH_FIRST(SI), R11

tile:
	LEAQ    tile__size(DI), BX
	OPEN
	MOVQ    AX, tile_blocks(DI)
	MOVL    R11, tile_triangle(DI)
	MOVW    R8, tile_column(DI)
	MOVW    R14, tile_candidate(DI)
	CMOVQNE BX, DI
	ADDL    $const_tileColumns, R8
	SUBL    $const_tileColumns, R9
	JGT     tile
	BLSRL   CX, CX
	JNZ     triangle

	MOVQ out+8(FP), SI
	MOVQ corners+16(FP), DX
	MOVQ triangles+40(FP), R8
	MOVQ points+48(FP), R9
	CMPQ SI, DI
	JEQ  done

locate:
	MOVL tile_triangle(SI), BX
	LEAQ (BX)(BX*2), BX
	LEAQ (R8)(BX*4), BX
	LOCATE(0)
	LOCATE(1)
	LOCATE(2)
	ADDQ $24, DX
	ADDQ $tile__size, SI
	CMPQ SI, DI
	JNE  locate

done:
	SUBQ out+8(FP), DI
	SHRQ $4, DI
	MOVQ DI, ret+56(FP)
	VZEROUPPER
	RET
