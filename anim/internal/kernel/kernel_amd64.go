//go:build !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"footfall/anim/internal/geom"
)

func mix(pose, a, b []Block, mask []Row, f, weight float32) {
	if cpu.X86.HasAVX2 {
		mixAVX2(pose, a, b, mask, f, weight)
		return
	}
	mixPortable(pose, a, b, mask, f, weight)
}

func compose(matrices []geom.Matrix, pose []Block) {
	if cpu.X86.HasAVX2 {
		composeAVX2(matrices, pose)
		return
	}
	composePortable(matrices, pose)
}

func gather(dst, left []geom.Matrix, index []int32, right []geom.Matrix) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(dst, left, index, right)
		return
	}
	gatherPortable(dst, left, index, right)
}

func transform(m *geom.Matrix, matrices []geom.Matrix) {
	if cpu.X86.HasAVX2 {
		transformAVX2(m, matrices)
		return
	}
	transformPortable(m, matrices)
}

//go:noescape
func mixAVX2(pose, a, b []Block, mask []Row, f, weight float32)

//go:noescape
func composeAVX2(matrices []geom.Matrix, pose []Block)

//go:noescape
func gatherAVX2(dst, left []geom.Matrix, index []int32, right []geom.Matrix)

//go:noescape
func transformAVX2(m *geom.Matrix, matrices []geom.Matrix)
