package session

import (
	"time"

	"footfall/anim"
	"footfall/net/interp"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// A proxy's long waits between samples are forgotten at 1/forgetting of the
	// speed of time. One over longestTurn was a rest, not a wait.
	forgetting  = 20
	longestTurn = time.Second
	// A longer gap between snapshots is an outage. It says nothing of how long an
	// entity will wait for its turn.
	longestInterval = 100 * time.Millisecond
)

// proxy is what a client has of one slot.
type proxy struct {
	samples interp.Buffer[shared.State]
	// turn is how much longer than between snapshots this entity has lately gone
	// between samples. It is drawn later than the view by lag, which follows turn.
	turn, lag time.Duration
	// served is the level's, as of the newest sample.
	served time.Duration
	// ahead is how much earlier than the view a brush entity is drawn.
	ahead time.Duration
	// seen is how it was drawn in the last frame.
	seen wire.Seen
	// level is the level of detail that the renderer last gave it.
	level uint8

	// gait works from positions alone, where the server's is missing or unwanted.
	gait anim.Animator
	// heard is the character as it was when its footsteps were last listened for.
	heard footing
}

// proxy returns a slot's, which it makes the first time.
func (l *level) proxy(slot uint16) *proxy {
	for int(slot) >= len(l.proxies) {
		l.proxies = append(l.proxies, nil)
	}
	if l.proxies[slot] == nil {
		l.proxies[slot] = new(proxy)
	}
	return l.proxies[slot]
}

func (l *level) addSample(sample *wire.Sample) {
	state := &sample.State
	slot := state.Handle.Slot
	p := l.proxy(slot)
	if state.Kind == shared.KindBrush && (state.Model == 0 || int(state.Model) >= len(l.bsp.Models)) {
		state.Kind = shared.KindHidden
	}
	last := p.samples.Newest()
	if last != nil && last.Epoch == sample.Epoch && sample.Time > last.Time {
		l.follow(p, last, sample)
	}
	if last == nil || sample.Time > last.Time {
		p.served = l.served
	}
	if state.Kind == shared.KindCharacter && slot != l.player.own.Slot && (!state.HasGait || l.session.Options.LocalGait) {
		l.estimateGait(p, last, sample)
	}
	p.samples.Add(*sample)
}

// interval returns the time that the newest snapshot covers.
func (l *level) interval() time.Duration { return min((l.newest - l.previous).Time(), longestInterval) }

// follow notes how a new sample relates to the one before.
func (l *level) follow(p *proxy, last, next *wire.Sample) {
	if gap := next.Time - last.Time; gap <= longestTurn {
		p.turn = max(p.turn, min(gap, l.served-p.served)-l.interval())
	}
	// A mover that set off before word of it came is shown from its start, and catches up.
	if path := next.State.Trajectory; path.Start > last.State.Trajectory.Start {
		p.ahead = max(min(p.ahead, path.Start-l.worldTime(l.view)), 0)
	}
}

// estimateGait runs the server's estimator on the change between two packets.
// That is shared evenly among the ticks between them, so neither uneven arrival
// nor loss can disturb the speed.
func (l *level) estimateGait(p *proxy, last, next *wire.Sample) {
	s := &next.State
	if last != nil && next.Time <= last.Time {
		if span, ok := p.samples.At(next.Time); ok {
			s.Anim = anim.Lerp(span.From.State.Anim, span.To.State.Anim, span.Fraction)
		}
		return
	}
	motion := anim.Motion{Yaw: s.Anim.Yaw, Pitch: s.Anim.Pitch, Mode: l.stage.AnimMode, Armed: s.Weapon != 0,
		InAir: s.Flags&shared.InAir != 0, Crouched: s.Flags&shared.Crouched != 0, Dead: s.Flags&shared.Dead != 0}
	moves := s.Anim.Moves // which positions cannot tell
	motion.Crouched = motion.Crouched && s.Flags&shared.Mounted == 0
	if last == nil || last.Epoch != next.Epoch {
		p.gait.Reset(motion.Yaw, motion.Pitch)
	} else if last.State.Ground == s.Ground {
		if s.Flags&^last.State.Flags&shared.Cast != 0 && moves.Gesture.Kind == anim.GestureNone {
			p.gait.Play(anim.RoleFire)
		}
		gap := next.Time - last.Time
		moved := next.Position.Sub(last.Position).Mul(float32(move.Tick) / float32(gap) / l.bsp.Profile.UnitsPerMetre)
		motion.Moved, motion.Rose, motion.Elapsed = moved.Vec2(), moved[2], move.Tick
		for range wire.TickAt(min(gap, longestTurn)) {
			p.gait.Step(l.stage.Rig(s.Model), motion)
		}
	}
	s.Anim = p.gait.State
	s.Anim.Moves = moves
}

// placeProxies fills drawn. The brushes and the player have been placed already.
func (l *level) placeProxies(elapsed time.Duration) {
	l.drawn = l.drawn[:0]
	brushes := l.brushes
	for slot, p := range l.proxies {
		switch {
		case p == nil:
		case uint16(slot) == l.player.own.Slot:
			l.drawn = append(l.drawn, l.player.drawn)
		case len(brushes) > 0 && int(brushes[0].Handle.Slot) == slot:
			l.drawn, brushes = append(l.drawn, brushes[0]), brushes[1:]
		default:
			l.placeProxy(p, uint16(slot), elapsed)
		}
	}
}

func (l *level) placeProxy(p *proxy, slot uint16, elapsed time.Duration) {
	p.turn = max(p.turn-elapsed/forgetting, 0)
	p.lag = interp.Slew(p.lag, l.lagWithinRewind(p.turn), elapsed)
	at := l.view - p.lag
	span, ok := p.samples.At(at)
	if !ok || span.State().Kind == shared.KindHidden || span.State().Kind == shared.KindBrush {
		if newest := p.samples.Newest(); newest != nil && newest.State.Kind == shared.KindHidden {
			p.turn, p.lag = 0, 0
		}
		return
	}
	if state, ok := wire.Blend(span, l.brushes, l.stage.Rig); ok {
		p.seen = wire.Seen{Slot: slot, From: wire.TickAt(span.From.Time), To: wire.TickAt(span.To.Time), Time: at}
		l.drawn = append(l.drawn, state)
	}
}

// Proxy is another character, as this frame shows it.
type Proxy struct {
	State *shared.State
	// Time is the server time that it is drawn at.
	Time time.Duration
	// Buffered counts the samples that it has yet to reach.
	Buffered int
}

// Proxies returns the characters other than the player's.
func (s *Session) Proxies() []Proxy {
	if !s.playing() {
		return nil
	}
	l := s.level
	l.listed = l.listed[:0]
	for i := range l.drawn {
		if state := &l.drawn[i]; state.Kind == shared.KindCharacter && state.Handle.Slot != l.player.own.Slot {
			p := l.proxies[state.Handle.Slot]
			l.listed = append(l.listed, Proxy{state, p.seen.Time, p.samples.Ahead(p.seen.Time)})
		}
	}
	return l.listed
}
