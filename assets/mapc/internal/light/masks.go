package light

import (
	"image"
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/texture"
)

// masks are the faces of fences, grilles and foliage, whose opaque texels stop light.
type masks struct {
	list  []mask
	index *geom.Index
	// blur is the radius, in units, of the patch that one ray stands for. Bars
	// finer than a lightmap's samples then dim the light evenly, and do not speckle it.
	blur float64
}

type mask struct {
	*face
	// coverage is nil for a side of such a brush that has no holes.
	coverage *coverage
}

// newMasks returns nil if none of the faces is one.
func newMasks(faces []*face, blur float64) *masks {
	m, known := &masks{blur: blur}, map[*texture.Texture]*coverage{}
	for _, f := range faces {
		switch t := f.Material.Texture; {
		case !f.Shades:
		case f.Material.Flags&scene.AlphaTest == 0:
			m.list = append(m.list, mask{face: f})
		case t.Image() != nil:
			if known[t] == nil {
				known[t] = newCoverage(t.Image())
			}
			m.list = append(m.list, mask{f, known[t]})
		}
	}
	if len(m.list) == 0 {
		return nil
	}
	m.index = geom.NewIndex(m.list, func(k mask) geom.Box { return k.polygon.Bounds().Grow(geom.Thick) })
	return m
}

// clearness returns the share of light that the masks let along a ray. Only the
// faces that look back along it count, so a sheet shades once, and never itself.
func (t *tracer) clearness(from, dir geom.Vec, length float64) float64 {
	if t.masks == nil {
		return 1
	}
	share := 1.0
	t.near = t.masks.index.Along(t.near[:0], from, dir, length)
	for _, i := range t.near {
		k := t.masks.list[i]
		height, rate := k.plane.To(from), k.plane.Normal.Dot(dir)
		if height <= 0 || height+rate*length >= 0 {
			continue
		}
		if p := from.Along(dir, -height/rate); k.polygon.Nearest(k.plane.Normal, p) == p {
			share *= 1 - k.opacity(p, t.masks.blur)
		}
	}
	return share
}

// opacity returns the share of the texels within a radius of p that are opaque.
func (k mask) opacity(p geom.Vec, radius float64) float64 {
	c := k.coverage
	if c == nil {
		return 1
	}
	t := k.Material.Texture
	var lo, hi [2]int
	// A picture may be finer than the .wal that sets its size.
	for i, scale := range [2]float64{float64(c.width) / float64(t.Width), float64(c.height) / float64(t.Height)} {
		uv := k.Material.UV[i]
		centre, reach := scale*uv.Of(p.Sub(k.origin)), scale*radius*uv.Axis.Len()
		lo[i], hi[i] = int(math.Floor(centre-reach)), int(math.Floor(centre+reach))+1
	}
	opaque := c.before(hi[0], hi[1]) - c.before(lo[0], hi[1]) - c.before(hi[0], lo[1]) + c.before(lo[0], lo[1])
	return float64(opaque) / float64((hi[0]-lo[0])*(hi[1]-lo[1]))
}

// coverage is a summed-area table of a picture's opaque texels.
type coverage struct {
	width, height int
	// sums has width+1 in a row: how many are above and to the left of each corner.
	sums []int32
}

func newCoverage(picture *image.NRGBA) *coverage {
	c := &coverage{width: picture.Rect.Dx(), height: picture.Rect.Dy()}
	stride := c.width + 1
	c.sums = make([]int32, stride*(c.height+1))
	for y := range c.height {
		var inRow int32
		for x := range c.width {
			inRow += int32(picture.NRGBAAt(x, y).A >> 7)
			c.sums[(y+1)*stride+x+1] = c.sums[y*stride+x+1] + inRow
		}
	}
	return c
}

// before counts the opaque texels between the origin and a corner, as the picture repeats.
func (c *coverage) before(x, y int) int {
	split := func(n, size int) (repeats, rest int) {
		rest = (n%size + size) % size
		return (n - rest) / size, rest
	}
	across, x := split(x, c.width)
	down, y := split(y, c.height)
	at := func(x, y int) int { return int(c.sums[y*(c.width+1)+x]) }
	return across*down*at(c.width, c.height) + across*at(c.width, y) + down*at(x, c.height) + at(x, y)
}
