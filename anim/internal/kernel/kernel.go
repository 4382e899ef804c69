// Package kernel holds the loops that run over every joint of a pose. Each has
// a portable form, and one in AVX2 that tests hold equal to it.
package kernel

import "footfall/anim/internal/geom"

// Lanes is the number of joints in a Block.
const Lanes = 8

// Row holds one number for each joint of a Block.
type Row [Lanes]float32

// Block holds the local transforms of eight joints, a Row for each component.
type Block [10]Row

// The first Row of each part of a Block. A rotation is x, y, z and w, and need
// not be of unit length.
const (
	Rotation    = 0
	Translation = 4
	Scale       = 7
)

// Blocks returns how many Blocks hold that many joints.
func Blocks(joints int) int { return (joints + Lanes - 1) / Lanes }

// Mix samples a clip a fraction f of the way from frame a to frame b, whose
// rotations agree in sign, and moves each joint of pose towards the result by
// weight times its mask. Rotations take the short arc.
func Mix(pose, a, b []Block, mask []Row, f, weight float32) {
	mix(pose, a[:len(pose)], b[:len(pose)], mask[:len(pose)], f, weight)
}

// Compose turns local transforms into matrices, eight for each Block.
func Compose(matrices []geom.Matrix, pose []Block) { compose(matrices[:Lanes*len(pose)], pose) }

// Gather sets dst[i] to left[index[i]] times right[i], in order. With all
// three the same slice and parents for index, it takes a skeleton from local
// space to model space. Every index must be within left: assembly trusts it.
func Gather(dst, left []geom.Matrix, index []int32, right []geom.Matrix) {
	gather(dst[:len(index)], left, index, right[:len(index)])
}

// Transform multiplies each of matrices on the left by m.
func Transform(m *geom.Matrix, matrices []geom.Matrix) { transform(m, matrices) }

func mixPortable(pose, a, b []Block, mask []Row, f, weight float32) {
	for i := range pose {
		p, a, b := &pose[i], &a[i], &b[i]
		for l := range Lanes {
			take := mask[i][l] * weight
			keep, signed := 1-take, take
			if p[0][l]*a[0][l]+p[1][l]*a[1][l]+p[2][l]*a[2][l]+p[3][l]*a[3][l] < 0 {
				signed = -take
			}
			for c := Rotation; c < Translation; c++ {
				p[c][l] = p[c][l]*keep + (a[c][l]+(b[c][l]-a[c][l])*f)*signed
			}
			for c := Translation; c < len(p); c++ {
				p[c][l] = p[c][l]*keep + (a[c][l]+(b[c][l]-a[c][l])*f)*take
			}
		}
	}
}

// leastNorm keeps a zero rotation, as in an unused lane, from dividing by zero.
const leastNorm = 1e-20

func composePortable(matrices []geom.Matrix, pose []Block) {
	for i := range matrices {
		p, l := &pose[i/Lanes], i%Lanes
		x, y, z, w := p[0][l], p[1][l], p[2][l], p[3][l]
		k := 2 / (x*x + y*y + z*z + w*w + leastNorm)
		kx, ky, kz := k*x, k*y, k*z
		sx, sy, sz := p[Scale][l], p[Scale+1][l], p[Scale+2][l]
		matrices[i] = geom.Matrix{
			(1 - ky*y - kz*z) * sx, (kx*y - kz*w) * sy, (kx*z + ky*w) * sz, p[Translation][l],
			(kx*y + kz*w) * sx, (1 - kx*x - kz*z) * sy, (ky*z - kx*w) * sz, p[Translation+1][l],
			(kx*z - ky*w) * sx, (ky*z + kx*w) * sy, (1 - kx*x - ky*y) * sz, p[Translation+2][l],
		}
	}
}

func gatherPortable(dst, left []geom.Matrix, index []int32, right []geom.Matrix) {
	for i, j := range index {
		dst[i] = geom.Mul(&left[j], &right[i])
	}
}

func transformPortable(m *geom.Matrix, matrices []geom.Matrix) {
	for i := range matrices {
		matrices[i] = geom.Mul(m, &matrices[i])
	}
}
