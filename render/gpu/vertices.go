package gpu

import (
	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

// The layout of a vertex is described in shaders/common.kage.

// chooseLevel asks the shader to pick a mip level for each pixel.
const chooseLevel = -1

func (g *geometry) writePolygon(p *piece) {
	from := p.polygon
	red, green, blue, opacity := frame.Unpack(from.Colour)
	// A corner's light is scale times its own, plus offset.
	scale, offset := float32(1), [3]float32{}
	switch {
	case from.Shading == frame.ShadeLightmap:
		offset = [3]float32{p.lightmap.x, p.lightmap.y}
	case from.Shading == frame.ShadeVertex:
		scale = 1.0 / 255
	case from.Shading == frame.ShadeFlat && from.Texture == nil:
		scale, offset = 0, [3]float32{red / 255, green / 255, blue / 255}
	case from.Shading == frame.ShadeFlat:
		scale, offset = 0, [3]float32{red / 510, green / 510, blue / 510}
	}
	vertices := g.vertices[p.vertices.first:p.vertices.end]
	var shape frame.Shape
	var corners [bsp.MaxPolygonCorners + 8]frame.Vertex // clipping adds a few
	shape.Set(g.list, from)
	for i, c := range shape.AppendGrown(corners[:0]) {
		vertices[i] = ebiten.Vertex{
			DstX: c.X + g.x, DstY: c.Y + g.y, SrcX: float32(from.Lamps), SrcY: chooseLevel,
			ColorR: (c.Light[0]*scale + offset[0]) * c.Z, ColorG: (c.Light[1]*scale + offset[1]) * c.Z,
			ColorB: (c.Light[2]*scale + offset[2]) * c.Z, ColorA: opacity / 255,
			Custom0: c.U * c.Z, Custom1: c.V * c.Z, Custom2: c.Z, Custom3: c.Fade * c.Z,
		}
	}
	indices := g.indices[p.indices.first:p.indices.end]
	for i := uint32(2); i < uint32(len(vertices)); i++ {
		indices[0], indices[1], indices[2] = p.base, p.base+i-1, p.base+i
		indices = indices[3:]
	}
}

// numberPoints counts the points that a mesh's triangles use, which is about half
// of them. A point in use is numbered from 1, and no other has a number that is
// higher than all before it.
func (p *piece) numberPoints() {
	numbers, twins := p.numbers, []uint32(nil)
	clear(numbers)
	for corners := range p.mesh.Kept() {
		numbers[corners[0]], numbers[corners[1]], numbers[corners[2]] = 1, 1, 1
	}
	if p.passes == depthOnly {
		twins = p.mesh.Twins
	}
	for i, twin := range twins {
		used := numbers[i]
		numbers[i] = 0
		numbers[twin] |= used
	}
	count := uint32(0)
	for i, used := range numbers {
		count += used
		numbers[i] = count
	}
	for i, twin := range twins {
		numbers[i] = numbers[twin]
	}
	p.vertices.end, p.indices.end = int(count), 3*p.mesh.Count()
}

func (g *geometry) writeMesh(p *piece) {
	m, numbers := p.mesh, p.numbers
	vertices, count := g.vertices[p.vertices.first:p.vertices.end], uint32(0)
	for i, number := range numbers {
		if number <= count {
			continue
		}
		point, v := &m.Points[i], &vertices[count]
		red, green, blue, _ := frame.Unpack(point.Colour)
		scale := point.Z * (1.0 / 255)
		v.DstX, v.DstY, v.SrcX, v.SrcY = point.X+g.x, point.Y+g.y, 0, float32(m.Level)
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = red*scale, green*scale, blue*scale, 1
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = 0, 0, point.Z, 0
		if m.Texture != nil {
			v.Custom0, v.Custom1 = m.UVs[i][0]*point.Z, m.UVs[i][1]*point.Z
		}
		count = number
	}
	indices, base := g.indices[p.indices.first:p.indices.end], p.base-1
	for corners := range m.Kept() {
		indices[0], indices[1], indices[2] = base+numbers[corners[0]], base+numbers[corners[1]], base+numbers[corners[2]]
		indices = indices[3:]
	}
}
