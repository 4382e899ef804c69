#include "vector_amd64.h"

// LEAST_OF_FOUR loads four rows of a column from SI on, and leaves each row's least depth in
// either half of its block in that half of out. It moves SI on, and spoils Y0 to Y3.
#define LEAST_OF_FOUR(out) \
	VMOVUPS (SI), Y0;             \
	VMOVUPS (SI)(DX*2), Y2;       \
	VUNPCKLPS (SI)(DX*1), Y0, Y1; \
	VUNPCKHPS (SI)(DX*1), Y0, Y0; \
	VUNPCKLPS (SI)(BX*1), Y2, Y3; \
	VUNPCKHPS (SI)(BX*1), Y2, Y2; \
	VMINPS Y1, Y0, Y0;            \
	VMINPS Y3, Y2, Y2;            \
	VUNPCKLPD Y2, Y0, Y1;         \
	VUNPCKHPD Y2, Y0, Y0;         \
	VMINPS Y1, Y0, out;           \
	LEAQ (SI)(DX*4), SI

// func surveyVector(far *[blockRows]int16, depth *floats, stride, columns int)
TEXT ·surveyVector(SB), NOSPLIT, $0-32
	MOVQ far+0(FP), DI
	MOVQ depth+8(FP), R8
	MOVQ stride+16(FP), DX
	MOVQ columns+24(FP), CX
	SHLQ $5, DX
	LEAQ (DX)(DX*2), BX
	SPLAT(COARSE_BIAS, X6, Y6)

column:
	MOVQ       R8, SI
	LEAST_OF_FOUR(Y4)
	LEAST_OF_FOUR(Y5)
	VPERM2F128 $0x21, Y5, Y4, Y0
	VBLENDPS   $0xf0, Y5, Y4, Y1
	VMINPS     Y1, Y0, Y0
	VPSRAD     $COARSE_SHIFT, Y0, Y0
	VPSUBD     Y6, Y0, Y0
	VPERMQ     $0xee, Y0, Y1
	VPACKSSDW  X1, X0, X0
	VMOVDQU    X0, (DI)
	ADDQ       $32, R8
	ADDQ       $16, DI
	DECQ       CX
	JNZ        column
	VZEROUPPER
	RET

// IF_OPEN jumps if the column at an address has a row of DX that is no nearer than X1.
#define IF_OPEN(column, label) \
	VMOVDQU column, X0;   \
	VPCMPGTW X1, X0, X0;  \
	VPACKSSWB X0, X0, X0; \
	VPMOVMSKB X0, AX;     \
	ANDNL DX, AX, AX;     \
	JNZ label

// func narrowVector(far *[blockRows]int16, columns int32, z int16, rows uint8) (first, end int32)
//
// BX and CX are twice the results.
TEXT ·narrowVector(SB), NOSPLIT, $0-24
	MOVQ         far+0(FP), SI
	MOVL         columns+8(FP), CX
	MOVWLZX      z+12(FP), AX
	MOVBLZX      rows+14(FP), DX
	VMOVD        AX, X1
	VPBROADCASTW X1, X1
	ADDL         CX, CX
	XORL         BX, BX

left:
	IF_OPEN((SI)(BX*8), right)
	ADDL $2, BX
	CMPL BX, CX
	JLT  left
	JMP  done

right:
	IF_OPEN(-16(SI)(CX*8), done)
	SUBL $2, CX
	JMP  right

done:
	SHRL $1, BX
	SHRL $1, CX
	MOVL BX, first+16(FP)
	MOVL CX, end+20(FP)
	RET
