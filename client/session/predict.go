package session

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/interp"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// framesKept bounds how far prediction is run again: 3.2 s.
	framesKept = 128
	// obstacleReach is how far, in metres, the player could get before a snapshot comes.
	obstacleReach = 12
	// A correction is hidden over about errorTime, unless it is over largestError metres.
	errorTime    = 100 * time.Millisecond
	largestError = 3
	// The eye closes on where it should be by eyeEase of the way in each tick.
	eyeEase = 0.22
	// deadEye is the height of a dead player's eye, in metres.
	deadEye = 0.3
)

// player is the client's own character, predicted.
type player struct {
	started bool
	// own and body are the server's word at tick heard. corrected is set once
	// prediction has been run again from there, and warped until then if the
	// player has teleported.
	own               wire.Own
	body              wire.Sample
	heard             wire.Tick
	corrected, warped bool
	// overtaken counts the snapshots in a row that came before the input for their tick was due.
	overtaken int

	// lead is server time less local time for the player, and time their sum.
	lead interp.Margin
	time time.Duration
	// frames holds the ticks up to last. partial is the next, as the controls
	// stand, and the player is drawn part of the way there.
	frames  [framesKept]frame
	last    wire.Tick
	partial frame
	// offset is what remains to be hidden of prediction's errors.
	offset mgl32.Vec3
	drawn  shared.State
	// faced is the last turn that the view has made for the game, by turnedBy degrees.
	faced    facing
	turnedBy float32

	nearby    []shared.State
	obstacles shared.Obstacles

	// taps, weapon and spell wait for the next tick, as does sight once it is taken.
	taps     move.Buttons
	weapon   defs.WeaponID
	spell    defs.SpellID
	melee    melee
	boarded  boarding
	sight    sight
	trigger  trigger
	caster   caster
	codec    *wire.InputCodec
	outgoing wire.Inputs
}

// frame is the player at the end of one tick.
type frame struct {
	tick  wire.Tick
	input shared.Input
	// sent is set where the input went to the server, lead before the tick.
	sent bool
	lead time.Duration
	// fired is set where the weapon went off.
	fired bool

	character shared.Character
	facing    facing
	// eye is the height of the view above the feet. It lags behind a step or a crouch.
	eye float32
	// ground is the brush entity that is ridden, or 0, and local the place on it.
	ground uint16
	local  mgl32.Vec3
}

func (p *player) newest() *frame { return &p.frames[p.last%framesKept] }

// frame returns a tick that is still held, or nil.
func (p *player) frame(tick wire.Tick) *frame {
	if tick <= 0 || tick > p.last || p.frames[tick%framesKept].tick != tick {
		return nil
	}
	return &p.frames[tick%framesKept]
}

func (p *player) keep(f frame) {
	p.last = f.tick
	*p.newest() = f
}

// gatherObstacles lists the newest word of whatever the player might run into.
func (l *level) gatherObstacles() {
	p := &l.player
	p.nearby = p.nearby[:0]
	reach := obstacleReach * l.bsp.Profile.UnitsPerMetre
	for _, proxy := range l.proxies {
		if proxy == nil || proxy.samples.Newest() == nil {
			continue
		}
		switch sample := proxy.samples.Newest(); {
		case sample.State.Kind == shared.KindBrush:
			if p.warped || p.newest().facing.turns != p.own.Status.Turns || l.withinReach(&sample.State, obstacleReach) {
				p.nearby = append(p.nearby, sample.State)
			}
		case sample.State.Solid && (sample.State.Ground != 0 || sample.Position.Sub(p.own.Status.Move.Origin).Len() < reach+sizeReach(&sample.State)):
			if state, ok := wire.Attach(sample, l.brushes); ok {
				p.nearby = append(p.nearby, state)
			}
		}
	}
}

// sizeReach is as far as any part of a solid prop's box is from its origin.
func sizeReach(s *shared.State) float32 { return 2 * float32(max(s.Size[0], s.Size[1])) }

// step predicts the tick after a frame, with the server's own function.
func (l *level) step(from *frame, input shared.Input) (frame, shared.Outcome) {
	p := &l.player
	f := frame{tick: from.tick + 1, input: input, character: from.character, facing: from.facing, eye: from.eye}
	var outcome shared.Outcome
	if !p.own.Paused {
		p.obstacles.Reset(&l.stage, p.nearby, p.body.State.Handle, l.worldTime(f.tick.Time()))
		f.character.Ride(&p.obstacles)
		outcome = f.character.Step(&l.stage, &p.obstacles, input)
	}
	if outcome.Teleported {
		f.facing = facing{f.facing.turns + 1, f.character.Pad.Yaw}
	}
	wanted, limit := l.eyeHeight(&f.character), 2*l.bsp.Profile.StepHeight
	f.eye = wanted + mgl32.Clamp(f.eye-outcome.Stepped-wanted, -limit, l.bsp.Profile.EyeHeight)*(1-eyeEase)
	l.findGround(&f)
	return f, outcome
}

func (l *level) eyeHeight(c *shared.Character) float32 {
	if c.Move.Mode == move.Limp {
		return deadEye * l.bsp.Profile.UnitsPerMetre
	}
	return move.EyeHeight(l.stage.ProfileOf(c.Body), c.Move.Crouched)
}

func (l *level) findGround(f *frame) {
	m := &f.character.Move
	f.ground = 0
	if ground := wire.Find(l.player.nearby, m.Ground); m.OnGround && ground != nil && ground.Kind == shared.KindBrush {
		f.ground, f.local = m.Ground, ground.Trajectory.At(l.worldTime(f.tick.Time())).ToLocal(m.Origin)
	}
}

// reconcile starts again from the server's word, and runs the inputs that it
// had not yet seen. due is the last tick that should have an input by now.
func (l *level) reconcile(due wire.Tick) {
	p := &l.player
	last, before := p.last, l.origin(p.newest())
	base := *p.newest()
	if f := p.frame(p.heard); f != nil {
		base = *f
	}
	state := p.body.State
	if ground := wire.Find(p.nearby, state.Ground); state.Ground != 0 && ground != nil {
		state, _ = wire.Attach(&p.body, []shared.State{wire.Place(&wire.Sample{State: *ground}, l.worldTime(p.heard.Time()))})
	}
	if p.warped {
		base.character.Gait.Reset(state.Anim.Yaw, state.Anim.Pitch)
	}
	base.sent = base.sent && base.tick == p.heard
	base.tick, base.facing = p.heard, facing{p.own.Status.Turns, p.own.Status.ViewYaw}
	base.character.Restore(p.own.Status, state)
	p.trigger.charge(l.content.Catalogue, &base.character.Arms, p.heard)
	if p.warped {
		base.eye = l.eyeHeight(&base.character)
	}
	l.findGround(&base)
	p.keep(base)
	l.restartFlights()

	// Inputs made far too early, before the clock was put back, are given up.
	if last-due < mostTicks && last-p.heard < framesKept {
		l.replay(last)
	}
	p.trigger.reload(&p.newest().character.Arms, p.last)
	slip := before.Sub(l.origin(p.newest()))
	p.offset = p.offset.Add(slip)
	if p.warped || p.last != last || p.offset.Len() > largestError*l.bsp.Profile.UnitsPerMetre {
		p.offset = mgl32.Vec3{}
	} else {
		l.session.traffic.corrected(slip.Len() / l.bsp.Profile.UnitsPerMetre)
	}
	p.corrected, p.warped = true, false
}

func (l *level) replay(last wire.Tick) {
	for p := &l.player; p.last < last; {
		old := p.frames[(p.last+1)%framesKept]
		if old.tick != p.last+1 {
			old = frame{input: p.newest().input}
		}
		input := old.input
		if !old.fired && p.newest().character.Arms.Ready(l.content.Catalogue) {
			input.Buttons &^= move.Fire // the server fires only the shots that it was sent
		}
		f, _ := l.step(p.newest(), input)
		f.input, f.sent, f.lead, f.fired = old.input, old.sent, old.lead, old.fired
		l.stepFlights(&f)
		p.keep(f)
	}
}

// origin returns where a frame's feet are drawn: on the ground as it is drawn.
func (l *level) origin(f *frame) mgl32.Vec3 {
	if ground := wire.Find(l.brushes, f.ground); f.ground != 0 && ground != nil {
		return placement(ground).ToWorld(f.local)
	}
	return f.character.Move.Origin
}

// placePlayer puts the player part of the way into the tick that is under way.
func (l *level) placePlayer(elapsed time.Duration) {
	p := &l.player
	from, to := p.newest(), &p.partial
	fraction := mgl32.Clamp(float32(p.time-p.last.Time())/float32(move.Tick), 0, 1)
	p.offset = p.offset.Mul(decay(elapsed, errorTime))

	s, c := p.body.State, &from.character
	origin := l.origin(from)
	s.Origin = origin.Add(l.origin(to).Sub(origin).Mul(fraction)).Add(p.offset)
	s.Anim = l.stage.Rig(s.Model).Between(c.Gait.State, to.character.Gait.State, fraction)
	s.Warps += from.facing.turns - p.own.Status.Turns
	s.Ground, s.Weapon = from.ground, c.Arms.Weapon
	s.Flags = s.Flags&shared.Lumos | c.Flags()
	s.MountID, s.SpellID = c.Riding(), c.Arms.Spells.Casting
	p.drawn = s
	l.camera.follow(l, from.eye+(to.eye-from.eye)*fraction, elapsed)
}

// decay returns how much is left after elapsed of something that fades over about life.
func decay(elapsed, life time.Duration) float32 {
	return float32(math.Exp(-float64(elapsed) / float64(life)))
}

// Player returns the player's character as this frame shows it.
func (s *Session) Player() shared.State {
	if !s.playing() {
		return shared.State{}
	}
	return s.level.player.drawn
}

// Time returns the server time at which this frame shows the player.
func (s *Session) Time() time.Duration {
	if !s.playing() {
		return 0
	}
	return s.level.player.time
}

// Status returns the player's health and belongings, with movement and weapon
// as they are predicted at the last whole tick.
func (s *Session) Status() shared.Status {
	if !s.playing() {
		return shared.Status{}
	}
	if s.replay != nil {
		return s.level.player.own.Status
	}
	status, c := s.level.player.own.Status, &s.level.player.newest().character
	status.Move, status.Arms, status.Mount = c.Move, c.Arms, c.Mount
	return status
}
