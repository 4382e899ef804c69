package netbench

import (
	"math"
	"time"

	"footfall/net/sim/game"
	"footfall/net/sim/move"
)

// Each measured character has a lane. They stand in rows, one behind another, of
// which the first half are NPCs and the second players, with the same routines.
const rowLanes = 32

// LeastCharacters make the walknpcs ring, and MostCharacters nearly fill a server.
const (
	LeastCharacters = 4
	MostCharacters  = 7 * rowLanes
)

func isPlayer(lane int) bool { return lane%rowLanes >= rowLanes/2 }

// routine is what a character does, again and again.
type routine uint8

const (
	ring routine = iota
	straight
	strafe
	reverse
	crouch
	jump
	stairs
	lift
)

func routineOf(lane int) routine {
	return [...]routine{ring, ring, ring, ring, straight, straight, straight, straight, straight,
		strafe, reverse, crouch, jump, stairs, stairs, lift}[lane%(rowLanes/2)]
}

const (
	// A shuttle goes one way for legTime, and turns on the spot in turnTime.
	legTime  = 3500 * time.Millisecond
	turnTime = 750 * time.Millisecond
	// sprintPace and ringRadius are in metres.
	sprintPace = 10
	ringRadius = 4
)

// command returns what a lane's character does at a time after the start.
func command(lane int, at time.Duration) move.Command {
	// No two rows change at the same moment, nor any two shuttles.
	at = max(at-time.Duration(lane/rowLanes)*1030*time.Millisecond, 0)
	if routineOf(lane) == ring {
		return circle(at)
	}
	at = max(at-time.Duration(lane%rowLanes)*110*time.Millisecond, 0)
	leg, into := int(at/(legTime+turnTime)), at%(legTime+turnTime)
	c := move.Command{Buttons: move.Sprint, Yaw: 180 * (float32(leg) + float32(max(into-legTime, 0))/float32(turnTime))}
	pace, outwards := float32(1.0/sprintPace), float32(1-leg%2*2)
	if at == 0 || into >= legTime {
		pace = 0
	}
	switch routineOf(lane) {
	case straight:
		speeds := [...]float32{0.5, 1, 1.5, 2.25, 3, 4, 4.75, 5.5, 7, 8.5, 10}
		c.Forward = pace * speeds[(lane*2+leg/2*5)%len(speeds)]
	case strafe:
		c.Yaw, c.Right = 90, 4.75*pace*outwards
	case reverse:
		c.Yaw, c.Forward = 0, 3*pace*outwards
	case crouch:
		c.Forward = 10 * pace
		if into > time.Second {
			c.Buttons = move.Crouch
		} else {
			c.Buttons = move.Walk
		}
	case jump:
		c.Forward = 4.75 * pace
		if into > time.Second && into < time.Second+100*time.Millisecond {
			c.Buttons |= move.Jump
		}
	case stairs:
		c.Forward = 3 * pace
	}
	return c
}

// circle is the walknpcs cycle for a player, who has no ring to be steered round.
func circle(at time.Duration) move.Command {
	var covered float32 // metres
	for t := time.Duration(0); t < at; t += move.Tick {
		speed, _ := game.NPCCycle(t)
		covered += speed * float32(min(at-t, move.Tick).Seconds())
	}
	speed, jumping := game.NPCCycle(at)
	c := move.Command{Forward: speed / sprintPace, Buttons: move.Sprint, Yaw: covered / ringRadius * 180 / math.Pi}
	if jumping {
		c.Buttons |= move.Jump
	}
	return c
}
