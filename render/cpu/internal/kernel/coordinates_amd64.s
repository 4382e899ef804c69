#include "vector_amd64.h"

// func interpolateVector(b *Batch, out *floats, p *frame.Plane)
TEXT ·interpolateVector(SB), NOSPLIT, $0-24
	MOVQ         b+0(FP), DI
	MOVQ         out+8(FP), BX
	MOVQ         p+16(FP), AX
	FIELD(BX)
	VBROADCASTSS PLANE_AT(AX), Y15
	VBROADCASTSS PLANE_PER_X(AX), Y14
	VBROADCASTSS PLANE_PER_Y(AX), Y13
	EACH_BLOCK
	VMULPS  block_y(SI), Y13, Y0
	VMULPS  block_x(SI), Y14, Y1
	VADDPS  Y0, Y15, Y0
	VADDPS  Y1, Y0, Y0
	VMULPS  block_w(SI), Y0, Y0
	VMOVUPS Y0, (SI)(BX*1)
	NEXT_BLOCK

// func chooseLevelsVector(b *Batch, job *levelJob)
TEXT ·chooseLevelsVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	MOVQ         job+8(FP), BX
	VBROADCASTSS (levelJob_u+PLANE_PER_X)(BX), Y15
	VBROADCASTSS (levelJob_u+PLANE_PER_Y)(BX), Y14
	VBROADCASTSS (levelJob_v+PLANE_PER_X)(BX), Y13
	VBROADCASTSS (levelJob_v+PLANE_PER_Y)(BX), Y12
	VBROADCASTSS (levelJob_z+PLANE_PER_X)(BX), Y11
	VBROADCASTSS (levelJob_z+PLANE_PER_Y)(BX), Y10
	VBROADCASTSS levelJob_width(BX), Y9
	VBROADCASTSS levelJob_height(BX), Y8
	EACH_BLOCK
	VMOVUPS  SLOT_U(SI), Y0
	VMOVUPS  SLOT_V(SI), Y1
	VMOVUPS  block_w(SI), Y4
	STRETCH(Y0, Y15, Y11, Y9, Y2)
	STRETCH(Y1, Y13, Y11, Y8, Y3)
	STRETCH(Y0, Y14, Y10, Y9, Y0)
	STRETCH(Y1, Y12, Y10, Y8, Y1)
	VADDPS   Y3, Y2, Y2
	VADDPS   Y1, Y0, Y0
	SPAN(Y2, Y0, Y4)
	LEVEL(Y2)
	VMOVDQU  Y2, block_level(SI)
	NEXT_BLOCK

// WAVE sets out to the ripple at x. Y15 to Y12 are the phase, the depth, 1 and
// the bits of a float but its sign.
#define WAVE(x, out) \
	VADDPS Y15, x, out;   \
	VROUNDPS $9, out, Y4; \
	VSUBPS Y4, out, out;  \
	VADDPS out, out, out; \
	VSUBPS Y13, out, out; \
	VANDPS Y12, out, Y4;  \
	VSUBPS Y4, Y13, Y4;   \
	VMULPS Y4, out, out;  \
	VMULPS Y14, out, out

// func warpVector(b *Batch, phase, depth float32)
TEXT ·warpVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	VBROADCASTSS phase+8(FP), Y15
	VBROADCASTSS depth+12(FP), Y14
	SPLAT(F_1, X13, Y13)
	SPLAT(0x7fffffff, X12, Y12)
	EACH_BLOCK
	VMOVUPS SLOT_U(SI), Y0
	VMOVUPS SLOT_V(SI), Y1
	WAVE(Y1, Y2)
	WAVE(Y0, Y3)
	VADDPS  Y2, Y0, Y0
	VADDPS  Y3, Y1, Y1
	VMOVUPS Y0, SLOT_U(SI)
	VMOVUPS Y1, SLOT_V(SI)
	NEXT_BLOCK

// func foldVector(b *Batch, slot *floats, sizes *[frame.Levels]int32, mirror bool)
TEXT ·foldVector(SB), NOSPLIT, $0-25
	MOVQ      b+0(FP), DI
	MOVQ      slot+8(FP), BX
	MOVQ      sizes+16(FP), DX
	FIELD(BX)
	SPLAT(F_HALF, X15, Y15)
	SPLAT(F_1, X14, Y14)
	SPLAT(0x7fffffff, X13, Y13)
	VCVTDQ2PS (DX), Y12
	VDIVPS    Y12, Y15, Y12
	EACH_BLOCK
	VMOVUPS  (SI)(BX*1), Y0
	CMPB     mirror+24(FP), $0
	JEQ      clamp
	VMULPS   Y15, Y0, Y0
	VROUNDPS $9, Y0, Y1
	VSUBPS   Y1, Y0, Y0
	VADDPS   Y0, Y0, Y0
	VSUBPS   Y14, Y0, Y0
	VANDPS   Y13, Y0, Y0
	VSUBPS   Y0, Y14, Y0

clamp:
	VMOVDQU block_level(SI), Y1
	VPERMPS Y12, Y1, Y1
	VMAXPS  Y1, Y0, Y0
	VSUBPS  Y1, Y14, Y1
	VMINPS  Y1, Y0, Y0
	VMOVUPS Y0, (SI)(BX*1)
	NEXT_BLOCK

// func domeVector(b *Batch, squash, repeats float32)
TEXT ·domeVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	VBROADCASTSS squash+8(FP), Y15
	VBROADCASTSS repeats+12(FP), Y14
	EACH_BLOCK
	VMOVUPS SLOT_U(SI), Y0
	VMOVUPS SLOT_V(SI), Y1
	VMULPS  SLOT_T(SI), Y15, Y2
	VMULPS  Y0, Y0, Y3
	VMULPS  Y1, Y1, Y4
	VMULPS  Y2, Y2, Y2
	VADDPS  Y4, Y3, Y3
	VADDPS  Y2, Y3, Y3
	VSQRTPS Y3, Y3
	VDIVPS  Y3, Y14, Y3
	VMULPS  Y3, Y0, Y0
	VMULPS  Y3, Y1, Y1
	VMOVUPS Y0, SLOT_U(SI)
	VMOVUPS Y1, SLOT_V(SI)
	NEXT_BLOCK

// func cubeVector(b *Batch, limit float32)
//
// Y0 is the main axis, Y5 and Y6 across and down, Y7 the column.
TEXT ·cubeVector(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), DI
	VBROADCASTSS limit+8(FP), Y15
	SPLAT(0x80000000, X14, Y14)
	SPLAT(F_1, X13, Y13)
	SPLAT(F_3, X12, Y12)
	SPLAT(F_5, X11, Y11)
	SPLAT(F_SIXTH, X10, Y10)
	SPLAT(F_QUARTER, X9, Y9)
	EACH_BLOCK
	VMOVUPS SLOT_U(SI), Y0
	VMOVUPS SLOT_V(SI), Y1
	VMOVUPS SLOT_T(SI), Y2
	VXORPS  Y14, Y1, Y8
	VXORPS  Y14, Y2, Y6

	// Where Y is longer than X.
	VANDNPS   Y0, Y14, Y3
	VANDNPS   Y1, Y14, Y4
	VCMPPS    ABOVE, Y3, Y4, Y4
	VBLENDVPS Y4, Y0, Y8, Y5
	VBLENDVPS Y4, Y12, Y13, Y7
	VBLENDVPS Y4, Y1, Y0, Y0

	// Where Z is the longest. Y1 and Y3 divide across and down.
	VANDNPS   Y0, Y14, Y3
	VANDNPS   Y2, Y14, Y1
	VCMPPS    ABOVE, Y3, Y1, Y4
	VBLENDVPS Y4, Y8, Y5, Y5
	VBLENDVPS Y4, SLOT_U(SI), Y6, Y6
	VBLENDVPS Y4, Y11, Y7, Y7
	VBLENDVPS Y4, Y1, Y0, Y1
	VBLENDVPS Y4, Y2, Y3, Y3
	VBLENDVPS Y4, Y2, Y0, Y0

	VBLENDVPS Y0, Y12, Y13, Y0
	VDIVPS    Y1, Y5, Y5
	VDIVPS    Y3, Y6, Y6
	VXORPS    Y14, Y15, Y1
	VMAXPS    Y1, Y5, Y5
	VMAXPS    Y1, Y6, Y6
	VMINPS    Y15, Y5, Y5
	VMINPS    Y15, Y6, Y6
	VADDPS    Y5, Y7, Y5
	VADDPS    Y6, Y0, Y6
	VMULPS    Y10, Y5, Y5
	VMULPS    Y9, Y6, Y6
	VMOVUPS   Y5, SLOT_U(SI)
	VMOVUPS   Y6, SLOT_V(SI)
	NEXT_BLOCK
