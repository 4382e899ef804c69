package bench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// roamer is the least that a server takes for a player: it reads and
// acknowledges every snapshot, and runs about firing.
type roamer struct {
	conn     link.Conn
	schema   wire.Schema
	reader   *wire.SnapshotReader
	codec    *wire.InputCodec
	snapshot wire.Snapshot
	inputs   wire.Inputs

	own        wire.Own
	yaw        float32
	facing     mgl32.Vec3
	characters []sighting // by slot
	// nearRadius holds the nearest 32 characters in view.
	nearRadius float32
	distances  []float32
	// target is the nearest of them, or 0.
	target uint16
	// shots counts those fired, and ready is the tick in which the next can be.
	shots uint32
	ready wire.Tick
}

// sighting is the last word of a character. Its tick is 0 for none.
type sighting struct {
	tick   wire.Tick
	origin mgl32.Vec3
}

// hearing is what all the roamers have been sent. Gaps are in milliseconds.
type hearing struct {
	bytes             int
	nearGaps, farGaps stats.Series
}

func newRoamer(conn link.Conn, number int) *roamer {
	hello := wire.Hello{Version: wire.Version, Schema: wire.LocalSchema(), Player: wire.Player{Name: fmt.Sprint("Roamer ", number)}}
	conn.SendMessage(wire.Message{Hello: &hello}.Encode())
	return &roamer{conn: conn, yaw: float32(number) * 47}
}

func (r *roamer) play(w *sim.World, tick wire.Tick, heard *hearing) error {
	for packet, ok := r.conn.Receive(); ok; packet, ok = r.conn.Receive() {
		heard.bytes += len(packet.Data) + link.Overhead
		if err := r.receive(packet, heard); err != nil && !errors.Is(err, wire.ErrStale) {
			return err
		}
	}
	if r.reader == nil {
		return r.conn.Err()
	}
	const lead, copies, turn = 5, 6, 1.5 // ticks, inputs, and degrees a tick
	r.yaw += turn
	r.facing = move.Direction(r.yaw, 0)
	r.inputs.Ack, r.inputs.Last = r.reader.Ack(), tick+lead
	r.inputs.Inputs = append(r.inputs.Inputs[max(len(r.inputs.Inputs)-copies+1, 0):], shared.Input{Command: move.Command{Forward: 1, Yaw: r.yaw}})
	r.findNearest()
	r.fire(w, r.inputs.Last)
	r.conn.SendDatagram(r.codec.Write(&r.inputs))
	return r.conn.Err()
}

func (r *roamer) receive(packet link.Packet, heard *hearing) error {
	if !packet.Reliable {
		return r.receiveSnapshot(packet.Data, heard)
	}
	m, err := wire.DecodeMessage(packet.Data)
	if m.Welcome != nil {
		r.schema = m.Welcome.Schema
	}
	if m.Level != nil {
		r.reader, r.codec = wire.NewSnapshotReader(m.Level.Number, r.schema), wire.NewInputCodec(m.Level.Number, r.schema)
		r.conn.SendMessage(wire.Message{Ready: &wire.Ready{Level: m.Level.Number}}.Encode())
	}
	return err
}

func (r *roamer) receiveSnapshot(data []byte, heard *hearing) error {
	s := &r.snapshot
	if err := r.reader.Read(data, s); err != nil {
		return err
	}
	if s.HasOwn {
		r.own = s.Own
	}
	for i := range s.Samples {
		state := &s.Samples[i].State
		if missing := int(state.Handle.Slot) + 1 - len(r.characters); missing > 0 {
			r.characters = append(r.characters, make([]sighting, missing)...)
		}
		last := &r.characters[state.Handle.Slot]
		switch {
		case state.Kind != shared.KindCharacter || state.Ground != 0:
			*last = sighting{}
			continue
		case s.Tick <= last.tick:
			continue
		case last.tick == 0 || last.origin == state.Origin: // what rests need not be sent
		case r.distanceInView(state.Origin) <= r.nearRadius:
			heard.nearGaps.AddTime((s.Tick - last.tick).Time())
		default:
			heard.farGaps.AddTime((s.Tick - last.tick).Time())
		}
		*last = sighting{s.Tick, state.Origin}
	}
	return nil
}

// outOfView is further than anything is.
const outOfView = 1e9

// distanceInView returns how far away a point within 45 degrees of ahead is.
func (r *roamer) distanceInView(point mgl32.Vec3) float32 {
	to := point.Sub(r.own.Status.Move.Origin)
	if to.Dot(r.facing) < 0.707*to.Len() {
		return outOfView
	}
	return to.Len()
}

func (r *roamer) findNearest() {
	const nearCount = 32
	distances, least := r.distances[:0], float32(outOfView)
	r.target = 0
	for slot, c := range r.characters {
		if c.tick == 0 {
			continue
		}
		distance := r.distanceInView(c.origin)
		distances = append(distances, distance)
		if distance < least && uint16(slot) != r.own.Slot {
			r.target, least = uint16(slot), distance
		}
	}
	slices.Sort(distances)
	r.distances = distances
	r.nearRadius = outOfView / 2
	if len(distances) >= nearCount {
		r.nearRadius = min(r.nearRadius, distances[nearCount-1])
	}
}
