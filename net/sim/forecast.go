package sim

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// premise is all that decides a character's step, apart from its surroundings.
type premise struct {
	Character
	input Input
	slid  mgl32.Vec3
	rig   *anim.Rig
	mode  anim.Mode
	// fixed is set for one that does not move, and aloft for one that is shown falling.
	fixed, aloft bool
}

func (e *Entity) fillPremise(p *premise, rig *anim.Rig) {
	w, c := e.world, e.character
	p.Character, p.input, p.slid = c.Character, c.input, c.slid
	p.Model, p.Gravity, p.rig, p.mode = e.model, c.weight*w.gravity, rig, w.stage.AnimMode
	p.fixed, p.aloft = e.moveType == MoveNone, c.forced&InAir != 0
	if c.forced&Cast != 0 && p.Gait.State.Action != anim.RoleFire {
		p.Gait.Play(anim.RoleFire)
	}
}

// bytes serves to compare premises: unlike ==, it tells 0 from -0.
func (p *premise) bytes() string { return unsafe.String((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// step sets c and out to what follows from p.
func (p *premise) step(stage *Stage, world move.World, c *Character, out *Outcome) {
	*c, *out = p.Character, Outcome{}
	if !p.fixed {
		out.Result = move.Step(&c.Move, p.input.Command, c.rules(stage), world)
	}
	moved, inAir := c.Move.Origin.Sub(p.Move.Origin).Add(p.slid), p.aloft || !p.fixed && !c.Move.OnGround
	c.act(stage, p.rig, world, p.input, moved, inAir, out)
}

// forecast is a step through the bare map.
type forecast struct {
	premise premise
	reach   reach
	after   Character
	outcome Outcome
}

// reach holds all that a step's body swept through, and all that it felt for.
type reach struct{ swept, felt bsp.Box }

// holds reports whether the step from p among obstacles is the one forecast. It
// is false for nil.
func (f *forecast) holds(p *premise, o *Obstacles) bool {
	if f == nil {
		return false
	}
	for i := range o.boxes {
		if collide.Touching(o.boxes[i].box, f.reach.swept) {
			return false
		}
	}
	for i := range o.brushes {
		if b := o.brushes[i].bounds; collide.Touching(b, f.reach.swept) || collide.Touching(b, f.reach.felt) {
			return false
		}
	}
	return f.premise.bytes() == p.bytes()
}

// forecaster is the working space of one goroutine. It is a move.World of the
// bare map, which notes where it has been asked about.
type forecaster struct {
	stage Stage
	reach *reach
}

func (f *forecaster) Trace(s collide.Sweep) collide.Trace {
	box := &f.reach.felt
	if meetsBoxes(s.Mask) {
		box = &f.reach.swept
	}
	stretch(box, &s.Box, &s.Start)
	stretch(box, &s.Box, &s.End)
	return f.stage.Map.Trace(0, collide.Placement{}, s)
}

func (f *forecaster) Contents(point mgl32.Vec3) bsp.Contents {
	stretch(&f.reach.felt, &bsp.Box{}, &point)
	return f.stage.Map.Contents(0, collide.Placement{}, point)
}

// stretch makes a box hold a body at a place, with more to spare than passes asks.
func stretch(box, body *bsp.Box, at *mgl32.Vec3) {
	const margin = 4 * collide.Skin
	for i := range 3 {
		if low := at[i] + body.Min[i] - margin; low < box.Min[i] {
			box.Min[i] = low
		}
		if high := at[i] + body.Max[i] + margin; high > box.Max[i] {
			box.Max[i] = high
		}
	}
}

// complete works a forecast out from its premise.
func (f *forecaster) complete(next *forecast) {
	p := &next.premise
	here := bsp.Box{Min: p.Move.Origin, Max: p.Move.Origin}
	next.reach, f.reach, f.stage.AnimMode = reach{here, here}, &next.reach, p.mode
	p.step(&f.stage, f, &next.after, &next.outcome)
}
