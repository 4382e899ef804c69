#include "vector_amd64.h"

// func keepAtDepthVector(b *Batch)
TEXT ·keepAtDepthVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI
	MOVQ Batch_depth(DI), R11
	EACH_BLOCK
	MOVL    block_index(SI), DX
	SHLQ    $5, DX
	VMOVUPS block_z(SI), Y0
	VCMPPS  EQUAL, (R11)(DX*1), Y0, Y0
	VPAND   block_mask(SI), Y0, Y0
	VMOVDQU Y0, block_mask(SI)
	NEXT_BLOCK

// func keepAlphaVector(b *Batch, low, span, set uint32)
TEXT ·keepAlphaVector(SB), NOSPLIT, $0-20
	MOVQ         b+0(FP), DI
	VBROADCASTSS low+8(FP), Y15
	VBROADCASTSS span+12(FP), Y14
	VBROADCASTSS set+16(FP), Y13
	EACH_BLOCK
	VMOVDQU  COLOUR(SI), Y0
	VPSRLD   $24, Y0, Y1
	VPSUBD   Y15, Y1, Y1
	VPMINUD  Y14, Y1, Y2
	VPCMPEQD Y1, Y2, Y1
	VPAND    block_mask(SI), Y1, Y1
	VPOR     Y13, Y0, Y0
	VMOVDQU  Y1, block_mask(SI)
	VMOVDQU  Y0, COLOUR(SI)
	NEXT_BLOCK

// func fadeVector(b *Batch, opacity float32)
TEXT ·fadeVector(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), DI
	PACK_CONSTANTS
	SPLAT(F_1, X12, Y12)
	VBROADCASTSS opacity+8(FP), Y11
	EACH_BLOCK
	VSUBPS  SLOT_T(SI), Y12, Y0
	VMULPS  Y11, Y0, Y0
	CHANNEL(Y0)
	VPSLLD  $24, Y0, Y0
	VPOR    LIGHT(SI), Y0, Y0
	VMOVDQU Y0, LIGHT(SI)
	NEXT_BLOCK

// FACTOR sets out to what some masks pick of the source in Y1, its alpha in Y2 and
// the band's colour in Y0. It spoils Y5.
#define FACTOR(source, alpha, dest, inverse, out) \
	VPAND source, Y1, out; \
	VPAND alpha, Y2, Y5;   \
	VPOR Y5, out, out;     \
	VPAND dest, Y0, Y5;    \
	VPOR Y5, out, out;     \
	VPXOR inverse, out, out

// TIMES_WORDS multiplies each word of c by that of by, where 255 is one. It spoils
// by and Y7.
#define TIMES_WORDS(c, by) \
	VPSRLW $7, by, Y7;      \
	VPADDW Y7, by, by;      \
	VPMULLW by, c, c;       \
	VPADDW HALF_WORD, c, c; \
	VPSRLW $8, c, c

// TIMES does so for each byte. It spoils by and Y5 to Y7.
#define TIMES(c, by) \
	SPLIT(c, Y5);        \
	SPLIT(by, Y6);       \
	TIMES_WORDS(c, by);  \
	TIMES_WORDS(Y5, Y6); \
	JOIN(c, Y5)

// func combineVector(b *Batch, factors *[2]factor)
TEXT ·combineVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	MOVQ         factors+8(FP), BX
	MOVQ         Batch_colour(DI), R10
	VBROADCASTSS factor_source(BX), Y15
	VBROADCASTSS factor_alpha(BX), Y14
	VBROADCASTSS factor_dest(BX), Y13
	VBROADCASTSS factor_inverse(BX), Y12
	VBROADCASTSS (factor__size+factor_source)(BX), Y11
	VBROADCASTSS (factor__size+factor_alpha)(BX), Y10
	VBROADCASTSS (factor__size+factor_dest)(BX), Y9
	VBROADCASTSS (factor__size+factor_inverse)(BX), Y8
	EACH_BLOCK
	MOVL      block_index(SI), DX
	SHLQ      $5, DX
	VMOVDQU   (R10)(DX*1), Y0
	VMOVDQU   COLOUR(SI), Y1
	VPSRLD    $24, Y1, Y2
	VPSLLD    $8, Y2, Y3
	VPOR      Y3, Y2, Y2
	VPSHUFB   LOW_WORD, Y2, Y2
	FACTOR(Y15, Y14, Y13, Y12, Y3)
	FACTOR(Y11, Y10, Y9, Y8, Y4)
	VMOVDQU   Y0, Y2
	TIMES(Y1, Y3)
	TIMES(Y2, Y4)
	VPADDUSB  Y2, Y1, Y1
	VMOVDQU   block_mask(SI), Y2
	VBLENDVPS Y2, Y1, Y0, Y0
	VMOVDQU   Y0, (R10)(DX*1)
	NEXT_BLOCK
