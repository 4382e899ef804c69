package wire

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// Limits on one datagram of inputs. The most inputs and one shot or cast that names
// the most entities always fit.
const (
	MaxInputs = 32
	MaxShots  = 16
	MaxCasts  = 4
	MaxSeen   = 64
)

// Inputs is a client's datagram: what it has received, and what its player did
// in the last few ticks. Each input is sent many times, so that a lost datagram
// costs nothing.
type Inputs struct {
	Ack Ack
	// Last is the tick on which the server is to run the last of Inputs. The
	// others are for the ticks before it.
	Last   Tick
	Inputs []shared.Input
	// Shots holds, in order, the oldest of those that the server has not settled.
	Shots []Shot
	// Casts does so for spells, which are numbered apart.
	Casts []Shot
}

// Shot says what a player saw as they fired or cast. Nothing in it is trusted.
type Shot struct {
	// Number counts the player's shots in this level, from 1.
	Number uint32
	// Tick is that of the input which fired.
	Tick Tick
	// Weapon is set in Shots, and Spell in Casts.
	Weapon     defs.WeaponID
	Spell      defs.SpellID
	Eye        mgl32.Vec3
	Yaw, Pitch float32
	// View is the server time at which most things were drawn.
	View time.Duration
	// Seen lists the characters that were struck, a few that nearly were, and the
	// brush entities near the line of fire.
	Seen []Seen
}

// Seen says how one entity was drawn: between the samples of two ticks, at a
// server time, which gives the fraction. A brush has only one sample.
type Seen struct {
	Slot     uint16
	From, To Tick
	Time     time.Duration
	// Level is a character's level of detail, and Struck whether a pellet met it.
	Level  uint8
	Struck bool
}

// InputCodec codes one level's Inputs.
type InputCodec struct {
	level  uint8
	peer   Schema
	inputs *table.Table[shared.Input]
	out    bits.Writer
}

// NewInputCodec returns a codec that reads what a peer with a schema, checked
// by DecodeMessage, wrote.
func NewInputCodec(level uint8, peer Schema) *InputCodec {
	return &InputCodec{level: level, peer: peer, inputs: table.New(inputFields)}
}

// Round returns an input as the server will get it, for prediction to use.
func (c *InputCodec) Round(in shared.Input) shared.Input {
	row := c.inputs.Pack(&in)
	return c.inputs.Unpack(&row)
}

// timeOrder suits times, in nanoseconds, of some tens of milliseconds.
const timeOrder = 26

// Write returns a datagram that is valid until the next call.
func (c *InputCodec) Write(in *Inputs) []byte {
	w := &c.out
	w.Reset()
	w.Fixed(uint64(c.level), 8)
	w.Fixed(uint64(in.Ack.Newest), 16)
	w.Fixed(uint64(in.Ack.Mask), 32)
	w.Unsigned(uint64(in.Last), tickOrder)
	w.Unsigned(uint64(len(in.Inputs)), ageOrder)
	var last table.Row
	for i := range in.Inputs {
		row := c.inputs.Pack(&in.Inputs[i])
		c.inputs.Write(w, &row, &last)
		last = row
	}
	w.Unsigned(uint64(len(in.Shots)), 0)
	for _, shot := range in.Shots {
		writeShot(w, &shot, in.Last)
	}
	w.Unsigned(uint64(len(in.Casts)), 0)
	for _, cast := range in.Casts {
		writeShot(w, &cast, in.Last)
		w.Unsigned(uint64(cast.Spell), 2)
	}
	return w.Bytes()
}

func writeShot(w *bits.Writer, shot *Shot, last Tick) {
	w.Unsigned(uint64(shot.Number), 8)
	w.Signed(int64(last-shot.Tick), ageOrder)
	w.Unsigned(uint64(shot.Weapon), 2)
	for _, x := range [...]float32{shot.Eye[0], shot.Eye[1], shot.Eye[2], shot.Yaw, shot.Pitch} {
		w.Fixed(uint64(math.Float32bits(x)), 32)
	}
	w.Signed(int64(shot.Tick.Time()-shot.View), timeOrder)
	w.Unsigned(uint64(len(shot.Seen)), 1)
	for _, seen := range shot.Seen {
		w.Unsigned(uint64(seen.Slot), 6)
		if w.Flag(seen.Time != shot.View) {
			w.Signed(int64(seen.Time-shot.View), timeOrder)
		}
		w.Signed(int64(TickAt(shot.View)-seen.From), 0)
		w.Signed(int64(seen.To-seen.From), 0)
		w.Unsigned(uint64(seen.Level), 1)
		w.Flag(seen.Struck)
	}
}

// Read decodes a datagram into in. Its Inputs are reused; its Shots and Casts are new.
func (c *InputCodec) Read(data []byte, in *Inputs) error {
	r := bits.NewReader(data)
	if uint8(r.Fixed(8)) != c.level {
		return ErrStale
	}
	*in = Inputs{Inputs: in.Inputs[:0]}
	in.Ack = Ack{uint16(r.Fixed(16)), uint32(r.Fixed(32))}
	in.Last = Tick(r.Below(lastTick, tickOrder))
	var row table.Row
	for range r.Below(MaxInputs+1, ageOrder) {
		c.inputs.Read(&r, c.peer.Input, &row)
		in.Inputs = append(in.Inputs, c.inputs.Unpack(&row))
	}
	for range r.Below(MaxShots+1, 0) {
		in.Shots = append(in.Shots, readShot(&r, in.Last))
	}
	for range r.Below(MaxCasts+1, 0) {
		cast := readShot(&r, in.Last)
		cast.Spell = defs.SpellID(r.Below(defs.MaxSpells+1, 2))
		in.Casts = append(in.Casts, cast)
	}
	if r.Err() != nil {
		return fmt.Errorf("inputs: %w", r.Err())
	}
	return nil
}

func readShot(r *bits.Reader, last Tick) Shot {
	ticks := func(order uint) Tick { return Tick(r.Signed(order) % lastTick) }
	shot := Shot{Number: uint32(r.Unsigned(8)), Tick: last - ticks(ageOrder), Weapon: defs.WeaponID(r.Unsigned(2))}
	for _, x := range [...]*float32{&shot.Eye[0], &shot.Eye[1], &shot.Eye[2], &shot.Yaw, &shot.Pitch} {
		*x = math.Float32frombits(uint32(r.Fixed(32)))
		if *x-*x != 0 {
			*x = 0
		}
	}
	shot.View = shot.Tick.Time() - time.Duration(r.Signed(timeOrder))
	for range r.Below(MaxSeen+1, 1) {
		seen := Seen{Slot: uint16(r.Below(shared.MaxEntities, 6)), Time: shot.View}
		if r.Flag() {
			seen.Time += time.Duration(r.Signed(timeOrder))
		}
		seen.From = TickAt(shot.View) - ticks(0)
		seen.To = seen.From + ticks(0)
		seen.Level, seen.Struck = uint8(r.Unsigned(1)), r.Flag()
		shot.Seen = append(shot.Seen, seen)
	}
	return shot
}
