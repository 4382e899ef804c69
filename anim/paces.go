package anim

import (
	"math"
	"math/cmplx"

	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// Four legs change the order of their footfalls with speed, so their clips cannot just be
// mixed. The clips move the trunk and say when each foot is down; where it is follows from here.

// gravity is in metres a second each second. Animals of all sizes change gait at about
// the same multiples of the square root of gravity times the length of their legs.
const gravity = 9.81

// pace is how four legs go at one speed.
type pace struct {
	speed, stride float32
	// duty is the share of the cycle for which a foot is down, and middles the phase at which
	// each is halfway through that.
	duty    float32
	middles [pawCount]float32
	// lift is how high a foot swings, and crouch how far the trunk is lowered for the legs to reach.
	lift, crouch float32
}

// pace returns that at a speed.
func (q *paws) pace(speed float32) pace {
	i := 1
	for i < len(q.paces)-1 && q.paces[i].speed < speed {
		i++
	}
	a, b := &q.paces[i-1], &q.paces[i]
	f := unit((speed - a.speed) / (b.speed - a.speed))
	p := pace{speed: speed, stride: mix(a.stride, b.stride, f), duty: mix(a.duty, b.duty, f), lift: mix(a.lift, b.lift, f), crouch: mix(a.crouch, b.crouch, f)}
	for leg := range p.middles {
		p.middles[leg] = mixPhase(a.middles[leg], b.middles[leg], f)
	}
	return p
}

// The gaits of four legs.
const (
	walk = iota
	trot
	gallop
	pawGaits
)

// pawGait is a clip for the trunk, and when each foot is in mid-stance in it.
type pawGait struct {
	clip    *clip
	middles [pawCount]float32
}

// usualMiddles is a dog's footfalls: four even beats, diagonal pairs, and hind then fore.
func usualMiddles(kind int) [pawCount]float32 {
	return [pawGaits][pawCount]float32{{0.25, 0.75, 0.5, 0}, {0.25, 0.75, 0.75, 0.25}, {0.25, 0.38, 0.86, 0.73}}[kind]
}

// makePaces blends from a walk through a trot to a gallop, each of which holds over a range of speeds.
func (b *builder) makePaces() {
	q, gaits := b.paws, b.findPawGaits()
	space := &blendSpace{stops: []stop{{0, b.clips[RoleIdle]}}, still: true}
	b.forwards.straight, b.backwards.straight, b.crouch, b.blendable = space, space, space, true
	for i := range b.singles {
		b.singles[i] = space
	}
	for _, row := range []struct {
		kind                       int
		speed, stride, duty, swing float32 // the first in natural speeds, and lengths in legs
	}{
		{walk, 0.08, 0.6, 0.72, 0.06}, {walk, 0.25, 1, 0.7, 0.09}, {walk, 0.65, 1.4, 0.6, 0.13},
		{trot, 0.9, 1.8, 0.45, 0.18}, {trot, 1.5, 2.4, 0.35, 0.24},
		{gallop, 1.85, 3.1, 0.26, 0.3}, {gallop, 3, 4.2, 0.19, 0.36}, {gallop, 5, 5.6, 0.14, 0.38},
	} {
		speed := row.speed * geom.Sqrt(gravity*q.length)
		q.paces = append(q.paces, pace{speed: speed, stride: row.stride * q.length, duty: row.duty, middles: gaits[row.kind].middles, lift: row.swing * q.length})
		if len(q.paces) > 1 { // the slowest is still half idle
			space.stops = append(space.stops, stop{speed, gaits[row.kind].clip})
		}
	}
	for i := range q.paces {
		q.paces[i].crouch = b.crouchFor(space, q.paces[i].speed)
	}
}

// crouchFor returns how far the trunk must be lowered for every planted foot to be within reach.
func (b *builder) crouchFor(space *blendSpace, speed float32) (crouch float32) {
	const samples = 32
	for i := range samples {
		s := State{Speed: speed, Phase: float32(i) / samples}
		b.scratch.begin(b.Rig)
		b.scratch.addGait(space, &s, 1)
		p := b.scratch.compose()
		for leg, step := range b.paws.steps(&s) {
			crouch = max(crouch, b.paws.legs[leg].lack(p, step.at)*step.bearing())
		}
	}
	return min(crouch, 0.25*b.paws.length)
}

// findPawGaits sorts the figure's clips by their footfalls, and makes up those that it lacks.
func (b *builder) findPawGaits() (gaits [pawGaits]pawGait) {
	for role := RoleWalk; role <= RoleSprint; role++ {
		if b.clips[role] == nil {
			continue
		}
		g, treads := b.measurePaws(b.clips[role])
		kind := int(role - RoleWalk)
		if role != RoleWalk && treads {
			kind = trot
			if geom.Abs(turn(g.middles[hindRight]-g.middles[hindLeft])) < 0.35 {
				kind = gallop
			}
		}
		if !treads {
			g.middles = usualMiddles(kind)
		}
		if gaits[kind].clip == nil {
			gaits[kind] = g
		}
	}
	for kind := range gaits {
		if gaits[kind].clip == nil {
			gaits[kind] = pawGait{b.makeUpPawGait(kind), usualMiddles(kind)}
		}
	}
	return gaits
}

// measurePaws returns a clip started so that its left hind foot is in mid-stance when a
// biped's left is. That is when a foot is passing backwards through the middle of its swing.
func (b *builder) measurePaws(c *clip) (g pawGait, treads bool) {
	var waves [pawCount]complex128
	for frame := range gait.Frames {
		p := b.show(c, float32(frame)/gait.Frames)
		for i, l := range b.paws.legs {
			toe := geom.Rotation(&p.World[l.paw]).Mul(l.flat.Inverse()).Rotate(l.toe).Add(p.At(l.paw))
			waves[i] += cmplx.Rect(float64(toe.X)/gait.Frames, 2*math.Pi*float64(frame)/gait.Frames)
		}
	}
	treads = true
	start := float32(cmplx.Phase(waves[hindLeft]) / (2 * math.Pi))
	for i, wave := range waves {
		g.middles[i] = wrap(float32(cmplx.Phase(wave)/(2*math.Pi)) - start + gait.Middle(body.Left))
		treads = treads && float32(cmplx.Abs(wave)) > 0.02*b.paws.length
	}
	g.clip = b.bake(gait.Frames/2, c.seconds, func(phase float32) body.Pose { return b.show(c, wrap(start+phase)) })
	g.clip.stride = c.stride
	return g, treads
}

// makeUpPawGait bobs and rocks the mean pose of the nearest gait that the figure has.
func (b *builder) makeUpPawGait(kind int) *clip {
	const samples = 8
	nearest, length := b.nearestGait(RoleWalk+Role(kind)), b.paws.length
	c := b.bake(16, 1, func(phase float32) body.Pose {
		b.scratch.begin(b.Rig)
		for i := range samples {
			b.scratch.add(nearest, float32(i)/samples, 1)
		}
		p := b.scratch.compose()
		rock, _ := geom.Sincos(360 * (phase - 0.7))
		_, bob := geom.Sincos(720 * phase)
		rock *= [pawGaits]float32{0, 0, 7}[kind]
		p.Move(0, geom.Pitch(rock), b.middle, b.middle.Add(geom.V(0, 0, bob*length*[pawGaits]float32{0.008, 0.025, 0.015}[kind])))
		if p.Head != 0 {
			p.Rotate(p.Head, geom.Pitch(-rock-2*bob))
		}
		return p
	})
	c.stride = length
	return c
}
