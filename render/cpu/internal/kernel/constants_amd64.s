#include "vector_amd64.h"

// LANE_X and LANE_Y are each lane's place in its block. LANE_SHIFT moves its bit of
// a Cell's mask to the top.
DATA ·constants+0(SB)/8, $0x0000000100000000
DATA ·constants+8(SB)/8, $0x0000000300000002
DATA ·constants+16(SB)/8, $0x0000000100000000
DATA ·constants+24(SB)/8, $0x0000000300000002
DATA ·constants+32(SB)/8, $0
DATA ·constants+40(SB)/8, $0
DATA ·constants+48(SB)/8, $0x0000000100000001
DATA ·constants+56(SB)/8, $0x0000000100000001
DATA ·constants+64(SB)/8, $0x0000000600000007
DATA ·constants+72(SB)/8, $0x0000000400000005
DATA ·constants+80(SB)/8, $0x0000000200000003
DATA ·constants+88(SB)/8, $0x0000000000000001

// LOW_BYTES is 255 in each word, and HALF_WORD 128.
DATA ·constants+96(SB)/8, $0x00ff00ff00ff00ff
DATA ·constants+104(SB)/8, $0x00ff00ff00ff00ff
DATA ·constants+112(SB)/8, $0x00ff00ff00ff00ff
DATA ·constants+120(SB)/8, $0x00ff00ff00ff00ff
DATA ·constants+128(SB)/8, $0x0080008000800080
DATA ·constants+136(SB)/8, $0x0080008000800080
DATA ·constants+144(SB)/8, $0x0080008000800080
DATA ·constants+152(SB)/8, $0x0080008000800080

// LOW_WORD is the shuffle that repeats a lane's low word. FULL_WORD is 256 in each word.
DATA ·constants+160(SB)/8, $0x0504050401000100
DATA ·constants+168(SB)/8, $0x0d0c0d0c09080908
DATA ·constants+176(SB)/8, $0x0504050401000100
DATA ·constants+184(SB)/8, $0x0d0c0d0c09080908
DATA ·constants+192(SB)/8, $0x0100010001000100
DATA ·constants+200(SB)/8, $0x0100010001000100
DATA ·constants+208(SB)/8, $0x0100010001000100
DATA ·constants+216(SB)/8, $0x0100010001000100

// LEVEL_BIAS is 126 in each lane, and LAST_LEVEL 7.
DATA ·constants+224(SB)/8, $0x0000007e0000007e
DATA ·constants+232(SB)/8, $0x0000007e0000007e
DATA ·constants+240(SB)/8, $0x0000007e0000007e
DATA ·constants+248(SB)/8, $0x0000007e0000007e
DATA ·constants+256(SB)/8, $0x0000000700000007
DATA ·constants+264(SB)/8, $0x0000000700000007
DATA ·constants+272(SB)/8, $0x0000000700000007
DATA ·constants+280(SB)/8, $0x0000000700000007

// QUAD_X is the centres of a cell's two quads: 0.5 and 2.5.
DATA ·constants+288(SB)/8, $0x402000003f000000
GLOBL ·constants(SB), RODATA|NOPTR, $296
