package surface

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
)

// slack widens boxes, in the pose's units, by more than rounding can narrow them.
const slack = 1e-4

// Ray runs from a point along a unit direction, as far as Reach.
type Ray struct {
	From, Direction mgl32.Vec3
	Reach           float32
	// BothSides has the backs of all triangles stop it too, as they must for a thing in
	// flight, which a moving body may have come round since its last step.
	BothSides bool
}

// Hit is where a ray met a triangle.
type Hit struct {
	Distance float32
	// Corners are the triangle's, and Shares say how much of each is in the point.
	Corners [3]*Vertex
	Shares  [3]float32
	// Material is its mesh's.
	Material string
}

// Tracer is the working space for rays, on one goroutine. The zero Tracer is ready.
type Tracer struct {
	// bones take the bind pose to a frame in which the ray runs up Z from the
	// origin, so that it meets whatever covers X = Y = 0.
	bones     []geom.Matrix
	bothSides bool
	nearest   Hit
}

// Trace returns the first triangle of a surface, posed by skin matrices, that a
// ray meets. It allocates only while the
// Tracer grows.
func (t *Tracer) Trace(s *Surface, skin []geom.Matrix, ray Ray) (Hit, bool) {
	frame := rayFrame(ray.From, ray.Direction)
	t.bones, t.bothSides, t.nearest = append(t.bones[:0], skin...), ray.BothSides, Hit{Distance: ray.Reach}
	kernel.Transform(&frame, t.bones)
	if len(s.nodes) > 0 {
		t.visit(s, 0)
	}
	return t.nearest, t.nearest.Corners[0] != nil
}

// visit tries a node's nearer child first, since what is met there may hide the other.
func (t *Tracer) visit(s *Surface, at int32) {
	n := &s.nodes[at]
	if !t.mayMeet(s.boxes[n.boxes.first:n.boxes.end]) {
		return
	}
	if n.second == 0 {
		for _, each := range s.triangles[n.triangles.first:n.triangles.end] {
			t.meet(&s.meshes[each.mesh], each.corners)
		}
		return
	}
	near, far := at+1, n.second
	if t.depth(s, far) < t.depth(s, near) {
		near, far = far, near
	}
	t.visit(s, near)
	t.visit(s, far)
}

// depth returns roughly how far along the ray a node is.
func (t *Tracer) depth(s *Surface, at int32) float32 {
	boxes := s.nodes[at].boxes
	if boxes.first == boxes.end {
		return 0
	}
	b := &s.boxes[boxes.first]
	centre, _ := b.along(t.bones[b.bone][8:])
	return centre
}

// along returns where a row of its bone's matrix puts a box, and how far it reaches either way.
func (b *box) along(row []float32) (centre, half float32) {
	x, y, z := row[0], row[1], row[2]
	return x*b.centre[0] + y*b.centre[1] + z*b.centre[2] + row[3], geom.Abs(x)*b.half[0] + geom.Abs(y)*b.half[1] + geom.Abs(z)*b.half[2] + slack
}

// Posed returns the corners of the triangle, posed by skin matrices.
func (h *Hit) Posed(skin []geom.Matrix) (corners [3]mgl32.Vec3) {
	for i, v := range h.Corners {
		corners[i] = v.skinned(skin).Array()
	}
	return corners
}

// rayFrame returns the rigid transform that lays a ray along Z.
func rayFrame(from, direction mgl32.Vec3) (m geom.Matrix) {
	across := mgl32.Vec3{0, 0, 1}
	if mgl32.Abs(direction[2]) > 0.7 {
		across = mgl32.Vec3{1, 0, 0}
	}
	x := across.Cross(direction).Normalize()
	for row, axis := range [...]mgl32.Vec3{x, direction.Cross(x), direction} {
		copy(m[4*row:], axis[:])
		m[4*row+3] = -axis.Dot(from)
	}
	return m
}

// mayMeet reports whether posed boxes reach to all four sides of the ray, as they
// must for their convex hull to hold it, and come before what it has met so far.
func (t *Tracer) mayMeet(boxes []box) bool {
	var left, right, below, above, before bool
	for i := range boxes {
		b := &boxes[i]
		m := &t.bones[b.bone]
		if !left || !right {
			x, half := b.along(m[0:4])
			left, right = left || x <= half, right || x >= -half
		}
		if !below || !above {
			y, half := b.along(m[4:8])
			below, above = below || y <= half, above || y >= -half
		}
		if !before {
			z, half := b.along(m[8:12])
			before = z-half < t.nearest.Distance
		}
		if left && right && below && above && before {
			return true
		}
	}
	return len(boxes) == 0
}

// meet keeps a triangle if it is the nearest yet.
func (t *Tracer) meet(mesh *Mesh, corners [3]uint32) {
	vertices := [3]*Vertex{&mesh.Vertices[corners[0]], &mesh.Vertices[corners[1]], &mesh.Vertices[corners[2]]}
	a, b, c := vertices[0].skinned(t.bones), vertices[1].skinned(t.bones), vertices[2].skinned(t.bones)
	u, v, w := side(b, c), side(c, a), side(a, b)
	front, back := u <= 0 && v <= 0 && w <= 0, u >= 0 && v >= 0 && w >= 0
	if front == back || back && !mesh.TwoSided && !t.bothSides {
		return
	}
	area := u + v + w
	shares := [3]float32{float32(u / area), float32(v / area), float32(w / area)}
	distance := shares[0]*a.Z + shares[1]*b.Z + shares[2]*c.Z
	if distance >= 0 && distance < t.nearest.Distance && (mesh.Mask == nil || mesh.Mask.Solid(corners, shares)) {
		t.nearest = Hit{distance, vertices, shares, mesh.Material}
	}
}

// side says which side of an edge the ray is on. The products are exact, so the two
// triangles along an edge agree, and no ray slips between them.
func side(a, b geom.Vec) float64 {
	return float64(a.X)*float64(b.Y) - float64(a.Y)*float64(b.X)
}
