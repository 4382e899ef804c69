// Package collide sweeps boxes and points through a map's geometry.
package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// What stops each kind of thing.
const (
	MaskShot    = bsp.Solid | bsp.Window | bsp.Sky
	MaskSight   = bsp.Solid | bsp.Sky
	MaskPlayer  = MaskShot | bsp.PlayerClip
	MaskMonster = MaskShot | bsp.MonsterClip
)

// Sweep asks what Box, given about a moving origin, meets on the way from Start
// to End. The zero Box is a point.
type Sweep struct {
	Box        bsp.Box
	Start, End mgl32.Vec3
	Mask       bsp.Contents
}

// Trace is the answer to a Sweep.
type Trace struct {
	// Fraction is how much of the way was free: 1 where nothing was hit.
	Fraction float32
	// End is where the origin stopped, a hair clear of what it hit.
	End mgl32.Vec3
	// Normal, Contents and Surface describe what was hit.
	Normal   mgl32.Vec3
	Contents bsp.Contents
	Surface  bsp.SurfaceFlags
	// StartSolid is set where the sweep began inside something, and AllSolid
	// where it never got out.
	StartSolid, AllSolid bool
	// Slot is the entity that was hit. The world is slot 0.
	Slot uint16
}

// Placement puts a model in the world. Angles are pitch, yaw and roll in
// degrees: roll about X first, then pitch about Y (positive tips +X down),
// then yaw about Z.
type Placement struct{ Origin, Angles mgl32.Vec3 }
