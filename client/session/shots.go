package session

import (
	"slices"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// shotPatience is how many ticks a shot is sent for: twice the longest rewind.
const shotPatience = 80

// trigger is the shots that prediction has let off. Each is sent until the server
// has settled it, so the client alone says when its weapon fires.
type trigger struct {
	pending []wire.Shot
	// count is the number of the last, and ready the tick at which its reload ends.
	count uint32
	ready wire.Tick
}

// settle forgets the shots up to a number, and those that are past hope at a tick.
func (t *trigger) settle(number uint32, now wire.Tick) {
	t.pending = slices.DeleteFunc(t.pending, func(shot wire.Shot) bool { return shot.Number <= number || shot.Tick < now-shotPatience })
}

// charge takes from the server's account of the weapons at a tick what the shots that
// it had yet to settle will cost.
func (t *trigger) charge(c *defs.Catalogue, arms *shared.Arms, tick wire.Tick) {
	for _, shot := range t.pending {
		if ammo := c.Weapons.At(shot.Weapon).Ammo; shot.Tick <= tick && arms.Ammo[ammo] > 0 {
			arms.Ammo[ammo]--
		}
	}
}

// reload keeps a weapon, as it is at a tick, from firing before the last shot allows.
func (t *trigger) reload(arms *shared.Arms, tick wire.Tick) {
	arms.Reload = max(arms.Reload, uint8(min(max(t.ready-tick, 0), 255)))
}

// fire tells the server of a shot that prediction let off, and shows it at once.
// Only the server says who was hurt.
func (l *level) fire(f *frame) {
	p, arms := &l.player, &f.character.Arms
	t, s, attack := &p.trigger, &p.sight, l.weapon(arms.Weapon).Attack
	t.count, t.ready = t.count+1, f.tick+wire.Tick(arms.Reload)
	s.Number = t.count
	l.camera.kick(l.weapon(arms.Weapon), l.session.Options.Kick)

	var room [defs.MaxPellets]shared.Hit
	hits := s.AppendHits(room[:0], &l.stage, &attack, p.body.State.Handle)
	shot := s.claim(f.tick)
	shot.Weapon = arms.Weapon
	if len(hits) > 0 {
		shot.Seen = l.testify(hits)
	} else {
		l.launch(&attack, f.tick)
	}
	t.pending = append(t.pending, shot)
	l.showShot(&attack, hits)
}

// testify returns how whatever matters to some hits was drawn.
func (l *level) testify(hits []shared.Hit) (seen []wire.Seen) {
	named, whole := l.witnesses(&l.player.sight, hits)
	if !whole {
		l.session.takeNotice(wire.Notice{Kind: shared.NoticeLine, Text: "Your shot passed more movers than it can name: the server places the furthest"})
	}
	var states []shared.State
	for _, w := range named {
		seen = append(seen, w.seen)
		if l.session.config.Player.Hitboxes {
			states = append(states, *w.state)
		}
	}
	if l.session.config.Player.Hitboxes {
		l.aimedAt, l.rewound = wire.NewSketch(&l.stage, states, hits, &l.pose), wire.Sketch{}
	}
	return seen
}

// showShot starts the flash of the player's own shot, and its marks on walls.
func (l *level) showShot(attack *defs.Attack, hits []shared.Hit) {
	s, self := &l.player.sight, l.player.own.Slot
	flash := shared.Event{Kind: shared.EventShot, Source: self, Weapon: attack.Weapon, Sound: attack.Sound,
		At: s.Eye, To: s.Eye.Add(move.Direction(s.Yaw, s.Pitch).Mul(64))}
	if len(hits) > 0 {
		flash.To = hits[0].Point
	}
	l.events.due = append(l.events.due, flash)
	sound := l.soundID(builtin.SoundImpact)
	for _, hit := range hits {
		if hit.Struck && hit.Part == anim.PartNone && !hit.Sky() {
			l.events.due = append(l.events.due, shared.Event{Kind: shared.EventImpact, Source: self, At: hit.Point, To: hit.Point.Add(hit.Normal), Weapon: attack.Weapon, Sound: sound})
			sound = 0
		}
	}
}
