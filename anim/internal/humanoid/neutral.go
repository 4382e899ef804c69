package humanoid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
	"footfall/anim/skeleton"
)

// controlWords mark the joints that an animator poses a rig by, and that move no skin.
const controlWords = "ik fk pole target ctrl control mch org vis tweak wgt"

// posed is a figure in one pose, in its own space.
type posed struct {
	figure *skeleton.Figure
	worlds []mgl64.Mat4
	// points is its surface or, without one, its joints. owners has their nodes.
	points []mgl64.Vec3
	owners []int
	// floor and height are along Y.
	floor, height float64
}

func newPosed(f *skeleton.Figure, worlds []mgl64.Mat4) *posed {
	p := &posed{figure: f, worlds: worlds, points: f.Skin(worlds, f.Points)}
	carriers := f.Carriers()
	for i := range f.Points {
		p.owners = append(p.owners, carriers[f.Bones[f.Points[i].Bones[0]].Node])
	}
	for i := 0; len(f.Points) == 0 && i < len(f.Nodes); i++ {
		name, owner := words.Split(f.Nodes[i].Name), i
		if words.Any(name, "end nub") {
			owner = f.Nodes[i].Parent
		}
		if owner >= 0 && f.Nodes[i].Parent >= 0 && !words.Any(name, controlWords) {
			p.points, p.owners = append(p.points, worlds[i].Col(3).Vec3()), append(p.owners, owner)
		}
	}
	floor, top := math.Inf(1), math.Inf(-1)
	for _, point := range p.points {
		floor, top = min(floor, point[1]), max(top, point[1])
	}
	if top-floor > 1e-9 && top-floor < 1e12 {
		p.floor, p.height = floor, top-floor
	} else {
		p.height = 1
	}
	return p
}

// middle returns the mean place of the nodes that have points.
func (p *posed) middle() (sum mgl64.Vec3) {
	nodes := slices.Compact(slices.Sorted(slices.Values(p.owners)))
	for _, node := range nodes {
		sum = sum.Add(p.worlds[node].Col(3).Vec3().Mul(1 / float64(len(nodes))))
	}
	return sum
}

// frame returns the way to our space for a figure that faces some degrees from
// +Z towards +X, and stands under a point.
func (p *posed) frame(facing float32, over mgl64.Vec3) mgl64.Mat4 {
	k := Height / p.height
	return mgl64.Mat3{0, k, 0, 0, 0, k, k, 0, 0}.Mat4().Mul4(mgl64.HomogRotate3DY(-mgl64.DegToRad(float64(facing)))).
		Mul4(mgl64.Translate3D(-over[0], -p.floor, -over[2]))
}

// find maps the figure as if it faced one way.
func (p *posed) find(facing float32, over mgl64.Vec3) *Skeleton {
	frame := p.frame(facing, over)
	s := &Skeleton{figure: p.figure, tree: p.tree(frame), stage: frame, Facing: facing}
	for _, world := range p.worlds {
		s.worlds = append(s.worlds, geom.Narrow(frame.Mul4(world)))
	}
	s.findLegs()
	s.findUpperBody()
	return s
}

// Awry returns about how far, in metres, the neutral pose is from standing straight with
// both sides alike.
func (s *Skeleton) Awry() (metres float32) {
	if !s.Upright {
		return Height
	}
	for _, pair := range []*[2]Limb{&s.Legs, &s.Arms} {
		mirrored := pair[Right].end
		mirrored.Y = -mirrored.Y
		metres += pair[Left].end.Sub(mirrored).Len()
	}
	const slack = 0.1
	trunk, leg := s.shoulders().Sub(s.hips()), s.Legs[Left].end.Sub(s.hips())
	return metres + max(geom.Abs(trunk.X)-slack, 0) + max(geom.Abs(leg.X)-slack, 0)
}

// bindPose returns the nodes' matrices as the skins were bound, standing about
// where the rest pose does. It returns false without a skin.
func bindPose(f *skeleton.Figure, rest []mgl64.Mat4) ([]mgl64.Mat4, bool) {
	sizes := map[int]int{}
	for _, b := range f.Bones {
		if !b.Rigid {
			sizes[b.Skin]++
		}
	}
	bones := make([]*skeleton.Bone, len(f.Nodes)) // of the largest skin that has each node
	for i := range f.Bones {
		b := &f.Bones[i]
		if known := bones[b.Node]; !b.Rigid && b.InverseBind.Det() != 0 && (known == nil || sizes[b.Skin] > sizes[known.Skin]) {
			bones[b.Node] = b
		}
	}
	worlds, spaces := slices.Clone(rest), map[int]mgl64.Mat4{}
	for i, n := range f.Nodes {
		if n.Parent >= 0 {
			worlds[i] = worlds[n.Parent].Mul4(n.Rest.Matrix())
		}
		b := bones[i]
		if b == nil {
			continue
		}
		if _, known := spaces[b.Skin]; !known {
			spaces[b.Skin] = squared(worlds[i].Mul4(b.InverseBind))
		}
		inverse := geom.Narrow(b.InverseBind)
		inverse = geom.Inverse(&inverse) // mgl64 gives up on the small determinants of small units
		worlds[i] = spaces[b.Skin].Mul4(geom.Widen(&inverse))
	}
	return worlds, len(spaces) > 0
}

// squared turns each of a matrix's axes onto the nearest of the world's, which
// takes out the lean that the rest pose gave the first joint.
func squared(m mgl64.Mat4) mgl64.Mat4 {
	result := m
	var taken [3]bool
	for col := range 3 {
		axis, nearest := m.Col(col).Vec3(), -1
		for k := range axis {
			if !taken[k] && (nearest < 0 || math.Abs(axis[k]) > math.Abs(axis[nearest])) {
				nearest = k
			}
		}
		var square mgl64.Vec4
		square[nearest], taken[nearest] = math.Copysign(axis.Len(), axis[nearest]), true
		result.SetCol(col, square)
	}
	return result
}
