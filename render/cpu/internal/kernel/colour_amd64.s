#include "vector_amd64.h"

// func fillVector(b *Batch, out *words, value uint32)
TEXT ·fillVector(SB), NOSPLIT, $0-20
	MOVQ         b+0(FP), DI
	MOVQ         out+8(FP), BX
	FIELD(BX)
	VBROADCASTSS value+16(FP), Y0
	EACH_BLOCK
	VMOVDQU Y0, (SI)(BX*1)
	NEXT_BLOCK

// PACK rounds, clamps and packs three channels into r.
#define PACK(r, g, b) \
	CHANNEL(r);       \
	CHANNEL(g);       \
	CHANNEL(b);       \
	VPSLLD $8, g, g;  \
	VPSLLD $16, b, b; \
	VPOR g, r, r;     \
	VPOR b, r, r

// func packLightVector(b *Batch)
TEXT ·packLightVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI
	PACK_CONSTANTS
	EACH_BLOCK
	VMOVUPS SLOT_U(SI), Y0
	VMOVUPS SLOT_V(SI), Y1
	VMOVUPS SLOT_T(SI), Y2
	PACK(Y0, Y1, Y2)
	VMOVDQU Y0, LIGHT(SI)
	NEXT_BLOCK

// APART turns a direction into the square of the distance from the lamp on one axis.
#define APART(direction, position) \
	VMULPS block_w(SI), direction, direction; \
	VSUBPS position, direction, direction;    \
	VMULPS direction, direction, direction

// func addLampVector(b *Batch, l *Lamp)
TEXT ·addLampVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	MOVQ         l+8(FP), BX
	PACK_CONSTANTS
	SPLAT(F_1, X12, Y12)
	VBROADCASTSS Lamp_OffsetX(BX), Y11
	VBROADCASTSS Lamp_OffsetY(BX), Y10
	VBROADCASTSS Lamp_PerPixel(BX), Y9
	VBROADCASTSS Lamp_Position(BX), Y8
	VBROADCASTSS (Lamp_Position+4)(BX), Y7
	VBROADCASTSS (Lamp_Position+8)(BX), Y6
	VBROADCASTSS Lamp_Colour(BX), Y5
	VBROADCASTSS (Lamp_Colour+4)(BX), Y4
	VBROADCASTSS (Lamp_Colour+8)(BX), Y3
	EACH_BLOCK
	VADDPS       block_x(SI), Y11, Y0
	VADDPS       block_y(SI), Y10, Y1
	VMULPS       Y9, Y0, Y0
	VMULPS       Y9, Y1, Y1
	VBROADCASTSS Lamp_PerUnit(BX), Y2
	APART(Y0, Y8)
	APART(Y1, Y7)
	APART(Y2, Y6)
	VADDPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VSUBPS       Y0, Y12, Y0
	VMAXPS       Y13, Y0, Y0
	VPTEST       Y0, Y0
	JZ           dark
	VMULPS       Y0, Y0, Y0
	VMULPS       Y3, Y0, Y2
	VMULPS       Y4, Y0, Y1
	VMULPS       Y5, Y0, Y0
	PACK(Y0, Y1, Y2)
	VPADDUSB     LIGHT(SI), Y0, Y0
	VMOVDQU      Y0, LIGHT(SI)

dark:
	NEXT_BLOCK

// LIT sets each word of c to c*light/128, rounded and at most 255. Y14 is 64.
#define LIT(c, light) \
	VPMULLW light, c, c; \
	VPADDW Y14, c, c;    \
	VPSRLW $7, c, c;     \
	VPMINUW LOW_BYTES, c, c

// func modulateVector(b *Batch, opacity uint32)
TEXT ·modulateVector(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), DI
	VBROADCASTSS opacity+8(FP), Y15
	SPLAT(0x00400040, X14, Y14)
	EACH_BLOCK
	VMOVDQU COLOUR(SI), Y0
	VPOR    LIGHT(SI), Y15, Y1
	SPLIT(Y0, Y2)
	SPLIT(Y1, Y3)
	LIT(Y0, Y1)
	LIT(Y2, Y3)
	JOIN(Y0, Y2)
	VMOVDQU Y0, COLOUR(SI)
	NEXT_BLOCK

// func addLightVector(b *Batch)
TEXT ·addLightVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI
	SPLAT(0x00ffffff, X15, Y15)
	EACH_BLOCK
	VPAND    LIGHT(SI), Y15, Y0
	VPADDUSB COLOUR(SI), Y0, Y0
	VMOVDQU  Y0, COLOUR(SI)
	NEXT_BLOCK

// func fogVector(b *Batch, density float32, colour uint32)
TEXT ·fogVector(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	VBROADCASTSS density+8(FP), Y15
	VBROADCASTSS colour+12(FP), Y14
	SPLAT(F_1, X13, Y13)
	SPLAT(F_256, X12, Y12)
	SPLAT(F_HALF, X11, Y11)
	SPLAT(0xff000000, X10, Y10)
	EACH_BLOCK
	VDIVPS     block_z(SI), Y15, Y2
	UNFOGGED(Y2, Y13, Y11)
	VMULPS     Y12, Y2, Y2
	VADDPS     Y11, Y2, Y2
	VCVTTPS2DQ Y2, Y2
	SHARES(Y2, Y3)
	VMOVDQU    COLOUR(SI), Y1
	VPAND      Y10, Y1, Y0
	VPOR       Y14, Y0, Y0
	MIX(Y0, Y1, Y2, Y3, Y4, Y5)
	VMOVDQU    Y0, COLOUR(SI)
	NEXT_BLOCK
