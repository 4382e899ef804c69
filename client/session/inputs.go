package session

import (
	"cmp"
	"time"

	"footfall/assets/builtin"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// inputSpare is how early an input should reach the server at the least.
	inputSpare = 3 * time.Millisecond
	// inputCaution is lower than playback's, since a late input is easily guessed.
	inputCaution = 0.3
	// inputCopies is how many datagrams carry each input, unless a shot is waiting.
	inputCopies = 6
	// mostTicks is how many a long frame makes up.
	mostTicks = 16
	// held are the buttons that count if they were down in any frame of a tick.
	held = move.Jump | move.Fire | move.Use | move.Roll
)

// hearOwn takes the part of a snapshot that is about the player.
func (l *level) hearOwn(snapshot *wire.Snapshot, arrived time.Duration) {
	p, own := &l.player, &snapshot.Own
	if f := p.frame(snapshot.Tick - wire.Tick(own.SlackAge)); own.SlackAge != wire.NoSlack && f != nil && f.sent {
		p.lead.Observe(f.lead - time.Duration(own.Slack)*time.Millisecond + inputSpare)
	}
	var body *wire.Sample
	for i := range snapshot.Samples {
		if s := &snapshot.Samples[i]; s.State.Handle.Slot == own.Slot && s.State.Kind == shared.KindCharacter {
			body = s
		}
	}
	// A player keeps one slot for a whole level.
	if body == nil || snapshot.Tick <= p.heard || p.started && own.Slot != p.own.Slot {
		return
	}
	if !p.started {
		p.lead.Observe(snapshot.Tick.Time() - arrived + l.session.conn.Stats().RTT + move.Tick)
		l.camera.yaw, p.faced = own.Status.ViewYaw, facing{own.Status.Turns, own.Status.ViewYaw}
		l.camera.pitch = cmp.Or(l.camera.pitch, body.State.Anim.Pitch)
	}
	p.warped = p.warped || !p.started || body.Epoch != p.body.Epoch
	p.own, p.body, p.heard, p.corrected, p.started = *own, *body, snapshot.Tick, false, true
	p.trigger.settle(own.Shots, p.last)
	l.stage.AnimMode = own.AnimMode
}

// play brings prediction up to the present, and sends an input for each tick
// that has passed. Ticks, not frames, move the player, so the frame rate cannot
// change where they end up.
func (l *level) play(elapsed time.Duration, controls Controls) {
	p := &l.player
	lead := p.lead.Advance(elapsed)
	p.time = l.session.now + lead
	p.taps |= controls.Buttons & held
	if controls.Spell != 0 && controls.Spell != p.spell {
		l.sightSpell(controls.Spell)
	}
	p.weapon, p.spell = cmp.Or(controls.Weapon, p.weapon), cmp.Or(controls.Spell, p.spell)
	if controls.Buttons&move.Fire != 0 && !p.sight.taken {
		l.sightShot()
	}

	l.gatherObstacles()
	due := p.due()
	if !p.corrected {
		l.reconcile(due)
	}
	l.faceAsPredicted()
	input := l.inputFrom(controls)
	if due > p.last {
		made := int(min(due-p.last, mostTicks))
		l.skipTo(due - wire.Tick(made))
		for p.last < due {
			l.runTick(input, lead)
			if l.faceAsPredicted() {
				input = l.inputFrom(controls)
			}
		}
		p.taps, p.weapon, p.spell, p.sight.taken = 0, 0, 0, false
		l.sendInputs(max(made, inputCopies))
	}
	// Part of a tick is drawn on this side of a teleporter.
	from := *p.newest()
	if from.character.Pad.Teleports {
		from.character.Pad = shared.Pad{}
	}
	p.partial, _ = l.step(&from, input)
}

// due returns the last tick that should have an input by now. Frames that keep step with the ticks
// may each find that the server has run it already. With no input it would never say that they come
// too late, and the player would stand still, so the next tick then gets one.
func (p *player) due() wire.Tick {
	const patience = 3 // snapshots
	due := wire.TickAt(p.time)
	if due > p.heard {
		p.overtaken = 0
	} else if !p.corrected {
		p.overtaken++
	}
	if p.overtaken >= patience {
		return p.heard + 1
	}
	return due
}

func (l *level) inputFrom(controls Controls) shared.Input {
	p := &l.player
	return p.codec.Round(shared.Input{Weapon: p.weapon, Spell: p.spell, Command: move.Command{
		Forward: controls.Forward, Right: controls.Right, Yaw: l.camera.yaw, Pitch: l.camera.pitch, Buttons: controls.Buttons | p.taps}})
}

// skipTo passes over ticks that a long frame has missed. The server ran them
// without the player, and its next snapshot will say how.
func (l *level) skipTo(tick wire.Tick) {
	if p := &l.player; tick > p.last {
		f := *p.newest()
		f.tick, f.sent = tick, false
		p.keep(f)
	}
}

func (l *level) runTick(input shared.Input, lead time.Duration) {
	p := &l.player
	f, outcome := l.step(p.newest(), input)
	f.lead, f.sent, f.fired = lead, true, outcome.Fired
	if outcome.Teleported {
		l.showTeleport(p.newest(), &f)
	}
	l.stepFlights(&f)
	p.keep(f)
	sound := shared.Event{Source: p.own.Slot, At: l.camera.eye}
	switch {
	case outcome.Jumped:
		sound.Sound = l.soundID(builtin.SoundJump)
	case outcome.Rolled:
		sound.Sound = l.soundID(builtin.SoundRoll)
	case outcome.Dry:
		sound.Sound = l.soundID(builtin.SoundEmpty)
	}
	if sound.Sound != 0 {
		l.events.due = append(l.events.due, sound)
	}
	if outcome.Fired {
		l.fire(&f)
	}
	if outcome.Cast != 0 {
		l.cast(&f, outcome.Cast)
	}
	if outcome.Boarded {
		l.noteBoarding(&f)
	}
}

// sendInputs sends the last so many inputs, or all since the oldest shot or cast that is
// waiting, and as many of those as fit.
func (l *level) sendInputs(count int) {
	p, out := &l.player, &l.player.outgoing
	p.trigger.settle(0, p.last)
	out.Ack, out.Last, out.Inputs, out.Shots = l.reader.Ack(), p.last, out.Inputs[:0], atMost(p.trigger.pending, wire.MaxShots)
	p.caster.settle(&p.own.Status.Spells, p.heard, p.last)
	out.Casts = atMost(p.caster.pending, wire.MaxCasts)
	for _, waiting := range [...][]wire.Shot{out.Shots, out.Casts} {
		if len(waiting) > 0 {
			count = min(max(count, int(p.last-waiting[0].Tick)+1), wire.MaxInputs)
		}
	}
	first := p.last
	for f := p.frame(first - 1); f != nil && f.sent && int(p.last-first)+1 < count; f = p.frame(first - 1) {
		first--
	}
	for tick := first; tick <= p.last; tick++ {
		out.Inputs = append(out.Inputs, p.frame(tick).input)
	}
	data := p.codec.Write(out)
	for len(data) > link.MaxDatagram && len(out.Shots)+len(out.Casts) > 0 {
		// An input casts its spell even if it comes alone. A shot can wait.
		if len(out.Shots) > 0 {
			out.Shots = out.Shots[:len(out.Shots)-1]
		} else {
			out.Casts = out.Casts[:len(out.Casts)-1]
		}
		data = p.codec.Write(out)
	}
	l.session.conn.SendDatagram(data)
	l.session.traffic.stats.BytesOut += int64(len(data))
}
