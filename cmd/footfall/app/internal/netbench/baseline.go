package netbench

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// The baselines are other ways of drawing the very packets that a viewer gets.
// They show that the measures can fail, and are no part of the game.

// tap is a viewer's connection, which also keeps each character's last samples,
// stamped with when they arrived.
type tap struct {
	link.Conn
	scene    *scene
	reader   *wire.SnapshotReader
	snapshot wire.Snapshot
	tracks   []track // by lane
}

// track follows HogwartsMP's rules for a proxy.
type track struct {
	samples []arrival
	// interval is the smoothed time between packets.
	interval time.Duration
	// distance and seconds are decaying sums, whose ratio is the speed.
	distance, seconds float32
}

type arrival struct {
	at    time.Duration
	state shared.State
}

// Receive implements link.Conn.
func (t *tap) Receive() (link.Packet, bool) {
	packet, ok := t.Conn.Receive()
	if !ok || packet.Reliable || t.reader.Read(packet.Data, &t.snapshot) != nil {
		return packet, ok
	}
	if t.scene.measuring(t.scene.now) {
		t.scene.cost.count(t.scene, &t.snapshot, packet)
	}
	for i := range t.snapshot.Samples {
		sample := &t.snapshot.Samples[i]
		lane, measured := t.scene.lanes[sample.State.Handle]
		if !measured {
			continue
		}
		// These rules know nothing of riders, so they get the place in the world.
		truth := &t.scene.truths[lane]
		if tick := int(t.snapshot.Tick - truth.first); tick >= 0 && tick < len(truth.ticks) {
			if sample.State.Ground != 0 {
				sample.State = truth.ticks[tick].state
			}
			t.tracks[lane].add(arrival{packet.Arrived.Sub(t.scene.epoch), sample.State})
		}
	}
	return packet, ok
}

func (t *track) add(a arrival) {
	const kept, newInterval, decay = 16, 0.3, 0.8
	if n := len(t.samples); n > 0 {
		last := &t.samples[n-1]
		t.interval += time.Duration(newInterval * float64(a.at-last.at-t.interval))
		t.distance = t.distance*decay + a.state.Origin.Sub(last.state.Origin).Vec2().Len()/metre
		t.seconds = t.seconds*decay + float32((a.at - last.at).Seconds())
	}
	t.samples = append(t.samples[max(len(t.samples)-kept+1, 0):], a)
}

// byArrival interpolates on arrival times, twice the packet interval late.
func byArrival(t *track, now time.Duration) (origin mgl32.Vec3, late time.Duration) {
	late = min(max(2*t.interval, 80*time.Millisecond), 300*time.Millisecond)
	origin = t.samples[0].state.Origin
	for i := 1; i < len(t.samples) && t.samples[i-1].at < now-late; i++ {
		from, to := &t.samples[i-1], &t.samples[i]
		fraction := min(float32(now-late-from.at)/float32(max(to.at-from.at, 1)), 1)
		origin = from.state.Origin.Add(to.state.Origin.Sub(from.state.Origin).Mul(fraction))
	}
	return origin, late
}

// chase jumps to each packet as it comes.
func chase(t *track, _ time.Duration) (origin mgl32.Vec3, late time.Duration) {
	return t.samples[len(t.samples)-1].state.Origin, 0
}

// baseline draws a tap's characters by a rule.
type baseline struct {
	tap     *tap
	place   func(*track, time.Duration) (origin mgl32.Vec3, late time.Duration)
	watcher watcher

	last    time.Duration
	gaits   [MostCharacters]anim.Animator
	states  [MostCharacters]shared.State
	proxies []session.Proxy
}

// draw runs one frame. Its shots are tested by a server that rewinds the whole
// pose to the time that the rule's delay implies.
func (b *baseline) draw(s *scene, now time.Duration, aimed shot, fired bool) {
	journey := (s.Conditions.RTT + s.Conditions.Jitter) / 2
	b.proxies = b.proxies[:0]
	for lane := range b.tap.tracks {
		t := &b.tap.tracks[lane]
		if len(t.samples) < 2 {
			continue
		}
		origin, late := b.place(t, now)
		b.animate(s, lane, origin, now-b.last)
		drawn := session.Proxy{State: &b.states[lane], Time: now - late - journey}
		b.proxies = append(b.proxies, drawn)
		if truly, ok := s.truths[lane].at(drawn.Time); ok && fired && drawn.State.Handle == aimed.target.Handle {
			s.compare(b.watcher.meter, sight{aimed.eye, drawn.State}, sight{aimed.eye, &truly.state})
		}
	}
	b.last = now
	if s.measuring(now) {
		b.watcher.watch(s, now, b.proxies)
	}
}

// animate plays the gait at the speed that arrival times suggest. Flags and
// facing act as soon as they arrive.
func (b *baseline) animate(s *scene, lane int, origin mgl32.Vec3, elapsed time.Duration) {
	t := &b.tap.tracks[lane]
	state := t.samples[len(t.samples)-1].state
	speed := t.distance / max(t.seconds, 1e-6)
	motion := anim.Motion{Elapsed: elapsed, Yaw: state.Anim.Yaw, InAir: state.Flags&shared.InAir != 0,
		Crouched: state.Flags&shared.Crouched != 0, Armed: state.Weapon != 0}
	if way := state.Origin.Sub(t.samples[0].state.Origin).Vec2(); way.Len() > 0 {
		motion.Moved = way.Normalize().Mul(speed * float32(elapsed.Seconds()))
	}
	b.gaits[lane].Step(s.Model.Rig, motion)
	state.Origin, state.Anim = origin, b.gaits[lane].State
	state.Anim.Speed = speed
	b.states[lane] = state
}
