package light

import (
	"cmp"
	"math"
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/ibsp"
)

const (
	// maxGridPoints makes a large map's grid coarser.
	maxGridPoints = 1 << 20
	// gridCosine is the angle at which light is taken to fall on a character.
	gridCosine = 0.7
	// gridAmbient makes up for the lower half of a sphere, which is mostly
	// darker, so that a character is about as bright as the floor it stands on.
	gridAmbient = 1.3
)

// measureGrid measures the light throughout the world's open space.
func (b *baker) measureGrid() error {
	g := newGrid(b.world.Bounds, max(b.quality.gridStep, b.gridStep))
	b.grid = g
	var directions []geom.Vec
	for _, d := range spiral(b.quality.probeRays / 4) {
		// Squaring the height turns a cosine's density into an even one.
		flat := math.Sqrt((1 - math.Pow(d.Z, 4)) / (1 - d.Z*d.Z))
		d = geom.Vec{X: d.X * flat, Y: d.Y * flat, Z: d.Z * d.Z}
		directions = append(directions, d, d.Scale(-1))
	}
	return b.job.EachWith("light grid", g.Size[1]*g.Size[2], func() func(int) {
		t := b.newTracer()
		return func(row int) {
			for x := range g.Size[0] {
				p := g.Origin.Along(geom.Vec{X: float64(x), Y: float64(row % g.Size[1]), Z: float64(row / g.Size[1])}, g.Step)
				if !t.buried(p) {
					g.Points[row*g.Size[0]+x] = b.gridPoint(&t, p, directions)
				}
			}
		}
	})
}

func newGrid(bounds geom.Box, step float64) *ibsp.Grid {
	for ; ; step += 16 {
		g, count := &ibsp.Grid{Step: step}, 1
		var origin [3]float64
		for axis := range origin {
			// An odd offset keeps the points off walls, which are mostly at round numbers.
			origin[axis] = math.Floor(bounds.Min.At(axis)/step)*step - step + 13
			g.Size[axis] = int((bounds.Max.At(axis)-origin[axis])/step) + 2
			count *= g.Size[axis]
		}
		if count <= maxGridPoints {
			g.Origin, g.Points = geom.Vec{X: origin[0], Y: origin[1], Z: origin[2]}, make([][]ibsp.GridLight, count)
			return g
		}
	}
}

func (b *baker) gridPoint(t *tracer, p geom.Vec, directions []geom.Vec) []ibsp.GridLight {
	type styled struct {
		style uint8
		light rgb
	}
	lights := []styled{{}}
	if b.gathers() {
		for _, dir := range directions {
			lights[0].light = lights[0].light.Along(b.look(t, p, dir), gridAmbient/float64(len(directions)))
		}
	}
	cluster := b.world.Root.At(p).Cluster
	for _, i := range b.reach.Touching(nil, geom.Box{Min: p, Max: p}) {
		l := &b.lamps[i]
		_, _, share := l.shine(p)
		light := l.colour.Scale(share * l.incidence(gridCosine))
		if light.Abs().Max() < faint || !b.sees(cluster, l) {
			continue
		}
		light = light.Scale(t.reaching(l, frame{}, geom.Vec{}, p))
		if light == (rgb{}) {
			continue
		}
		if j := slices.IndexFunc(lights, func(s styled) bool { return s.style == l.style }); j >= 0 {
			lights[j].light = lights[j].light.Add(light)
		} else {
			lights = append(lights, styled{l.style, light})
		}
	}
	lights[0].light = brighter(b.graded(lights[0].light), b.least)
	slices.SortStableFunc(lights[1:], func(x, y styled) int { return cmp.Compare(y.light.Max(), x.light.Max()) })
	var point []ibsp.GridLight
	for _, s := range lights[:min(len(lights), maxStyles)] {
		point = append(point, ibsp.GridLight{Style: s.style, RGB: quantise(s.light)})
	}
	return point
}
