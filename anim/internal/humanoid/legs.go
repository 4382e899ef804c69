package humanoid

import (
	"math"
	"slices"

	"footfall/anim/internal/geom"
)

// soleHeight is in metres. A leg reaches lower than this, and starts higher.
const soleHeight = 0.2

// findLegs follows each side's lowest point up to the pelvis.
func (s *Skeleton) findLegs() {
	t := s.tree
	var tips [2]int
	for side := range tips {
		tips[side] = t.named("foot toe toes ball ankle leg", func(i int) bool { return t.onSide(i, side) }, depth)
		if !slices.ContainsFunc(t[tips[side]].points, func(p geom.Vec) bool { return p.Z < soleHeight }) {
			return
		}
	}
	for side, tip := range tips {
		t.attachFoot(t.path(t.common(tips[Left], tips[Right]), tip), side)
	}
	pelvis := t.common(tips[Left], tips[Right])
	var legs [2]Limb
	for side, tip := range tips {
		chain := t.path(pelvis, tip)
		for len(chain) > 0 && t[chain[0]].at.Z < soleHeight {
			chain = chain[1:] // controls on the floor
		}
		if len(chain) == 0 {
			return
		}
		legs[side] = t.limb(chain, t.sole(chain), legAnatomy())
		if legs[side].Root == 0 {
			return
		}
	}
	s.Legs, s.Hips = legs, pelvis
	branches := t.branches()
	for side, leg := range legs {
		most := 0
		for _, child := range branches[leg.Tip] {
			if moved := len(t.pointsUnder(child)); leg.Tip != 0 && moved > most && t[child].at.Sub(leg.end).Across(geom.Up()).Len() > 0.04 {
				s.toes[side], most = child, moved
			}
		}
	}
}

// sole returns the point of the floor under a leg's ankle, or under the middle of
// a leg that has none.
func (t tree) sole(chain []int) geom.Vec {
	at := t[chain[len(chain)-1]].centre
	if i := slices.IndexFunc(chain, func(i int) bool { return t[i].at.Z < soleHeight }); i >= 0 {
		at = t[chain[i]].at
	}
	return geom.V(at.X, at.Y, 0)
}

// attachFoot hangs from its shin a foot that an animator's rig leaves on the
// root, so that blending cannot part them.
func (t tree) attachFoot(chain []int, side int) {
	first := slices.IndexFunc(chain, func(i int) bool { return len(t[i].points) > 0 })
	if first < 0 {
		return
	}
	foot := chain[first]
	above := func(i int) bool { return t[i].at.Z > t[foot].at.Z+0.05 }
	if t[foot].at.Z > soleHeight && !t.is(foot, "foot") || slices.ContainsFunc(chain, above) {
		return
	}
	shin, _ := t.extreme(
		func(i int) bool { return above(i) && t.onSide(i, side) && !t.under(i, foot) && !t.under(foot, i) },
		func(p geom.Vec) float32 { return -p.Sub(t[foot].at).Len() })
	if shin != 0 && t[shin].at.Z < Height/2 {
		t.hang(foot, shin)
	}
}

// findFacing returns the way that the figure faces, square to its hips. Front is
// told from back by the feet, the knees and the file's word for left.
func (s *Skeleton) findFacing(given *float32) (facing float32, sure bool) {
	t := s.tree
	across := t[s.Legs[Left].Root].at.Sub(t[s.Legs[Right].Root].at)
	if off := geom.Heading(across.Y, -across.X); geom.Abs(off) > 15 && across.Len() > 0.05 {
		facing = off
	}
	ahead := geom.Yaw(facing).Rotate(geom.Forward())
	facing += s.Facing

	var votes float32
	for side := range s.Legs {
		leg := &s.Legs[side]
		votes += geom.Clamp(t.overhang(leg, ahead)/0.05, -1, 1)
		if leg.Tip != 0 {
			knee := t[leg.Mid].at.Sub(t[leg.Root].at).Across(leg.end.Sub(t[leg.Root].at).Unit())
			votes += 0.2 * geom.Clamp(knee.Dot(ahead)/0.02, -1, 1)
		}
		name := outwards(side) * 0.15 // artists do mistake their own left for the model's
		if t[leg.Root].listed {
			name *= 20
		}
		if t.is(leg.Root, "left l") {
			votes += name
		} else if t.is(leg.Root, "right r") {
			votes -= name
		}
	}
	sure = geom.Abs(votes) > 1.2
	_, usual := geom.Sincos(facing) // glTF's own is +Z
	if given != nil && !sure {
		_, usual = geom.Sincos(facing - *given)
		usual *= 100
	}
	if votes+0.5*usual < 0 {
		facing += 180
	}
	return facing - 360*float32(math.Floor(float64(facing)/360)), sure
}

// overhang returns how much further a foot reaches ahead of its ankle than behind.
func (t tree) overhang(leg *Limb, ahead geom.Vec) float32 {
	ankle := leg.end
	if leg.Tip == 0 {
		ankle = t[leg.last()].at
	}
	var front, back float32
	for _, p := range t.pointsUnder(leg.last()) {
		if p.Z < soleHeight {
			front, back = max(front, p.Sub(ankle).Dot(ahead)), min(back, p.Sub(ankle).Dot(ahead))
		}
	}
	return front + back
}
