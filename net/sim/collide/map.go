package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
)

// Map is a level made ready for collision. Nothing changes it after New, so
// goroutines may share it, and none of its methods allocates.
type Map struct {
	leaves, clips tree
	models        []model
	// ladders are volumes of the world that the map gives as entities.
	ladders []bsp.Box
}

type model struct {
	bounds bsp.Box
	root   int32 // in leaves
	short  shortcuts
	hulls  []hull
	brushBVH
	// hollow is set for a sub-model whose leaves are all empty.
	hollow bool
}

// hull is a bsp.Hull with its box worked out.
type hull struct {
	centre, half vec
	short        shortcuts
}

func newHulls(from []bsp.Hull) (hulls []hull) {
	for _, h := range from {
		centre, half := centreAndHalf(h.Box)
		hulls = append(hulls, hull{centre, half, shortcuts{whole: h.Root}})
	}
	return hulls
}

// New prepares a map for collision.
func New(from *bsp.Map) *Map {
	m := &Map{
		leaves:  newTree(from.Nodes, from.Planes, from.Leaves),
		clips:   newTree(from.ClipNodes, from.Planes, nil),
		ladders: findLadders(from),
	}
	g := gatherer{
		from: from, brushes: newBrushes(from),
		nodeSeen: make([]int, len(from.Nodes)), brushSeen: make([]int, len(from.Brushes)),
	}
	built := map[int32]brushBVH{}
	for _, sub := range from.Models {
		if _, done := built[sub.Root]; !done {
			g.pass++
			built[sub.Root] = newBrushBVH(g.gather(nil, sub.Root))
		}
		root := recode(sub.Root, from.Leaves)
		centre, half := centreAndHalf(sub.Bounds)
		hollow := len(m.models) > 0 && m.leaves.within(root, centre, half) == 0
		m.models = append(m.models, model{sub.Bounds, root, shortcuts{whole: root}, newHulls(sub.Hulls), built[sub.Root], hollow})
	}
	if len(m.models) > 0 && len(m.models[0].hulls) > 0 {
		m.models[0].addShortcuts(m, &from.Profile)
	}
	return m
}

// addShortcuts speeds up what every character does in every tick: sweeps of
// points, and of its standing box.
func (m *model) addShortcuts(to *Map, p *profile.Profile) {
	m.short = to.leaves.addShortcuts(m.root, m.bounds)
	if h := m.hullFor(widen(mgl32.Vec3{p.HalfWidth, p.HalfWidth, p.Height / 2})); h != nil {
		h.short = to.clips.addShortcuts(h.short.whole, m.bounds)
	}
}

// gatherer lists the brushes under a node, each once in a pass.
type gatherer struct {
	from                *bsp.Map
	brushes             []brush
	nodeSeen, brushSeen []int
	pass                int
}

func (g *gatherer) gather(list []brush, node int32) []brush {
	if len(g.brushes) == 0 {
		return nil
	}
	for ; node >= 0; node = g.from.Nodes[node].Children[1] {
		if g.nodeSeen[node] == g.pass {
			return list
		}
		g.nodeSeen[node] = g.pass
		list = g.gather(list, g.from.Nodes[node].Children[0])
	}
	span := g.from.Leaves[-1-node].Brushes
	for _, b := range g.from.LeafBrushes[span.First:span.End()] {
		if g.brushSeen[b] != g.pass && len(g.brushes[b].sides) > 0 {
			g.brushSeen[b] = g.pass
			list = append(list, g.brushes[b])
		}
	}
	return list
}

// findLadders returns the volumes of func_ladder entities. They never move, and
// as a part of the world they are known to prediction without being sent.
func findLadders(m *bsp.Map) (ladders []bsp.Box) {
	for _, e := range m.Entities {
		if e.Class() != "func_ladder" {
			continue
		}
		n, ok := e.Model()
		if !ok || n <= 0 || n >= len(m.Models) {
			continue
		}
		var at Placement
		if v := bsp.Numbers(e.Get("origin")); len(v) >= 3 {
			at.Origin = mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
		}
		ladders = append(ladders, at.Bounds(m.Models[n].Bounds))
	}
	return ladders
}

// hullFor returns the hull nearest in size to a box, or nil where a point is
// nearer. Width counts double, since it decides what fits between walls.
func (m *model) hullFor(half vec) *hull {
	var best *hull
	least := half.x + half.y + half.z
	for i := 0; i < len(m.hulls) && least > 0; i++ {
		size := m.hulls[i].half
		if misfit := math.Abs(size.x-half.x) + math.Abs(size.y-half.y) + math.Abs(size.z-half.z); misfit < least {
			best, least = &m.hulls[i], misfit
		}
	}
	return best
}
