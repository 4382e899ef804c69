#include "textflag.h"
#include "go_asm.h"

// CROSS sets x to the pixel after the edge in eight rows, and within to all ones in those that it crosses.
// Y4 to Y7 are its First, End, X and Slope.
#define CROSS(rows, x, within) \
	VPSUBD Y4, rows, x;        \
	VPCMPGTD rows, Y5, within; \
	VPANDN within, x, within;  \
	VCVTDQ2PS x, x;            \
	VMULPS Y7, x, x;           \
	VADDPS x, Y6, x;           \
	VROUNDPS $10, x, x;        \
	VCVTPS2DQ x, x

// WIDEN_ROWS moves the ends of those rows outwards, but not past the limit in Y4.
#define WIDEN_ROWS(inner, outer, x, within, ends) \
	inner Y4, x, x;   \
	outer ends, x, x; \
	VBLENDVPS within, x, ends, ends

// KEEP_SPANS stores eight spans from a row on, kept between Y4 and Y5.
#define KEEP_SPANS(row, left, right) \
	VPMAXSD Y4, left, left;              \
	VPMINSD Y5, right, right;            \
	VPUNPCKLDQ right, left, Y0;          \
	VPUNPCKHDQ right, left, Y1;          \
	VMOVDQU X0, (8*row)(DI);             \
	VMOVDQU X1, (8*row+16)(DI);          \
	VEXTRACTI128 $1, Y0, (8*row+32)(DI); \
	VEXTRACTI128 $1, Y1, (8*row+48)(DI)

// func outlineVector(spans *[OutlineRows]Span, edges *Edge, count int, top, left, right int32)
//
// Y15 and Y14 are the rows, Y13 and Y12 their left ends, and Y11 and Y10 their right.
TEXT ·outlineVector(SB), NOSPLIT, $0-36
	MOVQ         spans+0(FP), DI
	MOVQ         edges+8(FP), SI
	MOVQ         count+16(FP), CX
	VBROADCASTSS top+24(FP), Y0
	MOVQ         $0x0706050403020100, AX
	MOVQ         $0x0f0e0d0c0b0a0908, DX
	VMOVQ        AX, X15
	VMOVQ        DX, X14
	VPMOVZXBD    X15, Y15
	VPMOVZXBD    X14, Y14
	VPADDD       Y0, Y15, Y15
	VPADDD       Y0, Y14, Y14
	MOVL         $const_MaxSize, AX
	VMOVD        AX, X13
	VPBROADCASTD X13, Y13
	VMOVDQA      Y13, Y12
	VPXOR        Y11, Y11, Y11
	VPXOR        Y10, Y10, Y10

edge:
	VPBROADCASTD Edge_First(SI), Y4
	VPBROADCASTD Edge_End(SI), Y5
	VBROADCASTSS Edge_X(SI), Y6
	VBROADCASTSS Edge_Slope(SI), Y7
	CROSS(Y15, Y0, Y1)
	CROSS(Y14, Y2, Y3)
	VPBROADCASTD Edge_Limit(SI), Y4
	CMPB         Edge_Right(SI), $0
	JNE          rightEdge
	WIDEN_ROWS(VPMAXSD, VPMINSD, Y0, Y1, Y13)
	WIDEN_ROWS(VPMAXSD, VPMINSD, Y2, Y3, Y12)
	JMP          next

rightEdge:
	WIDEN_ROWS(VPMINSD, VPMAXSD, Y0, Y1, Y11)
	WIDEN_ROWS(VPMINSD, VPMAXSD, Y2, Y3, Y10)

next:
	ADDQ         $Edge__size, SI
	DECQ         CX
	JNZ          edge
	VBROADCASTSS left+28(FP), Y4
	VBROADCASTSS right+32(FP), Y5
	KEEP_SPANS(0, Y13, Y11)
	KEEP_SPANS(8, Y12, Y10)
	VZEROUPPER
	RET
