#include "vector_amd64.h"

// The frame holds a copy of the Stage with each float in all lanes, at BX.
#define STAGE(field) (8*(field))(BX)

// PULL applies op to each of a bone's twelve floats, at AX, and the weights in Y12. Y0 to
// Y11 are the mixed matrix by columns.
#define PULL_ONE(op, i, out) \
	VBROADCASTSS (4*i)(R8)(AX*1), Y13; \
	op Y12, Y13, out

#define PULL(op) \
	MOVQ pull_bone(DX), AX;        \
	VMOVUPS pull_weights(DX), Y12; \
	ADDQ $pull__size, DX;          \
	PULL_ONE(op, 0, Y0);           \
	PULL_ONE(op, 1, Y1);           \
	PULL_ONE(op, 2, Y2);           \
	PULL_ONE(op, 4, Y3);           \
	PULL_ONE(op, 5, Y4);           \
	PULL_ONE(op, 6, Y5);           \
	PULL_ONE(op, 8, Y6);           \
	PULL_ONE(op, 9, Y7);           \
	PULL_ONE(op, 10, Y8);          \
	PULL_ONE(op, 12, Y9);          \
	PULL_ONE(op, 13, Y10);         \
	PULL_ONE(op, 14, Y11)

// ROW leaves one axis of the positions in a row's last column, and of the normals in its first.
#define ROW(x, y, z, moved) \
	VFMADD231PS group_position(SI), x, moved;      \
	VFMADD231PS (group_position+32)(SI), y, moved; \
	VFMADD231PS (group_position+64)(SI), z, moved; \
	VMULPS group_normal(SI), x, x;                 \
	VFMADD231PS (group_normal+32)(SI), y, x;       \
	VFMADD231PS (group_normal+64)(SI), z, x

// SHINE adds a light to Y5, Y6 and Y7, for the normals in Y0, Y1 and Y2.
#define SHINE(i) \
	VMULPS STAGE(Stage_Lights+i*Light__size+Light_Towards), Y0, Y3;        \
	VFMADD231PS STAGE(Stage_Lights+i*Light__size+Light_Towards+4), Y1, Y3; \
	VFMADD231PS STAGE(Stage_Lights+i*Light__size+Light_Towards+8), Y2, Y3; \
	VMAXPS Y8, Y3, Y3;                                                     \
	VFMADD231PS STAGE(Stage_Lights+i*Light__size+Light_Colour), Y3, Y5;    \
	VFMADD231PS STAGE(Stage_Lights+i*Light__size+Light_Colour+4), Y3, Y6;  \
	VFMADD231PS STAGE(Stage_Lights+i*Light__size+Light_Colour+8), Y3, Y7

// TINT multiplies a light by one channel of the colours. Y4 is 255.
#define TINT(channel, light) \
	VPMOVZXBD (group_colour+8*channel)(SI), Y1; \
	VCVTDQ2PS Y1, Y1;                           \
	VMULPS Y1, light, light;                    \
	VMINPS Y4, light, light

// VEIL leaves the share Y0 of a channel, and makes up the rest with fog.
#define VEIL(channel, light) \
	VSUBPS STAGE(Stage_FogColour+4*channel), light, light; \
	VFMADD213PS STAGE(Stage_FogColour+4*channel), Y0, light

// UNPAIR stores points i and i+4.
#define UNPAIR(i, x, y) \
	VMOVUPS x, (i*POINT_SIZE)(DI); \
	VEXTRACTF128 $1, y, ((i+4)*POINT_SIZE)(DI)

// func projectVector(out *frame.Point, groups *group, count int, pulls *pull, bones *Bone, stage *Stage) (whole bool)
TEXT ·projectVector(SB), 0, $1536-49
	MOVQ stage+40(FP), SI
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	XORL CX, CX

spread:
	VBROADCASTSS (SI)(CX*1), Y0
	VMOVAPS      Y0, (BX)(CX*8)
	ADDQ         $4, CX
	CMPQ         CX, $Stage__size
	JLT          spread

	MOVL     Stage_FogDensity(SI), R10
	MOVQ     out+0(FP), DI
	MOVQ     groups+8(FP), SI
	MOVQ     count+16(FP), CX
	MOVQ     pulls+24(FP), DX
	MOVQ     bones+32(FP), R8
	VPCMPEQD Y14, Y14, Y14
	SPLAT(F_HALF, X15, Y15)

loop:
	// A crowd's points have left the cache since the last frame.
	PREFETCHT0 512(DI)
	PREFETCHT0 576(DI)

	MOVQ group_pulls(SI), R9
	PULL(VMULPS)
	DECQ R9
	JZ   mixed

pull:
	PULL(VFMADD231PS)
	DECQ R9
	JNZ  pull

mixed:
	ROW(Y0, Y3, Y6, Y9)
	ROW(Y1, Y4, Y7, Y10)
	ROW(Y2, Y5, Y8, Y11)
	VMULPS      Y0, Y0, Y3
	VFMADD231PS Y1, Y1, Y3
	VFMADD231PS Y2, Y2, Y3
	VRSQRTPS    Y3, Y3
	VMULPS      Y3, Y0, Y0
	VMULPS      Y3, Y1, Y1
	VMULPS      Y3, Y2, Y2
	VXORPS      Y8, Y8, Y8
	VMOVAPS     STAGE(Stage_Ambient), Y5
	VMOVAPS     STAGE(Stage_Ambient+4), Y6
	VMOVAPS     STAGE(Stage_Ambient+8), Y7
	SHINE(0)
	SHINE(1)
	SHINE(2)
	SHINE(3)
	SPLAT(F_255, X4, Y4)
	TINT(0, Y5)
	TINT(1, Y6)
	TINT(2, Y7)
	VADDPS      Y15, Y15, Y12
	TESTL       R10, R10
	JZ          clear

	// This is frame.Unfogged.
	VMULPS       STAGE(Stage_FogDensity), Y11, Y0
	VFNMADD213PS Y12, Y0, Y0
	VMAXPS       Y15, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VMULPS       Y0, Y0, Y0
	VEIL(0, Y5)
	VEIL(1, Y6)
	VEIL(2, Y7)

clear:
	VCVTPS2DQ Y5, Y5
	VCVTPS2DQ Y6, Y6
	VCVTPS2DQ Y7, Y7
	VPSLLD    $8, Y6, Y6
	VPSLLD    $16, Y7, Y7
	VPOR      Y6, Y5, Y5
	VPOR      Y7, Y5, Y5

	// Y3 is all ones for the points that are past the near plane, and Y14 gathers it.
	VCMPPS      AT_LEAST, STAGE(Stage_Near), Y11, Y3
	VANDPS      Y3, Y14, Y14
	VDIVPS      Y11, Y12, Y2
	VMULPS      STAGE(Stage_Focal), Y2, Y4
	VMULPS      STAGE(Stage_Width), Y15, Y0
	VMULPS      STAGE(Stage_Height), Y15, Y1
	VFMADD231PS Y9, Y4, Y0
	VFMADD231PS Y10, Y4, Y1
	VMULPS      STAGE(Stage_Nearness), Y2, Y2
	VANDPS      Y3, Y0, Y0
	VANDPS      Y3, Y1, Y1
	VANDPS      Y3, Y2, Y2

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
	ADDQ      $group__size, SI
	ADDQ      $(const_lanes*POINT_SIZE), DI
	DECQ      CX
	JNZ       loop

	VMOVMSKPS Y14, AX
	CMPL      AX, $255
	SETEQ     whole+48(FP)
	VZEROUPPER
	RET
