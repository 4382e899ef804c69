#include "textflag.h"

// func swapVector(to, from *byte, size int)
TEXT ·swapVector(SB), NOSPLIT, $0-24
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ size+16(FP), CX

	// Y1 says which byte goes to each place.
	MOVQ        $0x0704050603000102, AX
	MOVQ        $0x0f0c0d0e0b08090a, BX
	VMOVQ       AX, X1
	VPINSRQ     $1, BX, X1, X1
	VINSERTI128 $1, X1, Y1, Y1

loop:
	VMOVDQU (SI), Y0
	VPSHUFB Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $32, CX
	JNZ     loop
	VZEROUPPER
	RET
