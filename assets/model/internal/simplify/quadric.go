package simplify

// quadric sums the weighted squares of a point's distances from planes, after
// Garland and Heckbert.
type quadric struct{ xx, xy, xz, yy, yz, zz, x, y, z, constant float64 }

// plane returns the quadric of the plane through a point with a unit normal.
func plane(through, n Vec, weight float64) quadric {
	d, w := -n.dot(through), n.mul(weight)
	return quadric{
		w.X * n.X, w.X * n.Y, w.X * n.Z, w.Y * n.Y, w.Y * n.Z, w.Z * n.Z,
		w.X * d, w.Y * d, w.Z * d, weight * d * d,
	}
}

func (q *quadric) add(o quadric) {
	*q = quadric{
		q.xx + o.xx, q.xy + o.xy, q.xz + o.xz, q.yy + o.yy, q.yz + o.yz, q.zz + o.zz,
		q.x + o.x, q.y + o.y, q.z + o.z, q.constant + o.constant,
	}
}

func (q *quadric) at(p Vec) float64 {
	x, y, z := p.X, p.Y, p.Z
	return x*(q.xx*x+2*(q.xy*y+q.xz*z+q.x)) + y*(q.yy*y+2*(q.yz*z+q.y)) + z*(q.zz*z+2*q.z) + q.constant
}
