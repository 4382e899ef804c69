#include "vector_amd64.h"

// GATHER loads the texels at base that index names. It spoils mask.
#define GATHER(base, index, mask, out) \
	VPCMPEQD mask, mask, mask; \
	VPXOR out, out, out;       \
	VPGATHERDD mask, base(index*4), out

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
	GATHER((R8), Y0, Y1, Y2)
	VMOVDQU  Y2, (SI)(BX*1)
	NEXT_BLOCK

// NEIGHBOURS sets first and second to the texels on either side of a slot, and
// share to the second's share. Y13 is 128 and Y12 is 255.
#define NEIGHBOURS(slot, size, first, second, share) \
	VPSLLD $8, size, Y9;                  \
	WRAP(slot, Y9, share, first, second); \
	VPADDD Y13, share, share;             \
	VPSRLD $8, share, second;             \
	VPAND Y12, share, share;              \
	VPADDD Y14, second, first;            \
	VPADDD Y14, size, Y9;                 \
	VPMINUD Y9, first, first;             \
	VPSUBD size, second, Y9;              \
	VPMINUD Y9, second, second

// BILINEAR mixes a, b above c, d into a. It spoils every register that it names.
#define BILINEAR(a, b, c, d, across, down, rest, t, u) \
	SHARES(across, rest);           \
	SPLIT(a, t);                    \
	SPLIT(b, u);                    \
	MIX_WORDS(a, b, across, rest);  \
	MIX_WORDS(t, u, across, rest);  \
	SPLIT(c, b);                    \
	SPLIT(d, u);                    \
	MIX_WORDS(c, d, across, rest);  \
	MIX_WORDS(b, u, across, rest);  \
	SHARES(down, rest);             \
	MIX_WORDS(a, c, down, rest);    \
	MIX_WORDS(t, b, down, rest);    \
	JOIN(a, t)

// func sampleSmoothVector(b *Batch, out *words, t *frame.Texture, shift float32)
TEXT ·sampleSmoothVector(SB), NOSPLIT, $0-28
	MOVQ         b+0(FP), DI
	MOVQ         out+8(FP), BX
	MOVQ         t+16(FP), DX
	FIELD(BX)
	VBROADCASTSS shift+24(FP), Y15
	VPCMPEQD     Y14, Y14, Y14
	SPLAT(128, X13, Y13)
	SPLAT(255, X12, Y12)
	MOVQ         TEXTURE_TEXELS(DX), R8
	EACH_BLOCK
	VMOVDQU  block_level(SI), Y0
	VPERMD   TEXTURE_WIDTH(DX), Y0, Y1
	VPERMD   TEXTURE_HEIGHT(DX), Y0, Y2
	VPERMD   TEXTURE_OFFSET(DX), Y0, Y0
	NEIGHBOURS(SLOT_U, Y1, Y3, Y4, Y10)
	NEIGHBOURS(SLOT_V, Y2, Y5, Y6, Y11)
	VPMADDWD Y1, Y5, Y5
	VPMADDWD Y1, Y6, Y6
	VPADDD   Y0, Y3, Y3
	VPADDD   Y0, Y4, Y4
	VPADDD   Y3, Y5, Y8
	GATHER((R8), Y8, Y9, Y0)
	VPADDD   Y4, Y5, Y8
	GATHER((R8), Y8, Y9, Y1)
	VPADDD   Y3, Y6, Y8
	GATHER((R8), Y8, Y9, Y2)
	VPADDD   Y4, Y6, Y8
	GATHER((R8), Y8, Y9, Y3)
	BILINEAR(Y0, Y1, Y2, Y3, Y10, Y11, Y4, Y5, Y6)
	VMOVDQU  Y0, (SI)(BX*1)
	NEXT_BLOCK

// PLACE sets whole and share to the sample that a slot names and the next one's
// share, keeping between 0 and last.
#define PLACE(slot, last, whole, share) \
	VMULPS slot(SI), Y15, share; \
	VCVTTPS2DQ share, share;     \
	VPMAXSD Y10, share, share;   \
	VPMINSD last, share, share;  \
	VPSRLD $8, share, whole;     \
	VPAND Y11, share, share

// func sampleLightmapVector(b *Batch, texels *uint32, width, lastX, lastY int32)
TEXT ·sampleLightmapVector(SB), NOSPLIT, $0-28
	MOVQ         b+0(FP), DI
	MOVQ         texels+8(FP), R8
	MOVL         width+16(FP), AX
	LEAQ         (R8)(AX*4), R9
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VBROADCASTSS lastX+20(FP), Y13
	VBROADCASTSS lastY+24(FP), Y12
	SPLAT(F_256, X15, Y15)
	SPLAT(255, X11, Y11)
	VPXOR        Y10, Y10, Y10
	EACH_BLOCK
	PLACE(SLOT_U, Y13, Y4, Y8)
	PLACE(SLOT_V, Y12, Y5, Y9)
	VPMULLD Y14, Y5, Y5
	VPADDD  Y5, Y4, Y4

	// Most blocks lie between the same four samples, and need no gathers.
	VPBROADCASTD X4, Y5
	VPCMPEQD     Y4, Y5, Y5
	VMOVMSKPS    Y5, AX
	CMPL         AX, $255
	JNE          scattered
	VMOVD        X4, AX
	VPBROADCASTD (R8)(AX*4), Y0
	VPBROADCASTD 4(R8)(AX*4), Y1
	VPBROADCASTD (R9)(AX*4), Y2
	VPBROADCASTD 4(R9)(AX*4), Y3
	JMP          filter

scattered:
	GATHER((R8), Y4, Y5, Y0)
	GATHER(4(R8), Y4, Y5, Y1)
	GATHER((R9), Y4, Y5, Y2)
	GATHER(4(R9), Y4, Y5, Y3)

filter:
	BILINEAR(Y0, Y1, Y2, Y3, Y8, Y9, Y4, Y5, Y6)
	VMOVDQU Y0, LIGHT(SI)
	NEXT_BLOCK
