package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Entrance is where players come into a map from another. The zero one is its usual start.
type Entrance struct {
	// Name is that of an info_player_start or an info_landmark.
	Name string
	// Offset leads from a landmark to the first player's feet, who faces Yaw.
	Offset mgl32.Vec3
	Yaw    float32
	// Fires names what is to be used as the map starts, after Delay.
	Fires string
	Delay time.Duration
	// Progress, Globals and Keys are brought from the last map.
	Progress uint8
	Globals  map[string]GlobalState
	Keys     shared.DoorKeys
	Episode  Episode
}

// GlobalState is the value of one of a Game's Globals.
type GlobalState uint8

// The states. A dead one is off, and cannot be toggled.
const (
	GlobalOff GlobalState = iota
	GlobalOn
	GlobalDead
)

// maxGlobals keeps a run of maps from piling them up.
const maxGlobals = 1024

// SetGlobal sets one of the Globals, unless it is new and there are 1,024 already.
func (g *Game) SetGlobal(name string, state GlobalState) {
	if g.Globals == nil {
		g.Globals = map[string]GlobalState{}
	}
	if _, known := g.Globals[name]; known || len(g.Globals) < maxGlobals {
		g.Globals[name] = state
	}
}

// EnterBy makes co-op players start at an entrance, if the map has it and there
// is room there. Call it before any of them joins.
func (g *Game) EnterBy(entrance Entrance) {
	if entrance.Fires != "" {
		g.InSlot(0).Fire(sim.Targets{Use: entrance.Fires, Delay: max(entrance.Delay, time.Second/10)}, sim.Use{})
	}
	var first, others []viewpoint
	for marker := range g.Markers() {
		if entrance.Name == "" || !strings.EqualFold(marker.Dict.Get("targetname"), entrance.Name) || len(first)+len(others) == maxSpawnPoints {
			continue
		}
		feet := marker.Origin.Sub(geom.Up(g.Stage().Profile.SpawnHeight))
		switch marker.Dict.Class() {
		case "info_player_start":
			first = append(first, viewpoint{g.Footing(feet), marker.Angles[1]})
		case "info_player_coop":
			others = append(others, viewpoint{g.Footing(feet), marker.Angles[1]})
		case "info_landmark":
			if at := g.Footing(marker.Origin.Add(entrance.Offset)); g.canArriveAt(at) {
				first = append(first, viewpoint{at, entrance.Yaw})
			}
		}
	}
	if len(first) > 0 {
		g.coop = slices.Concat(first, others)
	}
	g.Progress, g.Episode = entrance.Progress, entrance.Episode
	for _, name := range slices.Sorted(maps.Keys(entrance.Globals)) {
		g.SetGlobal(name, entrance.Globals[name])
	}
	g.layKeys(entrance.Keys)
}

// layKeys puts keys where the first player starts, so that they are not lost with one who leaves.
func (g *Game) layKeys(keys shared.DoorKeys) {
	at := g.coop[0].origin
	for i, class := range [...]string{"item_key_silver", "item_key_gold"} {
		if keys&(shared.SilverKey<<i) != 0 {
			// A catalogue without keys, or a full world, has no use for them.
			_, _ = g.Spawn(bsp.Dict{{Key: "classname", Value: class}, {Key: "origin", Value: fmt.Sprint(at[0], at[1], at[2])}})
		}
	}
}

// canArriveAt reports whether a place is clear of walls and of exits, one of which would lead straight back.
func (g *Game) canArriveAt(feet mgl32.Vec3) bool {
	box := move.Box(g.Stage().Profile, false)
	for e := range g.Within(geom.Shift(box, feet)) {
		if e.Class() == "trigger_changelevel" {
			return false
		}
	}
	return !g.Trace(collide.Sweep{Box: box, Start: feet, End: feet, Mask: collide.MaskShot}, nil).StartSolid
}
