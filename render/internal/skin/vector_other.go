//go:build !amd64

package skin

import "footfall/render/internal/frame"

func hasVector() bool { return false }

// Nothing calls these: they stand in for the assembly of amd64.

func projectVector(*frame.Point, *group, int, *pull, *Bone, *Stage) bool { return false }

func cullVector(*frame.Patch, *frame.Boxes, *frame.Point, *[3]uint32, int, *Stage) int { return 0 }
