package server

import (
	"cmp"
	"math"
	"time"

	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// inputsAhead is how many ticks early an input may come.
	inputsAhead = 64
	// A missing input is guessed to be like the last, for up to guessTicks.
	// After that the player is taken to have let go.
	guessTicks = 12
	// taps are the buttons that still count when their input comes up to guessTicks late.
	taps = move.Jump | move.Fire | move.Use | move.Roll
)

// inputBuffer holds a client's inputs until their ticks. Exactly one runs in each
// tick, however many arrive, so others see even motion and nobody gains by
// sending more. The client is told how early they come, and sets its clock by that.
type inputBuffer struct {
	waiting [inputsAhead]pendingInput
	// heard is the latest tick for which an input has come.
	heard wire.Tick
	// last is the newest input whose tick has come.
	last pendingInput
	// owed holds the taps, the weapon and the spell of inputs that came late.
	owed shared.Input

	// slack is the least by which an input was early since the last report,
	// and slackTick that input's tick, or 0.
	slack     time.Duration
	slackTick wire.Tick
}

type pendingInput struct {
	tick  wire.Tick
	input shared.Input
}

func (s *Server) receiveInputs(c *client, packet link.Packet) error {
	v, in := c.view, &s.scratch.inputs
	if err := v.codec.Read(packet.Data, in); err != nil {
		return err
	}
	v.acks = append(v.acks, in.Ack)
	// The tick about to run was due at s.now.
	early := s.now.Sub(packet.Arrived)
	v.inputs.excuseOutage(in.Last, s.tick)
	for i, input := range in.Inputs {
		v.inputs.add(pendingInput{in.Last - wire.Tick(len(in.Inputs)-1-i), input}, s.tick, early)
	}
	v.confirmEvents(in.Ack)
	s.receiveShots(c, in, s.tick.Time()-early)
	v.casts.receive(v, in, s.tick, s.tick.Time()-early)
	return nil
}

// excuseOutage keeps the inputs that a run of losses held up out of what is reported. No
// lead would have covered that, and a longer one makes the client feel slow for seconds.
func (b *inputBuffer) excuseOutage(newest, now wire.Tick) {
	const longestRun = 5 // ticks
	if newest-b.heard > longestRun && newest < now+inputsAhead {
		b.heard = newest - 1
	}
}

// add takes an input that came so early for tick now, which has yet to run.
func (b *inputBuffer) add(p pendingInput, now wire.Tick, early time.Duration) {
	slack := (p.tick - now).Time() + early
	if p.tick > b.heard && (b.slackTick == 0 || slack < b.slack) {
		b.slack, b.slackTick = slack, p.tick
	}
	switch {
	case p.tick >= now+inputsAhead:
		return
	case p.tick >= now:
		b.waiting[p.tick%inputsAhead] = p
	case p.tick > b.last.tick:
		if now-p.tick <= guessTicks {
			b.owed.Buttons |= p.input.Buttons & taps &^ b.last.input.Buttons
		}
		if p.input.Weapon != 0 {
			b.owed.Weapon = p.input.Weapon
		}
		if p.input.Spell != 0 && now-p.tick <= guessTicks {
			b.owed.Spell = p.input.Spell
		}
		b.last = p
	}
	b.heard = max(b.heard, p.tick)
}

// take returns the input to run in a tick.
func (b *inputBuffer) take(tick wire.Tick) shared.Input {
	if p := b.waiting[tick%inputsAhead]; p.tick == tick {
		b.last = p
	}
	in := b.last.input
	if tick-b.last.tick > guessTicks {
		in = shared.Input{Command: move.Command{Yaw: in.Yaw, Pitch: in.Pitch, Buttons: in.Buttons & move.Crouch}}
	}
	in.Buttons |= b.owed.Buttons
	if in.Weapon == 0 {
		in.Weapon = b.owed.Weapon
	}
	in.Spell = cmp.Or(in.Spell, b.owed.Spell)
	b.owed = shared.Input{}
	return in
}

// report tells a client how early its inputs have come since it was last told.
func (b *inputBuffer) report(own *wire.Own, now wire.Tick) {
	own.SlackAge = wire.NoSlack
	if b.slackTick != 0 {
		own.Slack = int16(min(max(b.slack.Milliseconds(), math.MinInt16), math.MaxInt16))
		own.SlackAge = int16(min(max(now-b.slackTick, wire.NoSlack+1), math.MaxInt16))
	}
	b.slackTick = 0
}
