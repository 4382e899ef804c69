package gpu

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render/internal/frame"
)

// batchVertices is about the most that one draw takes. Ebitengine copies them
// twice, and so few stay in the cache in between.
const batchVertices = 2048

// state is what all the triangles of one draw have in common.
type state struct {
	texture, overlay *texture
	page             *ebiten.Image
	shading          frame.Shading
	blend            frame.Blend
	warp, smooth     bool
	wrap             [2]frame.Wrap
	coat             bool
	test             frame.AlphaTest
	// fogged says that the vertices have their fog already.
	fogged bool
	veil   uint32
	passes passes
}

// passes says when a solid batch is drawn. A mesh with twin points is made twice:
// depth needs only one of each, and copying vertices is most of Ebitengine's cost.
type passes uint8

const (
	allPasses passes = iota
	depthOnly
	colourOnly
)

// batch is one draw. Its indices count from its own first vertex.
type batch struct {
	state
	vertices, indices span
}

type span struct{ first, end int }

// piece is a polygon or a mesh, and its place among the vertices and indices.
type piece struct {
	state
	polygon  *frame.Polygon
	lightmap *lightmap
	mesh     *frame.Mesh
	// numbers holds, for each of a mesh's points, its number among those in use.
	numbers           []uint32
	vertices, indices span
	// base is the number of its first vertex in its batch.
	base uint32
}

// geometry turns a list into the vertices that Ebitengine takes, in few batches.
type geometry struct {
	images *images
	list   *frame.List
	// x and y are the picture's corner in the image that is drawn to.
	x, y float32

	// pieces holds the meshes, then the solid polygons, then the blended ones.
	pieces []piece
	// order holds a sort key above each solid piece's index.
	order    []uint64
	numbers  []uint32
	vertices []ebiten.Vertex
	indices  []uint32
	// batches starts with those that are solid.
	batches []batch
	solid   int

	number, write func(worker, piece int)
}

func newGeometry(images *images) *geometry {
	g := &geometry{images: images}
	g.number = func(_, i int) { g.pieces[i].numberPoints() }
	g.write = func(_, i int) {
		if p := &g.pieces[i]; p.mesh != nil {
			g.writeMesh(p)
		} else {
			g.writePolygon(p)
		}
	}
	return g
}

func (g *geometry) verticesOf(b *batch) []ebiten.Vertex {
	return g.vertices[b.vertices.first:b.vertices.end]
}

func (g *geometry) indicesOf(b *batch) []uint32 { return g.indices[b.indices.first:b.indices.end] }

func (g *geometry) build(l *frame.List, corner image.Point) {
	g.list, g.x, g.y = l, float32(corner.X), float32(corner.Y)
	g.pieces, g.batches = g.pieces[:0], g.batches[:0]
	g.addMeshes()
	g.addPolygons(l.Solid)
	g.sortSolid()
	for _, key := range g.order {
		g.place(&g.pieces[uint32(key)])
	}
	g.solid = len(g.batches)
	g.addPolygons(l.Blended)
	for i := len(g.order); i < len(g.pieces); i++ {
		g.place(&g.pieces[i])
	}
	if len(g.batches) == 0 {
		return
	}
	last := &g.batches[len(g.batches)-1]
	g.vertices, g.indices = frame.Resize(g.vertices, last.vertices.end), frame.Resize(g.indices, last.indices.end)
	g.list.Workers.Run(len(g.pieces), g.write)
}

func (g *geometry) addMeshes() {
	points := 0
	for i := range g.list.Meshes {
		points += 2 * len(g.list.Meshes[i].Points)
	}
	g.numbers = frame.Resize(g.numbers, points)
	numbers := g.numbers
	for i := range g.list.Meshes {
		m := &g.list.Meshes[i]
		p := piece{state: state{texture: g.images.texture(m.Texture), smooth: m.Smooth, fogged: m.Texture == nil}, mesh: m, numbers: numbers[:len(m.Points)]}
		if m.Texture != nil {
			p.wrap, p.veil = m.Texture.Wrap, m.Veil
		}
		if m.Masked {
			p.blend = frame.Masked
		} else if m.Twins != nil {
			g.pieces = append(g.pieces, piece{state: state{passes: depthOnly}, mesh: m, numbers: p.numbers})
			numbers = numbers[len(m.Points):]
			p.passes, p.numbers = colourOnly, numbers[:len(m.Points)]
		}
		g.pieces, numbers = append(g.pieces, p), numbers[len(m.Points):]
	}
	g.list.Workers.Run(len(g.pieces), g.number)
}

func (g *geometry) addPolygons(polygons []frame.Polygon) {
	for i := range polygons {
		from := &polygons[i]
		p := piece{polygon: from, vertices: span{end: int(from.Count)}, indices: span{end: 3 * int(from.Count-2)}}
		p.texture, p.overlay = g.images.texture(from.Texture), g.images.texture(from.Overlay)
		p.shading, p.blend, p.warp, p.smooth = from.Shading, from.Blend, from.Warp, from.Smooth
		p.coat, p.test = from.Layer == frame.Coat, from.Test
		if from.Texture != nil {
			p.wrap = from.Wrap()
		}
		if from.Shading == frame.ShadeLightmap {
			p.lightmap = g.images.lightmap(from.Lightmap)
			p.page = p.lightmap.page
		}
		g.pieces = append(g.pieces, p)
	}
}

// sortSolid brings together the pieces that may share a batch. Within one they
// come last first, since of two at the same depth the card shows the later.
func (g *geometry) sortSolid() {
	g.order = g.order[:0]
	for i := range g.pieces {
		p, key := &g.pieces[i], uint64(g.pieces[i].passes)<<8
		if p.texture != nil {
			key |= uint64(p.texture.number) << 10
		}
		if p.lightmap != nil {
			key |= uint64(uint8(p.lightmap.pageNumber))
		}
		g.order = append(g.order, key<<32|uint64(i))
	}
	slices.SortFunc(g.order, func(a, b uint64) int { return cmp.Compare(b, a) })
}

// place moves a piece, whose spans start at 0, to the end of the last batch or of a new one.
func (g *geometry) place(p *piece) {
	var last batch
	if len(g.batches) > 0 {
		last = g.batches[len(g.batches)-1]
	}
	vertex, index := last.vertices.end, last.indices.end
	if len(g.batches) == 0 || last.state != p.state || vertex-last.vertices.first > batchVertices {
		g.batches = append(g.batches, batch{p.state, span{first: vertex}, span{first: index}})
	}
	b := &g.batches[len(g.batches)-1]
	p.vertices, p.indices = span{vertex, vertex + p.vertices.end}, span{index, index + p.indices.end}
	b.vertices.end, b.indices.end, p.base = p.vertices.end, p.indices.end, uint32(vertex-b.vertices.first)
}
