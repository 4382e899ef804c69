package sim

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/internal/geom"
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

func (e *Entity) describe(to io.Writer) {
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
		takes = append(takes, in.name)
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

// plain makes a map's text fit for one cell of a table.
func plain(text string) string {
	return fmt.Sprintf("%.40s", strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, text))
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
