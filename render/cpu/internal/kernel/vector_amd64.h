// What the assembly files share. Go's assembler puts the destination last, so
// VSUBPS b, a, out is out = a - b.

#include "textflag.h"
#include "go_asm.h"

// Places in a block.
#define SLOT_U block_slots
#define SLOT_V (block_slots+32)
#define SLOT_T (block_slots+64)
#define COLOUR block_layers
#define LIGHT  (block_layers+32)

// The layouts of package frame's types, which its tests check.
#define PLANE_AT        0
#define PLANE_PER_X     4
#define PLANE_PER_Y     8
#define TEXTURE_WIDTH   0
#define TEXTURE_HEIGHT  32
#define TEXTURE_OFFSET  64
#define TEXTURE_TEXELS  96
#define POINT_X         0
#define POINT_Y         4
#define POINT_Z         8
#define POINT_COLOUR    12
#define PATCH_Z         8
#define PATCH_FIRST     12
#define PATCH_KEPT      16
#define PATCH_SIZE      20
#define BOXES_LEFT      0
#define BOXES_TOP       64
#define BOXES_RIGHT     128
#define BOXES_BOTTOM    192
#define BOXES_Z         256
#define BOXES_SIZE      320
#define COARSE_SHIFT    12
#define COARSE_BIAS     0x3d800

// Predicates of VCMPPS.
#define EQUAL    $0x00
#define AT_LEAST $0x1d
#define ABOVE    $0x1e

// Places in the table of constants.
#define LANE_X     ·constants+0(SB)
#define LANE_Y     ·constants+32(SB)
#define LANE_SHIFT ·constants+64(SB)
#define LOW_BYTES  ·constants+96(SB)
#define HALF_WORD  ·constants+128(SB)
#define LOW_WORD   ·constants+160(SB)
#define FULL_WORD  ·constants+192(SB)
#define LEVEL_BIAS ·constants+224(SB)
#define LAST_LEVEL ·constants+256(SB)
#define QUAD_X     ·constants+288(SB)
#define ONE_WORDS  ·constants+320(SB)
#define FIRST_WORD ·constants+352(SB)
#define TAP_SCALES ·constants+384(SB)
#define TAP_BIAS   ·constants+416(SB)
#define UNSCALE    ·constants+448(SB)
#define BY_CHANNEL ·constants+480(SB)
#define ACROSS(i)  ·constants+(512+32*i)(SB)
#define DOWN(i)    ·constants+(576+32*i)(SB)
#define BELOW      ·constants+640(SB)
#define ROW_LIMIT  ·constants+672(SB)
#define TRANSPOSE  ·constants+704(SB)
#define WIDEN(i)   ·constants+(736+32*i)(SB)
#define GREEN      ·constants+832(SB)

// SPLAT sets every lane of y, whose low half is x, to a constant. It uses AX.
#define SPLAT(bits, x, y) \
	MOVL $bits, AX; \
	VMOVD AX, x;    \
	VPBROADCASTD x, y

// The bits of some float32 constants.
#define F_HALF    0x3f000000
#define F_1       0x3f800000
#define F_1_5     0x3fc00000
#define F_3       0x40400000
#define F_5       0x40a00000
#define F_128     0x43000000
#define F_255     0x437f0000
#define F_256     0x43800000
#define F_32767   0x46fffe00
#define F_QUARTER 0x3e800000
#define F_SIXTH   0x3e2aaaab
#define F_256TH   0x3b800000

// EACH_BLOCK starts a loop with SI at each block of the batch in DI, and
// NEXT_BLOCK ends it and returns. They use CX.
#define EACH_BLOCK \
	MOVQ Batch_count(DI), CX;  \
	LEAQ Batch_blocks(DI), SI; \
	TESTQ CX, CX;              \
	JZ done;                   \
	PCALIGN $32;               \
	loop:

#define NEXT_BLOCK \
	ADDQ $block__size, SI; \
	DECQ CX;               \
	JNZ loop;              \
	done:                  \
	VZEROUPPER;            \
	RET

// SECOND_LOOP goes between those two, to finish all blocks before it starts on them
// again. Two short chains of latency overlap far better than one long one.
#define SECOND_LOOP \
	ADDQ $block__size, SI;     \
	DECQ CX;                   \
	JNZ loop;                  \
	MOVQ Batch_count(DI), CX;  \
	LEAQ Batch_blocks(DI), SI; \
	PCALIGN $32;               \
	second:

#define NEXT_IN_SECOND_LOOP \
	ADDQ $block__size, SI; \
	DECQ CX;               \
	JNZ second;            \
	done:                  \
	VZEROUPPER;            \
	RET

// FIELD turns a pointer into the first block of the batch in DI into an offset.
#define FIELD(r) \
	SUBQ DI, r; \
	SUBQ $Batch_blocks, r

// SHARES turns a share from 0 to 256 in each lane into that share, and in rest
// what remains of 256, in both words of the lane.
#define SHARES(share, rest) \
	VPSHUFB LOW_WORD, share, share; \
	VMOVDQU FULL_WORD, rest;        \
	VPSUBW share, rest, rest

// SPLIT leaves red and blue in the words of c, and green and alpha in those of odd.
#define SPLIT(c, odd) \
	VPSRLW $8, c, odd; \
	VPAND LOW_BYTES, c, c

// JOIN undoes SPLIT.
#define JOIN(c, odd) \
	VPSLLW $8, odd, odd; \
	VPOR odd, c, c

// MIX_WORDS moves each word of a towards b's by SHARES. It spoils b.
#define MIX_WORDS(a, b, share, rest) \
	VPMULLW rest, a, a;     \
	VPMULLW share, b, b;    \
	VPADDW HALF_WORD, a, a; \
	VPADDW b, a, a;         \
	VPSRLW $8, a, a

// MIX is frame.Mix, into a. It spoils b, t and u.
#define MIX(a, b, share, rest, t, u) \
	SPLIT(a, t);                  \
	SPLIT(b, u);                  \
	MIX_WORDS(a, b, share, rest); \
	MIX_WORDS(t, u, share, rest); \
	JOIN(a, t)

// PACK_CONSTANTS readies Y15 to Y13 for CHANNEL, which rounds and clamps a float to a byte.
#define PACK_CONSTANTS \
	SPLAT(F_HALF, X15, Y15); \
	SPLAT(F_255, X14, Y14);  \
	VPXOR Y13, Y13, Y13

#define CHANNEL(c) \
	VADDPS Y15, c, c; \
	VMAXPS Y13, c, c; \
	VMINPS Y14, c, c; \
	VCVTTPS2DQ c, c

// FETCH loads one lane's texel into that lane of out.
#define FETCH(lane, base, addresses, texels, t, out) \
	MOVL (addresses+4*lane)(base), AX; \
	VPBROADCASTD (texels)(AX*4), t;    \
	VPBLENDD $(1<<lane), t, out, out

// FETCH_FROM loads the texels that eight addresses at an offset from base name. It spoils
// t. On many processors eight loads are faster than VPGATHERDD.
#define FETCH_FROM(base, addresses, texels, t, out) \
	MOVL (addresses)(base), AX;                \
	VPBROADCASTD (texels)(AX*4), out;          \
	FETCH(1, base, addresses, texels, t, out); \
	FETCH(2, base, addresses, texels, t, out); \
	FETCH(3, base, addresses, texels, t, out); \
	FETCH(4, base, addresses, texels, t, out); \
	FETCH(5, base, addresses, texels, t, out); \
	FETCH(6, base, addresses, texels, t, out); \
	FETCH(7, base, addresses, texels, t, out)

#define FETCH_ALL(addresses, texels, t, out) FETCH_FROM(SI, addresses, texels, t, out)

// ANCHOR readies Y15 to Y7 for PLACE_CELLS, from the batch in DI. Y15 to Y13 are the
// depth's At, PerX and PerY, and Y7 is 1. The caller adds each lane's place in its cell
// to Y12 and Y11.
#define ANCHOR \
	VBROADCASTSS (Batch_anchor+anchor_z+PLANE_AT)(DI), Y15;    \
	VBROADCASTSS (Batch_anchor+anchor_z+PLANE_PER_X)(DI), Y14; \
	VBROADCASTSS (Batch_anchor+anchor_z+PLANE_PER_Y)(DI), Y13; \
	VBROADCASTSS (Batch_anchor+anchor_x)(DI), Y12;             \
	VBROADCASTSS (Batch_anchor+anchor_y)(DI), Y11;             \
	VPBROADCASTD (Batch_anchor+anchor_perIndex)(DI), Y10;      \
	SPLAT(0x00020000, X9, Y9);                                 \
	SPLAT(0x00ffffff, X8, Y8);                                 \
	SPLAT(F_1, X7, Y7)

// PLACE_CELLS takes a Cell in each lane of x, and sets x, y and z. It spoils t.
#define PLACE_CELLS(x, y, z, t) \
	VPAND Y8, x, x;     \
	VPMADDWD Y9, x, y;  \
	VPMADDWD Y10, x, x; \
	VCVTDQ2PS y, y;     \
	VCVTDQ2PS x, x;     \
	VADDPS Y11, y, y;   \
	VADDPS Y12, x, x;   \
	VMULPS Y13, y, z;   \
	VMULPS Y14, x, t;   \
	VADDPS z, Y15, z;   \
	VADDPS t, z, z

// STRETCH sets out to the square of how many texels a coordinate moves in one
// pixel, times z.
#define STRETCH(coordinate, slope, zSlope, size, out) \
	VMULPS zSlope, coordinate, out; \
	VSUBPS out, slope, out;         \
	VMULPS size, out, out;          \
	VMULPS out, out, out

// SPAN sets across to levelJob.span, for its sum of STRETCH and down's. It spoils down.
#define SPAN(across, down, w) \
	VMAXPS down, across, across; \
	VMULPS w, w, down;           \
	VMULPS down, across, across

// LEVEL is the function levelOf.
#define LEVEL(span) \
	VPSRLD $23, span, span;          \
	VPSUBUSW LEVEL_BIAS, span, span; \
	VPSRLD $1, span, span;           \
	VPMINSD LAST_LEVEL, span, span

// UNFOGGED is frame.Unfogged.
#define UNFOGGED(d, one, half) \
	VMULPS d, d, d;    \
	VSUBPS d, one, d;  \
	VMAXPS half, d, d; \
	VMULPS d, d, d;    \
	VMULPS d, d, d;    \
	VMULPS d, d, d;    \
	VMULPS d, d, d;    \
	VMULPS d, d, d;    \
	VMULPS d, d, d
