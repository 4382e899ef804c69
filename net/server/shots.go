package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// mostClaims is more than can be fired within the longest rewind. Any more stay
	// with their client, which sends them again.
	mostClaims = 64
	// leastPatience is how late a shot may always come, however short sv_maxrewind is.
	leastPatience = 200 * time.Millisecond
	// outageMemory is how many ticks an outage goes on explaining late shots and old
	// pictures: as long as a client's clocks remember it.
	outageMemory = 240
)

// claim is a shot or a spell as its client told it.
type claim struct {
	wire.Shot
	// arrived is the server time at which it came, and input what went with its tick.
	arrived time.Duration
	input   shared.Input
}

// shotQueue holds a client's shots, in order, until each is fired or given up. The
// client says when it fired, and the server whether it could have.
type shotQueue struct {
	waiting []claim
	// received and settled are the numbers of the last shots to enter and to leave.
	received, settled uint32
	// ready is the first tick at which the last shot leaves the weapon reloaded.
	ready wire.Tick
	// eyes holds where the server had the eye before each recent tick since began.
	eyes   [inputsAhead]mgl32.Vec3
	began  wire.Tick
	outage outage
}

// outage follows the longest time lately for which a client had no news to
// acknowledge, whichever direction of the link or whichever machine had stopped.
type outage struct {
	newest uint16
	// heard is when newest came, and noted when longest ended.
	heard, noted wire.Tick
	longest      wire.Tick
}

func (o *outage) acknowledge(newest uint16, now wire.Tick) {
	if o.heard != 0 && int16(newest-o.newest) <= 0 {
		return
	}
	if o.heard != 0 && (now-o.heard >= o.longest || now-o.noted > outageMemory) {
		o.longest, o.noted = now-o.heard, now
	}
	o.newest, o.heard = newest, now
}

// ticks returns its length, counting one that has yet to end.
func (o *outage) ticks(now wire.Tick) wire.Tick { return max(o.longest, now-o.heard) }

// receiveShots queues those of a datagram's shots that are new.
func (s *Server) receiveShots(c *client, in *wire.Inputs, arrived time.Duration) {
	q := &c.view.shots
	q.outage.acknowledge(in.Ack.Newest, s.tick)
	for _, shot := range in.Shots {
		if shot.Number <= q.received {
			continue
		}
		if len(q.waiting) == mostClaims || shot.Tick >= s.tick+inputsAhead {
			return
		}
		if shot.Number > q.received+1 { // the client gave up on those between
			s.report(c, "shot", tooLate)
		}
		q.waiting, q.received = append(q.waiting, claim{shot, arrived, c.view.inputWith(in, shot.Tick)}), shot.Number
	}
}

// inputWith returns a datagram's input for a tick, or else the last that was run.
func (v *view) inputWith(in *wire.Inputs, tick wire.Tick) shared.Input {
	if i := wire.Tick(len(in.Inputs)-1) - (in.Last - tick); i >= 0 && i < wire.Tick(len(in.Inputs)) {
		return in.Inputs[i]
	}
	return v.inputs.last.input
}

// oldestClaim returns the earliest tick for which a shot or a spell may still count.
func (s *Server) oldestClaim() wire.Tick {
	return s.tick - wire.TickAt(max(s.settings.maxRewind, leastPatience))
}

// inputOf returns what a client's character does in this tick: its input, with the
// trigger pulled if a shot is due.
func (s *Server) inputOf(c *client) shared.Input {
	v, q, body := c.view, &c.view.shots, s.bodyOf(c)
	in := v.inputs.take(s.tick)
	q.eyes[s.tick%inputsAhead], q.began = body.Eye(), cmp.Or(q.began, s.tick)
	s.askForCast(c, body, &in)
	s.dropHopeless(c, body)
	shot := q.due(s.tick)
	if shot == nil {
		// A client that tells its shots fires no others: its trigger may be a guess.
		if arms := body.Character().Arms; q.received > 0 && arms.Ready(body.World().Catalogue()) {
			in.Buttons &^= move.Fire
		}
		return in
	}
	if shot.Tick == v.inputs.last.tick {
		shot.input = in
	}
	// A change of weapon that followed the shot waits for it, and one before it may have been lost.
	if in.Weapon != shot.Weapon {
		v.inputs.owed.Weapon = in.Weapon
	}
	in.Weapon = shot.Weapon
	in.Buttons |= move.Fire
	return in
}

// dropHopeless settles the shots that are due but can never be fired.
func (s *Server) dropHopeless(c *client, body *sim.Entity) {
	q := &c.view.shots
	for shot := q.due(s.tick); shot != nil; shot = q.due(s.tick) {
		switch arms := body.Character().Arms; {
		case body.Dead() || s.level.paused || s.level.debrief != nil: // which the player can see
		case shot.Tick < s.oldestClaim():
			s.report(c, "shot", tooLate)
		case !arms.Loaded(body.World().Catalogue(), shot.Weapon):
			s.report(c, "shot", unloaded)
		default:
			return
		}
		q.settle()
	}
}

// due returns the next shot if its tick has come, and otherwise nil.
func (q *shotQueue) due(now wire.Tick) *claim {
	if len(q.waiting) == 0 || q.waiting[0].Tick > now {
		return nil
	}
	return &q.waiting[0]
}

func (q *shotQueue) settle() claim {
	shot := q.waiting[0]
	q.settled, q.waiting = shot.Number, slices.Delete(q.waiting, 0, 1)
	return shot
}

// fire notes that the weapon went off, and takes so many ticks to reload. It returns
// the shot that was due, if any, and how many ticks ago that counts as fired. That is
// never before the last shot's reload had ended, nor longer before it came than an
// outage explains, so shots that come together gain nobody a faster weapon.
func (q *shotQueue) fire(now, reload wire.Tick) (shot claim, late wire.Tick, ok bool) {
	fired := now
	if ok = q.due(now) != nil; ok {
		shot = q.settle()
		fired = min(max(shot.Tick, q.ready, wire.TickAt(shot.arrived)-q.outage.ticks(now)), now)
	}
	q.ready = fired + reload
	return shot, now - fired, ok
}
