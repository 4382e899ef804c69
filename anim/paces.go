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
	return [pawGaits][pawCount]float32{{0.25, 0.75, 0.5, 0}, {0.25, 0.75, 0.75, 0.25}, {0.25, 0.38, 0.73, 0.86}}[kind]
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
		{walk, 0.08, 0.7, 0.62, 0.08}, {walk, 0.25, 1.05, 0.62, 0.1}, {walk, 0.6, 1.4, 0.58, 0.13},
		{trot, 0.95, 1.85, 0.44, 0.18}, {trot, 1.35, 2.25, 0.37, 0.23},
		{gallop, 1.95, 3.1, 0.26, 0.3}, {gallop, 3, 4.2, 0.19, 0.36}, {gallop, 5, 5.6, 0.14, 0.38},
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

// crouchFor returns most of how far the trunk must be lowered for every planted foot to be
// within reach. It dips by the rest only when it has to.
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
	return min(0.7*crouch, 0.2*b.paws.length)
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
	slower := usualMiddles(walk)
	for kind := range gaits {
		if gaits[kind].clip == nil {
			gaits[kind] = pawGait{b.makeUpPawGait(kind), usualMiddles(kind)}
		}
		gaits[kind] = b.inStep(gaits[kind], slower)
		slower = gaits[kind].middles
	}
	return gaits
}

// inStep starts a gait where its footfalls are nearest to another's, so that the legs have
// least to catch up in changing from one to the other.
func (b *builder) inStep(g pawGait, with [pawCount]float32) pawGait {
	start, least := float32(0), float32(1)
	for frame := range gait.Frames {
		var furthest float32
		for leg, middle := range g.middles {
			furthest = max(furthest, geom.Abs(turn(middle-float32(frame)/gait.Frames-with[leg])))
		}
		if furthest < least {
			start, least = float32(frame)/gait.Frames, furthest
		}
	}
	started := pawGait{clip: b.bake(gait.Frames/2, g.clip.seconds, func(phase float32) body.Pose { return b.show(g.clip, wrap(start+phase)) })}
	started.clip.stride = g.clip.stride
	for leg, middle := range g.middles {
		started.middles[leg] = wrap(middle - start)
	}
	return started
}

// measurePaws finds when each foot of a clip passes backwards through the middle of its
// travel, which is a quarter of a cycle after it is furthest forward.
func (b *builder) measurePaws(c *clip) (g pawGait, treads bool) {
	var waves [pawCount]complex128
	for frame := range gait.Frames {
		p := b.show(c, float32(frame)/gait.Frames)
		for i, l := range b.paws.legs {
			toe := geom.Rotation(&p.World[l.paw]).Mul(l.flat.Inverse()).Rotate(l.toe).Add(p.At(l.paw))
			waves[i] += cmplx.Rect(float64(toe.X)/gait.Frames, 2*math.Pi*float64(frame)/gait.Frames)
		}
	}
	g.clip, treads = c, true
	for i, wave := range waves {
		g.middles[i] = wrap(float32(cmplx.Phase(wave)/(2*math.Pi)) + 0.25)
		treads = treads && float32(cmplx.Abs(wave)) > 0.02*b.paws.length
	}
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
