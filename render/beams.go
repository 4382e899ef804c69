package render

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

const (
	// beamSegments is how many straight parts a beam that strays has. A power of two.
	beamSegments = 16
	// beamFlicker is how long it keeps one course.
	beamFlicker = 50 * time.Millisecond
	// beamRepeat is the units along it that its picture covers.
	beamRepeat = 100
)

// addBeam adds a ribbon that faces the eye.
func (r *Renderer) addBeam(o *bsp.Ornament, shown *Ornament, paint frame.Paint) {
	length := shown.Span.Len()
	if !(length > 0) || !r.view.seesBall(shown.Origin.Add(shown.Span.Mul(0.5)), length/2+abs(o.Width)+abs(o.Noise)) {
		return
	}
	start, span := r.view.place(shown.Origin), r.view.measure(shown.Span)
	aside := unit(start.Cross(span))
	strays, stride := r.beamStrays(shown.Number, min(o.Noise, length/4)), 1
	if o.Noise == 0 {
		stride = beamSegments
	}
	scrolled := cycle(float64(o.Scroll) * r.scene.Time.Seconds())
	corner := func(joint int, side float32) frame.Vertex {
		share := float32(joint) / beamSegments
		p := start.Add(span.Mul(share))
		const fewestPixels = 2.5 // its edges are faint
		p = p.Add(aside.Mul(strays[joint] + side/2*max(o.Width, fewestPixels*p[2]/r.view.focal)))
		v := frame.Vertex{X: p[0], Y: p[1], Z: p[2], U: (side + 1) / 2, V: share*length/beamRepeat - scrolled}
		if o.Sprite == nil {
			v.V = 0.5
		}
		return v
	}
	how := finish{Paint: paint, nearness: onSurface, twoSided: true}
	for joint := 0; joint < beamSegments; joint += stride {
		a, b, c, d := corner(joint, -1), corner(joint, 1), corner(joint+stride, 1), corner(joint+stride, -1)
		how.order = mgl32.Vec3{a.X + c.X, a.Y + c.Y, a.Z + c.Z}.Len() / 2
		// Its ends may differ in width, and then only triangles can carry a texture.
		for _, triangle := range [...][3]frame.Vertex{{a, b, c}, {a, c, d}} {
			r.clipper.corners = append(r.clipper.corners[:0], triangle[:]...)
			r.emit(&how)
		}
	}
}

// beamStrays returns how far aside each joint of a beam is now. The middle strays by up
// to some units, and then the middle of each half by less. It holds still in a Steady scene.
func (r *Renderer) beamStrays(number int, most float32) (strays [beamSegments + 1]float32) {
	var random rand.PCG
	random.Seed(uint64(number), uint64(r.scene.Time/beamFlicker)*uint64(bit(!r.scene.Steady)))
	for half := beamSegments / 2; half > 0 && most != 0; half /= 2 {
		for i := half; i < beamSegments; i += 2 * half {
			strays[i] = (strays[i-half]+strays[i+half])/2 + most*float32(int32(random.Uint64()))/math.MaxInt32
		}
		most *= 0.65
	}
	return strays
}
