#include "vector_amd64.h"

// HALVES defines a vector whose two halves are the same, and WORDS one whose four quarters are.
#define HALVES(at, low, high) \
	DATA ·constants+(at)(SB)/8, $low;    \
	DATA ·constants+(at+8)(SB)/8, $high; \
	DATA ·constants+(at+16)(SB)/8, $low; \
	DATA ·constants+(at+24)(SB)/8, $high

#define WORDS(at, words) HALVES(at, words, words)

// LANE_X and LANE_Y are each lane's place in its block. LANE_SHIFT moves its bit of
// a Cell's mask to the top.
HALVES(0, 0x0000000100000000, 0x0000000300000002)
DATA ·constants+32(SB)/8, $0
DATA ·constants+40(SB)/8, $0
DATA ·constants+48(SB)/8, $0x0000000100000001
DATA ·constants+56(SB)/8, $0x0000000100000001
DATA ·constants+64(SB)/8, $0x0000000600000007
DATA ·constants+72(SB)/8, $0x0000000400000005
DATA ·constants+80(SB)/8, $0x0000000200000003
DATA ·constants+88(SB)/8, $0x0000000000000001

// LOW_BYTES is 255 in each word, and HALF_WORD 128.
WORDS(96, 0x00ff00ff00ff00ff)
WORDS(128, 0x0080008000800080)

// LOW_WORD is the shuffle that repeats a lane's low word. FULL_WORD is 256 in each word.
HALVES(160, 0x0504050401000100, 0x0d0c0d0c09080908)
WORDS(192, 0x0100010001000100)

// LEVEL_BIAS is 126 in each lane, and LAST_LEVEL 7.
WORDS(224, 0x0000007e0000007e)
WORDS(256, 0x0000000700000007)

// QUAD_X is the centres of a cell's two quads: 0.5 and 2.5.
WORDS(288, 0x402000003f000000)

// ONE_WORDS is 1 in each word, and FIRST_WORD in each lane's low word.
WORDS(320, 0x0001000100010001)
WORDS(352, 0x0000000100000001)

// TAP_SCALES and TAP_BIAS turn two shares into those of taps. UNSCALE is -1/128 to VPMULHRSW.
WORDS(384, 0x0100ff010100ff01)
WORDS(416, 0x0000008000000080)
WORDS(448, 0xff00ff00ff00ff00)

// BY_CHANNEL is the shuffle that puts each channel of a texel beside that of the next. ACROSS and
// DOWN give one of a pixel's shares to its four channels, for the left quad and then the right.
HALVES(480, 0x0703060205010400, 0x0f0b0e0a0d090c08)
HALVES(512, 0x0100010001000100, 0x0504050405040504)
HALVES(544, 0x0908090809080908, 0x0d0c0d0c0d0c0d0c)
HALVES(576, 0x0302030203020302, 0x0706070607060706)
HALVES(608, 0x0b0a0b0a0b0a0b0a, 0x0f0e0f0e0f0e0f0e)

// BELOW looks up the bits of the rows above one, which must not pass ROW_LIMIT.
HALVES(640, 0x7f3f1f0f07030100, 0xff)
WORDS(672, 0x0808080808080808)

// TRANSPOSE is the shuffle that transposes four by four bytes.
HALVES(704, 0x0d0905010c080400, 0x0f0b07030e0a0602)

// WIDEN holds the shuffles that leave 256 times red, green or blue. GREEN masks that channel.
HALVES(736, 0x8080048080800080, 0x80800c8080800880)
HALVES(768, 0x8080058080800180, 0x80800d8080800980)
HALVES(800, 0x8080068080800280, 0x80800e8080800a80)
WORDS(832, 0x0000ff000000ff00)
GLOBL ·constants(SB), RODATA|NOPTR, $864
