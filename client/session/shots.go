package session

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// mostMovers is how many of a shot's claims may be about brush entities.
const mostMovers = 6

// takeSight records what the screen showed as the trigger was pulled: how each
// character near the line of fire was drawn, nearest first.
func (l *level) takeSight() {
	p, c := &l.player, &l.camera
	p.sight = wire.Shot{Eye: c.eye, Yaw: c.yaw, Pitch: c.pitch, View: l.view, Seen: p.sight.Seen[:0]}
	p.sighted = true
	if c.origin != c.eye {
		p.sight.Yaw, p.sight.Pitch = l.aimAtCrosshair()
	}
	aim := move.Direction(p.sight.Yaw, p.sight.Pitch)
	spread := float32(math.Tan(float64(mgl32.DegToRad(p.drawn.Weapon.Attack().Spread))))
	for i := range l.drawn {
		s := &l.drawn[i]
		if s.Kind != shared.KindCharacter || s.Flags&shared.Dead != 0 || s.Handle.Slot == p.own.Slot {
			continue
		}
		// Limbs leave the movement box, so it is the rig's reach that counts.
		to := s.Origin.Sub(c.eye)
		along := max(to.Dot(aim), 0)
		if to.Sub(aim.Mul(along)).Len() <= l.stage.Rig(s.Model).Radius()*l.bsp.Profile.UnitsPerMetre+spread*along {
			p.sight.Seen = append(p.sight.Seen, l.proxies[s.Handle.Slot].seen)
		}
	}
	distance := func(seen wire.Seen) float32 { return wire.Find(l.drawn, seen.Slot).Origin.Sub(c.eye).LenSqr() }
	slices.SortFunc(p.sight.Seen, func(a, b wire.Seen) int { return cmp.Compare(distance(a), distance(b)) })
	p.sight.Seen = atMost(p.sight.Seen, wire.MaxSeen-mostMovers)
	l.sightMovers()
	if l.session.config.Player.Hitboxes && p.newest().character.Arms.Reload <= 1 {
		l.sightCapsules()
	}
}

// aimAtCrosshair returns the way from the eye to what a camera behind it has in
// its centre.
func (l *level) aimAtCrosshair() (yaw, pitch float32) {
	c, seen := &l.camera, shared.Moment{States: l.drawn}
	forward := move.Direction(c.yaw, c.pitch)
	// Whatever is behind the player, or all but touching them, is not their target.
	from := c.origin.Add(forward.Mul(c.eye.Sub(c.origin).Dot(forward) + l.bsp.Profile.UnitsPerMetre))
	return shared.Bearing(seen.Trace(&l.stage, l.player.drawn.Handle, from, forward, shared.ShotReach).Point.Sub(c.eye))
}

// sightMovers adds the brush entities that were not drawn where the view's time
// would put them.
func (l *level) sightMovers() {
	sight := &l.player.sight
	for i := range l.brushes {
		b := &l.brushes[i]
		moved := b.Trajectory.At(l.worldTime(l.view)) != placement(b) || b.Trajectory.Start > l.worldTime(l.view)
		if moved && len(sight.Seen) < wire.MaxSeen {
			sight.Seen = append(sight.Seen, l.proxies[b.Handle.Slot].seen)
		}
	}
}

func (l *level) sightCapsules() {
	l.aimedAt, l.rewound = l.aimedAt[:0], nil
	for _, seen := range l.player.sight.Seen {
		if s := wire.Find(l.drawn, seen.Slot); s.Kind == shared.KindCharacter {
			l.aimedAt = wire.AppendCapsules(l.aimedAt, &l.stage, s, &l.pose)
		}
	}
}

// fire tells the server of a shot that prediction let off, and shows it at once.
// Only the server says who was hurt.
func (l *level) fire(f *frame) {
	p := &l.player
	shot := p.sight
	shot.Tick, shot.Seen = f.tick, slices.Clone(shot.Seen)
	attack, self := f.character.Arms.Weapon.Attack(), p.body.State.Handle
	l.camera.kick(f.character.Arms.Reload)

	flash := shared.Event{Kind: shared.EventShot, Source: self.Slot, Weapon: attack.Weapon, Sound: attack.Sound,
		At: shot.Eye, To: shot.Eye.Add(move.Direction(shot.Yaw, shot.Pitch).Mul(64))}
	if attack.Projectile != builtin.PropNone {
		l.events.due = append(l.events.due, flash)
		return
	}
	p.outgoing.Shots = append(p.outgoing.Shots, shot)
	seen, sound := shared.Moment{States: l.drawn}, builtin.SoundImpact
	for i := range attack.Pellets {
		direction := attack.Pellet(i, l.worldTime(f.tick.Time()), self, shot.Yaw, shot.Pitch)
		hit := seen.Trace(&l.stage, self, shot.Eye, direction, shared.ShotReach)
		if i == 0 {
			flash.To = hit.Point
			l.events.due = append(l.events.due, flash)
		}
		if hit.Struck && hit.Part == anim.PartNone && !hit.Sky() {
			l.events.due = append(l.events.due, shared.Event{Kind: shared.EventImpact, Source: self.Slot, At: hit.Point, To: hit.Point.Add(hit.Normal), Sound: sound})
			sound = builtin.SoundNone
		}
	}
}
