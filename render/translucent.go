package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// addTranslucent takes the triangles out of the posed meshes whose material is
// blended. Each becomes a polygon, so that it is sorted among all the others, and
// with water and smoke.
func (c *crowd) addTranslucent() {
	for i := range c.actors {
		a := &c.actors[i]
		for j := range a.parts {
			p := &a.parts[j]
			for k := range p.meshes {
				if m := &p.meshes[k]; p.Meshes[k].Material.Blended {
					c.r.addTriangles(m, p.detail.meshes[k].Alphas, a.View == InHand)
					m.Patches = m.Patches[:0]
				}
			}
		}
	}
}

// addTriangles adds a mesh as blended polygons. Alphas go with its points, but for
// those that clipping made.
func (r *Renderer) addTriangles(m *frame.Mesh, alphas []uint8, inHand bool) {
	how := finish{nearness: 1, Paint: frame.Paint{Texture: m.Texture, Shading: frame.ShadeVertex, Colour: 0xff000000, Blend: frame.Over, Smooth: m.Smooth}}
	if inHand {
		// Polygons are cut at nearPlane. Further along the same rays, a figure in the hand
		// comes to the same pixels and is cut at handPlane.
		how.nearness = handNearness * nearPlane / handPlane
	}
	v := &r.view
	for corners := range m.Kept() {
		var centre mgl32.Vec3
		r.clipper.corners = r.clipper.corners[:0]
		for _, index := range corners {
			p, uv := &m.Points[index], m.UVs[index]
			red, green, blue, _ := frame.Unpack(p.Colour)
			at := mgl32.Vec3{(p.X - v.width/2) / v.focal, (p.Y - v.height/2) / v.focal, 1}.Mul(how.nearness / p.Z)
			r.clipper.corners = append(r.clipper.corners, frame.Vertex{
				X: at[0], Y: at[1], Z: at[2], U: uv[0], V: uv[1], Light: [3]float32{red, green, blue},
				Fade: 1 - float32(alphas[unclipped(index, corners, len(alphas))])/255,
			})
			centre = centre.Add(at)
		}
		how.order = centre.Len() / (3 * how.nearness)
		r.emit(&how)
	}
}

// unclipped returns a point that is one of a mesh's own count: this one or, if clipping
// made it, another of its triangle's. Every triangle has such a corner.
func unclipped(point uint32, corners *[3]uint32, count int) uint32 {
	if int(point) < count {
		return point
	}
	return min(corners[0], corners[1], corners[2])
}
