package bsp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// LightAt returns the light for a character at a point: from the map's light
// grid, or else from the floor below. A surface with normal n gets
// ambient + directed * max(0, n·direction), where 1 leaves a texture as it is and
// direction is a unit vector towards the light. Styles scales each light style;
// those past its end are 1. It does not allocate.
func (m *Map) LightAt(point mgl32.Vec3, styles []float32) (ambient, directed, direction mgl32.Vec3) {
	key := m.keyLight
	if key == (mgl32.Vec3{}) {
		key = overhead()
	}
	light, directed, direction, ok := m.grid.at(point, styles)
	if ok && m.grid.directional {
		if direction.LenSqr() < 1e-6 {
			direction = key
		}
		return light, directed, direction.Normalize()
	}
	if !ok {
		light, ok = m.floorLight(point, styles)
	}
	if !ok {
		light = mgl32.Vec3{0.75, 0.75, 0.75}
	}
	return light.Mul(ambientShare), light.Mul(directedShare), key
}

// Sun returns the unit vector towards the sun, if the map names one and its light grid
// has no directions of its own.
func (m *Map) Sun() (towards mgl32.Vec3, ok bool) {
	if len(m.Entities) == 0 || m.grid.directional {
		return towards, false
	}
	towards = parseSun(m.Entities[0])
	return towards, towards != overhead()
}

// Baked light has no direction. These shares give it one, and keep its mean over a body about the same.
const ambientShare, directedShare = 0.7, 0.8

// overhead is a direction for light that has none, slanted so that upright shapes show their form.
func overhead() mgl32.Vec3 { return mgl32.Vec3{0.48, 0.36, 0.8} }

func styleValue(styles []float32, style uint8) float32 {
	if int(style) < len(styles) {
		return styles[style]
	}
	return 1
}

// The limits on a light grid's points, and on its samples over all styles.
const maxGridCells, maxGridSamples = 1 << 24, 1<<24 - 2

// lightGrid is light sampled at regular points in space.
type lightGrid struct {
	origin, step mgl32.Vec3
	size         [3]int32
	// cells are zero in solid, or else hold 1 + the first sample's index, over a byte that counts them.
	cells       []uint32
	samples     []gridSample
	directional bool
}

type gridSample struct {
	style             uint8
	ambient, directed [3]uint8
	direction         [3]int8
}

func newLightGrid(origin, step mgl32.Vec3, size [3]int32, budget int) (lightGrid, bool) {
	cells := 1
	for axis, n := range size {
		cells *= int(n)
		if n < 1 || cells > min(maxGridCells, budget) || !(step[axis] >= 1) {
			return lightGrid{}, false
		}
	}
	if !inRange(origin) || !inRange(step) {
		return lightGrid{}, false
	}
	return lightGrid{origin: origin, step: step, size: size, cells: make([]uint32, cells)}, true
}

func (g *lightGrid) cell(x, y, z int32) int32 { return (z*g.size[1]+y)*g.size[0] + x }

func (g *lightGrid) set(cell int32, samples ...gridSample) {
	g.cells[cell] = uint32(len(g.samples)+1)<<8 | uint32(len(samples))
	g.samples = append(g.samples, samples...)
}

// at blends those of the eight nearest points that are not in solid, and reports whether any is.
func (g *lightGrid) at(point mgl32.Vec3, styles []float32) (ambient, directed, direction mgl32.Vec3, ok bool) {
	if len(g.cells) == 0 {
		return ambient, directed, direction, false
	}
	var at [3][2]int32
	var share [3][2]float32
	for axis := range 3 {
		at[axis], share[axis] = between((point[axis]-g.origin[axis])/g.step[axis], g.size[axis])
	}
	var total float32
	for corner := range 8 {
		x, y, z := corner&1, corner>>1&1, corner>>2
		cell := g.cells[g.cell(at[0][x], at[1][y], at[2][z])]
		if cell == 0 {
			continue
		}
		// The floor under the weight lets a far point stand in for a near one that is in solid.
		weight := share[0][x]*share[1][y]*share[2][z] + 1e-6
		total += weight
		for _, s := range g.samples[cell>>8-1:][:cell&0xff] {
			scale := weight * styleValue(styles, s.style)
			for i := range 3 {
				ambient[i] += scale * float32(s.ambient[i])
				directed[i] += scale * float32(s.directed[i])
				direction[i] += weight * float32(s.direction[i])
			}
		}
	}
	if total == 0 {
		return ambient, directed, direction, false
	}
	scale := 1 / (total * NeutralLight)
	return ambient.Mul(scale), directed.Mul(scale), direction.Mul(1 / (total * math.MaxInt8)), true
}

// between returns the two of count samples that a position lies between, and the share of each.
func between(position float32, count int32) (at [2]int32, share [2]float32) {
	position = clamp(position, 0, float32(count-1))
	low := int32(position)
	fraction := position - float32(low)
	return [2]int32{low, min(low+1, count-1)}, [2]float32{1 - fraction, fraction}
}

// clamp takes NaN for low.
func clamp(v, low, high float32) float32 {
	switch {
	case v > high:
		return high
	case v >= low:
		return v
	}
	return low
}

func (m *Map) floorLight(point mgl32.Vec3, styles []float32) (light mgl32.Vec3, ok bool) {
	floor, weights := m.floors.below(m, point)
	if floor == nil {
		return light, false
	}
	var uv mgl32.Vec2
	for i, weight := range weights {
		v := &m.Vertices[floor.corners[i]]
		uv = uv.Add(v.LightUV.Mul(weight))
		light = light.Add(mgl32.Vec3{float32(v.Light.R), float32(v.Light.G), float32(v.Light.B)}.Mul(weight))
	}
	if lightmap := &m.Faces[floor.face].Lightmap; len(lightmap.Layers) > 0 {
		light = lightmap.sample(uv, styles)
	}
	return light.Mul(1.0 / NeutralLight), true
}

func (lm *Lightmap) sample(uv mgl32.Vec2, styles []float32) (light mgl32.Vec3) {
	x, across := between(uv[0], lm.Width)
	y, down := between(uv[1], lm.Height)
	for _, layer := range lm.Layers {
		scale := styleValue(styles, layer.Style)
		for corner := range 4 {
			rgb := layer.RGB[3*(y[corner>>1]*lm.Width+x[corner&1]):]
			for i := range light {
				light[i] += scale * across[corner&1] * down[corner>>1] * float32(rgb[i])
			}
		}
	}
	return light
}
