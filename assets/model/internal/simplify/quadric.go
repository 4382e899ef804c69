package simplify

import "github.com/go-gl/mathgl/mgl64"

// quadric sums the weighted squares of a point's distances from planes, after
// Garland and Heckbert.
type quadric struct{ xx, xy, xz, yy, yz, zz, x, y, z, constant float64 }

// plane returns the quadric of the plane through a point with a unit normal.
func plane(through, n mgl64.Vec3, weight float64) quadric {
	d, w := -n.Dot(through), n.Mul(weight)
	return quadric{
		w[0] * n[0], w[0] * n[1], w[0] * n[2], w[1] * n[1], w[1] * n[2], w[2] * n[2],
		w[0] * d, w[1] * d, w[2] * d, weight * d * d,
	}
}

func (q *quadric) add(o quadric) {
	*q = quadric{
		q.xx + o.xx, q.xy + o.xy, q.xz + o.xz, q.yy + o.yy, q.yz + o.yz, q.zz + o.zz,
		q.x + o.x, q.y + o.y, q.z + o.z, q.constant + o.constant,
	}
}

func (q *quadric) at(p mgl64.Vec3) float64 {
	x, y, z := p[0], p[1], p[2]
	return x*(q.xx*x+2*(q.xy*y+q.xz*z+q.x)) + y*(q.yy*y+2*(q.yz*z+q.y)) + z*(q.zz*z+2*q.z) + q.constant
}
