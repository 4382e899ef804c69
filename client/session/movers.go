package session

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// moverReach is how near, in metres, a mover must be to matter to the player.
	moverReach = 3
	// A mover changes timeline at 1/moverCatchUp of the speed of time.
	moverCatchUp = 4
)

// placeBrushes puts each brush entity on one of the two timelines. One that the
// player could touch is drawn where prediction collides with it; one further
// off keeps time with the characters round it. Its riders go with it either way.
func (l *level) placeBrushes(elapsed time.Duration) {
	l.brushes = l.brushes[:0]
	lead := max(l.player.time-l.view, 0)
	for slot, p := range l.proxies {
		if p == nil || uint16(slot) == l.player.own.Slot || p.samples.Newest() == nil || p.samples.Newest().State.Kind != shared.KindBrush {
			continue
		}
		newest := p.samples.Newest()
		var wanted time.Duration
		if l.withinReach(&newest.State, moverReach) {
			wanted = lead
		}
		start := l.worldTime(l.view)
		if path := &newest.State.Trajectory; newest.Time <= l.view && path.At(start) == path.At(start+lead) {
			p.ahead = wanted // it stands still, so the change cannot be seen
		}
		p.ahead = min(max(wanted, p.ahead-elapsed/moverCatchUp), p.ahead+elapsed/moverCatchUp, lead)

		at := l.view + p.ahead
		sample := newest
		if span, ok := p.samples.At(at); ok && at < newest.Time && span.From.Epoch == newest.Epoch {
			sample = wire.InForce(span.From, span.To, l.worldTime(at))
		}
		tick := wire.TickAt(sample.Time)
		p.seen = wire.Seen{Slot: uint16(slot), From: tick, To: tick, Time: at}
		l.brushes = append(l.brushes, wire.Place(sample, l.worldTime(at)))
	}
}

// withinReach reports whether a brush entity is within some metres of the player.
func (l *level) withinReach(brush *shared.State, metres float32) bool {
	reach := mgl32.Vec3{1, 1, 1}.Mul(metres * l.bsp.Profile.UnitsPerMetre)
	origin := l.player.newest().character.Move.Origin
	bounds := brush.Trajectory.At(l.worldTime(l.player.time)).Bounds(l.bsp.Models[brush.Model].Bounds)
	return collide.Touching(bounds, bsp.Box{Min: origin.Sub(reach), Max: origin.Add(reach)})
}

func placement(s *shared.State) collide.Placement {
	return collide.Placement{Origin: s.Origin, Angles: s.Angles}
}
