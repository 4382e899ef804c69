#include "vector_amd64.h"

// func finishVector(out *byte, from *uint32, pairs int)
TEXT ·finishVector(SB), NOSPLIT, $0-24
	MOVQ out+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ pairs+16(FP), CX
	SPLAT(0xff000000, X1, Y1)

loop:
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 32(SI), Y0, Y0
	VPOR        Y1, Y0, Y0
	VMOVDQU     Y0, (DI)
	ADDQ        $64, SI
	ADDQ        $32, DI
	DECQ        CX
	JNZ         loop
	VZEROUPPER
	RET

// func coverVector(b *Batch, job *coverJob, out *Cell) int
//
// R8 is the row, R9 the block's index and R10 the row's last, BX the next cell.
TEXT ·coverVector(SB), NOSPLIT, $0-32
	MOVQ         b+0(FP), DI
	MOVQ         job+8(FP), SI
	MOVQ         out+16(FP), BX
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
	VMOVD        X6, R13
	VMULPS       Y13, Y6, Y6
	VADDPS       Y6, Y15, Y6
	MOVQ         R9, DX
	SHLQ         $5, DX
	ADDQ         R11, DX

block:
	VCVTDQ2PS Y7, Y0
	VMULPS    Y14, Y0, Y1
	VADDPS    Y1, Y6, Y1
	VPCMPGTD  Y7, Y9, Y2
	VPCMPGTD  Y7, Y8, Y3
	VPANDN    Y3, Y2, Y2
	VMOVUPS   (DX), Y4
	VCMPPS    ABOVE, Y4, Y1, Y3
	VPAND     Y3, Y2, Y2
	VMOVMSKPS Y2, AX
	VPAND     Y11, Y2, Y2
	VBLENDVPS Y2, Y1, Y4, Y4
	VMOVUPS   Y4, (DX)

	// The cell is always written, and kept if its mask is not zero.
	MOVL   R9, Cell_index(BX)
	MOVL   AX, Cell_mask(BX)
	VMOVSS X0, Cell_x(BX)
	MOVL   R13, Cell_y(BX)
	ADDL   $255, AX
	SHRL   $4, AX
	ANDL   $Cell__size, AX
	ADDQ   AX, BX
	VPADDD Y10, Y7, Y7
	ADDQ   $32, DX
	INCQ   R9
	CMPQ   R9, R10
	JLE    block

next:
	ADDQ $const_BlockHeight, R8
	CMPL R8, coverJob_end(SI)
	JLT  row
	SUBQ out+16(FP), BX
	SHRQ $4, BX
	MOVQ BX, ret+24(FP)
	VZEROUPPER
	RET

// func loadVector(b *Batch, cells *Cell, count int, z *frame.Plane)
TEXT ·loadVector(SB), NOSPLIT, $0-32
	MOVQ         b+0(FP), DI
	MOVQ         cells+8(FP), BX
	MOVQ         count+16(FP), CX
	MOVQ         z+24(FP), AX
	VBROADCASTSS PLANE_AT(AX), Y15
	VBROADCASTSS PLANE_PER_X(AX), Y14
	VBROADCASTSS PLANE_PER_Y(AX), Y13
	VCVTDQ2PS    LANE_X, Y12
	VCVTDQ2PS    LANE_Y, Y11
	VMOVDQU      LANE_BIT, Y10
	SPLAT(F_1, X9, Y9)
	MOVQ         Batch_depth(DI), R11
	LEAQ         Batch_blocks(DI), SI
	XORL         R8, R8

loop:
	MOVL         Cell_index(BX), DX
	MOVL         DX, block_index(SI)
	SHLQ         $5, DX
	VBROADCASTSS Cell_x(BX), Y0
	VBROADCASTSS Cell_y(BX), Y1
	VPBROADCASTD Cell_mask(BX), Y4
	VADDPS       Y12, Y0, Y0
	VADDPS       Y11, Y1, Y1
	VMULPS       Y13, Y1, Y2
	VMULPS       Y14, Y0, Y3
	VADDPS       Y2, Y15, Y2
	VADDPS       Y3, Y2, Y2
	VPAND        Y10, Y4, Y4
	VPCMPEQD     Y10, Y4, Y4
	VCMPPS       AT_LEAST, (R11)(DX*1), Y2, Y3
	VPAND        Y3, Y4, Y4
	VTESTPS      Y4, Y4
	JZ           hidden
	VDIVPS       Y2, Y9, Y3
	VMOVDQU      Y4, block_mask(SI)
	VMOVUPS      Y0, block_x(SI)
	VMOVUPS      Y1, block_y(SI)
	VMOVUPS      Y2, block_z(SI)
	VMOVUPS      Y3, block_w(SI)
	ADDQ         $block__size, SI
	INCQ         R8

hidden:
	ADDQ $Cell__size, BX
	DECQ CX
	JNZ  loop
	MOVQ R8, Batch_count(DI)
	VZEROUPPER
	RET

// func storeVector(b *Batch)
TEXT ·storeVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI
	MOVQ Batch_colour(DI), R10
	EACH_BLOCK
	MOVL      block_index(SI), DX
	SHLQ      $5, DX
	VMOVDQU   (R10)(DX*1), Y0
	VMOVDQU   block_mask(SI), Y1
	VBLENDVPS Y1, COLOUR(SI), Y0, Y0
	VMOVDQU   Y0, (R10)(DX*1)
	NEXT_BLOCK

// func storeMaskedVector(b *Batch)
TEXT ·storeMaskedVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI
	MOVQ Batch_colour(DI), R10
	MOVQ Batch_depth(DI), R11
	EACH_BLOCK
	MOVL    block_index(SI), DX
	SHLQ    $5, DX
	VMOVDQU (R10)(DX*1), Y0
	VMOVUPS (R11)(DX*1), Y1
	VMOVDQU COLOUR(SI), Y2
	VMOVUPS block_z(SI), Y3

	// A blend looks at the top bit alone, which is also the top bit of alpha.
	VCMPPS    ABOVE, Y1, Y3, Y4
	VPAND     block_mask(SI), Y4, Y4
	VPAND     Y2, Y4, Y4
	VBLENDVPS Y4, Y2, Y0, Y0
	VBLENDVPS Y4, Y3, Y1, Y1
	VMOVDQU   Y0, (R10)(DX*1)
	VMOVUPS   Y1, (R11)(DX*1)
	NEXT_BLOCK

// func blendVector(b *Batch, add, multiply bool)
TEXT ·blendVector(SB), NOSPLIT, $0-10
	MOVQ    b+0(FP), DI
	MOVBLZX add+8(FP), R8
	MOVBLZX multiply+9(FP), R9
	MOVQ    Batch_colour(DI), R10
	EACH_BLOCK
	MOVL    block_index(SI), DX
	SHLQ    $5, DX
	VMOVDQU (R10)(DX*1), Y0
	VMOVDQU COLOUR(SI), Y1
	VPAND   block_mask(SI), Y1, Y2
	VPSRLD  $31, Y2, Y3
	VPSRLD  $24, Y2, Y2
	VPADDD  Y3, Y2, Y2
	SHARES(Y2, Y3)
	SPLIT(Y1, Y5)
	TESTL   R8, R8
	JNZ     adding
	SPLIT(Y0, Y4)
	TESTL   R9, R9
	JZ      mixing
	VPMULLW Y0, Y1, Y1
	VPMULLW Y4, Y5, Y5
	VPADDW  LOW_BYTES, Y1, Y1
	VPADDW  LOW_BYTES, Y5, Y5
	VPSRLW  $8, Y1, Y1
	VPSRLW  $8, Y5, Y5

mixing:
	MIX_WORDS(Y0, Y1, Y2, Y3)
	MIX_WORDS(Y4, Y5, Y2, Y3)
	JOIN(Y0, Y4)
	JMP store

adding:
	VPXOR    Y6, Y6, Y6
	VPXOR    Y7, Y7, Y7
	MIX_WORDS(Y6, Y1, Y2, Y3)
	MIX_WORDS(Y7, Y5, Y2, Y3)
	JOIN(Y6, Y7)
	VPADDUSB Y6, Y0, Y0

store:
	VMOVDQU Y0, (R10)(DX*1)
	NEXT_BLOCK
