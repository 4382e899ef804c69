#include "vector_amd64.h"

// func finishVector(out *byte, pitch int, from *words, depth *floats, pairs int, order Order, background uint32)
TEXT ·finishVector(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), DI
	MOVQ pitch+8(FP), BX
	MOVQ from+16(FP), SI
	MOVQ depth+24(FP), DX
	MOVQ pairs+32(FP), CX
	LEAQ (BX)(BX*2), R8
	SPLAT(0x04040404, X5, Y5)
	VPMULLD      LANE_X, Y5, Y5
	VBROADCASTSS order+40(FP), Y4
	VPADDD       Y4, Y5, Y5
	SPLAT(0xff000000, X4, Y4)
	VBROADCASTSS background+44(FP), Y6
	VPXOR        Y7, Y7, Y7

loop:
	// The picture has left the cache since the last frame. These are the next call's rows.
	PREFETCHT0 (DI)(BX*2)
	PREFETCHT0 (DI)(R8*1)
	VPOR       (SI), Y4, Y0
	VPOR       32(SI), Y4, Y1
	VPSHUFB    Y5, Y0, Y0
	VPSHUFB    Y5, Y1, Y1
	VPERM2I128 $0x20, Y1, Y0, Y2
	VPERM2I128 $0x31, Y1, Y0, Y3
	VMOVDQU    Y2, (DI)
	VMOVDQU    Y3, (DI)(BX*1)
	VMOVDQU    Y6, (SI)
	VMOVDQU    Y6, 32(SI)
	VMOVDQU    Y7, (DX)
	VMOVDQU    Y7, 32(DX)
	ADDQ       $64, DX
	ADDQ       $64, SI
	ADDQ       $32, DI
	DECQ       CX
	JNZ        loop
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
	MOVQ Batch_taken(DI), R12
	EACH_BLOCK
	MOVL    block_index(SI), DX
	LEAQ    (R12)(DX*1), BX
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
	VMOVMSKPS Y4, AX
	ORB       AX, (BX)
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
