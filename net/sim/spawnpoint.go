package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// viewpoint is a place to stand, by its feet, and a way to face.
type viewpoint struct {
	origin mgl32.Vec3
	yaw    float32
}

// spawnPoints holds where players start in each kind of game. Neither is empty.
type spawnPoints struct{ coop, deathmatch []viewpoint }

// maxSpawnPoints is the most of each class that are used.
const maxSpawnPoints = 256

// findSpawnPoints reads the map's keys rather than its entities, so that players
// have somewhere to start whatever classes the world was given.
func (w *World) findSpawnPoints(dicts []bsp.Dict) {
	var start, named, coop, deathmatch []viewpoint
	for _, dict := range dicts {
		var list *[]viewpoint
		switch class := dict.Class(); {
		case class == "info_player_deathmatch":
			list = &deathmatch
		case class == "info_player_start" && dict.Get("targetname") != "":
			list = &named // for arrivals from one other map
		case class == "info_player_start":
			list = &start
		case class == "info_player_coop":
			list = &coop
		default:
			continue
		}
		if len(*list) == maxSpawnPoints {
			continue
		}
		origin, angles := placementKeys(keysOf(dict))
		*list = append(*list, viewpoint{w.Footing(origin.Sub(geom.Up(w.stage.Profile.SpawnHeight))), angles[1]})
	}
	if len(start) == 0 {
		start = named
	}
	if w.coop = slices.Concat(start, coop); len(w.coop) == 0 {
		w.coop = deathmatch
	}
	if len(w.coop) == 0 {
		w.coop = []viewpoint{w.improviseSpawn()}
	}
	if w.deathmatch = deathmatch; len(deathmatch) == 0 {
		w.deathmatch = w.coop
	}
}

// Footing returns the nearest place to feet, at most a character's height above
// and its width aside, at which a character is clear of walls and floors. Where
// there is none it returns feet. Mappers often sink a marker into the floor.
func (w *World) Footing(feet mgl32.Vec3) mgl32.Vec3 {
	p := w.stage.Profile
	for _, aside := range [...]float32{0, 1, p.HalfWidth / 2, p.HalfWidth + 1, 2 * p.HalfWidth} {
		for _, rise := range [...]float32{0.125, 1, p.StepHeight / 2, p.StepHeight, p.SpawnHeight + 1, p.Height, -p.StepHeight} {
			for _, way := range [...]mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
				at := feet.Add(way.Mul(aside).Vec3(rise))
				s := collide.Sweep{Box: move.Box(p, false), Start: at, End: at, Mask: collide.MaskShot}
				if !w.Trace(s, nil).StartSolid {
					return at
				}
				if aside == 0 {
					break
				}
			}
		}
	}
	return feet
}

// improviseSpawn finds safe floor in a map with no spawn point, under the middle
// of the largest leaf that has any.
func (w *World) improviseSpawn() viewpoint {
	const mostTries = 512
	volume := func(l bsp.Leaf) float32 { s := l.Bounds.Max.Sub(l.Bounds.Min); return s[0] * s[1] * s[2] }
	leaves := slices.DeleteFunc(slices.Clone(w.level.Leaves), func(l bsp.Leaf) bool { return l.Contents != 0 })
	slices.SortStableFunc(leaves, func(a, b bsp.Leaf) int { return cmp.Compare(volume(b), volume(a)) })
	for _, leaf := range leaves[:min(len(leaves), mostTries)] {
		middle := leaf.Bounds.Min.Add(leaf.Bounds.Max).Mul(0.5).Sub(geom.Up(w.stage.Profile.Height / 2))
		if at, ok := w.floorBelow(w.Footing(middle), longestDrop); ok && w.safe(at) {
			return viewpoint{origin: at}
		}
	}
	bounds := w.level.Models[0].Bounds
	top := bounds.Min.Add(bounds.Max).Mul(0.5)
	top[2] = bounds.Max[2] + 1
	return viewpoint{origin: top}
}

// chooseSpawn picks a free spawn point for a player: the first in co-op, and in
// a deathmatch any of the half that are furthest from other players. Where all
// are taken it finds free floor near one, so that nobody is killed for standing there.
func (w *World) chooseSpawn(e *Entity) (mgl32.Vec3, float32) {
	points := w.coop
	if w.rules.Deathmatch {
		points = slices.Clone(w.deathmatch)
		w.rand.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
		slices.SortStableFunc(points, func(a, b viewpoint) int { return cmp.Compare(w.solitude(b, e), w.solitude(a, e)) })
		pick := w.rand.IntN((len(points) + 1) / 2)
		points[0], points[pick] = points[pick], points[0]
	}
	for _, p := range points {
		below, _ := w.floorBelow(p.origin, w.stage.Profile.Height)
		if !w.occupied(p.origin, e) && !w.occupied(below, e) {
			return p.origin, p.yaw
		}
	}
	for _, limit := range [...]int{32, 1024} {
		for _, p := range points {
			for _, spot := range w.survey(p.origin, limit).spots {
				if !w.occupied(spot, e) {
					return spot, p.yaw
				}
			}
		}
	}
	return points[0].origin, points[0].yaw
}

// solitude is the distance from a point to the nearest living player but self.
func (w *World) solitude(p viewpoint, self *Entity) float32 {
	nearest := float32(math.MaxFloat32)
	for _, other := range w.players {
		if other != self && !other.dead {
			nearest = min(nearest, other.at.Origin.Sub(p.origin).Len())
		}
	}
	return nearest
}
