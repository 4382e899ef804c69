//go:build !amd64 || purego

package kernel

import "footfall/anim/internal/geom"

func mix(pose, a, b []Block, mask []Row, f, weight float32) { mixPortable(pose, a, b, mask, f, weight) }

func compose(matrices []geom.Matrix, pose []Block) { composePortable(matrices, pose) }

func gather(dst, left []geom.Matrix, index []int32, right []geom.Matrix) {
	gatherPortable(dst, left, index, right)
}

func transform(m *geom.Matrix, matrices []geom.Matrix) { transformPortable(m, matrices) }
