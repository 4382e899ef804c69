package effects

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
)

// dive is the light that plays on the walls round an eye that is under water.
type dive struct {
	// caustics were cut for an eye at their own place, if they are laid at all.
	caustics mark
	laid     bool
	// level is the height of the surface, and murk the colour of the liquid in the light here.
	level float32
	murk  color.NRGBA
}

// drawUnderwater clouds the view of a camera that is in a liquid.
func (s *System) drawUnderwater(scene *render.Scene) {
	eye := scene.Camera.Origin
	liquid := s.world.liquid(eye)
	if liquid == 0 {
		s.dive = dive{}
		return
	}
	l := lookOf(liquid)
	murk := l.murk
	if !l.glows {
		// The light is taken at the first breath, so that it cannot flicker as the eye moves.
		if !s.dive.laid {
			s.dive.murk = blend(murk, s.world.lit(murk, eye), 0.6, murk.A)
		}
		murk = s.dive.murk
		s.layCaustics(eye, l.sight)
		s.drawMark(scene, &s.dive.caustics)
		s.drawMotes(scene)
	}
	scene.Fog = bsp.Fog{Density: 1 / (l.sight * s.world.metre), Colour: mgl32.Vec3{float32(murk.R), float32(murk.G), float32(murk.B)}.Mul(1.0 / 255)}
	// A wound's tint shows through the liquid's.
	hurt := float32(scene.Wash.A) / float32(int(scene.Wash.A)+int(murk.A))
	scene.Wash = blend(murk, scene.Wash, hurt, max(murk.A, scene.Wash.A))
}

// layCaustics cuts the caustics anew once the eye has moved some way. They reach so many metres.
func (s *System) layCaustics(eye mgl32.Vec3, reach float32) {
	const stale, repeat, mostPieces, deepest = 3, 3.2, 768, 30
	metre, d := s.world.metre, &s.dive
	if d.laid && d.caustics.at.Sub(eye).Len() < stale*metre {
		return
	}
	// Under a roof, the liquid's level is the highest that has been seen.
	top, _ := s.world.surfaceOver(eye, deepest)
	if !d.laid || top[2] > d.level {
		d.level = top[2]
	}
	d.laid, d.caustics = true, mark{shape: render.Caustics, at: eye}
	for f := range s.world.facetsNear(eye, (1.5*reach+stale)*metre) {
		wet := f.mover == nil && f.material.Blend == bsp.BlendOpaque && f.height > -stale*metre && s.world.wets(f, d.level)
		if wet && len(d.caustics.pieces) < mostPieces {
			d.caustics.add(cut(f.mapped(mgl32.Vec3{}, repeat*metre, 0), func(c *render.MarkCorner) float32 { return d.level - c.Position[2] }), f)
		}
	}
}

// wets reports whether a liquid whose top is at a level lies against a facet of the world.
func (w *world) wets(f *facet, level float32) bool {
	var middle mgl32.Vec3
	lowest := f.corners[0]
	for _, c := range f.corners {
		middle = middle.Add(c.Mul(1 / float32(len(f.corners))))
		if c[2] < lowest[2] {
			lowest = c
		}
	}
	return lowest[2] < level && w.liquid(lowest.Add(unit(middle.Sub(lowest)).Mul(2)).Add(f.normal.Mul(2))) != 0
}

// drawMotes hangs specks in the liquid, which show the swimmer's own motion. They follow
// from the time alone, in a cube that repeats round the eye.
func (s *System) drawMotes(scene *render.Scene) {
	const count, side = 70, 6
	metre, seconds := s.world.metre, scene.Time.Seconds()
	for i := range count {
		var offset mgl32.Vec3
		// These steps spread points evenly through a cube.
		for axis, step := range [...]float64{0.8191725134, 0.6710436067, 0.5497004779} {
			turns := step*float64(i) + 0.012*math.Sin(0.5*seconds+float64(i*(axis+1))) - float64(scene.Camera.Origin[axis]/(side*metre))
			offset[axis] = float32(turns-math.Round(turns)) * side
		}
		if at := scene.Camera.Origin.Add(offset.Mul(metre)); offset.Len() < side/2 && s.world.liquid(at) != 0 {
			mote := render.Sprite{Origin: at, Radius: 0.011 * metre, Colour: white(uint8(170 * (1 - offset.Len()/(side/2))))}
			scene.Sprites = append(scene.Sprites, mote)
		}
	}
}
