package game

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/internal/geom"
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
func (g *Game) findSpawnPoints() {
	var start, named, coop, deathmatch []viewpoint
	entrances := map[string]bool{}
	for marker := range g.Markers() {
		if name := marker.Dict.Get("targetname"); name != "" && marker.Dict.Class() == "info_player_start" {
			entrances[name] = true
		}
	}
	for marker := range g.Markers() {
		var list *[]viewpoint
		switch class := marker.Dict.Class(); {
		case class == "info_player_deathmatch":
			list = &deathmatch
		case class == "info_player_start" && marker.Dict.Get("targetname") != "":
			list = &named // for arrivals from one other map
		case class == "info_player_start":
			list = &start
		case class == "info_player_coop" && !entrances[marker.Dict.Get("targetname")]:
			list = &coop
		default:
			continue
		}
		if len(*list) == maxSpawnPoints {
			continue
		}
		*list = append(*list, viewpoint{g.Footing(marker.Origin.Sub(geom.Up(g.Stage().Profile.SpawnHeight))), marker.Angles[1]})
	}
	if len(start) == 0 {
		start = named
	}
	g.coop = slices.Concat(start, coop)
	if len(g.coop) == 0 {
		g.coop = deathmatch
	}
	if len(g.coop) == 0 {
		g.coop = []viewpoint{g.improviseSpawn()}
	}
	g.deathmatch = deathmatch
	if len(deathmatch) == 0 {
		g.deathmatch = g.coop
	}
}

// improviseSpawn finds safe floor in a map with no spawn point, under the middle
// of the largest leaf that has any.
func (g *Game) improviseSpawn() viewpoint {
	const mostTries = 512
	volume := func(l bsp.Leaf) float32 { s := l.Bounds.Max.Sub(l.Bounds.Min); return s[0] * s[1] * s[2] }
	leaves := slices.DeleteFunc(slices.Clone(g.Map().Leaves), func(l bsp.Leaf) bool { return l.Contents != 0 })
	slices.SortStableFunc(leaves, func(a, b bsp.Leaf) int { return cmp.Compare(volume(b), volume(a)) })
	for _, leaf := range leaves[:min(len(leaves), mostTries)] {
		middle := leaf.Bounds.Min.Add(leaf.Bounds.Max).Mul(0.5).Sub(geom.Up(g.Stage().Profile.Height / 2))
		if at, ok := g.floorBelow(g.Footing(middle), longestDrop); ok && g.safe(at) {
			return viewpoint{origin: at}
		}
	}
	bounds := g.Map().Models[0].Bounds
	top := bounds.Min.Add(bounds.Max).Mul(0.5)
	top[2] = bounds.Max[2] + 1
	return viewpoint{origin: top}
}

// FirstSpawn returns where the first player of a co-op game stands, and their yaw.
func (g *Game) FirstSpawn() (mgl32.Vec3, float32) { return g.coop[0].origin, g.coop[0].yaw }

// chooseSpawn picks the first of some points that is free. Where all are taken it
// finds free floor near one, so that nobody is killed for standing there.
func (g *Game) chooseSpawn(e *sim.Entity, points []viewpoint) (mgl32.Vec3, float32) {
	for _, p := range points {
		below, _ := g.floorBelow(p.origin, g.Stage().Profile.Height)
		if !g.occupied(p.origin, e) && !g.occupied(below, e) {
			return p.origin, p.yaw
		}
	}
	for _, limit := range [...]int{32, 1024} {
		for _, p := range points {
			for _, spot := range g.survey(p.origin, limit).spots {
				if !g.occupied(spot, e) {
					return spot, p.yaw
				}
			}
		}
	}
	return points[0].origin, points[0].yaw
}
