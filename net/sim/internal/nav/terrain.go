package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// terrain is the Layout as a move.World. A trace's Slot counts fixtures from 1.
type terrain Graph

func (t *terrain) Trace(s collide.Sweep) collide.Trace {
	t.effort++
	found, bounds := t.Solid.Trace(0, collide.Placement{}, s), s.Bounds()
	for _, i := range t.fixturesNear(bounds) {
		f := &t.Fixtures[i]
		at, box := f.At, f.Bounds
		if t.lifted == i+1 {
			at.Origin[2], box.Min[2], box.Max[2] = at.Origin[2]+f.Rise, box.Min[2]+f.Rise, box.Max[2]+f.Rise
		}
		if !collide.Touching(box, bounds) || s.Mask&bsp.Solid == 0 {
			continue
		}
		var other collide.Trace
		if f.Model == 0 {
			other = collide.TraceBox(box, s)
		} else {
			other = t.Solid.Trace(f.Model, at, s)
		}
		other.Slot = uint16(i + 1)
		found.Merge(other)
	}
	return found
}

// fixturesNear returns every fixture that may touch a box. Sweeps come in
// clusters, so one list serves many.
func (t *terrain) fixturesNear(box bsp.Box) []int16 {
	inside := true
	for i := range 3 {
		inside = inside && box.Min[i] >= t.vicinity.Min[i] && box.Max[i] <= t.vicinity.Max[i]
	}
	if inside {
		return t.near
	}
	margin := vec{3 * cell, 3 * cell, 3 * cell}
	t.near, t.vicinity = t.near[:0], bsp.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
	for i := range t.Fixtures {
		f := &t.Fixtures[i]
		if f.Bounds != (bsp.Box{}) && collide.Touching(bsp.Box{Min: f.Bounds.Min, Max: above(f.Bounds.Max, f.Rise)}, t.vicinity) {
			t.near = append(t.near, int16(i))
		}
	}
	return t.near
}

func (t *terrain) Contents(p vec) bsp.Contents { return t.Solid.Contents(0, collide.Placement{}, p) }

func (g *Graph) trace(from, to vec) collide.Trace {
	return (*terrain)(g).Trace(collide.Sweep{Box: g.box, Start: from, End: to, Mask: g.Rules.Mask})
}

func (g *Graph) liquid(p vec) bsp.Contents { return (*terrain)(g).Contents(p) & bsp.Liquid }

func (g *Graph) body(at vec) bsp.Box { return collide.Placement{Origin: at}.Bounds(g.box) }

// from makes sweeps see lifts and liquids as somebody at a spot does.
func (g *Graph) from(s spot) {
	if g.lifted, g.wading = 0, s.foul; s.raised {
		g.lifted = s.lift
	}
}

// settle returns where a body at a point comes to rest within a drop: on a floor
// or afloat. It reports false where it does not, or would come to harm.
func (g *Graph) settle(p vec, drop float32) (spot, bool) {
	t := g.trace(p, above(p, -drop))
	s := spot{at: t.End}
	liquid := g.liquid(above(s.at, 1))
	s.foul = liquid&^bsp.Water != 0 || g.meets(s.at, p, true)
	slime := s.foul && liquid&bsp.Lava == 0
	g.metSlime = g.metSlime || slime && !g.wading
	if allowed := !s.foul || g.wading || slime && g.daring; t.AllSolid || !allowed || g.harmful(s.at, p) {
		return s, false
	}
	if waist := g.waist(); liquid != 0 && g.liquid(above(s.at, waist)) != 0 {
		s.at, s.afloat = g.float(s.at, waist), true
		return s, true
	}
	if t.Slot != 0 && g.Fixtures[t.Slot-1].Rise > 0 {
		s.lift, s.raised = int16(t.Slot), g.lifted == int16(t.Slot)
	}
	return s, t.Normal[2] >= move.FloorNormal
}

// float returns the place at the surface over a sunken body, or under the roof of
// a flooded passage.
func (g *Graph) float(sunk vec, waist float32) vec {
	const deepest = 1024
	wet, dry := float32(0), float32(cell)
	for ; dry < deepest && g.liquid(above(sunk, waist+dry)) != 0; dry += cell {
		wet = dry
	}
	for dry-wet > 1 {
		if middle := (wet + dry) / 2; g.liquid(above(sunk, waist+middle)) != 0 {
			wet = middle
		} else {
			dry = middle
		}
	}
	g.effort += 4
	return g.trace(sunk, above(sunk, wet)).End
}

// overhangs reports whether the centre of a standing body has no floor near below it.
func (g *Graph) overhangs(at vec) bool {
	t := (*terrain)(g).Trace(collide.Sweep{Start: above(at, 1), End: above(at, -1.5*cell), Mask: g.Rules.Mask})
	return !t.Hit() || g.liquid(t.End)&^bsp.Water != 0
}

// wellInland reports whether a walk, which is known to be possible, keeps clear
// of edges all the way after its start.
func (g *Graph) wellInland(s spot, to vec) bool {
	line := to.Sub(s.at)
	strides := float32(math.Ceil(float64(flat(line).Len() / (cell / 2))))
	for i := float32(1); i <= strides && !s.afloat; i++ {
		if g.overhangs(s.at.Add(line.Mul(i / strides))) {
			return false
		}
	}
	return true
}

// harmful reports whether a body passes through a grave hazard between two heights.
func (g *Graph) harmful(low, high vec) bool { return g.meets(low, high, false) }

func (g *Graph) meets(low, high vec, mild bool) bool {
	box := bsp.Box{Min: low.Add(g.box.Min), Max: high.Add(g.box.Max)}
	for _, h := range g.Hazards {
		if h.Mild == mild && collide.Touching(h.Bounds, box) && h != (Hazard{}) {
			return true
		}
	}
	return false
}

// outcome is how a walk ended.
type outcome uint8

const (
	arrived outcome = iota
	// walled walks stopped at the last place that was free.
	walled
	// brink walks stopped at the last place that had a safe floor.
	brink
)

// walk goes straight for the point over or under to, by stairs and slopes.
func (g *Graph) walk(s spot, to vec) (spot, outcome) {
	const stride = cell / 2
	g.from(s)
	step := g.Rules.Profile.StepHeight + collide.Skin
	line := flat(to.Sub(s.at))
	strides := float32(math.Ceil(float64(line.Len() / stride)))
	start := s.at
	for i := float32(1); i <= strides; {
		next := start.Add(line.Mul(i / strides))
		next[2] = s.at[2]
		t, drop := g.trace(s.at, next), step
		if t.Hit() {
			top := g.trace(t.End, above(t.End, step)).End
			over := g.trace(top, vec{next[0], next[1], top[2]})
			if over.Hit() && flat(over.End.Sub(t.End)).Len() < 1 {
				return g.shortOfWall(s, t), walled
			}
			t, drop = over, step+top[2]-s.at[2]
		}
		rest, ok := g.settle(t.End, drop)
		switch {
		case !ok && drop > step:
			return s, walled
		case !ok:
			return s, brink
		case !t.Hit():
			i++
		}
		s = rest
	}
	return s, arrived
}

// shortOfWall returns the spot just before what a walk from s hit.
func (g *Graph) shortOfWall(s spot, t collide.Trace) spot {
	if gone := t.End.Sub(s.at); gone.Len() > 2 {
		if rest, ok := g.settle(t.End.Sub(gone.Normalize()), g.Rules.Profile.StepHeight); ok {
			return rest
		}
	}
	return s
}

// walks reports whether a straight walk from a spot ends at a point.
func (g *Graph) walks(s spot, to vec) bool {
	if s.sunk {
		return g.swims(s.at, to)
	}
	end, how := g.walk(s, to)
	return how == arrived && mgl32.Abs(end.at[2]-to[2]) < g.Rules.Profile.StepHeight
}

// swept returns a box round a body's whole way between two points.
func (g *Graph) swept(from, to vec) bsp.Box {
	return collide.Sweep{Box: g.box, Start: from, End: to}.Bounds()
}

// crosses reports whether a body meets a box on a straight way between points.
func (g *Graph) crosses(box bsp.Box, from, to vec) bool {
	t := collide.TraceBox(box, collide.Sweep{Box: g.box, Start: from, End: to})
	return t.Hit() || t.StartSolid
}

// gateOn counts from 1 the first gate that a way leads into.
func (g *Graph) gateOn(from, to vec) int16 {
	bounds := g.swept(from, to)
	for i := range g.Gates {
		if b := g.Gates[i].Bounds; collide.Touching(b, bounds) && g.crosses(b, above(from, 1), above(to, 1)) {
			return int16(i + 1)
		}
	}
	return 0
}

// portalOn returns the first portal that a way leads into, or nil.
func (g *Graph) portalOn(from, to vec) *Portal {
	bounds := g.swept(from, to)
	for i := range g.Portals {
		if p := &g.Portals[i]; p.Send != nil && collide.Touching(p.Bounds, bounds) && g.crosses(p.Bounds, from, to) {
			return p
		}
	}
	return nil
}

// portalBeside returns the first portal that a way passes nearer to than one can steer, or nil.
func (g *Graph) portalBeside(from, to vec) *Portal {
	way, margin := g.swept(from, to), vec{cell / 4, cell / 4, 0}
	way = bsp.Box{Min: way.Min.Sub(margin), Max: way.Max.Add(margin)}
	if i := slices.IndexFunc(g.Portals, func(p Portal) bool { return p.Send != nil && collide.Touching(p.Bounds, way) }); i >= 0 {
		return &g.Portals[i]
	}
	return nil
}

// plain reports whether one can walk straight from a spot to a point, meeting no
// portal, lift or shut gate.
func (g *Graph) plain(s spot, to vec) bool {
	if g.portalOn(s.at, to) != nil {
		return false
	}
	for i := range g.Gates {
		if gate := &g.Gates[i]; g.crosses(gate.Bounds, above(s.at, 1), above(to, 1)) && gate.Shut() {
			return false
		}
	}
	for i := range g.Fixtures {
		if f := &g.Fixtures[i]; f.Rise > 0 && int(s.lift) != i+1 && g.crosses(f.Bounds, above(s.at, -cell), above(to, -cell)) {
			return false
		}
	}
	return g.walks(s, to)
}

// locate returns the spot under a point, with the lifts where they are now.
func (g *Graph) locate(p vec) (spot, bool) {
	g.from(spot{foul: true})
	for i := range g.Fixtures {
		f := &g.Fixtures[i]
		if f.Rise > 0 && f.Raised > f.Rise-cell/2 && p[2] > f.Bounds.Max[2]+f.Rise-2*cell && collide.Touching(f.Bounds, g.body(above(p, -f.Rise-cell/2))) {
			g.lifted = int16(i + 1)
			p[2] = max(p[2], f.Bounds.Max[2]+f.Rise+collide.Skin)
		}
	}
	if s, under := g.submerged(p); under && !g.trace(p, p).StartSolid {
		return s, true
	}
	for _, shift := range [...]vec{{0, 0, 1}, {0, 0, 17}, {17, 0, 1}, {-17, 0, 1}, {0, 17, 1}, {0, -17, 1}} {
		if s, ok := g.settle(p.Add(shift), 4*g.MaxDrop); ok {
			return s, true
		}
	}
	return spot{at: p}, false
}

// Safe reports whether a straight walk from a point along a level displacement
// meets no wall, drop, hazard or portal.
func (g *Graph) Safe(from, along vec) bool {
	end, how := g.walk(spot{at: from}, from.Add(along))
	return how == arrived && g.portalOn(from, end.at) == nil && !g.overhangs(end.at)
}

// SafeDrop reports whether a level displacement from a point ends over a harmless floor that is a little lower.
func (g *Graph) SafeDrop(from, along vec) bool {
	g.from(spot{})
	over := g.trace(above(from, 1), above(from.Add(along), 1))
	end, ok := g.settle(over.End, 2*cell)
	return ok && !over.Hit() && g.portalOn(from, end.at) == nil && !g.overhangs(end.at)
}
