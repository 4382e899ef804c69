// Go's assembler puts the destination last: VSUBPS b, a, out is out = a - b, and
// VFMADD231PS b, a, out is out += a * b.

#include "textflag.h"
#include "go_asm.h"

// The layouts of package frame's types, which its tests check.
#define POINT_SIZE      16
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
#define AT_LEAST $0x1d
#define ABOVE    $0x1e

// SPLAT sets every lane of y, whose low half is x, to a constant. It uses AX.
#define SPLAT(bits, x, y) \
	MOVL $bits, AX; \
	VMOVD AX, x;    \
	VPBROADCASTD x, y

#define F_HALF 0x3f000000
#define F_1    0x3f800000
#define F_255  0x437f0000
