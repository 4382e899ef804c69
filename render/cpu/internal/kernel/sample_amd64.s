#include "vector_amd64.h"
#include "smooth_amd64.h"

// WRAP sets out to which of size steps a slot is in, once it is moved by Y15 and
// made to repeat. Y14 is -1. It spoils t and u.
#define WRAP(slot, size, out, t, u) \
	VADDPS slot(SI), Y15, out; \
	VROUNDPS $9, out, t;       \
	VCVTDQ2PS size, u;         \
	VSUBPS t, out, out;        \
	VMULPS u, out, out;        \
	VCVTTPS2DQ out, out;       \
	VPADDD Y14, size, t;       \
	VPMINUD t, out, out

// func sampleNearestVector(b *Batch, out *words, t *frame.Texture, shift float32)
TEXT ·sampleNearestVector(SB), NOSPLIT, $0-28
	MOVQ         b+0(FP), DI
	MOVQ         out+8(FP), BX
	MOVQ         t+16(FP), DX
	FIELD(BX)
	VBROADCASTSS shift+24(FP), Y15
	VPCMPEQD     Y14, Y14, Y14
	MOVQ         TEXTURE_TEXELS(DX), R8
	EACH_BLOCK
	VMOVDQU  block_level(SI), Y0
	VPERMD   TEXTURE_WIDTH(DX), Y0, Y1
	VPERMD   TEXTURE_HEIGHT(DX), Y0, Y2
	VPERMD   TEXTURE_OFFSET(DX), Y0, Y0
	WRAP(SLOT_U, Y1, Y3, Y5, Y6)
	WRAP(SLOT_V, Y2, Y4, Y5, Y6)
	VPMADDWD Y1, Y4, Y4
	VPADDD   Y3, Y0, Y0
	VPADDD   Y4, Y0, Y0
	VMOVDQU  Y0, block_scratch(SI)
	SECOND_LOOP
	FETCH_ALL(block_scratch, R8, Y1, Y2)
	VMOVDQU  Y2, (SI)(BX*1)
	NEXT_IN_SECOND_LOOP

// FINE_PLACE sets out to a slot's place in a level, plus half a texel. Y15 is the shift and Y14
// that half. It spoils Y6.
#define FINE_PLACE(slot, sizes, out) \
	VADDPS slot(R9), Y15, out;     \
	VROUNDPS $9, out, Y6;          \
	VSUBPS Y6, out, out;           \
	VPSLLD $const_fine, sizes, Y6; \
	VCVTDQ2PS Y6, Y6;              \
	VMULPS Y6, out, out;           \
	VCVTTPS2DQ out, out;           \
	VPADDD Y14, out, out

// func sampleSmoothVector(b *Batch, out *words, t *frame.Texture, shift float32)
//
// R9 is the block, and SI its taps.
TEXT ·sampleSmoothVector(SB), NOSPLIT, $32-28
	MOVQ         b+0(FP), DI
	MOVQ         out+8(FP), BX
	MOVQ         t+16(FP), DX
	VBROADCASTSS shift+24(FP), Y15
	SPLAT(64, X14, Y14)
	SPLAT(0x007f007f, X13, Y13)
	MOVQ         TEXTURE_TEXELS(DX), R8
	MOVQ         Batch_count(DI), CX
	LEAQ         Batch_blocks(DI), R9
	LEAQ         Batch_taps(DI), SI
	TESTQ        CX, CX
	JZ           done

address:
	VMOVDQU  block_level(R9), Y0
	VPERMD   TEXTURE_WIDTH(DX), Y0, Y1
	VPERMD   TEXTURE_HEIGHT(DX), Y0, Y2
	VPERMD   TEXTURE_OFFSET(DX), Y0, Y0
	FINE_PLACE(SLOT_U, Y1, Y3)
	FINE_PLACE(SLOT_V, Y2, Y4)
	VPSLLD   $16, Y4, Y5
	VPBLENDW $0xaa, Y5, Y3, Y5
	VPAND    Y13, Y5, Y5
	VPSRLD   $const_fine, Y3, Y3
	VPSLLD   $(16-const_fine), Y4, Y4
	VPBLENDW $0xaa, Y4, Y3, Y3
	VPSLLD   $16, Y2, Y2
	VPOR     Y1, Y2, Y2
	VPSLLD   $16, Y1, Y1
	VPOR     FIRST_WORD, Y1, Y1
	KEEP_TAPS(Y3, Y5, Y2, Y1, Y0, Y4, Y6)
	FETCH_AHEAD
	ADDQ     $block__size, R9
	ADDQ     $taps__size, SI
	DECQ     CX
	JNZ      address
	MOVQ     Batch_count(DI), CX
	LEAQ     Batch_taps(DI), SI

fetch:
	IF_WRAPPED(wrapped, Y2)
	FETCH_PAIRS(R8)

fetched:
	FILTER_PAIRS(Y0, Y1)
	VPACKUSWB Y1, Y0, Y0
	VMOVDQU   Y0, (BX)
	ADDQ      $block__size, BX
	ADDQ      $taps__size, SI
	DECQ      CX
	JNZ       fetch

done:
	VZEROUPPER
	RET

wrapped:
	FETCH_WRAPPED(R8)
	JMP fetched

// PLACE sets whole and share to the sample that a slot names and the next one's
// share, keeping between 0 and last.
#define PLACE(slot, last, whole, share) \
	VMULPS slot(SI), Y15, share; \
	VCVTTPS2DQ share, share;     \
	VPMAXSD Y10, share, share;   \
	VPMINSD last, share, share;  \
	VPSRLD $7, share, whole;     \
	VPAND Y11, share, share

// CELLS loads the cells of a lane and of the one below it.
#define CELLS(lane, x, y) \
	MOVL (block_scratch+4*lane)(SI), AX;    \
	MOVL (block_scratch+4*lane+16)(SI), DX; \
	VMOVDQU (R8)(AX*8), x;                  \
	VINSERTI128 $1, (R8)(DX*8), y, y

// FILTER mixes a channel by the bytes of Y8 across and the words of Y9 down,
// which leaves it signed in bits 14 to 21.
#define FILTER(channel) \
	VPMADDUBSW channel, Y8, channel; \
	VPMADDWD Y9, channel, channel

// func sampleLightmapVector(b *Batch, cells *frame.LightCell, width, lastX, lastY int32)
TEXT ·sampleLightmapVector(SB), NOSPLIT, $0-28
	MOVQ         b+0(FP), DI
	MOVQ         cells+8(FP), R8
	VBROADCASTSS width+16(FP), Y14
	VBROADCASTSS lastX+20(FP), Y13
	VBROADCASTSS lastY+24(FP), Y12
	SPLAT(F_128, X15, Y15)
	SPLAT(127, X11, Y11)
	SPLAT(128, X7, Y7)
	SPLAT(0x808080, X6, Y6)
	VPXOR        Y10, Y10, Y10
	EACH_BLOCK
	PLACE(SLOT_U, Y13, Y4, Y8)
	PLACE(SLOT_V, Y12, Y5, Y9)
	VPMULLD Y14, Y5, Y5
	VPADDD  Y5, Y4, Y4
	VPADDD  Y4, Y4, Y4
	VMOVDQU Y4, block_scratch(SI)

	// Each share goes beside what remains of 128.
	VPSUBD  Y8, Y7, Y0
	VPSUBD  Y9, Y7, Y1
	VPSLLD  $8, Y8, Y8
	VPSLLD  $16, Y9, Y9
	VPOR    Y0, Y8, Y8
	VPOR    Y1, Y9, Y9
	VPSHUFB LOW_WORD, Y8, Y8
	VMOVDQU Y8, SLOT_U(SI)
	VMOVDQU Y9, SLOT_V(SI)

	SECOND_LOOP
	VMOVDQU SLOT_U(SI), Y8
	VMOVDQU SLOT_V(SI), Y9
	CELLS(0, X0, Y0)
	CELLS(1, X1, Y1)
	CELLS(2, X2, Y2)
	CELLS(3, X3, Y3)
	VPUNPCKLDQ  Y1, Y0, Y4
	VPUNPCKHDQ  Y1, Y0, Y0
	VPUNPCKLDQ  Y3, Y2, Y1
	VPUNPCKHDQ  Y3, Y2, Y2
	VPUNPCKLQDQ Y2, Y0, Y2
	VPUNPCKLQDQ Y1, Y4, Y0
	VPUNPCKHQDQ Y1, Y4, Y1
	FILTER(Y0)
	FILTER(Y1)
	FILTER(Y2)

	// Red and blue go to the low bytes of the words, and green to the high byte of the first.
	VPSRLD   $14, Y0, Y0
	VPSLLD   $2, Y2, Y2
	VPBLENDW $0xaa, Y2, Y0, Y0
	VPAND    LOW_BYTES, Y0, Y0
	VPSLLD   $10, Y1, Y1
	VPSRLD   $24, Y1, Y1
	VPSLLD   $8, Y1, Y1
	VPOR     Y1, Y0, Y0
	VPXOR    Y6, Y0, Y0
	VMOVDQU  Y0, LIGHT(SI)
	NEXT_IN_SECOND_LOOP
