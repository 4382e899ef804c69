#include "vector_amd64.h"
#include "smooth_amd64.h"

#define QUADS(field) (Batch_quads+field)

// func loadQuadsVector(b *Batch, far float32)
TEXT ·loadQuadsVector(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), DI
	VBROADCASTSS far+8(FP), Y6
	ANCHOR
	VBROADCASTSD QUAD_X, Y0
	SPLAT(F_HALF, X1, Y1)
	VADDPS       Y0, Y12, Y12
	VADDPS       Y1, Y11, Y11
	LEAQ         QUADS(quads_cells)(DI), BX
	EACH_BLOCK
	VPMOVZXDQ (BX), Y0
	VPSHUFD   $0xa0, Y0, Y0
	PLACE_CELLS(Y0, Y1, Y2, Y3)
	VMAXPS    Y6, Y2, Y2
	VDIVPS    Y2, Y7, Y3
	VMOVUPS   Y0, block_x(SI)
	VMOVUPS   Y1, block_y(SI)
	VMOVUPS   Y2, block_z(SI)
	VMOVUPS   Y3, block_w(SI)
	ADDQ      $(const_cellsPerBlock*Cell__size), BX
	NEXT_BLOCK

// func spreadVector(b *Batch, density float32)
//
// It lays out each quad's light and fog for paintQuadsVector to broadcast.
TEXT ·spreadVector(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), DI
	VBROADCASTSS density+8(FP), Y15
	MOVL         density+8(FP), R8
	SPLAT(F_1, X13, Y13)
	SPLAT(F_32767, X12, Y12)
	SPLAT(F_HALF, X11, Y11)
	XORL         BX, BX
	EACH_BLOCK
	VPMOVZXBW  LIGHT(SI), Y0
	VPMOVZXBW  (LIGHT+16)(SI), Y1
	VMOVDQU    Y0, QUADS(quads_light)(DI)(BX*2)
	VMOVDQU    Y1, QUADS(quads_light+32)(DI)(BX*2)
	TESTL      R8, R8
	JZ         clear
	VMULPS     block_w(SI), Y15, Y2
	UNFOGGED(Y2, Y13, Y11)
	VMULPS     Y12, Y2, Y2
	VCVTTPS2DQ Y2, Y2
	VPSHUFB    LOW_WORD, Y2, Y2
	VMOVDQU    Y2, QUADS(quads_seen)(DI)(BX*1)

clear:
	ADDQ $32, BX
	NEXT_BLOCK

// PLANE_AT_CELLS sets out to one of the surface's planes at Y0 and Y1. It spoils Y5 and Y6.
#define PLANE_AT_CELLS(plane, out) \
	VBROADCASTSS (plane+PLANE_PER_Y)(SI), Y5; \
	VBROADCASTSS (plane+PLANE_PER_X)(SI), Y6; \
	VBROADCASTSS (plane+PLANE_AT)(SI), out;   \
	VMULPS Y1, Y5, Y5;                        \
	VMULPS Y0, Y6, Y6;                        \
	VADDPS Y5, out, out;                      \
	VADDPS Y6, out, out

// STRETCH_BY is STRETCH with a slope and a size from the surface. It spoils Y5 and Y6.
#define STRETCH_BY(coordinate, slope, zSlope, size, out) \
	VBROADCASTSS (slope)(SI), Y5; \
	VBROADCASTSS size(SI), Y6;    \
	STRETCH(coordinate, Y5, zSlope, Y6, out)

// func aimVector(b *Batch, s *Surface)
//
// It takes eight cells at a time, one to a lane.
TEXT ·aimVector(SB), NOSPLIT, $0-16
	MOVQ   b+0(FP), DI
	MOVQ   s+8(FP), SI
	MOVQ   Surface_texture(SI), DX
	MOVQ   QUADS(quads_count)(DI), CX
	LEAQ   QUADS(quads_unfit)(DI), BX
	ANCHOR
	SPLAT(F_1_5, X0, Y0)
	SPLAT(F_HALF, X1, Y1)
	VADDPS Y0, Y12, Y12
	VADDPS Y1, Y11, Y11

loop:
	VMOVDQU  QUADS(quads_cells)(DI), Y0
	PLACE_CELLS(Y0, Y1, Y2, Y3)
	PLANE_AT_CELLS(levelJob_u, Y3)
	PLANE_AT_CELLS(levelJob_v, Y4)
	VMOVUPS  Y2, QUADS(quads_z)(DI)
	VMOVUPS  Y3, QUADS(quads_u)(DI)
	VMOVUPS  Y4, QUADS(quads_v)(DI)
	VDIVPS   Y2, Y7, Y2
	VMULPS   Y2, Y3, Y3
	VMULPS   Y2, Y4, Y4
	STRETCH_BY(Y3, levelJob_u+PLANE_PER_X, Y14, levelJob_width, Y0)
	STRETCH_BY(Y4, levelJob_v+PLANE_PER_X, Y14, levelJob_height, Y1)
	STRETCH_BY(Y3, levelJob_u+PLANE_PER_Y, Y13, levelJob_width, Y3)
	STRETCH_BY(Y4, levelJob_v+PLANE_PER_Y, Y13, levelJob_height, Y4)
	VADDPS   Y1, Y0, Y0
	VADDPS   Y4, Y3, Y3
	SPAN(Y0, Y3, Y2)

	// Y1 and Y0 are the least and the most that the cell's pixels may span.
	VBROADCASTSS Surface_spread(SI), Y3
	VBROADCASTSS Surface_coarsest(SI), Y4
	VMULPS       Y3, Y2, Y2
	VMULPS       Y0, Y2, Y2
	VSUBPS       Y2, Y0, Y1
	VADDPS       Y2, Y0, Y0
	VXORPS       Y2, Y2, Y2
	VMAXPS       Y2, Y1, Y1
	VCMPPS       ABOVE, Y0, Y4, Y4
	LEVEL(Y0)
	LEVEL(Y1)
	VPCMPEQD     Y0, Y1, Y1
	VPAND        Y4, Y1, Y1
	VMOVMSKPS    Y1, AX
	NOTL         AX
	MOVB         AX, (BX)
	INCQ         BX

	VPERMD   TEXTURE_WIDTH(DX), Y0, Y1
	VPERMD   TEXTURE_HEIGHT(DX), Y0, Y2
	VPERMD   TEXTURE_OFFSET(DX), Y0, Y0
	VPSLLD   $16, Y2, Y2
	VPOR     Y1, Y2, Y2
	VPSLLD   $16, Y1, Y1
	VPSRLD   $29, Y7, Y3 // which is 1
	VPOR     Y3, Y1, Y1
	VMOVDQU  Y2, QUADS(quads_size)(DI)
	VMOVDQU  Y1, QUADS(quads_pitch)(DI)
	VMOVDQU  Y0, QUADS(quads_offset)(DI)
	ADDQ     $32, DI
	SUBQ     $const_lanes, CX
	JGT      loop
	VZEROUPPER
	RET

// LANE_STEPS sets out to what one of the surface's planes gains from a cell's centre to
// each lane, given those distances in Y0 and Y1.
#define LANE_STEPS(plane, out) \
	VBROADCASTSS (plane+PLANE_PER_Y)(SI), out; \
	VBROADCASTSS (plane+PLANE_PER_X)(SI), Y2;  \
	VMULPS Y1, out, out;                       \
	VMULPS Y0, Y2, Y2;                         \
	VADDPS Y2, out, out

// START_ADDRESSES takes the batch in DI and the surface in SI. BX is to count four for each
// cell, up to CX.
#define START_ADDRESSES \
	MOVQ QUADS(quads_count)(DI), CX; \
	VCVTDQ2PS LANE_X, Y0;            \
	VCVTDQ2PS LANE_Y, Y1;            \
	SPLAT(F_1_5, X2, Y2);            \
	SPLAT(F_HALF, X3, Y3);           \
	VSUBPS Y2, Y0, Y0;               \
	VSUBPS Y3, Y1, Y1;               \
	LANE_STEPS(levelJob_z, Y15);     \
	LANE_STEPS(levelJob_u, Y14);     \
	LANE_STEPS(levelJob_v, Y13);     \
	SPLAT(F_1, X12, Y12);            \
	SHLQ $2, CX;                     \
	XORL BX, BX

// PLACE_PIXELS sets the words of Y1 to where in a repeat each pixel of the cell is, and Y3 to Y5 to
// the size, pitch and offset of its level. Any word times the size is inside the level.
#define PLACE_PIXELS \
	VBROADCASTSS QUADS(quads_z)(DI)(BX*1), Y0;     \
	VBROADCASTSS QUADS(quads_u)(DI)(BX*1), Y1;     \
	VBROADCASTSS QUADS(quads_v)(DI)(BX*1), Y2;     \
	VADDPS Y15, Y0, Y0;                            \
	VDIVPS Y0, Y12, Y0;                            \
	VADDPS Y14, Y1, Y1;                            \
	VADDPS Y13, Y2, Y2;                            \
	VMULPS Y0, Y1, Y1;                             \
	VMULPS Y0, Y2, Y2;                             \
	VCVTTPS2DQ Y1, Y1;                             \
	VCVTTPS2DQ Y2, Y2;                             \
	VPSLLD $16, Y2, Y2;                            \
	VPBLENDW $0xaa, Y2, Y1, Y1;                    \
	VPBROADCASTD QUADS(quads_size)(DI)(BX*1), Y3;  \
	VPBROADCASTD QUADS(quads_pitch)(DI)(BX*1), Y4; \
	VPBROADCASTD QUADS(quads_offset)(DI)(BX*1), Y5

// func addressVector(b *Batch, s *Surface)
TEXT ·addressVector(SB), NOSPLIT, $0-16
	MOVQ b+0(FP), DI
	MOVQ s+8(FP), SI
	START_ADDRESSES
	PCALIGN $32

loop:
	PLACE_PIXELS
	VPMULHUW Y3, Y1, Y1
	VPMADDWD Y4, Y1, Y1
	VPADDD   Y5, Y1, Y1
	VMOVDQU  Y1, QUADS(quads_addresses)(DI)(BX*8)
	ADDQ     $4, BX
	CMPQ     BX, CX
	JLT      loop
	VZEROUPPER
	RET

// func tapsVector(b *Batch, s *Surface)
TEXT ·tapsVector(SB), NOSPLIT, $0-16
	MOVQ b+0(FP), DI
	MOVQ s+8(FP), SI
	START_ADDRESSES
	MOVQ Surface_texels(SI), R8
	LEAQ Batch_taps(DI), SI
	SPLAT(0x80008000, X11, Y11)
	PCALIGN $32

loop:
	// Adding half a texel to the low words of the products may carry into the high.
	PLACE_PIXELS
	VPMULLW  Y3, Y1, Y2
	VPMULHUW Y3, Y1, Y1
	VPSRLW   $15, Y2, Y0
	VPADDW   Y0, Y1, Y1
	VPADDW   Y11, Y2, Y2
	VPSRLW   $(16-const_fine), Y2, Y2
	KEEP_TAPS(Y1, Y2, Y3, Y4, Y5, Y0, Y6)
	FETCH_AHEAD
	ADDQ     $taps__size, SI
	ADDQ     $4, BX
	CMPQ     BX, CX
	JLT      loop
	VZEROUPPER
	RET

// QUAD_WORDS sets left and right to the channels of each quad's pixels in c.
#define QUAD_WORDS(c, left, right) \
	VPUNPCKHBW Y15, c, right; \
	VPUNPCKLBW Y15, c, left

// SHINE lights the words of one of a cell's quads. Y14 is 64.
#define SHINE(quad, c) \
	VPBROADCASTQ QUADS(quads_light+8*quad)(DI)(BX*4), Y2; \
	VPMULLW Y2, c, c;                                     \
	VPADDW Y14, c, c;                                     \
	VPSRLW $7, c, c

// VEIL fogs them. Y13 is the fog's colour.
#define VEIL(quad, c) \
	VPBROADCASTD QUADS(quads_seen+4*quad)(DI)(BX*2), Y2; \
	VPMINUW LOW_BYTES, c, c;                             \
	VPSUBW Y13, c, c;                                    \
	VPMULHRSW Y2, c, c;                                  \
	VPADDW Y13, c, c

// START_PAINTING takes the batch in DI and the surface in SI. R8 and R9 are to be the texels and
// the glow, and BX is to count four for each cell, up to CX.
#define START_PAINTING \
	MOVQ Surface_texels(SI), R8;       \
	MOVQ Surface_glow(SI), R9;         \
	MOVL Surface_density(SI), R11;     \
	MOVQ Batch_colour(DI), R10;        \
	VPXOR Y15, Y15, Y15;               \
	SPLAT(0x00400040, X14, Y14);       \
	VPBROADCASTD Surface_fog(SI), Y13; \
	VPUNPCKLBW Y15, Y13, Y13;          \
	VMOVDQU LANE_SHIFT, Y12;           \
	MOVQ QUADS(quads_count)(DI), CX;   \
	SHLQ $2, CX;                       \
	XORL BX, BX

// NEXT_CELL fogs and stores the quads in Y0 and Y1. It moves SI on by a step, and goes on at
// loop or returns.
#define NEXT_CELL(step) \
	TESTL R11, R11;                                      \
	JZ store;                                            \
	VEIL(0, Y0);                                         \
	VEIL(1, Y1);                                         \
	store:                                               \
	VPACKUSWB Y1, Y0, Y0;                                \
	MOVWLZX QUADS(quads_cells+Cell_index)(DI)(BX*1), DX; \
	SHLL $5, DX;                                         \
	VPBROADCASTD QUADS(quads_cells)(DI)(BX*1), Y1;       \
	VPSLLVD Y12, Y1, Y1;                                 \
	VMOVDQU (R10)(DX*1), Y2;                             \
	VBLENDVPS Y1, Y0, Y2, Y0;                            \
	VMOVDQU Y0, (R10)(DX*1);                             \
	ADDQ $step, SI;                                      \
	ADDQ $4, BX;                                         \
	CMPQ BX, CX;                                         \
	JLT loop;                                            \
	VZEROUPPER;                                          \
	RET

// func paintQuadsVector(b *Batch, s *Surface)
TEXT ·paintQuadsVector(SB), NOSPLIT, $0-16
	MOVQ b+0(FP), DI
	MOVQ s+8(FP), SI
	START_PAINTING
	LEAQ QUADS(quads_addresses)(DI), SI
	PCALIGN $32

loop:
	FETCH_ALL(0, R8, Y1, Y0)
	QUAD_WORDS(Y0, Y0, Y1)
	SHINE(0, Y0)
	SHINE(1, Y1)
	TESTQ R9, R9
	JNZ   glow

glowed:
	NEXT_CELL(32)

glow:
	FETCH_ALL(0, R9, Y3, Y2)
	QUAD_WORDS(Y2, Y2, Y3)
	VPADDW Y2, Y0, Y0
	VPADDW Y3, Y1, Y1
	JMP    glowed

// func paintSmoothQuadsVector(b *Batch, s *Surface)
TEXT ·paintSmoothQuadsVector(SB), NOSPLIT, $32-16
	MOVQ b+0(FP), DI
	MOVQ s+8(FP), SI
	START_PAINTING
	LEAQ Batch_taps(DI), SI
	PCALIGN $32

loop:
	IF_WRAPPED(wrapped, Y2)
	FETCH_PAIRS(R8)

fetched:
	FILTER_PAIRS(Y0, Y1)
	SHINE(0, Y0)
	SHINE(1, Y1)
	TESTQ R9, R9
	JNZ   glow

glowed:
	NEXT_CELL(taps__size)

wrapped:
	FETCH_WRAPPED(R8)
	JMP fetched

glow:
	IF_WRAPPED(wrappedGlow, Y2)
	FETCH_PAIRS(R9)

fetchedGlow:
	FILTER_PAIRS(Y2, Y3)
	VPADDW Y2, Y0, Y0
	VPADDW Y3, Y1, Y1
	JMP    glowed

wrappedGlow:
	FETCH_WRAPPED(R9)
	JMP fetchedGlow
