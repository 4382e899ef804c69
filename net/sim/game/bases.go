package game

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// base is a team's part of the map, in capture the flag.
type base struct {
	spawns []viewpoint
	flag   Flag
}

// findBases reads the map's flags and team spawns. A map that lacks a flag has them at
// the two spawn points that are furthest apart, and a team without spawn points of its own
// takes those that are nearer its flag.
func (g *Game) findBases() {
	for i := range g.bases {
		if e := g.bases[i].flag.prop; e != nil {
			e.Remove()
		}
	}
	g.bases = nil
	if !g.rules.Flags {
		return
	}
	g.bases = make([]base, 2)
	var homes [2]*viewpoint
	for marker := range g.Markers() {
		i := slices.Index([]string{"red", "blue"}, strings.ToLower(strings.TrimSpace(marker.Dict.Get("base"))))
		if i < 0 || !g.mode().Includes(marker.Keys()) {
			continue
		}
		at := viewpoint{marker.Origin.Sub(geom.Up(g.Stage().Profile.SpawnHeight)), marker.Angles[1]}
		switch class, b := marker.Dict.Class(), &g.bases[i]; {
		case class == "info_flag" && homes[i] == nil:
			homes[i] = &viewpoint{g.Footing(at.origin), at.yaw}
		case class == "info_player_deathmatch" && len(b.spawns) < maxSpawnPoints:
			b.spawns = append(b.spawns, viewpoint{g.Footing(at.origin), at.yaw})
		}
	}
	if homes[0] == nil || homes[1] == nil {
		homes = furthestApart(g.deathmatch)
		g.bases[0].spawns, g.bases[1].spawns = nil, nil
	}
	for i := range g.bases {
		b, home, away := &g.bases[i], homes[i].origin, homes[1-i].origin
		if len(b.spawns) == 0 {
			b.spawns = slices.DeleteFunc(slices.Clone(g.deathmatch), func(p viewpoint) bool { return p.origin.Sub(home).Len() > p.origin.Sub(away).Len() })
		}
		if len(b.spawns) == 0 {
			b.spawns = g.deathmatch
		}
		b.flag = Flag{Team: shared.Red + uint8(i), Home: g.settle(home), yaw: homes[i].yaw}
	}
}

// settle returns the floor under a flag's place, or that place where it hangs in the air.
func (g *Game) settle(at mgl32.Vec3) mgl32.Vec3 {
	const longestFall = 256
	if floor, ok := g.floorBelow(at, longestFall); ok {
		return floor
	}
	return at
}

func furthestApart(points []viewpoint) [2]*viewpoint {
	pair := [2]*viewpoint{&points[0], &points[0]}
	for i := range points {
		for j := range i {
			if points[i].origin.Sub(points[j].origin).Len() > pair[0].origin.Sub(pair[1].origin).Len() {
				pair = [2]*viewpoint{&points[j], &points[i]}
			}
		}
	}
	return pair
}

// spawnsFor returns the points at which one of a team may start.
func (g *Game) spawnsFor(team uint8) []viewpoint {
	if g.Flag(team) != nil {
		return g.bases[team-shared.Red].spawns
	}
	return g.deathmatch
}
