package scene

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// nearlyOpaque is the alpha, out of 255, from which blending cannot be told from covering.
const nearlyOpaque = 250

// alphaCell is the side, in texels, of the squares that an alphaMap counts.
const alphaCell = 4

// AlphaMaps remembers where each texture is see-through.
type AlphaMaps map[*image.NRGBA]*alphaMap

// alphaMap is a summed-area table of the cells that hold a texel which is not opaque.
type alphaMap struct {
	columns, rows int
	// cells is how many of them the texture spans each way, which need not be whole.
	cells mgl32.Vec2
	sums  []int32
}

// Split sorts a primitive's triangles into those that hide all behind them and those
// that may not. It leaves out those that nothing shows of. Tools often mark a whole
// body as blended for the sake of its eyelashes, and solid triangles are far quicker
// to draw and cannot be sorted wrongly.
func (maps AlphaMaps) Split(p *Primitive) (solid, clear []uint32) {
	m := &p.Material
	if m.Alpha == Opaque || m.Alpha == Mask && m.Cutoff <= 0 {
		return p.Indices, nil
	}
	if m.Texture != nil && maps[m.Texture] == nil {
		maps[m.Texture] = newAlphaMap(m.Texture)
	}
	for t := range slices.Chunk(p.Indices, 3) {
		alpha := (p.Colour(t[0])[3] + p.Colour(t[1])[3] + p.Colour(t[2])[3]) / 3
		covers := m.Texture == nil || maps[m.Texture].opaque(p.UVs[t[0]], p.UVs[t[1]], p.UVs[t[2]], m.Wrap)
		switch {
		case m.Alpha == Mask && alpha < m.Cutoff, alpha <= 0:
		case covers && (m.Alpha == Mask || alpha >= nearlyOpaque/255.0):
			solid = append(solid, t...)
		default:
			clear = append(clear, t...)
		}
	}
	return solid, clear
}

func newAlphaMap(texture *image.NRGBA) *alphaMap {
	width, height := texture.Rect.Dx(), texture.Rect.Dy()
	a := &alphaMap{
		columns: (width + alphaCell - 1) / alphaCell, rows: (height + alphaCell - 1) / alphaCell,
		cells: mgl32.Vec2{float32(width) / alphaCell, float32(height) / alphaCell},
	}
	stride := a.columns + 1
	a.sums = make([]int32, stride*(a.rows+1))
	for y := range height {
		texels, cells := texture.Pix[y*texture.Stride:][:4*width], a.sums[(y/alphaCell+1)*stride+1:]
		for x := range width {
			if texels[4*x+3] < nearlyOpaque {
				cells[x/alphaCell] = 1
			}
		}
	}
	for y := 1; y <= a.rows; y++ {
		for i := y*stride + 1; i < (y+1)*stride; i++ {
			a.sums[i] += a.sums[i-1] + a.sums[i-stride] - a.sums[i-stride-1]
		}
	}
	return a
}

// opaque reports whether all the texels in the bounds of a triangle are.
func (a *alphaMap) opaque(p, q, r mgl32.Vec2, wrap [2]Wrap) bool {
	first, end := [2]int{}, [2]int{a.columns, a.rows}
	for axis := range 2 {
		low, high := min(p[axis], q[axis], r[axis]), max(p[axis], q[axis], r[axis])
		if wrap[axis] == Repeat {
			tile := float32(math.Floor(float64(low)))
			low, high = low-tile, high-tile
		}
		// A triangle that leaves the texture may show any of it.
		if low >= 0 && high <= 1 {
			first[axis], end[axis] = min(int(low*a.cells[axis]), end[axis]-1), min(int(high*a.cells[axis])+1, end[axis])
		}
	}
	top, bottom := a.sums[first[1]*(a.columns+1):], a.sums[end[1]*(a.columns+1):]
	return bottom[end[0]]-bottom[first[0]] == top[end[0]]-top[first[0]]
}
