package viewer

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/render"
)

const (
	// unitsPerMetre is the scale of a scene that has no map. All else here is in metres.
	unitsPerMetre = 32
	// floorReach is how far the floor's grid goes, and gridStep its spacing.
	floorReach, gridStep = 4, 0.5
)

// footprint is where a foot came down: along the floor as it has run, and across it.
type footprint struct {
	along  float64
	across float32
	foot   int
}

// leavePrint marks the floor under the lowest part of a leg.
func (v *Viewer) leavePrint(foot int) {
	v.model.Rig.Pose(v.animator.State, &v.pose)
	lowest := mgl32.Vec3{0, 0, anim.Height}
	for _, c := range v.pose.Capsules() {
		if middle := c.A.Add(c.B).Mul(0.5); c.Part == [...]anim.Part{anim.PartLeftLeg, anim.PartRightLeg}[foot] && middle[2] < lowest[2] {
			lowest = middle
		}
	}
	v.prints = slices.DeleteFunc(v.prints, func(p footprint) bool { return v.travelled-p.along > floorReach })
	v.prints = append(v.prints, footprint{v.travelled + float64(lowest[0]), lowest[1], foot})
}

func (v *Viewer) show(figure render.Figure) {
	v.scene.Figures = append(v.scene.Figures, figure)
	v.showFloor()
	// A glow behind it lets a dark character be seen.
	eye, middle := v.scene.Camera.Origin, mgl32.Vec3{0, 0, anim.Height / 2 * unitsPerMetre}
	behind := middle.Add(middle.Sub(eye).Normalize().Mul(2 * floorReach * unitsPerMetre))
	v.scene.Sprites = append(v.scene.Sprites, render.Sprite{Origin: behind, Radius: 0.8 * behind.Sub(eye).Len(), Colour: color.NRGBA{62, 76, 94, 255}})
	rig := figure.Model.Rig
	rig.Pose(figure.State, &v.pose)
	if v.capsules {
		for _, c := range v.pose.Capsules() {
			v.scene.Lines = render.AppendCapsule(v.scene.Lines, render.Line{Colour: partColour(c.Part), OnTop: true},
				c.A.Mul(unitsPerMetre), c.B.Mul(unitsPerMetre), c.Radius*unitsPerMetre, v.scene.Camera.Origin)
		}
	}
	if v.skeleton {
		for joint := range rig.Joints() {
			at, nub := v.pose.Joint(joint), mgl32.Vec3{0, 0, 0.009}
			if parent, ok := rig.Parent(joint); ok {
				v.stroke(v.pose.Joint(parent), at, render.Line{Colour: color.NRGBA{255, 255, 255, 255}, Width: 0.22, OnTop: true})
			}
			v.stroke(at.Sub(nub), at.Add(nub), render.Line{Colour: color.NRGBA{255, 190, 60, 255}, Width: 0.6, OnTop: true})
		}
	}
}

func (v *Viewer) stroke(from, to mgl32.Vec3, line render.Line) {
	line.From, line.To = from.Mul(unitsPerMetre), to.Mul(unitsPerMetre)
	v.scene.Lines = append(v.scene.Lines, line)
}

// partColour tells the sides apart: left is blue, and right orange.
func partColour(part anim.Part) color.NRGBA {
	switch part {
	case anim.PartHead:
		return color.NRGBA{255, 90, 90, 255}
	case anim.PartLeftArm, anim.PartLeftLeg:
		return color.NRGBA{80, 180, 255, 255}
	case anim.PartRightArm, anim.PartRightLeg:
		return color.NRGBA{255, 160, 50, 255}
	}
	return color.NRGBA{120, 235, 140, 255}
}

// showFloor draws a grid that runs past at the character's speed, so that a foot
// which slides is seen to.
func (v *Viewer) showFloor() {
	fade := func(at mgl32.Vec3, colour color.NRGBA) color.NRGBA {
		colour.A = uint8(float32(colour.A) * max(1-at.Len()/floorReach, 0))
		return colour
	}
	shift := float32(math.Mod(v.travelled, gridStep))
	for x := float32(-floorReach); x <= floorReach; x += gridStep {
		for y := float32(-floorReach); y <= floorReach; y += gridStep {
			from := mgl32.Vec3{x - shift, y, 0}
			for _, step := range [...]mgl32.Vec3{{gridStep, 0, 0}, {0, gridStep, 0}} {
				if colour := fade(from.Add(step.Mul(0.5)), color.NRGBA{190, 205, 225, 170}); colour.A > 0 {
					v.stroke(from, from.Add(step), render.Line{Colour: colour})
				}
			}
		}
	}
	for _, p := range v.prints {
		at := mgl32.Vec3{float32(p.along - v.travelled), p.across, 0}
		v.scene.Sprites = append(v.scene.Sprites, render.Sprite{Origin: at.Mul(unitsPerMetre), Radius: 0.13 * unitsPerMetre,
			Normal: mgl32.Vec3{0, 0, 1}, Colour: fade(at, partColour(anim.PartLeftLeg+anim.Part(p.foot)))})
	}
}
