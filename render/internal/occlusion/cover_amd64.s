#include "textflag.h"

// PAST sets a bit in out for each column at or past the ends of four spans. Y15 is the tile's first column, Y14
// zero and Y13 all ones.
#define PAST(row, out) \
	VMOVDQU (8*row)(SI), out; \
	VPSUBD Y15, out, out;     \
	VPMAXSD Y14, out, out;    \
	VPSLLVD out, Y13, out

// EIGHT_ROWS covers them from a row on. It leaves them in all, and the bits that are new in added.
#define EIGHT_ROWS(row, all, added) \
	PAST(row, Y0);             \
	PAST((row+4), Y1);         \
	VSHUFPS $0x88, Y1, Y0, Y2; \
	VSHUFPS $0xdd, Y1, Y0, Y3; \
	VPANDN Y2, Y3, Y2;         \
	VPERMQ $0xd8, Y2, Y2;      \
	VMOVDQU (4*row)(DI), all;  \
	VPANDN Y2, all, added;     \
	VPOR Y2, all, all;         \
	VMOVDQU all, (4*row)(DI)

// func coverVector(rows *[tileHeight]uint32, spans *[tileHeight]frame.Span, left int32) (added, full bool)
TEXT ·coverVector(SB), NOSPLIT, $0-26
	MOVQ         rows+0(FP), DI
	MOVQ         spans+8(FP), SI
	VBROADCASTSS left+16(FP), Y15
	VPXOR        Y14, Y14, Y14
	VPCMPEQD     Y13, Y13, Y13
	EIGHT_ROWS(0, Y4, Y5)
	EIGHT_ROWS(8, Y6, Y7)
	VPOR         Y7, Y5, Y5
	VPTEST       Y5, Y5
	SETNE        added+24(FP)
	VPAND        Y6, Y4, Y4
	VPTEST       Y13, Y4
	SETCS        full+25(FP)
	VZEROUPPER
	RET
