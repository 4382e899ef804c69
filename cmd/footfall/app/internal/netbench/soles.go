package netbench

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// onFloor is how near the floor, in metres, a sole counts as on it.
const onFloor = 0.02

// soles holds the lowest vertices of a model's left and right feet.
type soles [2][]model.Vertex

func findSoles(m *model.Model) (found soles) {
	const ankle = 0.05 // metres
	var pose anim.Pose
	m.Rig.Pose(anim.State{}, &pose)
	seen := map[mgl32.Vec3]bool{}
	for _, mesh := range m.Meshes {
		for _, v := range mesh.Vertices {
			// A gun or a hem may hang as low.
			foot := slices.Index([]anim.Part{anim.PartLeftLeg, anim.PartRightLeg}, m.Rig.Part(int(v.Bones[0])))
			if at := skin(&v, &pose); foot >= 0 && at[2] < ankle && !seen[at] {
				seen[at] = true
				found[foot] = append(found[foot], v)
			}
		}
	}
	return found
}

func skin(v *model.Vertex, pose *anim.Pose) (at mgl32.Vec3) {
	for i, weight := range v.Weights {
		if weight > 0 {
			at = at.Add(pose.Skin()[v.Bones[i]].Point(v.Position).Mul(weight))
		}
	}
	return at
}

// footprint follows one sole from frame to frame, over a floor at height 0.
type footprint struct {
	last []mgl32.Vec3
	// down is set while any of it is on the floor, and whole if the step was
	// watched from its beginning.
	down, whole bool
	slide       slide
}

// slide is how many metres the parts of a sole that were on the floor moved in one
// step: travel as a whole, and scuff each by itself, which counts pivoting too.
type slide struct{ travel, scuff float32 }

// follow takes the next frame. Where that ends a whole step, it returns its slide.
func (f *footprint) follow(sole []model.Vertex, pose *anim.Pose, origin mgl32.Vec3) (step slide, stepped bool) {
	var (
		moved         mgl32.Vec2
		scuffed       float32
		planted, down int
	)
	watched := len(f.last) > 0
	f.last = append(f.last, make([]mgl32.Vec3, len(sole)-len(f.last))...)
	for i := range sole {
		at := origin.Add(skin(&sole[i], pose))
		if at[2] < onFloor {
			down++
			if watched && f.last[i][2] < onFloor {
				way := at.Sub(f.last[i]).Vec2()
				moved, scuffed, planted = moved.Add(way), scuffed+way.Len(), planted+1
			}
		}
		f.last[i] = at
	}
	if planted > 0 {
		f.slide.travel += moved.Len() / float32(planted)
		f.slide.scuff += scuffed / float32(planted)
	}
	step, stepped = f.slide, f.down && f.whole && down == 0
	f.down = down > 0
	if !f.down {
		f.whole, f.slide = true, slide{}
	}
	return step, stepped
}

// forget drops the step that is under way.
func (f *footprint) forget() { *f = footprint{last: f.last[:0]} }
