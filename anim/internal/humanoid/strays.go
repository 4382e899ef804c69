package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

// bone is a stretch of the body, and the joint that moves it.
type bone struct {
	joint    int
	from, to geom.Vec
}

// bones lists the trunk and the limbs, end to end.
func (s *Skeleton) bones() (bones []bone) {
	t := s.tree
	trunk := slices.Concat([]int{s.Hips}, s.Spine, s.Neck, []int{s.Head})
	for i, joint := range trunk[:len(trunk)-1] {
		bones = append(bones, bone{joint, t[joint].at, t[trunk[i+1]].at})
	}
	bones[0].from = s.hips()
	bones = append(bones, bone{s.Head, t[s.Head].at, t[s.Head].at.Add(geom.Up().Mul(0.25))})
	for _, l := range []*Limb{&s.Legs[Left], &s.Legs[Right], &s.Arms[Left], &s.Arms[Right]} {
		lower := l.end.Sub(t.middle(l))
		bones = append(bones, bone{l.Root, t[l.Root].at, t.middle(l)}, bone{l.Mid, t.middle(l), l.end},
			bone{l.last(), l.end.Add(lower.Mul(0.05)), l.end.Add(lower.Mul(0.6))})
	}
	return slices.DeleteFunc(bones, func(b bone) bool { return b.joint == 0 })
}

// adoptStrays hangs from the nearest bone whatever moves skin but is not part of
// the body's tree. Rigify leaves the face, the breasts and the fingers so.
func (s *Skeleton) adoptStrays() {
	t, bones := s.tree, s.bones()
	for i := range t {
		inBody := func(b bone) bool { return t.under(i, b.joint) || t.under(b.joint, i) }
		if len(t[i].points) == 0 || slices.ContainsFunc(bones, inBody) {
			continue
		}
		nearest := bones[0]
		for _, b := range bones {
			if offLine(t[i].centre, b.from, b.to) < offLine(t[i].centre, nearest.from, nearest.to) {
				nearest = b
			}
		}
		t.hang(i, nearest.joint)
	}
}

// adoptHelpers hangs from a limb's bone the joints that lie along it and move its
// skin, but hang beside it. VRoid's sleeves do, and follow by a constraint.
func (s *Skeleton) adoptHelpers() {
	const near = 0.02 // metres
	t, body := s.tree, s.bones()
	for _, l := range []*Limb{&s.Legs[Left], &s.Legs[Right], &s.Arms[Left], &s.Arms[Right]} {
		for _, b := range []bone{{l.Root, t[l.Root].at, t.middle(l)}, {l.Mid, t.middle(l), l.end}} {
			for i := 0; b.joint != 0 && i < len(t); i++ {
				along := share(t[i].centre, b.from, b.to)
				lies := offLine(t[i].at, b.from, b.to) < near && offLine(t[i].centre, b.from, b.to) < 3*near && along > 0.1 && along < 1
				if lies && len(t[i].points) > 0 && !t.under(i, b.joint) && !slices.ContainsFunc(body, func(own bone) bool { return t.under(own.joint, i) }) {
					t.hang(i, b.joint)
				}
			}
		}
	}
}
