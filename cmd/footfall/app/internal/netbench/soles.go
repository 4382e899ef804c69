package netbench

import (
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
			if at := skin(&v, &pose); at[2] < ankle && !seen[at] {
				seen[at] = true
				foot := 0
				if m.Rig.Part(int(v.Bones[0])) == anim.PartRightLeg {
					foot = 1
				}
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
	travel      float32 // metres
}

// follow takes the next frame. Where that ends a whole step, it returns how far
// the parts of the sole that were on the floor travelled.
func (f *footprint) follow(sole []model.Vertex, pose *anim.Pose, origin mgl32.Vec3) (travel float32, stepped bool) {
	var (
		moved         mgl32.Vec2
		planted, down int
	)
	watched := len(f.last) > 0
	f.last = append(f.last, make([]mgl32.Vec3, len(sole)-len(f.last))...)
	for i := range sole {
		at := origin.Add(skin(&sole[i], pose))
		if at[2] < onFloor {
			if down++; watched && f.last[i][2] < onFloor {
				moved, planted = moved.Add(at.Sub(f.last[i]).Vec2()), planted+1
			}
		}
		f.last[i] = at
	}
	if planted > 0 {
		f.travel += moved.Len() / float32(planted)
	}
	travel, stepped = f.travel, f.down && f.whole && down == 0
	if f.down = down > 0; !f.down {
		f.whole, f.travel = true, 0
	}
	return travel, stepped
}

// forget drops the step that is under way.
func (f *footprint) forget() { *f = footprint{last: f.last[:0]} }
