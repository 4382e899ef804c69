package entities

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
)

// conveyor is a wall whose box is a wind, so that clients predict it as they do any other.
type conveyor struct {
	sensing
	speed    float32
	velocity mgl32.Vec3
}

func (c *conveyor) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&c.speed, "speed", 100, "Units a second.")
}

func (c *conveyor) Spawn(e *sim.Entity) {
	c.velocity = takeDirection(e).Vec2().Vec3(0).Mul(c.speed)
	e.SetSolidity(sim.SolidBSP)
	e.SetUsable(false)
	// Whoever only leans on its side is not carried.
	const inset = 2
	from, to := e.Bounds().Min.Add(mgl32.Vec3{inset, inset, 0}), e.Bounds().Max.Sub(mgl32.Vec3{inset, inset, 0})
	c.feel(e, from, to)
	c.announce()
}

func (c *conveyor) Use(*sim.Entity, sim.Use) {
	c.velocity = c.velocity.Mul(-1)
	c.announce()
}

func (c *conveyor) announce() {
	if c.feeler.Alive() {
		c.feeler.PredictWind(c.velocity)
	}
}

func (c *conveyor) sense(_, other *sim.Entity) { other.Blow(c.velocity) }
