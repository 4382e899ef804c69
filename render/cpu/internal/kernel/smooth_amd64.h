// What the loops that filter textures share. All of it takes the taps at SI.

// KEEP_TAPS takes a word for each axis in second, share, size and pitch. The first two are
// as the function neighbours finds them, before it wraps. It spoils those, and t and u.
#define KEEP_TAPS(second, share, size, pitch, offset, t, u) \
	VPMULLW TAP_SCALES, share, share;  \
	VPADDW TAP_BIAS, share, share;     \
	VMOVDQU share, taps_shares(SI);    \
	VPSUBW ONE_WORDS, second, t;       \
	VPSUBW ONE_WORDS, size, u;         \
	VPMINUW u, t, t;                   \
	VPSUBW size, second, u;            \
	VPMINUW u, second, second;         \
	VPSUBW t, second, u;               \
	VMOVDQU u, taps_right(SI);         \
	VPBLENDW $0xaa, second, t, second; \
	VPMADDWD pitch, t, t;              \
	VPMADDWD pitch, second, second;    \
	VPADDD offset, t, t;               \
	VPADDD offset, second, second;     \
	VMOVDQU t, taps_upper(SI);         \
	VMOVDQU second, taps_lower(SI)

// FETCH_AHEAD asks for the first and the last of those texels, from the texture at R8.
#define FETCH_AHEAD \
	MOVL taps_upper(SI), AX;      \
	PREFETCHT0 (R8)(AX*4);        \
	MOVL (taps_lower+28)(SI), AX; \
	PREFETCHT0 (R8)(AX*4)

// IF_WRAPPED jumps if any pixel's texels are not side by side. It spoils t.
#define IF_WRAPPED(label, t) \
	VMOVDQU taps_right(SI), t; \
	VPCMPEQW ONE_WORDS, t, t;  \
	VPMOVMSKB t, AX;           \
	ORL $0xcccccccc, AX;       \
	INCL AX;                   \
	JNZ label

// TWO_PAIRS loads two texels for a lane, and two for the next.
#define TWO_PAIRS(addresses, texels, x) \
	MOVL (addresses)(SI), AX;   \
	MOVL (addresses+4)(SI), DX; \
	VMOVQ (texels)(AX*4), x;    \
	VMOVHPS (texels)(DX*4), x, x

#define QUAD_PAIRS(addresses, texels, x, y) \
	TWO_PAIRS(addresses, texels, x);     \
	TWO_PAIRS(addresses+16, texels, X6); \
	VINSERTI128 $1, X6, y, y

// FETCH_PAIRS loads the upper texels of the left quad to Y2 and of the right to Y3, and the
// lower to Y4 and Y5. It spoils Y6.
#define FETCH_PAIRS(texels) \
	QUAD_PAIRS(taps_upper, texels, X2, Y2);   \
	QUAD_PAIRS(taps_upper+8, texels, X3, Y3); \
	QUAD_PAIRS(taps_lower, texels, X4, Y4);   \
	QUAD_PAIRS(taps_lower+8, texels, X5, Y5)

// WRAPPED_ROW loads one row of those a texel at a time. It spoils Y6 and Y7.
#define WRAPPED_ROW(addresses, texels, left, right) \
	VMOVDQU taps_right(SI), Y6;              \
	VPMADDWD FIRST_WORD, Y6, Y6;             \
	VPADDD addresses(SI), Y6, Y6;            \
	VMOVDQU Y6, (SP);                        \
	FETCH_FROM(SP, 0, texels, Y6, Y7);       \
	FETCH_ALL(addresses, texels, Y6, right); \
	VPUNPCKLDQ Y7, right, left;              \
	VPUNPCKHDQ Y7, right, right

// FETCH_WRAPPED is FETCH_PAIRS for any texels. It needs a vector's room in the frame.
#define FETCH_WRAPPED(texels) \
	WRAPPED_ROW(taps_upper, texels, Y2, Y3); \
	WRAPPED_ROW(taps_lower, texels, Y4, Y5)

// FILTER_QUAD mixes the texels of one quad by the shares in Y7. The sums are negative,
// since a signed byte holds a weight of -128 but not of 128.
#define FILTER_QUAD(quad, upper, lower, out) \
	VPSHUFB ACROSS(quad), Y7, Y6;     \
	VPSHUFB BY_CHANNEL, upper, upper; \
	VPSHUFB BY_CHANNEL, lower, lower; \
	VPMADDUBSW Y6, upper, upper;      \
	VPMADDUBSW Y6, lower, lower;      \
	VPSHUFB DOWN(quad), Y7, Y6;       \
	VPSUBW upper, lower, lower;       \
	VPMULHRSW Y6, lower, lower;       \
	VPADDW lower, upper, upper;       \
	VPMULHRSW UNSCALE, upper, out

// FILTER_PAIRS sets left and right to the channels of each quad's pixels, in words. They may be
// Y2 and Y3. It spoils Y2 to Y7.
#define FILTER_PAIRS(left, right) \
	VMOVDQU taps_shares(SI), Y7;  \
	FILTER_QUAD(0, Y2, Y4, left); \
	FILTER_QUAD(1, Y3, Y5, right)
