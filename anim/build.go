package anim

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/humanoid"
	"footfall/anim/internal/kernel"
	"footfall/anim/skeleton"
)

// Settings override what NewRig would find for itself. The zero Settings
// override nothing.
type Settings struct {
	// Plan says how the figure gets about. The zero Plan has it found.
	Plan Plan
	// Height is how tall to make the character, in metres.
	Height float32
	// Facing is the way that the figure faces, in degrees from +Z towards +X.
	Facing *float32
	// Files has more clips, which are numbered after the figure's own.
	Files []ClipFile
	// Lender is a humanoid with a clip named for each role. A figure that is one
	// too borrows those that it lacks.
	Lender *skeleton.Figure
	// Clips gives roles the index of a clip, or -1 for none.
	Clips map[Role]int
	// Speeds gives gaits their clips' ground speeds, in the figure's units a second.
	Speeds map[Role]float32
	Grip   Grip
	// Armed says whether the figure holds a weapon of its own.
	Armed *bool
}

// builder holds what is needed only while a Rig is made.
type builder struct {
	*Rig
	figure   *skeleton.Figure
	settings Settings
	humanoid *humanoid.Skeleton
	// candidates goes with the Rig's infos.
	candidates []candidate
	sources    [roleCount]*source
	// standing is the nodes' matrices in the pose in which the figure is measured.
	standing []mgl64.Mat4
	// upright takes the figure's space to the body's.
	upright mgl64.Mat4
	// points holds the figure's points, and rest its joints, as it stands.
	points []geom.Vec
	rest   body.Pose
	soles  [2][]skeleton.Point
	// softSoles is set where some of those points do not wholly follow the foot.
	softSoles bool
	// sampler is for posing the figure's own clips, and scratch for those that are already baked.
	sampler skeleton.Sampler
	scratch Pose
	// overflow is set once a clip has taken a joint out of all proportion.
	overflow bool
}

// NewRig finds a figure's size, facing, limbs and clips, measures its gaits,
// borrows or makes up the clips it lacks and fits its capsules.
func NewRig(figure *skeleton.Figure, settings Settings) (*Rig, error) {
	b := &builder{Rig: &Rig{}, figure: figure, settings: settings}
	b.gatherClips()
	b.presumePlan()
	b.measureClips()
	b.checkFacing()
	b.chooseClips()
	b.findSources()
	if err := b.standUp(); err != nil {
		return nil, err
	}
	b.findBody()
	b.bindBones()
	b.findFeet()
	b.bakeClips()
	if b.overflow {
		return nil, errors.New("a joint's position or scale is out of all proportion to the model")
	}
	b.makeBlendSpaces()
	b.fitHitboxes()
	b.findCovers()
	b.findGrip()
	b.findCrouchLean()
	b.findRadius()
	if !(b.radius < farthest) {
		return nil, errors.New("a vertex moves out of all proportion to the model")
	}
	return b.Rig, nil
}

func (b *builder) findBody() {
	f, carriers := b.figure, b.figure.Carriers()
	nodes := make([]body.Node, len(f.Nodes))
	for _, p := range f.Points {
		for k, bone := range p.Bones {
			n := &nodes[carriers[f.Bones[bone].Node]]
			n.Used, n.Owns = n.Used || p.Weights[k] > 0, n.Owns || k == 0
		}
	}
	b.arrange(nodes, carriers)

	for _, bone := range f.Bones {
		bind := bone.InverseBind
		for node := bone.Node; node != carriers[bone.Node]; node = f.Nodes[node].Parent {
			bind = f.Nodes[node].Rest.Matrix().Mul4(bind)
		}
		b.boneJoints = append(b.boneJoints, int32(b.body.Joints[carriers[bone.Node]]))
		b.inverseBinds = append(b.inverseBinds, geom.Narrow(bind))
	}
	for node, world := range b.standing {
		carrier := node + 1
		for carrier != 0 && b.body.Joints[carrier-1] == 0 {
			carrier = b.humanoid.Parent(carrier)
		}
		var joint int
		if carrier != 0 {
			joint = b.body.Joints[carrier-1]
		}
		local := geom.Inverse(&b.rest.World[joint])
		b.nodes = append(b.nodes, anchor{joint, geom.Apply(&local, b.toBody(world.Col(3).Vec3()))})
	}
}

// bindBones makes the masks, and a sphere round the vertices of each bone.
func (b *builder) bindBones() {
	blocks := kernel.Blocks(len(b.body.Parents))
	b.whole, b.upper = make([]kernel.Row, blocks), make([]kernel.Row, blocks)
	for j := range blocks * kernel.Lanes {
		b.whole[j/kernel.Lanes][j%kernel.Lanes] = 1
		if b.body.Upper(j) || len(b.body.Spine) == 0 && b.plan != Biped {
			b.upper[j/kernel.Lanes][j%kernel.Lanes] = 1
		}
	}
	held := make([][]geom.Vec, len(b.body.Parents))
	for _, p := range b.figure.Points {
		for k := 0; k < len(p.Bones) && p.Weights[k] > 0; k++ {
			joint := b.boneJoints[p.Bones[k]]
			held[joint] = append(held[joint], geom.Apply(&b.inverseBinds[p.Bones[k]], geom.From(p.Position)))
		}
	}
	for joint, points := range held {
		s := sphere{joint: joint, centre: geom.Centroid(points)}
		for _, p := range points {
			s.radius = max(s.radius, p.Sub(s.centre).Len())
		}
		if len(points) > 0 {
			b.extents = append(b.extents, s)
		}
	}
}

// jointOf returns the joint that moves a point most.
func (b *builder) jointOf(point int) int { return int(b.boneJoints[b.figure.Points[point].Bones[0]]) }

// pointsUnder returns the indices of the points that a joint and its
// descendants move.
func (b *builder) pointsUnder(joint int) (points []int) {
	for i := range b.points {
		if b.body.Under(b.jointOf(i), joint) {
			points = append(points, i)
		}
	}
	return points
}

// findRadius tries every clip, and the extremes of aiming, and adds what the
// ground and blending may add.
func (b *builder) findRadius() {
	const margin = 0.25
	grow := func() {
		for _, s := range b.extents {
			centre, radius := s.place(b.scratch.world)
			b.radius = max(b.radius, centre.Len()+radius)
		}
		for _, c := range b.scratch.Capsules() {
			b.radius = max(b.radius, c.A.Len()+c.Radius, c.B.Len()+c.Radius)
		}
	}
	for _, c := range b.clips {
		for i := 0; c != nil && i <= c.steps; i += 2 {
			b.show(c, float32(i)/float32(c.steps))
			grow()
		}
	}
	for i := range 27 {
		s := State{Yaw: float32(i%3-1) * mostTwist, Pitch: float32(i/3%3-1) * 90, Stance: 1, Speed: float32(i/9) * SprintSpeed / 2}
		b.Pose(s, &b.scratch)
		grow()
	}
	for i, death := range deaths() { // head down, below an origin that rides on the slope
		way := b.corpses[i].middle
		s := State{Action: RoleDeath, ActionPhase: 1, Death: death, Feet: [2]float32{-mostStep, -mostStep}}
		s.Slope, s.Bank = -way.Unit().X, -mostBank*way.Unit().Y
		b.Pose(s, &b.scratch)
		grow()
	}
	b.radius = float32(math.Ceil(float64(b.radius+margin+mostRise)*100) / 100)
}
