package netbench

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// raysEach is how many rays are tried against each moment that a shot names. One
// for each shot would take the rifle twelve minutes to reach 10,000.
const raysEach = 24

// aimAt returns the direction of a ray at a character's limb, or up to half
// the limb's thickness past it.
func (s *scene) aimAt(target *shared.State, eye mgl32.Vec3) mgl32.Vec3 {
	s.capsules = wire.AppendCapsules(s.capsules[:0], &s.stage, target, &s.pose)
	limb := s.capsules[s.random.IntN(len(s.capsules))]
	point := limb.From.Add(limb.To.Sub(limb.From).Mul(s.random.Float32()))
	side := point.Sub(eye).Cross(mgl32.Vec3{0, 0, 1}).Normalize()
	up := side.Cross(point.Sub(eye)).Normalize()
	sin, cos := math.Sincos(2 * math.Pi * s.random.Float64())
	offset := side.Mul(float32(cos)).Add(up.Mul(float32(sin))).Mul(2 * limb.Radius * s.random.Float32())
	return point.Add(offset).Sub(eye).Normalize()
}

// sight is a character as somebody had it, and from where they looked.
type sight struct {
	eye mgl32.Vec3
	// target is nil where they did not have the character at all.
	target *shared.State
}

// compare holds what was drawn against what the server tested.
func (s *scene) compare(m *meter, drawn, tested sight) {
	m.rays += raysEach
	if tested.target == nil {
		return
	}
	rig := s.Model.Rig
	rig.Pose(drawn.target.Anim, &s.pose)
	rig.Pose(tested.target.Anim, &s.otherPose)
	apart := drawn.target.Origin.Sub(tested.target.Origin).Mul(1.0 / metre)
	for joint := range rig.Joints() {
		m.jointErrors.Add(float64(apart.Add(s.pose.Joint(joint)).Sub(s.otherPose.Joint(joint)).Len()) * 100)
	}
	client, server := shared.Moment{States: []shared.State{*drawn.target}}, shared.Moment{States: []shared.State{*tested.target}}
	for range raysEach {
		direction := s.aimAt(drawn.target, drawn.eye)
		seen := client.Trace(&s.stage, shared.Handle{}, drawn.eye, direction, defs.ShotReach)
		if server.Trace(&s.stage, shared.Handle{}, tested.eye, direction, defs.ShotReach).Part == seen.Part {
			m.agreed++
		}
	}
}

// rewound is told by the server what it is about to test a viewer's shot against.
func (s *scene) rewound(shooter shared.Handle, seen *shared.Moment) {
	// Nobody is hit, so that no shot disturbs the motion that is being measured.
	defer func() { seen.States = seen.States[:0] }()
	i := slices.IndexFunc(s.viewers, func(v *viewer) bool { return v.session.Player().Handle == shooter })
	if i < 0 {
		return
	}
	v := s.viewers[i]
	at := slices.IndexFunc(v.shots, func(shot shot) bool { return shot.yaw == seen.Yaw && shot.pitch == seen.Pitch })
	if at < 0 {
		return
	}
	shot := v.shots[at]
	v.shots = slices.Delete(v.shots, at, at+1)
	drawn, tested := sight{shot.eye, &shot.target}, sight{eye: seen.Eye}
	if i := slices.IndexFunc(seen.States, func(state shared.State) bool { return state.Handle == shot.target.Handle }); i >= 0 {
		tested.target = &seen.States[i]
	}
	s.compare(v.watcher.meter, drawn, tested)
	if tested.target != nil && v.watcher.meter == &s.game {
		tested.target.Anim = s.truths[s.lanes[shot.target.Handle]].entity.State().Anim
		s.compare(&s.positionOnly, drawn, tested)
	}
}
