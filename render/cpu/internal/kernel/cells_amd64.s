#include "vector_amd64.h"

// KEEP_CELL gives the mask in AX to cell BX of an array, and counts it in BX unless the
// mask is zero. Which cells are kept is hard to predict, so all are written.
#define KEEP_CELL(cells) \
	MOVB AX, Cell_mask(cells)(BX*4); \
	NEGL AX;                         \
	ADCL $0, BX

// func coverVector(b *Batch, job *coverJob, out *Cell) int
//
// R8 is the row, R9 the block's cell and R10 the row's last, and DX its depths.
TEXT ·coverVector(SB), NOSPLIT, $0-32
	MOVQ         b+0(FP), DI
	MOVQ         job+8(FP), SI
	MOVQ         out+16(FP), R13
	XORL         BX, BX
	MOVQ         Batch_depth(DI), R11
	VBROADCASTSS (coverJob_z+PLANE_AT)(SI), Y15
	VBROADCASTSS (coverJob_z+PLANE_PER_X)(SI), Y14
	VBROADCASTSS (coverJob_z+PLANE_PER_Y)(SI), Y13
	VPBROADCASTD coverJob_originX(SI), Y12
	VPBROADCASTD coverJob_write(SI), Y11
	SPLAT(const_BlockWidth, X10, Y10)
	MOVLQSX      coverJob_first(SI), R8

row:
	// The blocks from the leftmost pixel of the two spans to the rightmost.
	LEAQ    Batch_spans(DI)(R8*8), R12
	MOVL    (R12), CX
	MOVL    4(R12), R10
	CMPL    CX, 8(R12)
	CMOVLGT 8(R12), CX
	CMPL    R10, 12(R12)
	CMOVLLT 12(R12), R10
	ANDL    $-4, CX
	CMPL    CX, R10
	JGE     next
	MOVQ    R8, AX
	SHRQ    $1, AX
	IMULQ   Batch_stride(DI), AX
	MOVL    CX, R9
	SHRL    $2, R9
	ADDQ    AX, R9
	DECL    R10
	SHRL    $2, R10
	ADDQ    AX, R10

	// Y9 and Y8 are each lane's span and Y7 its column, all from the origin.
	VMOVDQU      (R12), X0
	VPERMQ       $0x50, Y0, Y0
	VPSUBD       Y12, Y0, Y0
	VPSHUFD      $0x00, Y0, Y9
	VPSHUFD      $0x55, Y0, Y8
	VMOVD        CX, X7
	VPBROADCASTD X7, Y7
	VPADDD       LANE_X, Y7, Y7
	VPSUBD       Y12, Y7, Y7

	// Y6 is the depth where the row meets the origin's column.
	MOVL         R8, AX
	SUBL         coverJob_originY(SI), AX
	VMOVD        AX, X6
	VPBROADCASTD X6, Y6
	VPADDD       LANE_Y, Y6, Y6
	VCVTDQ2PS    Y6, Y6
	VMULPS       Y13, Y6, Y6
	VADDPS       Y6, Y15, Y6
	MOVQ         R9, DX
	SHLQ         $5, DX
	ADDQ         R11, DX
	MOVQ         R8, AX
	SHLQ         $15, AX
	ADDQ         AX, R9
	ADDQ         AX, R10

block:
	VCVTDQ2PS Y7, Y0
	VMULPS    Y14, Y0, Y1
	VADDPS    Y1, Y6, Y1
	VPCMPGTD  Y7, Y9, Y2
	VPCMPGTD  Y7, Y8, Y3
	VPANDN    Y3, Y2, Y2
	VANDPS    Y2, Y1, Y1
	VMOVUPS   (DX), Y4
	VCMPPS    ABOVE, Y4, Y1, Y3
	VMOVMSKPS Y3, AX
	VANDPS    Y11, Y1, Y1
	VMAXPS    Y4, Y1, Y4
	VMOVUPS   Y4, (DX)
	MOVL      R9, (R13)(BX*4)
	KEEP_CELL(R13)
	VPADDD Y10, Y7, Y7
	ADDQ   $32, DX
	INCQ   R9
	CMPQ   R9, R10
	JLE    block

next:
	ADDQ $const_BlockHeight, R8
	CMPL R8, coverJob_end(SI)
	JLT  row
	MOVQ BX, ret+24(FP)
	VZEROUPPER
	RET

// func claimVector(taken *uint8, cells *Cell, count int) int
TEXT ·claimVector(SB), NOSPLIT, $0-32
	MOVQ taken+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ count+16(FP), CX
	MOVQ SI, R8
	XORL BX, BX

loop:
	MOVL    (SI), R9
	MOVWLZX R9, DX
	MOVBLZX Cell_mask(SI), AX
	MOVBLZX (DI)(DX*1), R10
	ORB     AX, (DI)(DX*1)
	ANDNL   AX, R10, AX
	MOVL    R9, (R8)(BX*4)
	KEEP_CELL(R8)
	ADDQ    $Cell__size, SI
	DECQ    CX
	JNZ     loop
	MOVQ    BX, ret+24(FP)
	RET

// func loadVector(b *Batch, cells *Cell)
TEXT ·loadVector(SB), NOSPLIT, $0-16
	MOVQ      b+0(FP), DI
	MOVQ      cells+8(FP), BX
	ANCHOR
	VCVTDQ2PS LANE_X, Y0
	VCVTDQ2PS LANE_Y, Y1
	VADDPS    Y0, Y12, Y12
	VADDPS    Y1, Y11, Y11
	EACH_BLOCK
	MOVWLZX      Cell_index(BX), DX
	MOVL         DX, block_index(SI)
	VPBROADCASTD (BX), Y0
	VPSLLVD      LANE_SHIFT, Y0, Y4
	VPSRAD       $31, Y4, Y4
	PLACE_CELLS(Y0, Y1, Y2, Y3)
	VDIVPS       Y2, Y7, Y3
	VMOVDQU      Y4, block_mask(SI)
	VMOVUPS      Y0, block_x(SI)
	VMOVUPS      Y1, block_y(SI)
	VMOVUPS      Y2, block_z(SI)
	VMOVUPS      Y3, block_w(SI)
	ADDQ         $Cell__size, BX
	NEXT_BLOCK
