package gl

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// stream holds the polygons that the front end has projected itself, which are sent
// anew in each frame.
type stream struct {
	mesh     *opengl.Mesh[vertex]
	vertices []vertex
	indices  []uint32
	grown    []frame.Vertex
}

// addPolygons lists the draws of some polygons, in their order.
func (r *Rasteriser) addPolygons(polygons []frame.Polygon) {
	s := &r.stream
	var d *draw
	var last frame.Paint
	var lastInHand bool
	for i := range polygons {
		p := &polygons[i]
		var lit *lightmap
		var page *opengl.Texture
		if p.Shading == frame.ShadeLightmap {
			lit = r.lightmaps.place(p.Lightmap)
			r.lightmaps.refresh(lit, p.Lightmap)
			page = lit.page
		}
		// A polygon's colour is in its vertices.
		paint, inHand := p.Paint, r.frame.Vertices[p.First].Z > (1+handShare)/frame.NearPlane
		paint.Colour, paint.Lightmap = 0, nil
		if d == nil || paint != last || page != d.lightmap || inHand != lastInHand {
			last, lastInHand, d = paint, inHand, r.addDraw(polygonProgram, &p.Paint, s.mesh.Triangles(len(s.indices), 0))
			d.setLightmap(page)
			d.mode.TwoSided, d.block.placement, d.block.depthRange = true, [12]float32{0: 1, 5: 1, 10: 1}, worldDepth(1)
			d.setPass(plainPass())
			d.block.flags |= vertexAlpha
			if inHand {
				d.block.depthRange = handDepth()
			}
		}
		s.add(r.frame.List, p, lit, inHand)
		d.triangles.Count = len(s.indices) - d.triangles.First
	}
}

// add takes a polygon from the screen back to the view.
func (s *stream) add(l *frame.List, p *frame.Polygon, lit *lightmap, inHand bool) {
	corners, base := l.Corners(p), uint32(len(s.vertices))
	if p.Blend <= frame.Masked && p.Layer == frame.Alone {
		var shape frame.Shape
		shape.Set(l, p)
		s.grown = shape.AppendGrown(s.grown[:0])
		corners = s.grown
	}
	nearness, tint, opacity := float32(1), colourOf(p.Colour), float32(p.Colour>>24)/255
	if inHand {
		nearness = frame.HandNearness
	}
	if p.Texture != nil {
		tint = tint.Mul(frame.NeutralLight / 255.0)
	}
	centreX, centreY, perPixel := float32(l.Width)/2, float32(l.Height)/2, 1/l.Focal
	for i := range corners {
		c := &corners[i]
		ahead := nearness / c.Z
		s.vertices = append(s.vertices, vertex{
			position:    mgl32.Vec3{(c.X - centreX) * ahead * perPixel, (c.Y - centreY) * ahead * perPixel, ahead},
			coordinates: mgl32.Vec2{c.U, c.V}, light: tint.Vec4(opacity * (1 - c.Fade)),
		})
		switch v := &s.vertices[len(s.vertices)-1]; p.Shading {
		case frame.ShadeLightmap:
			lit.light(v, c.Light[0], c.Light[1])
		case frame.ShadeVertex:
			v.light[0], v.light[1], v.light[2] = c.Light[0]/255, c.Light[1]/255, c.Light[2]/255
		}
	}
	s.indices = appendFan(s.indices, base, uint32(len(s.vertices)))
}

// send gives the card the polygons that were added since it was last called.
func (s *stream) send() {
	s.mesh.SetVertices(s.vertices, opengl.OneFrame)
	s.mesh.SetIndices(s.indices, opengl.OneFrame)
	s.vertices, s.indices = s.vertices[:0], s.indices[:0]
}
