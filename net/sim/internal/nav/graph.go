// Package nav finds ways about any map. Its graph needs no preparation: places
// are surveyed by collision sweeps when a search first reaches them, and searches
// share a fixed amount of work in each tick. The same questions, asked in the same
// order, always get the same answers.
package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

type vec = mgl32.Vec3

// Layout is a level as one kind of traveller finds it.
type Layout struct {
	Solid *collide.Map
	Rules move.Rules
	// MaxDrop is the furthest that the traveller will fall by choice.
	MaxDrop  float32
	Fixtures []Fixture
	Gates    []Gate
	Portals  []Portal
	Hazards  []Hazard
}

// Hazard is a volume that does harm. The zero Hazard is absent.
type Hazard struct {
	Bounds bsp.Box
	// Mild ones count as slime, which the daring go through.
	Mild bool
}

// Fixture is something that is solid where it stands. The zero Fixture is absent.
type Fixture struct {
	// Model is a sub-model, or 0 for a thing that fills its Bounds.
	Model  int
	At     collide.Placement
	Bounds bsp.Box // in the world
	// Rise is how far the fixture lifts whoever stands on it, or 0.
	// Raised is how far above At it is now.
	Rise, Raised float32
}

// Gate is a volume that can be passed only at times, such as a locked door's.
type Gate struct {
	Bounds bsp.Box
	Shut   func() bool
}

// Portal is a volume that sends away whoever enters it.
type Portal struct {
	Bounds bsp.Box
	// Send changes a traveller as the portal would.
	Send func(*move.State)
}

// way is how a link is travelled.
type way uint8

const (
	byFoot way = iota
	byDrop
	byJump
	byLadder
	byLift
	byPortal
	byDive
)

// spot is somewhere to stand or float.
type spot struct {
	at vec
	// lift counts from 1 the fixture that is stood on, if that is a lift, and
	// raised says that it is at the top.
	lift   int16
	raised bool
	// afloat spots are in a liquid, and sunk ones under its surface.
	afloat, sunk bool
	// foul spots are in slime or lava. Only the daring go into slime, and nobody into lava.
	foul bool
	// teeters is set on a node whose centre is out over an edge.
	teeters bool
}

type node struct {
	spot
	// sibling is the next node in the same column, or 0.
	sibling int32
	// surveyed is set while its links are true, and charted if they ever were.
	surveyed, charted bool
	links             []link
	// shunned is the tick until which the node costs extra, since somebody
	// failed to reach it.
	shunned int64
}

type link struct {
	to   int32
	cost float32
	way  way
	gate int16 // counted from 1
	// via is what to head for on the way to a ladder or a portal, round a corner under
	// water, or for a run-up.
	via vec
	// flight is nil unless a portal throws the traveller into another.
	flight *flight
}

type column struct{ x, y int32 }

// neighbours returns the steps to the next columns, the square ones first.
func neighbours() [8]column {
	return [...]column{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
}

const (
	// cell is the spacing of nodes. Their grid is offset, so that none is flush
	// with the walls that mappers put on multiples of 16.
	cell, cellOffset = 32, 8
	// crowd is the most nodes on one floor of a column.
	crowd = 4
	// maxNodes stops the survey of a boundless world.
	maxNodes = 1 << 18
)

// Graph is what has been learnt of a Layout. One goroutine owns it.
type Graph struct {
	Layout
	box   bsp.Box
	nodes []node // 0 is none
	// found collects the links of the node being surveyed.
	found []link
	// rehearsed is the last rehearsal's course, up to the last portal that it flew into.
	rehearsed []moment
	columns   map[column]int32
	// lifted counts from 1 the lift that sweeps should find at its top.
	lifted int16
	// wading lets walks end at foul spots.
	wading bool
	// daring lets them end in slime, and metSlime is set when one would have.
	daring, metSlime bool
	// near lists the fixtures that reach into vicinity, where the last sweep was.
	near     []int16
	vicinity bsp.Box

	tick int64
	// effort counts the work done in this tick, in sweeps.
	effort  int
	waiting []*route
	active  [searchesAtOnce]search
	// exploring holds the routes of Reaches, which take turns at being explorer's.
	exploring []*route
	explorer  search
}

// New returns a graph that knows nothing yet.
func New(l Layout) *Graph {
	return &Graph{Layout: l, box: move.Box(l.Rules.Profile, false), nodes: make([]node, 1), columns: map[column]int32{}, tick: -1}
}

// SetFixture changes a fixture, and forgets what may no longer be true.
func (g *Graph) SetFixture(i int, f Fixture) {
	old := g.Fixtures[i]
	if g.Fixtures[i], old.Raised = f, f.Raised; old != f {
		g.vicinity = bsp.Box{}
		g.forget(old.Bounds)
		g.forget(f.Bounds)
	}
}

// SetHazard changes a hazard.
func (g *Graph) SetHazard(i int, h Hazard) {
	if old := g.Hazards[i]; old != h {
		g.Hazards[i] = h
		g.forget(old.Bounds)
		g.forget(h.Bounds)
	}
}

// RemovePortal takes a portal away for good.
func (g *Graph) RemovePortal(i int) {
	if p := &g.Portals[i]; p.Send != nil {
		p.Send = nil
		g.forget(p.Bounds)
	}
}

// forget has the nodes within a leap or a drop of a box surveyed again.
func (g *Graph) forget(box bsp.Box) {
	if box == (bsp.Box{}) {
		return
	}
	box = bsp.Box{Min: box.Min.Sub(vec{5 * cell, 5 * cell, 4 * cell}), Max: box.Max.Add(vec{5 * cell, 5 * cell, g.MaxDrop})}
	for i := range g.nodes {
		if n := &g.nodes[i]; n.surveyed && collide.Touching(box, bsp.Box{Min: n.at, Max: n.at}) {
			n.surveyed = false
		}
	}
}

func columnOf(p vec) column {
	index := func(x float32) int32 { return int32(math.Floor(float64(x-cellOffset)/cell + 0.5)) }
	return column{index(p[0]), index(p[1])}
}

func (c column) centre(z float32) vec {
	return vec{float32(c.x)*cell + cellOffset, float32(c.y)*cell + cellOffset, z}
}

// place returns a node in a spot's column and on its floor that suits, adding one
// at the spot if none does. It returns 0 where there is no room for more.
func (g *Graph) place(s spot, suits func(*node) bool) int32 {
	col, others := columnOf(s.at), 0
	for i := g.columns[col]; i != 0; i = g.nodes[i].sibling {
		if n := &g.nodes[i]; mgl32.Abs(n.at[2]-s.at[2]) < cell && n.lift == s.lift && n.raised == s.raised && n.sunk == s.sunk {
			if n.at.Sub(s.at).Len() < 2 || suits(n) {
				return i
			}
			others++
		}
	}
	if others >= crowd || len(g.nodes) == maxNodes {
		return 0
	}
	s.teeters = !s.afloat && !s.foul && g.overhangs(s.at)
	g.nodes = append(g.nodes, node{spot: s, sibling: g.columns[col]})
	g.columns[col] = int32(len(g.nodes) - 1)
	return g.columns[col]
}

// placeNear returns a node that can be walked to from a spot, within its column.
func (g *Graph) placeNear(s spot) int32 {
	return g.place(s, func(n *node) bool { return g.walks(s, n.at) })
}

func flat(v vec) vec { return vec{v[0], v[1], 0} }

func above(v vec, by float32) vec { return vec{v[0], v[1], v[2] + by} }
