package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Ride carries and pushes c with the movers of the tick to which o was reset.
// It returns the degrees of yaw by which the view should turn with the ground.
func (c *Character) Ride(o *Obstacles) (turned float32) {
	for i := range o.brushes {
		if b := &o.brushes[i]; b.Liquid == 0 && b.At != b.Was {
			yaw, _ := c.Yield(o, b)
			turned += yaw
		}
	}
	return turned
}

// Yield moves c along with one mover, and reports false where c is in its way.
func (c *Character) Yield(o *Obstacles, b *Brush) (turned float32, ok bool) {
	if c.Move.Mode == move.Noclip {
		return 0, true
	}
	riding := c.Move.OnGround && c.Move.Ground == b.Slot
	body := collide.Sweep{Box: c.Box(o.stage), Start: c.Move.Origin, Mask: c.Mask()}
	to, ok := o.Displace(b, body, riding)
	if ok && riding {
		turned = move.Carry(&c.Move, b.Was, b.At)
		s := &c.Gait.State
		s.Yaw, s.LegYaw = geom.WrapDegrees(s.Yaw+turned), geom.WrapDegrees(s.LegYaw+turned)
	}
	c.Move.Origin = to
	return turned, ok
}

// Displace returns where a mover leaves a body that is at body.Start, and false
// where there is no room for it. Other bodies do not count: they step apart
// afterwards, so that nobody is crushed for standing in a crowd.
func (o *Obstacles) Displace(b *Brush, body collide.Sweep, riding bool) (mgl32.Vec3, bool) {
	clearAt := func(p mgl32.Vec3) bool {
		s := collide.Sweep{Box: body.Box, Start: p, End: p, Mask: body.Mask}
		return !o.stage.Map.Trace(int(b.Model), b.At, s).StartSolid
	}
	// What a mapper or a teleporter put inside a mover is left there.
	body.End = body.Start
	if !riding && !o.Engulfs(b, body) {
		return body.Start, true
	}
	along := b.At.ToWorld(b.Was.ToLocal(body.Start)).Sub(body.Start)
	// A box does not tilt with a model, and so may need more than the model's own motion.
	for _, by := range [...]mgl32.Vec3{along, along.Add(geom.Up(2 * collide.Skin)), along.Add(geom.Up(along.Len())), along.Mul(2), {}} {
		body.End = body.Start.Add(by)
		t := o.stage.Map.Trace(0, collide.Placement{}, body)
		o.meetBrushes(&body, &t, b.Slot)
		if !t.AllSolid && clearAt(t.End) {
			return t.End, true
		}
	}
	return body.Start, false
}

// Engulfs reports whether a mover has just moved into a body that is at rest.
func (o *Obstacles) Engulfs(b *Brush, body collide.Sweep) bool {
	return o.stage.Map.Trace(int(b.Model), b.At, body).StartSolid && !o.stage.Map.Trace(int(b.Model), b.Was, body).StartSolid
}
