package bsp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// LeafAt returns the world's leaf that holds a point.
func (m *Map) LeafAt(point mgl32.Vec3) int32 { return m.descend(m.Nodes, m.Models[0].Root, point) }

// descend returns the leaf or contents that a tree gives a point.
func (m *Map) descend(nodes []Node, child int32, point mgl32.Vec3) int32 {
	for child >= 0 {
		n := &nodes[child]
		if m.Planes[n.Plane].height(point) >= 0 {
			child = n.Children[0]
		} else {
			child = n.Children[1]
		}
	}
	return -1 - child
}

// heights returns how far the box's nearest and farthest corners are in front of a plane.
func (b *Box) heights(p *Plane) (low, high float32) {
	low, high = -p.Dist, -p.Dist
	for axis, n := range p.Normal {
		near, far := n*b.Min[axis], n*b.Max[axis]
		if n < 0 {
			near, far = far, near
		}
		low, high = low+near, high+far
	}
	return low, high
}

// anyLeaf tests the leaves under a child that a box touches, until one passes.
func (m *Map) anyLeaf(child int32, box Box, test func(leaf int32) bool) bool {
	for child >= 0 {
		n := &m.Nodes[child]
		switch low, high := box.heights(&m.Planes[n.Plane]); {
		case low >= 0:
			child = n.Children[0]
		case high >= 0 && m.anyLeaf(n.Children[0], box, test):
			return true
		default:
			child = n.Children[1]
		}
	}
	return test(-1 - child)
}

// Spawn returns the origin and yaw of the map's first spawn point, preferring
// the single player's. A map without one gets a place on open floor, facing its
// middle. Either way the origin is Profile.SpawnHeight above the feet.
func (m *Map) Spawn() (origin mgl32.Vec3, yaw float32) {
	if e, ok := m.spawnEntity(); ok {
		return vector(e.Get("origin")), number(e.Get("angle"), 0)
	}
	feet := m.openFloor()
	inwards := m.Models[0].Bounds.centre().Sub(feet)
	return feet.Add(mgl32.Vec3{0, 0, m.Profile.SpawnHeight}), mgl32.RadToDeg(float32(math.Atan2(float64(inwards[1]), float64(inwards[0]))))
}

func (m *Map) spawnEntity() (Dict, bool) {
	for _, class := range [...]string{"info_player_start", "info_player_deathmatch", "info_player_1_spawn"} {
		if i := slices.IndexFunc(m.Entities, func(e Dict) bool { return strings.EqualFold(e.Class(), class) }); i >= 0 {
			return m.Entities[i], true
		}
	}
	for _, e := range m.Entities {
		class := strings.ToLower(e.Class())
		isPlayer := strings.HasPrefix(class, "info_player_") && class != "info_player_intermission"
		isTeam := strings.HasPrefix(class, "team_ctf_") && (strings.HasSuffix(class, "spawn") || strings.HasSuffix(class, "player"))
		if isPlayer || isTeam {
			return e, true
		}
	}
	return nil, false
}

// openFloor returns a place for the feet on the largest floor that has room, or else above the map.
func (m *Map) openFloor() mgl32.Vec3 {
	const tries = 256
	floors := slices.Clone(m.floors.floors)
	slices.SortStableFunc(floors, func(a, b floor) int { return cmp.Compare(b.normal(m)[2], a.normal(m)[2]) })
	for _, f := range floors[:min(len(floors), tries)] {
		a, b, c := f.points(m)
		for _, lift := range [...]float32{1, m.Profile.StepHeight} {
			if feet := a.Add(*b).Add(*c).Mul(1.0 / 3).Add(mgl32.Vec3{0, 0, lift}); m.hasRoom(feet) {
				return feet
			}
		}
	}
	bounds := m.Models[0].Bounds
	return bounds.centre().Vec2().Vec3(bounds.Max[2] + 1)
}

func (b Box) centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// hasRoom reports whether a player can stand at a place, clear of walls and harm.
func (m *Map) hasRoom(feet mgl32.Vec3) bool {
	const unfit = Solid | Window | Sky | PlayerClip | Slime | Lava
	world, half := &m.Models[0], m.Profile.HalfWidth
	if len(world.Hulls) > 0 {
		hull := world.Hulls[0]
		if Contents(m.descend(m.ClipNodes, hull.Root, feet.Sub(mgl32.Vec3{0, 0, hull.Box.Min[2]})))&unfit != 0 {
			return false
		}
	}
	body := Box{feet.Sub(mgl32.Vec3{half, half, 0}), feet.Add(mgl32.Vec3{half, half, m.Profile.Height})}
	patience := 256 // leaves and brushes; a more crowded place is not worth testing
	return m.Leaves[m.LeafAt(feet)].Contents&unfit == 0 && !m.anyLeaf(world.Root, body, func(leaf int32) bool {
		s := m.Leaves[leaf].Brushes
		patience -= 1 + int(s.Count)
		return patience < 0 || slices.ContainsFunc(m.LeafBrushes[s.First:s.End()], func(brush int32) bool {
			return m.Brushes[brush].Contents&unfit != 0 && m.touches(&m.Brushes[brush], &body)
		})
	})
}

func (m *Map) touches(b *Brush, box *Box) bool {
	return !slices.ContainsFunc(m.BrushSides[b.Sides.First:b.Sides.End()], func(side BrushSide) bool {
		low, _ := box.heights(&m.Planes[side.Plane])
		return low > 0
	})
}
