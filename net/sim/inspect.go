package sim

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// String returns the move type's name in lower case.
func (m MoveType) String() string {
	names := [...]string{"none", "noclip", "walk", "step", "fly", "toss", "bounce", "missile", "push", "stop"}
	return names[min(m, MoveStop)]
}

// String returns the solidity's name in lower case.
func (s Solidity) String() string {
	return [...]string{"none", "trigger", "box", "bsp"}[min(s, SolidBSP)]
}

// Describe writes e's state, signals, targets and keys, for a person.
func (e *Entity) Describe(to io.Writer) {
	fmt.Fprintf(to, "%v, generation %d\n", e, e.handle.Generation)
	fmt.Fprintf(to, "  origin %s, angles %s, velocity %s\n", formatVector(e.at.Origin), formatVector(e.at.Angles), formatVector(e.Velocity()))
	fmt.Fprintf(to, "  bounds %s to %s\n", formatVector(rounded(e.bounds.Min)), formatVector(rounded(e.bounds.Max)))
	fmt.Fprintf(to, "  move %v, solid %v, on %v\n", e.moveType, e.solid, e.Ground())
	if e.mortal {
		fmt.Fprintf(to, "  health %d\n", e.health)
	}
	if e.Thinking() {
		fmt.Fprintf(to, "  thinks in %v\n", e.thinkAt-e.world.now)
	}
	var takes []string
	if e.On.Use != nil {
		takes = append(takes, "toggle", "on", "off", "set")
	}
	for _, in := range e.inputs {
		if !in.private {
			takes = append(takes, in.name)
		}
	}
	if len(takes) > 0 {
		fmt.Fprintf(to, "  takes %s\n", strings.Join(takes, ", "))
	}
	for target := range e.world.Named(e.Targets.Use) {
		fmt.Fprintf(to, "  targets %v\n", target)
	}
	for _, pair := range e.dict {
		if pair.Value == e.dict.Get(pair.Key) && pair.Value != "" {
			fmt.Fprintf(to, "  %.40q %.200q\n", pair.Key, pair.Value)
		}
	}
}

func rounded(v mgl32.Vec3) mgl32.Vec3 {
	for i := range v {
		v[i] = float32(math.Round(float64(v[i])))
	}
	return v
}

// Outline is one entity in the overlay of boxes and target links.
type Outline struct {
	Handle      shared.Handle
	Class, Name string
	Bounds      bsp.Box
	Solidity    Solidity
	// Uses and Kills hold the centres of the first few of its targets and killtargets.
	Uses, Kills []mgl32.Vec3
}

// Outlines returns the entities nearest to a point, up to a count, nearest first.
func (w *World) Outlines(near mgl32.Vec3, count int) []Outline {
	const mostLinks = 16
	all := slices.Collect(w.All())[1:]
	distance := func(e *Entity) float32 { return geom.NearestIn(e.bounds, near).Sub(near).LenSqr() }
	slices.SortStableFunc(all, func(a, b *Entity) int { return cmp.Compare(distance(a), distance(b)) })
	centres := func(name string) (list []mgl32.Vec3) {
		for _, target := range w.named[name][:min(len(w.named[name]), mostLinks)] {
			list = append(list, target.Centre())
		}
		return list
	}
	var outlines []Outline
	for _, e := range all[:min(len(all), max(count, 0))] {
		bounds := e.bounds
		if bounds.Min == bounds.Max {
			bounds = geom.Grow(bounds, 4)
		}
		outlines = append(outlines, Outline{e.handle, e.class, e.name, bounds, e.solid, centres(e.Targets.Use), centres(e.Targets.Kill)})
	}
	return outlines
}

// Traced reports whether e's lifecycle calls go to Host.Log.
func (e *Entity) Traced() bool { return e.traced }

// SetTraced starts or stops that.
func (e *Entity) SetTraced(on bool) { e.traced = on }

// TraceNext says whether the next entity that Spawn makes is traced from its start.
func (w *World) TraceNext(on bool) { w.traceNext = on }

// AimedAt returns the nearest visible entity on a character's line of fire, solid
// or not, or nil. It also returns what a shot would hit.
func (e *Entity) AimedAt() (*Entity, shared.Hit) {
	w, eye, in := e.world, e.Eye(), e.Input()
	hit := w.TraceShot(e, eye, move.Direction(in.Yaw, in.Pitch), defs.ShotReach)
	found, nearest := w.Entity(hit.Handle), float32(1)
	for other := range w.Within(geom.Swept(bsp.Box{}, eye, hit.Point)) {
		t := collide.TraceBox(geom.Grow(other.bounds, 2), collide.Sweep{Start: eye, End: hit.Point})
		if !other.blocks() && other.shown() && !t.StartSolid && t.Fraction < nearest {
			found, nearest = other, t.Fraction
		}
	}
	return found, hit
}
