//go:build !amd64

package occlusion

import "footfall/render/internal/frame"

func hasVector() bool { return false }

// Nothing calls this: it stands in for the assembly of amd64.
func coverVector(rows *[tileHeight]uint32, spans *[tileHeight]frame.Span, left int32) (added, full bool) {
	return false, false
}
