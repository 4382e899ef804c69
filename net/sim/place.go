package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/grid"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Solidity is how an entity meets others.
type Solidity uint8

// The kinds of solidity.
const (
	SolidNone Solidity = iota
	// SolidTrigger blocks nothing, and is touched by whatever is in its box.
	SolidTrigger
	// SolidBox blocks by an upright box: see SetSize.
	SolidBox
	// SolidBSP blocks by the entity's brush model.
	SolidBSP
)

// The layers of the spatial index.
const (
	layerProp    grid.Layers = 1 << iota // blocks by its box
	layerBody                            // blocks as a character
	layerBrush                           // blocks, or fills with contents, by its model
	layerTrigger                         // waits to be touched
	layerLoose                           // is carried and pushed by movers
	layerAny                             // has a place at all

	layersSolid = layerProp | layerBody | layerBrush
)

// Origin returns where e is. A character's origin is between its feet.
func (e *Entity) Origin() mgl32.Vec3 { return e.at.Origin }

// Angles returns e's pitch, yaw and roll, which for a character are its view.
func (e *Entity) Angles() mgl32.Vec3 { return e.at.Angles }

// Box returns the box round e, about its origin.
func (e *Entity) Box() bsp.Box { return e.box }

// Bounds returns the box round e in the world.
func (e *Entity) Bounds() bsp.Box { return e.bounds }

// Centre returns the middle of Bounds.
func (e *Entity) Centre() mgl32.Vec3 { return e.bounds.Min.Add(e.bounds.Max).Mul(0.5) }

// Solidity returns how e meets others.
func (e *Entity) Solidity() Solidity { return e.solid }

// SetOrigin puts e somewhere, whatever is in the way, and stops a mover.
// Clients see it slide there, and a character's gait follows: see Teleport.
// Like every setter, it ignores numbers that are not finite.
func (e *Entity) SetOrigin(origin mgl32.Vec3) {
	if !geom.Finite(origin) {
		return
	}
	if c := e.character; c != nil {
		c.slid = c.slid.Add(origin.Sub(e.at.Origin))
		c.Move.Origin, c.Move.OnGround = origin, false
	}
	e.ground = nil
	e.place(collide.Placement{Origin: origin, Angles: e.at.Angles})
}

// SetAngles turns e to a pitch, yaw and roll, and stops a mover.
func (e *Entity) SetAngles(angles mgl32.Vec3) {
	if !geom.Finite(angles) {
		return
	}
	if c := e.character; c != nil {
		c.input.Yaw, c.input.Pitch = angles[1], angles[0]
	}
	if p := e.player; p != nil {
		p.turns++
		p.viewYaw = angles[1]
	}
	e.place(collide.Placement{Origin: e.at.Origin, Angles: angles})
}

// Teleport puts e somewhere, at rest and facing a yaw. Clients show no frame on
// the way, and no shot is rewound across it.
func (e *Entity) Teleport(origin mgl32.Vec3, yaw float32) {
	if !geom.Finite(origin) || !geom.Finite(geom.Up(yaw)) {
		return
	}
	e.SetOrigin(origin)
	e.SetAngles(mgl32.Vec3{0, yaw, 0})
	e.warps++
	e.velocity = mgl32.Vec3{}
	if c := e.character; c != nil {
		c.slid, c.Move.Velocity = mgl32.Vec3{}, mgl32.Vec3{}
		c.Move.Wind, c.Move.Blown = mgl32.Vec3{}, mgl32.Vec3{}
		if !e.dead {
			c.Gait.Reset(yaw, 0)
		}
	}
}

// SetSize gives e an upright box that stands on its origin.
func (e *Entity) SetSize(halfWidth, height float32) { e.SetBox(geom.Upright(halfWidth, height)) }

// SetBox gives e any box about its origin. A SolidBox blocks by the upright box,
// of at most 4,096 units, that reaches as far out and up. A character's box is
// its Body's.
func (e *Entity) SetBox(box bsp.Box) {
	if e.character == nil && geom.Finite(box.Min) && geom.Finite(box.Max) {
		e.box = geom.Union(bsp.Box{Min: box.Min, Max: box.Min}, bsp.Box{Min: box.Max, Max: box.Max})
		e.link()
	}
}

// SetSolidity changes how e meets others.
func (e *Entity) SetSolidity(solid Solidity) {
	e.solid = solid
	e.link()
}

// SetContents fills the model of a brush entity that is not solid with water,
// a ladder or the like. Zero empties it.
func (e *Entity) SetContents(contents bsp.Contents) {
	e.contents = contents
	e.link()
}

func (e *Entity) blocks() bool { return e.solid >= SolidBox }

func (e *Entity) propSize() [2]uint16 {
	whole := func(v float32) uint16 {
		return uint16(mgl32.Clamp(float32(math.Ceil(float64(v))), 0, shared.MaxPropSize))
	}
	b := e.box
	return [2]uint16{whole(max(-b.Min[0], -b.Min[1], b.Max[0], b.Max[1])), whole(b.Max[2])}
}

// place puts e at rest at a placement.
func (e *Entity) place(at collide.Placement) {
	e.at, e.path = at, move.Trajectory{Base: at}
	e.link()
}

// link brings e's bounds and the spatial index up to date. Everything that
// changes a place, a size or a solidity ends here.
func (e *Entity) link() {
	if !e.alive {
		return
	}
	if e.kind == shared.KindBrush {
		e.bounds = e.at.Bounds(e.box)
	} else {
		e.bounds = geom.Shift(e.box, e.at.Origin)
	}
	if e.handle.Slot == 0 {
		return
	}
	layers := layerAny
	switch {
	case e.kind == shared.KindBrush && (e.blocks() || e.contents != 0):
		layers |= layerBrush
	case e.blocks() && e.character != nil:
		layers |= layerBody
	case e.blocks():
		layers |= layerProp
	}
	if e.solid == SolidTrigger {
		layers |= layerTrigger
	}
	if e.moveType.loose() {
		layers |= layerLoose
	}
	e.world.index.Set(e.handle.Slot, e.bounds, layers)
}
