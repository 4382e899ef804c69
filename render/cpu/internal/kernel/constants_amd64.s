#include "vector_amd64.h"

// LANE_X and LANE_Y are each lane's place in its block, and LANE_BIT its bit.
DATA ·constants+0(SB)/8, $0x0000000100000000
DATA ·constants+8(SB)/8, $0x0000000300000002
DATA ·constants+16(SB)/8, $0x0000000100000000
DATA ·constants+24(SB)/8, $0x0000000300000002
DATA ·constants+32(SB)/8, $0
DATA ·constants+40(SB)/8, $0
DATA ·constants+48(SB)/8, $0x0000000100000001
DATA ·constants+56(SB)/8, $0x0000000100000001
DATA ·constants+64(SB)/8, $0x0000000200000001
DATA ·constants+72(SB)/8, $0x0000000800000004
DATA ·constants+80(SB)/8, $0x0000002000000010
DATA ·constants+88(SB)/8, $0x0000008000000040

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
GLOBL ·constants(SB), RODATA|NOPTR, $224
