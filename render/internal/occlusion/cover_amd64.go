package occlusion

import (
	"golang.org/x/sys/cpu"

	"footfall/render/internal/frame"
)

func hasVector() bool { return cpu.X86.HasAVX2 }

//go:noescape
func coverVector(rows *[tileHeight]uint32, spans *[tileHeight]frame.Span, left int32) (added, full bool)
