package kernel

import (
	"math"
	"math/bits"

	"footfall/render/internal/frame"
)

// Nearly all of a crowd's triangles are small and have no texture. Words hold the slopes of their
// edges, and perspective does nothing to their colours, so every value of a pixel is a plane
// and none needs a division. The vector loops find the planes of eight tiles at once.

const (
	// smallReach is how many pixels from its tile's first a small triangle's corners may be.
	smallReach = 256
	// An edge is scaled until its greater slope is fullSlope. Slopes are rounded up and edgeMargin is added,
	// so a triangle only grows, and no crack opens. It grows by under 1/600 pixel, and mostly a fifth of
	// that. Rounding its corners instead would be enough to make shots miss what is drawn.
	fullSlope, edgeMargin = 32766, 5
	// steepestWeight is the most that a corner's weight may change in a pixel, and steepestColour the most
	// for that times how much colours differ. Past those, rounding might carry a channel over 0 or 255.
	steepestWeight, steepestColour = 16, 96
	// flatEnough bounds how much colours differ times the share by which depths do. Perspective
	// then changes a channel by less than 1.
	flatEnough = 4
	// smallGroups is how many groups of tiles are set up before any is painted.
	smallGroups = 4
)

// smallTriangles is what the vector loops keep.
type smallTriangles struct {
	groups [smallGroups]smallGroup //nolint:unused // Only assembly uses it.
	// pixels and offsets hold the place of each block of a tile: that of its pixels in the
	// tile, and its own in the band.
	pixels  [tileColumns * blockRows]smallPixels
	offsets [tileColumns * blockRows]int32
	// corners holds the addresses of each queued tile's points, which the candidates keep alive.
	corners [][3]uintptr
}

// smallPixels holds two words a lane, either way round, and the same as floats.
type smallPixels struct {
	xy, yx words
	x, y   floats
}

// smallGroup holds the planes of eight tiles, one to a lane. Slopes are pairs of words.
//
//nolint:unused // Only assembly uses it.
type smallGroup struct {
	blocks           [2]words
	column           words
	edgeSlopes, edge [3]words
	z                [3]floats
	// redBlue is a word for each at the first pixel, what they gain by xy, and by yx.
	redBlue           [3]words
	greenSlope, green words
	// These are the corners' own.
	depths  [3]floats
	colours [3]words
	// live has a bit for each tile that is small and has a block left.
	live uint32
	_    [lanes - 1]uint32
}

func (s *smallTriangles) resize(stride, tiles int) {
	s.corners = make([][3]uintptr, tiles)
	for bit := range s.pixels {
		column, row, p := int32(bit/blockRows), int32(bit%blockRows), &s.pixels[bit]
		s.offsets[bit] = row*int32(stride) + column
		for lane := range lanes {
			x, y := uint32(column*BlockWidth+laneX(lane)), uint32(row*BlockHeight+laneY(lane))
			p.xy[lane], p.yx[lane], p.x[lane], p.y[lane] = y<<16|x, x<<16|y, float32(x), float32(y)
		}
	}
}

// paintSmall draws the queued tiles whose triangles are small, and leaves the rest.
func (b *Batch) paintSmall() {
	tiles, rest := b.tiles, b.tiles[:0]
	if !b.vector {
		for _, t := range tiles {
			var planes smallPlanes
			if planes.set(cornersOf(b.patches[t.candidate].mesh, t.triangle), int32(t.column)*BlockWidth, b.top) {
				b.paintPlanes(t, &planes)
			} else {
				rest = append(rest, t)
			}
		}
		b.tiles = rest
		return
	}
	// The last group is filled with tiles that have no blocks.
	for i := len(tiles); i%lanes != 0; i++ {
		tiles[:i+1][i], b.small.corners[i] = tile{}, b.small.corners[0]
	}
	for corners := b.small.corners; len(tiles) > 0; {
		count := min(len(tiles), smallGroups*lanes)
		groups := (count + lanes - 1) / lanes
		large := setUpSmallVector(b, &tiles[0], &corners[0], groups) & (1<<count - 1)
		paintSmallVector(b, groups)
		for ; large != 0; large &= large - 1 {
			rest = append(rest, tiles[bits.TrailingZeros32(large)])
		}
		tiles, corners = tiles[count:], corners[count:]
	}
	b.tiles = rest
}

// wholePlane is a frame.Plane of integers.
type wholePlane struct{ at, perX, perY int32 }

func (p *wholePlane) value(x, y int32) int32 { return p.at + p.perX*x + p.perY*y }

// smallPlanes is one lane of a smallGroup. They count pixels from the tile's first.
type smallPlanes struct {
	// edges are negative outside, and channels are in 256ths.
	edges, channels [3]wholePlane
	z               frame.Plane
}

// set fits the planes to a triangle, for a tile at left and top. It reports whether that is small.
func (s *smallPlanes) set(corners [3]frame.Point, left, top int32) bool {
	var x, y [3]float32
	for i, p := range corners {
		x[i], y[i] = p.X-(float32(left)+0.5), p.Y-(float32(top)+0.5)
		if !(abs(x[i]) < smallReach && abs(y[i]) < smallReach) {
			return false
		}
	}
	var shares [3]frame.Plane
	for i := range s.edges {
		from, to := (i+1)%3, (i+2)%3
		shares[i].PerX, shares[i].PerY = y[from]-y[to], x[to]-x[from]
		s.edges[i] = wholeEdge(shares[i].PerX, shares[i].PerY, x[from], y[from])
	}
	area := float32(shares[2].PerY*shares[1].PerX) - float32(shares[2].PerX*shares[1].PerY)
	scale, steepest := 1/area, float32(0)
	for i := 1; i < 3; i++ {
		perX, perY := shares[i].PerX*scale, shares[i].PerY*scale
		shares[i] = frame.Plane{At: -(float32(perX*x[0]) + float32(perY*y[0])), PerX: perX, PerY: perY}
		steepest = max(steepest, abs(perX), abs(perY))
	}
	if !(area > 0 && steepest < steepestWeight && flat(&corners, steepest)) {
		return false
	}
	s.z = mixPlanes(&shares, corners[0].Z, corners[1].Z, corners[2].Z)
	for i := range s.channels {
		level := func(corner int) float32 { return float32(corners[corner].Colour >> (8 * i) & 255 << 8) }
		p := mixPlanes(&shares, level(0), level(1), level(2))
		s.channels[i] = wholePlane{int32(p.At) + 128, int32(p.PerX), int32(p.PerY)}
	}
	return true
}

// wholeEdge returns the plane of an edge that has some slopes, and passes through x and y.
func wholeEdge(perX, perY, x, y float32) wholePlane {
	scale := fullSlope / larger(abs(perX), abs(perY))
	perX, perY = perX*scale, perY*scale
	return wholePlane{int32(edgeMargin - (float32(perX*x) + float32(perY*y))), int32(math.Ceil(float64(perX))), int32(math.Ceil(float64(perY)))}
}

// flat reports whether planes of words may mix a triangle's colours, given its steepest weight.
func flat(corners *[3]frame.Point, steepest float32) bool {
	p, q, r := &corners[0], &corners[1], &corners[2]
	spread := uint8(0)
	for shift := 0; shift < 24; shift += 8 {
		a, b, c := uint8(p.Colour>>shift), uint8(q.Colour>>shift), uint8(r.Colour>>shift)
		spread = max(spread, max(a, b, c)-min(a, b, c))
	}
	near, far := larger(larger(p.Z, q.Z), r.Z), smaller(smaller(p.Z, q.Z), r.Z)
	return float32(spread)*steepest < steepestColour && flatEnough*far > float32(spread)*(near-far)
}

// mixPlanes returns the plane through a value at each corner, given the last two's shares.
func mixPlanes(shares *[3]frame.Plane, p, q, r float32) frame.Plane {
	mix := func(atQ, atR float32) float32 { return float32((q-p)*atQ) + float32((r-p)*atR) }
	return frame.Plane{At: p + mix(shares[1].At, shares[2].At), PerX: mix(shares[1].PerX, shares[2].PerX), PerY: mix(shares[1].PerY, shares[2].PerY)}
}

func (b *Batch) paintPlanes(t tile, s *smallPlanes) {
	for blocks := t.blocks; blocks != 0; blocks &= blocks - 1 {
		bit := int32(bits.TrailingZeros64(blocks))
		index := int32(t.column) + b.small.offsets[bit]
		depth := &b.depth[index]
		for lane := range lanes {
			x, y := bit/blockRows*BlockWidth+laneX(lane), bit%blockRows*BlockHeight+laneY(lane)
			if s.edges[0].value(x, y)|s.edges[1].value(x, y)|s.edges[2].value(x, y) < 0 {
				continue
			}
			if z := at(s.z, float32(x), float32(y)); z > depth[lane] {
				channel := func(i int) uint8 { return uint8(s.channels[i].value(x, y) >> 8) }
				depth[lane], b.colour[index][lane] = z, frame.Pack(channel(0), channel(1), channel(2), 0)
				b.taken[index] |= 1 << lane
			}
		}
	}
}
