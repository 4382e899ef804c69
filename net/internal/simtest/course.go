package simtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
)

// Course is a hash of each entity at each tick of a game. Two that are equal
// went the same way.
type Course struct {
	// ticks holds each tick's hashes by slot, with 0 for an empty one.
	ticks [][]uint16
	// names holds the entities themselves, to name one that differs. A decoded Course has none.
	names [][]*sim.Entity
}

// Note adds a world's present tick.
func (c *Course) Note(w *sim.World) {
	var hashes []uint16
	var names []*sim.Entity
	for e := range w.All() {
		gap := int(e.Handle().Slot) - len(hashes)
		hashes = append(append(hashes, make([]uint16, gap)...), max(uint16(digest(e)), 1))
		names = append(append(names, make([]*sim.Entity, gap)...), e)
	}
	c.ticks, c.names = append(c.ticks, hashes), append(c.names, names)
}

// digest covers what a player could tell of an entity, to the last bit.
func digest(e *sim.Entity) uint32 {
	s, arms := e.State(), e.Character().Arms
	data := append(make([]byte, 0, 256), e.Class()...)
	for _, v := range [...]mgl32.Vec3{e.Origin(), e.Angles(), e.Velocity(), e.Bounds().Min, e.Bounds().Max, {s.Anim.Phase, s.Anim.Speed, s.Anim.LegYaw}} {
		for _, x := range v {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
	}
	for _, n := range [...]int{int(e.Handle().Generation), e.Health(), int(e.Solidity()), int(s.Effects), int(s.Flags), int(arms.Weapon), int(arms.Reload)} {
		data = binary.AppendVarint(data, int64(n))
	}
	for _, n := range arms.Ammo {
		data = binary.AppendVarint(data, int64(n))
	}
	return crc32.ChecksumIEEE(strconv.AppendBool(data, e.Thinking()))
}

// Differs names the first tick and entity at which c is not as wanted, or returns nil.
func (c *Course) Differs(wanted *Course) error {
	for tick := range min(len(c.ticks), len(wanted.ticks)) {
		for slot := range max(len(c.ticks[tick]), len(wanted.ticks[tick])) {
			if at(c.ticks[tick], slot) == at(wanted.ticks[tick], slot) {
				continue
			}
			if name := at(c.names[tick], slot); name != nil {
				return fmt.Errorf("at tick %d, %v differs", tick+1, name)
			}
			return fmt.Errorf("at tick %d, #%d is missing", tick+1, slot)
		}
	}
	if len(c.ticks) != len(wanted.ticks) {
		return fmt.Errorf("there are %d ticks, not %d", len(c.ticks), len(wanted.ticks))
	}
	return nil
}

func at[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}

// endOfTick is no slot's number.
const endOfTick = 0xffff

// Encode returns, for each tick, the slots whose hashes changed and those hashes.
func (c *Course) Encode() (data []byte) {
	var last []uint16
	for _, hashes := range c.ticks {
		for slot := range max(len(hashes), len(last)) {
			if hash := at(hashes, slot); hash != at(last, slot) {
				data = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(data, uint16(slot)), hash)
			}
		}
		data, last = binary.LittleEndian.AppendUint16(data, endOfTick), hashes
	}
	return data
}

// DecodeCourse is the inverse of Encode.
func DecodeCourse(data []byte) (*Course, error) {
	c := &Course{}
	var hashes []uint16
	for len(data) >= 2 {
		slot := int(binary.LittleEndian.Uint16(data))
		data = data[2:]
		if slot == endOfTick {
			c.ticks, hashes = append(c.ticks, hashes), append([]uint16(nil), hashes...)
			continue
		}
		if len(data) < 2 {
			return nil, errors.New("the recorded course is cut short")
		}
		hashes = append(hashes, make([]uint16, max(slot+1-len(hashes), 0))...)
		hashes[slot], data = binary.LittleEndian.Uint16(data), data[2:]
	}
	return c, nil
}
