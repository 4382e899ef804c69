package model

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/surface"
)

// surfacesOf returns what shots meet of each level: whatever is drawn. Skin is a
// standing pose.
func surfacesOf(levels <-chan Level, skin []anim.Matrix) (surfaces []*surface.Surface) {
	for level := range levels {
		meshes := make([]surface.Mesh, len(level.Meshes))
		for i := range meshes {
			meshes[i] = level.Meshes[i].surface()
		}
		surfaces = append(surfaces, surface.New(meshes, skin))
	}
	return surfaces
}

func (m *Mesh) surface() surface.Mesh {
	out := surface.Mesh{Vertices: make([]surface.Vertex, len(m.Vertices)), Indices: m.Indices, TwoSided: m.Material.TwoSided}
	out.Material = strings.ToLower(m.Material.Name)
	for i, v := range m.Vertices {
		out.Vertices[i] = surface.Vertex{Position: v.Position, Bones: v.Bones, Weights: v.Weights}
	}
	if m.Material.Masked || m.Material.Blended {
		out.Mask = alphaMask{m}
	}
	return out
}

// alphaMask finds a mesh's holes by its alpha.
type alphaMask struct{ *Mesh }

// Solid implements surface.Mask. What is see-through counts wherever any of it shows.
func (m alphaMask) Solid(corners [3]uint32, shares [3]float32) bool {
	var (
		uv      mgl32.Vec2
		opacity float32
	)
	for i, corner := range corners {
		v := &m.Vertices[corner]
		uv, opacity = uv.Add(v.UV.Mul(shares[i])), opacity+float32(v.Colour.A)/255*shares[i]
	}
	alpha := m.Material.alphaAt(uv)
	switch {
	case m.Material.Blended:
		return float32(alpha)*opacity >= 1
	case m.Material.Cutoff == 0:
		return alpha >= 128
	}
	return alpha >= m.Material.Cutoff
}

// alphaAt returns the alpha of the nearest texel.
func (m *Material) alphaAt(uv mgl32.Vec2) uint8 {
	if m.Texture == nil {
		return 255
	}
	r := m.Texture.Rect
	return m.Texture.NRGBAAt(r.Min.X+texel(uv[0], r.Dx(), m.Wrap[0]), r.Min.Y+texel(uv[1], r.Dy(), m.Wrap[1])).A
}

// texel returns which of so many texels a coordinate falls in.
func texel(coordinate float32, size int, wrap Wrap) int {
	x := float64(coordinate)
	switch wrap {
	case Repeat:
		x -= math.Floor(x)
	case Mirror:
		x = math.Abs(math.Remainder(x, 2))
	}
	return min(int(min(max(x, 0), 1)*float64(size)), size-1)
}
