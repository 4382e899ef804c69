package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// Ground names what is under a foot: water, metal, wood, gravel or soft, or "" for stone.
func (s *System) Ground(foot mgl32.Vec3) string {
	const reach = 0.6 // metres: a box may stand on an edge, or on a clipped stair
	w := &s.world
	if w.liquid(foot.Add(up(2))) != 0 {
		return "water"
	}
	under, _ := w.nearestFacing(foot.Add(up(1)), reach*w.metre, 0.5)
	return [...]string{metal: "metal", wood: "wood", gravel: "gravel", soft: "soft"}[under.substance]
}

// Muffling returns how far walls and doors shut a sound off from an ear, from 0 to 1.
// Sound bends, so a pillar or a crate counts for little. Whatever is within size units of
// the sound is taken to be what makes it.
func (s *System) Muffling(ear, sound mgl32.Vec3, size float32) float32 {
	const detour, bent, submerged = 1.5, 0.25, 0.8 // metres, and two results
	w := &s.world
	reaches := func(from mgl32.Vec3) bool {
		t := w.trace(from, sound)
		return !t.Hit() && !t.StartSolid || t.End.Sub(sound).Len() < size
	}
	var least float32
	if w.liquid(ear) != 0 {
		least = submerged
	}
	if reaches(ear) {
		return least
	}
	middle, side := ear.Add(sound).Mul(0.5), unit(sound.Sub(ear).Cross(up(1))).Mul(detour*w.metre)
	for _, aside := range [...]mgl32.Vec3{side, side.Mul(-1), up(detour * w.metre)} {
		for _, corner := range [...]mgl32.Vec3{middle.Add(aside), ear.Add(aside), sound.Add(aside)} {
			if !w.trace(ear, corner).Hit() && reaches(corner) {
				return max(least, bent)
			}
		}
	}
	return 1
}

// Openness returns the share of the directions overhead in which an ear has the sky.
func (s *System) Openness(ear mgl32.Vec3) float32 {
	const far = 4096
	ways := [...]mgl32.Vec3{{0, 0, 1}, {1, 0, 0.8}, {-1, 0, 0.8}, {0, 1, 0.8}, {0, -1, 0.8}}
	open := 0
	for _, way := range ways {
		if t := s.world.trace(ear, ear.Add(way.Mul(far))); !t.Hit() || t.Contents&bsp.Sky != 0 || t.Surface&bsp.SurfaceSky != 0 {
			open++
		}
	}
	return float32(open) / float32(len(ways))
}
