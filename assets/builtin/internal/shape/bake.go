package shape

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vertex is a corner with its final colour.
type Vertex struct {
	Corner
	// Colour is linear RGB, darkened by ambient occlusion.
	Colour Vec
}

// Mesh holds the triangles that share a material.
type Mesh struct {
	// Flags holds Tint, Glow and the zone.
	Flags    Paint
	Vertices []Vertex
	Indices  []uint16
}

// Bake welds the part into one mesh for each material, and darkens each vertex
// by how much of the part hems it in within reach metres.
func (p Part) Bake(reach float64) []Mesh {
	type key struct {
		at, normal cell
		paint      Paint
	}
	var meshes []Mesh
	shade := newOccluder(p, reach)
	materials := map[Paint]bool{}
	for _, face := range p {
		materials[face.Paint.flags()] = true
	}
	for _, flags := range slices.Sorted(maps.Keys(materials)) {
		mesh, index := Mesh{Flags: flags}, map[key]uint16{}
		for _, face := range p {
			if face.Paint.flags() != flags {
				continue
			}
			for _, c := range face.Corners {
				k := key{cellOf(c.At), cellOf(c.Normal.Mul(0.01)), face.Paint}
				if _, found := index[k]; !found {
					index[k] = uint16(len(mesh.Vertices))
					colour := face.Paint.linear()
					if flags&Glow == 0 {
						colour = colour.Mul(shade.light(c, face.centre()))
					}
					mesh.Vertices = append(mesh.Vertices, Vertex{c, colour})
				}
				mesh.Indices = append(mesh.Indices, index[k])
			}
		}
		meshes = append(meshes, mesh)
	}
	return meshes
}

func (p Paint) linear() (rgb Vec) {
	for i := range rgb {
		c := float64(p>>(16-8*i)&0xff) / 255
		rgb[i] = c / 12.92
		if c > 0.04045 {
			rgb[i] = math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return rgb
}

// blocker is a triangle made ready for rays.
type blocker struct {
	origin, u, v, normal, centre Vec
	radius                       float64
}

type occluder struct {
	blockers, near []blocker
	rays           []Vec // about +Z, denser towards it as the cosine law asks
	reach          float64
}

func newOccluder(p Part, reach float64) *occluder {
	const rays = 40
	o := &occluder{reach: reach}
	for i := range rays {
		r := math.Sqrt((float64(i) + 0.5) / rays)
		sin, cos := math.Sincos((float64(i) + 0.3) * 2 * math.Pi / (math.Phi * math.Phi))
		o.rays = append(o.rays, Vec{r * cos, r * sin, math.Sqrt(1 - r*r)})
	}
	for _, f := range p {
		b := blocker{origin: f.Corners[0].At, centre: f.centre()}
		b.u, b.v = f.Corners[1].At.Sub(b.origin), f.Corners[2].At.Sub(b.origin)
		b.normal = b.u.Cross(b.v)
		for _, c := range f.Corners {
			b.radius = max(b.radius, c.At.Sub(b.centre).Len())
		}
		o.blockers = append(o.blockers, b)
	}
	return o
}

// light returns the share of ambient light that reaches a corner of the face
// with the given centre. Only surfaces that face the corner block it: otherwise
// a vertex tucked under a plate would go black and stain what shows.
func (o *occluder) light(c Corner, centre Vec) float64 {
	const depth, underside = 0.85, 0.16
	from := c.At.Add(c.Normal.Mul(o.reach * 0.0113)).Add(centre.Sub(c.At).Mul(0.0317))
	o.near = o.near[:0]
	for i := range o.blockers {
		b := &o.blockers[i]
		to, limit := b.centre.Sub(from), o.reach+b.radius
		if to.Dot(to) < limit*limit && to.Dot(b.normal) < 0 && to.Dot(c.Normal) > -b.radius {
			o.near = append(o.near, *b)
		}
	}
	tangent := c.Normal.Cross(Vec{0.0123, 0.9, 0.4321}).Normalize()
	frame := mgl64.Mat3FromCols(tangent, c.Normal.Cross(tangent), c.Normal)
	blocked := 0.0
	for _, ray := range o.rays {
		ray, nearest := frame.Mul3x1(ray), o.reach
		for i := range o.near {
			nearest = o.near[i].hit(from, ray, nearest)
		}
		blocked += 1 - nearest*nearest/(o.reach*o.reach)
	}
	return (1 - depth*blocked/float64(len(o.rays))) * (1 - underside*(1-c.Normal.Y())/2)
}

// hit returns the distance along the ray to the blocker's front, or limit if
// that is nearer.
func (b *blocker) hit(from, ray Vec, limit float64) float64 {
	facing := -ray.Dot(b.normal)
	offset := from.Sub(b.origin)
	height := offset.Dot(b.normal)
	if facing <= 0 || height >= limit*facing {
		return limit
	}
	sweep := offset.Cross(ray)
	u, v := b.v.Dot(sweep), -b.u.Dot(sweep)
	if u < 0 || v < 0 || u+v > facing {
		return limit
	}
	return height / facing
}
