package entities

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
)

func makerClass() sim.Class {
	return sim.Define("monstermaker", "Makes a monster or an item whenever its delay has passed and there is room, and fires its targets each time. "+
		"With a name, using it starts and stops it.", maker{})
}

// mostMade bounds what one maker has alive, so that it cannot fill the world.
const mostMade = 32

type maker struct {
	class, childName string
	left, most       int
	startOn, single  bool
	made             []*sim.Entity
}

func (m *maker) Keys(k *sim.KeySet) {
	k.Text(&m.class, "makes", "", "The class that it makes.")
	k.Text(&m.childName, "child_name", "", "The name that each is given.")
	k.Integer(&m.left, "count", 0, "How many it makes in all; 0 or less is no end.")
	k.Integer(&m.most, "limit", mostMade, "The most that are alive at once, up to 32.")
	k.Flag(&m.startOn, "start_on", 1, "Runs from the start, even if it has a name.")
	k.Flag(&m.single, "single", 4, "Makes one each time that it is used, and no others.")
}

func (m *maker) Spawn(e *sim.Entity) {
	if m.most <= 0 || m.most > mostMade {
		m.most = mostMade
	}
	if e.Name() == "" || m.startOn && !m.single {
		e.ThinkIn(0)
	}
}

func (m *maker) Use(e *sim.Entity, u sim.Use) {
	switch {
	case m.single:
		m.produce(e)
	case !u.Switch(e.Thinking()):
		e.StopThinking()
	case !e.Thinking():
		e.ThinkIn(0)
	}
}

func (m *maker) Think(e *sim.Entity) {
	e.ThinkIn(max(e.Targets.Delay, time.Second/10))
	m.produce(e)
}

func (m *maker) produce(e *sim.Entity) {
	m.made = slices.DeleteFunc(m.made, func(child *sim.Entity) bool {
		return !child.Alive() || child.Dead() || child.Solidity() == sim.SolidNone
	})
	if len(m.made) >= m.most || crowded(e) {
		return
	}
	// The map goes on even where what it asks for is nothing in our game.
	if child := create(e, m.class, e.Origin()); child != nil {
		child.SetName(m.childName)
		m.made = append(m.made, child)
	}
	m.left--
	if m.left == 0 {
		e.Remove()
	}
	e.Fire(sim.Targets{Use: e.Targets.Use}, sim.Use{})
}

// crowded reports whether somebody living is where e makes things.
func crowded(e *sim.Entity) bool {
	for other := range e.World().Within(around(e.Origin(), 2*e.World().Stage().Profile.HalfWidth)) {
		if other.IsCharacter() && !other.Dead() && !other.Bodiless() {
			return true
		}
	}
	return false
}

// create makes an entity that faces as e does, of a class in our terms or in those
// of the map's game. An item made so does not come back. It returns nil on failure.
func create(e *sim.Entity, class string, at mgl32.Vec3, keys ...bsp.Pair) *sim.Entity {
	if class == "" {
		return nil
	}
	made, err := e.World().Spawn(append(bsp.Dict{
		{Key: "classname", Value: class}, {Key: "origin", Value: fmt.Sprint(at[0], at[1], at[2])},
		{Key: "angles", Value: fmt.Sprint(0, e.Angles()[1], 0)}, {Key: "wait", Value: "-1"},
	}, keys...))
	if err != nil {
		return nil
	}
	return made
}
