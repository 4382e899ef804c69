package skin

import (
	"golang.org/x/sys/cpu"

	"footfall/render/internal/frame"
)

func hasVector() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

//go:noescape
func placeVector(out *placed, vertices *vertex, count int, bones *Bone)

//go:noescape
func projectVector(out *frame.Point, from *placed, colours *uint32, groups int, stage *Stage)

//go:noescape
func cullVector(out *frame.Triangle, patch *frame.Patch, points *frame.Point, triangles *[3]uint32, count int, stage *Stage) int
