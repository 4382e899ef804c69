// Go's assembler puts the destination last: VSUBPS b, a, out is out = a - b, and
// VFMADD231PS b, a, out is out += a * b.

#include "textflag.h"
#include "go_asm.h"

// The layouts of package frame's types, which its tests check.
#define POINT_SIZE      16
#define TRIANGLE_BOUNDS 12
#define TRIANGLE_Z      20
#define PATCH_Z         8

// SPLAT sets every lane of y, whose low half is x, to a constant. It uses AX.
#define SPLAT(bits, x, y) \
	MOVL $bits, AX; \
	VMOVD AX, x;    \
	VPBROADCASTD x, y

#define F_HALF 0x3f000000
#define F_1    0x3f800000

// WEIGH applies op to one of a vertex's bones and its weight. Y0 is the first two
// columns of the mixed matrix, and Y1 the last two.
#define WEIGH(op, i) \
	MOVL (vertex_bones+4*i)(SI), AX;           \
	VBROADCASTSS (vertex_weights+4*i)(SI), Y2; \
	op (BX)(AX*1), Y2, Y0;                     \
	op 32(BX)(AX*1), Y2, Y1

// func placeVector(out *placed, vertices *vertex, count int, bones *Bone)
TEXT ·placeVector(SB), NOSPLIT, $0-32
	MOVQ    out+0(FP), DI
	MOVQ    vertices+8(FP), SI
	MOVQ    count+16(FP), CX
	MOVQ    bones+24(FP), BX
	PCALIGN $32

loop:
	WEIGH(VMULPS, 0)
	WEIGH(VFMADD231PS, 1)
	WEIGH(VFMADD231PS, 2)
	WEIGH(VFMADD231PS, 3)

	// The halves of Y3 add up to the position, and those of Y5 to the normal.
	VMOVUPS     (SI), Y2
	VSHUFPS     $0x00, Y2, Y2, Y3
	VSHUFPS     $0x55, Y2, Y2, Y4
	VSHUFPS     $0xaa, Y2, Y2, Y5
	VSHUFPS     $0xff, Y2, Y2, Y6
	VMULPS      Y0, Y3, Y3
	VMULPS      Y0, Y5, Y5
	VFMADD231PS Y1, Y4, Y3
	VFMADD231PS Y1, Y6, Y5
	VPERM2F128  $0x21, Y5, Y3, Y4
	VBLENDPS    $0xf0, Y5, Y3, Y3
	VADDPS      Y4, Y3, Y3
	VMOVUPS     Y3, (DI)
	ADDQ        $vertex__size, SI
	ADDQ        $placed__size, DI
	DECQ        CX
	JNZ         loop
	VZEROUPPER
	RET

// PAIR loads a field of vertex i in the low half, and of vertex i+4 in the high.
#define PAIR(field, i, x, y) \
	VMOVUPS (field+i*placed__size)(SI), x; \
	VINSERTF128 $1, (field+(i+4)*placed__size)(SI), y, y

// COORDINATES loads the x, y and z of a field of eight vertices into Y0, Y1 and Y2.
#define COORDINATES(field) \
	PAIR(field, 0, X0, Y0);   \
	PAIR(field, 1, X1, Y1);   \
	PAIR(field, 2, X2, Y2);   \
	PAIR(field, 3, X3, Y3);   \
	VUNPCKLPS Y1, Y0, Y4;     \
	VUNPCKHPS Y1, Y0, Y0;     \
	VUNPCKLPS Y3, Y2, Y1;     \
	VUNPCKHPS Y3, Y2, Y2;     \
	VUNPCKLPD Y2, Y0, Y2;     \
	VUNPCKLPD Y1, Y4, Y0;     \
	VUNPCKHPD Y1, Y4, Y1

// ADD_PRODUCT adds a float of the stage, times a register, to out.
#define ADD_PRODUCT(place, by, out) \
	VBROADCASTSS (place)(BX), Y4; \
	VFMADD231PS Y4, by, out

// SHINE adds a light to Y5, Y6 and Y7, for the normals in Y0, Y1 and Y2.
#define SHINE(i) \
	VBROADCASTSS (Stage_Lights+i*Light__size+Light_Towards)(BX), Y3; \
	VMULPS Y0, Y3, Y3;                                               \
	ADD_PRODUCT(Stage_Lights+i*Light__size+Light_Towards+4, Y1, Y3); \
	ADD_PRODUCT(Stage_Lights+i*Light__size+Light_Towards+8, Y2, Y3); \
	VMAXPS Y15, Y3, Y3;                                              \
	ADD_PRODUCT(Stage_Lights+i*Light__size+Light_Colour, Y3, Y5);    \
	ADD_PRODUCT(Stage_Lights+i*Light__size+Light_Colour+4, Y3, Y6);  \
	ADD_PRODUCT(Stage_Lights+i*Light__size+Light_Colour+8, Y3, Y7)

// TINT multiplies a light by one channel of the colours in Y0, and leaves it packed.
#define TINT(shift, light) \
	VPSRLD $shift, Y0, Y1;       \
	VPAND Y12, Y1, Y1;           \
	VCVTDQ2PS Y1, Y1;            \
	VFMADD213PS Y13, Y1, light;  \
	VCVTTPS2DQ light, light;     \
	VPMINUD Y12, light, light;   \
	VPSLLD $shift, light, light

// UNPAIR stores points i and i+4.
#define UNPAIR(i, x, y) \
	VMOVUPS x, (i*POINT_SIZE)(DI); \
	VEXTRACTF128 $1, y, ((i+4)*POINT_SIZE)(DI)

// func projectVector(out *frame.Point, from *placed, colours *uint32, groups int, stage *Stage)
TEXT ·projectVector(SB), NOSPLIT, $0-40
	MOVQ         out+0(FP), DI
	MOVQ         from+8(FP), SI
	MOVQ         colours+16(FP), DX
	MOVQ         groups+24(FP), CX
	MOVQ         stage+32(FP), BX
	VXORPS       Y15, Y15, Y15
	SPLAT(F_1, X14, Y14)
	SPLAT(F_HALF, X13, Y13)
	SPLAT(255, X12, Y12)
	VBROADCASTSS Stage_Width(BX), Y11
	VBROADCASTSS Stage_Height(BX), Y10
	VMULPS       Y13, Y11, Y11
	VMULPS       Y13, Y10, Y10
	VBROADCASTSS Stage_Focal(BX), Y9
	VBROADCASTSS Stage_Near(BX), Y8

loop:
	COORDINATES(placed_normal)
	VMULPS       Y0, Y0, Y3
	VFMADD231PS  Y1, Y1, Y3
	VFMADD231PS  Y2, Y2, Y3
	VRSQRTPS     Y3, Y3
	VMULPS       Y3, Y0, Y0
	VMULPS       Y3, Y1, Y1
	VMULPS       Y3, Y2, Y2
	VBROADCASTSS Stage_Ambient(BX), Y5
	VBROADCASTSS (Stage_Ambient+4)(BX), Y6
	VBROADCASTSS (Stage_Ambient+8)(BX), Y7
	SHINE(0)
	SHINE(1)
	SHINE(2)
	SHINE(3)
	VMOVDQU      (DX), Y0
	TINT(0, Y5)
	TINT(8, Y6)
	TINT(16, Y7)
	VPOR         Y6, Y5, Y5
	VPOR         Y7, Y5, Y5

	// Y3 is all ones for the points that are at least (0x1d) as far as Near.
	COORDINATES(placed_position)
	VCMPPS       $0x1d, Y8, Y2, Y3
	VDIVPS       Y2, Y14, Y2
	VMULPS       Y9, Y2, Y4
	VFMADD213PS  Y11, Y4, Y0
	VFMADD213PS  Y10, Y4, Y1
	VBROADCASTSS Stage_Nearness(BX), Y4
	VMULPS       Y4, Y2, Y2
	VANDPS       Y3, Y0, Y0
	VANDPS       Y3, Y1, Y1
	VANDPS       Y3, Y2, Y2

	VUNPCKLPS Y1, Y0, Y3
	VUNPCKHPS Y1, Y0, Y4
	VUNPCKLPS Y5, Y2, Y6
	VUNPCKHPS Y5, Y2, Y7
	VUNPCKLPD Y6, Y3, Y0
	VUNPCKHPD Y6, Y3, Y1
	VUNPCKLPD Y7, Y4, Y2
	VUNPCKHPD Y7, Y4, Y3
	UNPAIR(0, X0, Y0)
	UNPAIR(1, X1, Y1)
	UNPAIR(2, X2, Y2)
	UNPAIR(3, X3, Y3)
	ADDQ      $(const_group*placed__size), SI
	ADDQ      $(const_group*POINT_SIZE), DI
	ADDQ      $(const_group*4), DX
	DECQ      CX
	JNZ       loop
	VZEROUPPER
	RET

// func cullVector(out *frame.Triangle, patch *frame.Patch, points *frame.Point, triangles *[3]uint32, count int, stage *Stage) int
//
// Every triangle is written at DI, which moves on only past those that are kept.
// X12 and X11 gather the least and greatest bounds of all, kept or not, and X10
// the greatest depth.
TEXT ·cullVector(SB), NOSPLIT, $0-56
	MOVQ     out+0(FP), DI
	MOVQ     points+16(FP), BX
	MOVQ     triangles+24(FP), SI
	MOVQ     count+32(FP), CX
	MOVQ     stage+40(FP), AX
	VMOVDDUP Stage_Width(AX), X14
	VXORPS   X15, X15, X15
	SPLAT(F_HALF, X13, X13)
	MOVQ     patch+8(FP), R12
	VMOVQ    (R12), X12
	VPXOR    X11, X11, X11
	VPXOR    X10, X10, X10
	XORL     R11, R11
	PCALIGN  $32

loop:
	MOVL    (SI), R8
	MOVL    4(SI), R9
	MOVL    8(SI), R10
	MOVL    R8, (DI)
	MOVL    R9, 4(DI)
	MOVL    R10, 8(DI)
	ADDQ    R8, R8
	ADDQ    R9, R9
	ADDQ    R10, R10
	VMOVUPS (BX)(R8*8), X0
	VMOVUPS (BX)(R9*8), X1
	VMOVUPS (BX)(R10*8), X2

	// X4 is the bounds as four integers, and X3 has the least depth third.
	VMINPS    X1, X0, X3
	VMAXPS    X1, X0, X4
	VMINPS    X2, X3, X3
	VMAXPS    X2, X4, X4
	VPMAXSD   X10, X4, X10
	VPEXTRD   $2, X4, TRIANGLE_Z(DI)
	VMOVLHPS  X4, X3, X4
	VMAXPS    X15, X4, X4
	VMINPS    X14, X4, X4
	VSUBPS    X13, X4, X4
	VROUNDPS  $10, X4, X4
	VCVTPS2DQ X4, X4
	VPACKSSDW X4, X4, X6
	VMOVQ     X6, TRIANGLE_BOUNDS(DI)

	// X5 tests that it has width and height, is past the near plane, and is clockwise.
	VPSHUFD      $0xee, X4, X5
	VPCMPGTD     X4, X5, X5
	VSUBPS       X0, X1, X1
	VSUBPS       X0, X2, X2
	VSHUFPS      $0x11, X2, X2, X2
	VMOVLHPS     X1, X1, X1
	VMULPS       X2, X1, X1
	VSHUFPS      $0x0a, X1, X3, X3
	VSHUFPS      $0x50, X1, X15, X1
	VCMPPS       $0x1e, X1, X3, X3
	VSHUFPS      $0x84, X3, X5, X5
	VMOVMSKPS    X5, AX
	INCL         AX
	SHRL         $4, AX
	ADDQ         AX, R11
	LEAQ         (AX)(AX*2), AX
	LEAQ         (DI)(AX*8), DI
	VPMINSW      X6, X12, X12
	VPMAXSW      X6, X11, X11
	ADDQ         $12, SI
	DECQ         CX
	JNZ          loop

	VPBLENDD $2, X11, X12, X12
	VMOVQ    X12, (R12)
	VPEXTRD  $2, X10, PATCH_Z(R12)
	MOVQ     R11, ret+48(FP)
	RET
