package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// maskWalker stops whatever would stop either a player or a monster.
const maskWalker = collide.MaskPlayer | collide.MaskMonster

// traceWalker sweeps a standing character through all but other characters.
func (g *Game) traceWalker(from, to mgl32.Vec3) collide.Trace {
	s := collide.Sweep{Box: move.Box(g.Stage().Profile, false), Start: from, End: to, Mask: maskWalker}
	return g.TraceScenery(s)
}

// floorBelow returns where a character would stand under a point, within a drop.
func (g *Game) floorBelow(from mgl32.Vec3, drop float32) (mgl32.Vec3, bool) {
	t := g.traceWalker(from, from.Sub(geom.Up(drop)))
	return t.End, !t.StartSolid && t.Hit() && t.Normal[2] >= move.FloorNormal
}

// stride returns where a character ends who walks a short way towards a point,
// and reports whether the way is open and safe.
func (g *Game) stride(from, towards mgl32.Vec3) (mgl32.Vec3, bool) {
	step := g.Stage().Profile.StepHeight
	top := g.traceWalker(from, from.Add(geom.Up(step))).End
	over := g.traceWalker(top, mgl32.Vec3{towards[0], towards[1], top[2]})
	if over.StartSolid || over.Hit() {
		return from, false
	}
	to, ok := g.floorBelow(over.End, top[2]-from[2]+step+1)
	return to, ok && g.safe(to)
}

// safe reports whether a character could stand at a place without harm or swimming.
func (g *Game) safe(at mgl32.Vec3) bool {
	if feet := g.Contents(at.Add(geom.Up(1))); feet&(bsp.Slime|bsp.Lava) != 0 ||
		feet&bsp.Water != 0 && g.Contents(at.Add(geom.Up(g.Stage().Profile.Height/3)))&bsp.Liquid != 0 {
		return false
	}
	for e := range g.Within(geom.Grow(geom.Shift(move.Box(g.Stage().Profile, false), at), 4)) {
		if e.Hazard && e.Solidity() == sim.SolidTrigger {
			return false
		}
	}
	return true
}

// standable reports whether a place is free, on a floor, and safe.
func (g *Game) standable(at mgl32.Vec3) bool {
	_, ok := g.floorBelow(at, 1)
	return ok && g.safe(at)
}

// occupied reports whether a character other than self is where one would stand.
func (g *Game) occupied(at mgl32.Vec3, self *sim.Entity) bool {
	for e := range g.Within(geom.Grow(geom.Shift(move.Box(g.Stage().Profile, false), at), 0.5)) {
		if e != self && e.IsCharacter() && e.Solidity() >= sim.SolidBox {
			return true
		}
	}
	return false
}

// floor is the ground that can be reached from one place, sampled on a square
// lattice as fine as a character is wide. Where levels overlap it has the nearer.
type floor struct {
	origin  mgl32.Vec3
	spacing float32
	// spots are in the order in which they were found, nearest on foot first.
	spots []mgl32.Vec3
	at    map[tile]int
	// islands numbers each spot's stretch of floor, within which it takes no leap to get about.
	islands []int
}

type tile struct{ x, y int32 }

func (t tile) neighbours() [4]tile {
	return [4]tile{{t.x + 1, t.y}, {t.x - 1, t.y}, {t.x, t.y + 1}, {t.x, t.y - 1}}
}

// longestDrop is the furthest that floor is looked for under a point.
const longestDrop = 4096

// survey finds about limit spots of safe floor round a place, which may be in the
// air. Only where walking finds too few does it go on by other means.
func (g *Game) survey(from mgl32.Vec3, limit int) *floor {
	start, ok := g.floorBelow(from.Add(geom.Up(1)), longestDrop)
	if !ok {
		start, ok = g.floorBelow(from, longestDrop)
	}
	f := &floor{origin: start, spacing: 2 * g.Stage().Profile.HalfWidth, at: map[tile]int{}}
	if !ok {
		return f
	}
	var reached []mgl32.Vec3 // safe or not
	seen, island := map[tile]bool{}, 0
	add := func(spot mgl32.Vec3, safe bool) {
		t := f.tileOf(spot)
		reached, seen[t] = append(reached, spot), true
		if safe {
			f.at[t], f.spots, f.islands = len(f.spots), append(f.spots, spot), append(f.islands, island)
		}
	}
	expand := func(here mgl32.Vec3, try func(from, towards mgl32.Vec3) (mgl32.Vec3, bool), safe bool) {
		for _, next := range f.tileOf(here).neighbours() {
			if seen[next] {
				continue
			}
			if spot, ok := try(here, start.Add(mgl32.Vec3{float32(next.x), float32(next.y)}.Mul(f.spacing))); ok {
				add(spot, safe || g.standable(spot))
			}
		}
	}
	add(start, g.safe(start))
	for walked, leapt := 0, 0; leapt < len(reached) && len(reached) < limit; {
		if walked < len(f.spots) {
			island = f.islands[walked]
			expand(f.spots[walked], g.twoStrides, true)
			walked++
		} else {
			island = len(reached)
			expand(reached[leapt], g.leap, false)
			leapt++
		}
	}
	return f
}

// twoStrides is stride for stairs whose treads are narrower than the way is long.
func (g *Game) twoStrides(from, towards mgl32.Vec3) (mgl32.Vec3, bool) {
	half, ok := g.stride(from, from.Add(towards).Mul(0.5))
	if !ok {
		return from, false
	}
	return g.stride(half, towards)
}

// leap is stride for someone who may jump, swim, drop and open doors. The place
// that it ends at may be unsafe.
func (g *Game) leap(from, towards mgl32.Vec3) (mgl32.Vec3, bool) {
	const mostSwum = 16
	p := g.Stage().Profile
	sweep := func(from, to mgl32.Vec3) collide.Trace {
		return g.Stage().Map.Trace(0, collide.Placement{}, collide.Sweep{Box: move.Box(p, false), Start: from, End: to, Mask: maskWalker})
	}
	highest := p.Height
	for i := 0; i < mostSwum && g.Contents(from.Add(geom.Up(highest-p.Height/2)))&bsp.Liquid != 0; i++ {
		highest += p.Height / 2
	}
	for _, rise := range [...]float32{highest, p.StepHeight} {
		top := sweep(from, from.Add(geom.Up(rise))).End
		over := sweep(top, mgl32.Vec3{towards[0], towards[1], top[2]})
		if over.Hit() {
			continue
		}
		if to, ok := g.floorBelow(over.End, longestDrop); ok {
			return to, true
		}
		if down := sweep(over.End, over.End.Sub(geom.Up(longestDrop))); down.Hit() {
			return down.End, true // in a door, or on a steep slope
		}
	}
	return from, false
}

func (f *floor) tileOf(p mgl32.Vec3) tile {
	round := func(i int) int32 { return int32(math.Round(float64((p[i] - f.origin[i]) / f.spacing))) }
	return tile{round(0), round(1)}
}

// near returns the index of the spot nearest to a point, if that is within a
// height of it.
func (f *floor) near(p mgl32.Vec3, height float32) (int, bool) {
	i, ok := f.at[f.tileOf(p)]
	return i, ok && mgl32.Abs(f.spots[i][2]-p[2]) <= height
}
