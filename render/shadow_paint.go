package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// lightRun is how many texels of a row share one look at the ground's light.
const lightRun = 4

// overlapped is an earlier shadow that may lie on the same ground.
type overlapped struct {
	*shadow
	// at is the place in its mask of each texel of the surface in hand.
	at [3]frame.Plane
	// weight is how dark it is, beside the shadow in hand.
	weight float32
}

// shadeLimit is the least light that a shadow leaves.
type shadeLimit struct {
	// level is out of 255. Ground that is darker already is shaded from the same light.
	level mgl32.Vec3
	// most is the largest share that goes.
	most float32
}

// paint fills a shadow's area of the atlas with what its ground is to be multiplied by.
func (w *shadowWorker) paint(s *shadow, earlier []shadow, atlas *frame.Texture) {
	if s.area.Empty() {
		return
	}
	out := atlas.Texels[s.area.Min.Y*atlasWidth+s.area.Min.X:]
	white := out[:s.area.Dx()]
	for x := range white {
		white[x] = 0xffffffff
	}
	for y := 1; y < s.area.Dy(); y++ {
		copy(out[y*atlasWidth:], white)
	}
	w.overlaps = w.overlaps[:0]
	for i := range earlier {
		if other := &earlier[i]; !other.area.Empty() && other.light.sun == s.light.sun && overlap(&other.ground.bounds, &s.ground.bounds) {
			w.overlaps = append(w.overlaps, overlapped{shadow: other, weight: other.shaped * min(other.light.most/s.light.most, 1)})
		}
	}
	left := w.shadeOf(s)
	for _, p := range s.ground.shown {
		w.paintPiece(s, p, &left, out)
	}
}

// shadeOf returns the sun's shade, or for another light a share of what is at the feet.
func (w *shadowWorker) shadeOf(s *shadow) shadeLimit {
	left, g := shadeLimit{most: s.light.most}, &s.ground
	if s.light.sun != nil {
		for i, level := range s.light.sun.shadeAt(s.Origin, w.r.unitsPerMetre()) {
			left.level[i] = float32(w.r.curve.levels[toByte(level/255)])
		}
		return left
	}
	feet := s.mask.fromMap(s.Origin)
	if i := slices.IndexFunc(g.shown, func(p litPiece) bool {
		first, last := g.span(p, feet[1])
		return first <= feet[0] && feet[0] <= last
	}); i >= 0 {
		left.level = g.surfaces[g.shown[i].surface].lightAt(feet[0], feet[1]).Mul(1 - left.most)
	}
	return left
}

// span returns where a row enters and leaves a piece that is grown by a texel, so that
// the filter finds shadow on both sides of its edge.
func (g *receivers) span(p litPiece, y float32) (first, last float32) {
	first, last = 0, maskSide
	for corner := p.first; corner < p.end; corner++ {
		b := g.inside(p, corner)
		switch at := b.y*y + b.offset + abs(b.x) + abs(b.y); {
		case b.x > 0:
			first = greater(first, -at/b.x)
		case b.x < 0:
			last = lesser(last, -at/b.x)
		case at < 0:
			return maskSide, 0
		}
	}
	return first, last
}

func (w *shadowWorker) paintPiece(s *shadow, p litPiece, left *shadeLimit, out []uint32) {
	m, on := &s.mask, &s.ground.surfaces[p.surface]
	for i := range w.overlaps {
		w.overlaps[i].follow(m, on)
	}
	var others [maskSide]float32
	for y := max(int(on.low[1])-1, maskRim); y < min(int(on.high[1])+2, m.Rect.Dy()-maskRim); y++ {
		centre, cover, row := float32(y)+0.5, m.Pix[y*m.Stride:][:m.Stride], out[y*atlasWidth:][:m.Stride]
		first, last := s.ground.span(p, centre)
		x, end := int(clamp(greater(first, on.low[0]-1), maskRim, maskSide)), int(clamp(lesser(last, on.high[0]+1)+1, 0, float32(m.Stride-maskRim)))
		for x < end && cover[x] < 2 {
			x++
		}
		for x < end && cover[end-1] < 2 {
			end--
		}
		if x >= end {
			continue
		}
		clear(others[x:end])
		for i := range w.overlaps {
			w.overlaps[i].coverRow(others[:end], cover, x, centre)
		}
		for ; x < end; x += lightRun {
			stop := min(x+lightRun, end)
			middle := float32(x+stop) / 2
			loss := left.loss(on.lightAt(middle, centre)).Mul(s.shaped * m.fade(valueAt(on.depth, middle, centre)))
			darken(row[x:stop], cover[x:stop], others[x:stop], loss)
		}
	}
}

// loss returns the share of some light that goes.
func (s *shadeLimit) loss(light mgl32.Vec3) mgl32.Vec3 {
	// Shade varies, in colour above all. Only what is well above it is lit.
	const shaded, lit = 1.05, 1.35
	share := clamp((luminance(light)/luminance(s.level)-shaded)/(lit-shaded), 0, 1)
	for i, level := range light {
		light[i] = share * clamp(1-s.level[i]/level, 0, s.most)
	}
	return light
}

// darken sets texels to lose some light where they are covered. Where others cover them
// too, that light has gone already.
func darken(texels []uint32, cover []uint8, others []float32, loss mgl32.Vec3) {
	full, mean := frame.Pack(uint8(255.5-255*loss[0]), uint8(255.5-255*loss[1]), uint8(255.5-255*loss[2]), 255), luminance(loss)
	for i, own := range cover {
		share := uint32(own) + uint32(own>>7)
		if other := others[i]; other > 0 {
			share = uint32(clamp((float32(share)-256*other)/(1-mean*other), 0, 256))
		}
		texels[i] = frame.Mix(0xffffffff, full, share)
	}
}

// lightAt returns the light on a surface, out of 255, at a place in its shadow's mask.
func (s *receiver) lightAt(x, y float32) mgl32.Vec3 {
	if s.lightmap != nil {
		return s.lightmap.At(valueAt(s.light[0], x, y), valueAt(s.light[1], x, y))
	}
	return mgl32.Vec3{valueAt(s.light[0], x, y), valueAt(s.light[1], x, y), valueAt(s.light[2], x, y)}
}

// follow works out where the texels of a surface of another mask are in this one's.
func (o *overlapped) follow(m *shadowMask, on *receiver) {
	place := func(x, y float32) mgl32.Vec3 {
		return o.mask.fromMap(m.toMap(mgl32.Vec3{x, y, valueAt(on.depth, x, y)}))
	}
	corner, right, below := place(0, 0), place(maskSide, 0), place(0, maskSide)
	for i := range o.at {
		o.at[i] = frame.Plane{At: corner[i], PerX: (right[i] - corner[i]) / maskSide, PerY: (below[i] - corner[i]) / maskSide}
	}
}

// coverRow raises a row of shares, from the first on, to what this shadow covers of them.
func (o *overlapped) coverRow(shares []float32, wanted []uint8, first int, y float32) {
	m, middle := &o.mask, float32(first+len(shares))/2
	u, v, depth := valueAt(o.at[0], 0.5, y)-0.5, valueAt(o.at[1], 0.5, y)-0.5, valueAt(o.at[2], middle, y)
	right, bottom, perU, perV := float32(m.Stride-1), float32(m.Rect.Max.Y-1), o.at[0].PerX, o.at[1].PerX
	from, to := float32(first), float32(len(shares))
	if depth < m.near || greater(v+perV*from, v+perV*to) < 0 || lesser(v+perV*from, v+perV*to) > bottom ||
		greater(u+perU*from, u+perU*to) < 0 || lesser(u+perU*from, u+perU*to) > right {
		return
	}
	weight := o.weight * m.fade(depth) / 255
	for x := first; x < len(shares); x++ {
		u, v := u+perU*float32(x), v+perV*float32(x)
		if wanted[x] == 0 || !(u >= 0 && u < right && v >= 0 && v < bottom) {
			continue
		}
		near := m.Pix[int(v)*m.Stride+int(u):][:m.Stride+2]
		a, b, c, d := near[0], near[1], near[m.Stride], near[m.Stride+1]
		if a|b|c|d < 2 {
			continue
		}
		across, down := u-float32(int(u)), v-float32(int(v))
		upper, lower := float32(a)+(float32(b)-float32(a))*across, float32(c)+(float32(d)-float32(c))*across
		shares[x] = greater(shares[x], (upper+(lower-upper)*down)*weight)
	}
}
