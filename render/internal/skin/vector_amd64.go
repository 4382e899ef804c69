package skin

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"footfall/render/internal/frame"
)

// This fails to compile if a Stage outgrows the frame that projectVector spreads it in.
const _ = 1536 - 32 - lanes*unsafe.Sizeof(Stage{})

func hasVector() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 }

//go:noescape
func projectVector(out *frame.Point, groups *group, count int, pulls *pull, bones *Bone, stage *Stage) (whole bool)

//go:noescape
func cullVector(patches *frame.Patch, boxes *frame.Boxes, points *frame.Point, offsets *[3]uint32, count int, stage *Stage) int
