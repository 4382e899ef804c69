//go:build !amd64

package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

func hasVector() bool { return false }

// Nothing calls these: they stand in for the assembly of amd64.

func finishVector(out *byte, pitch int, from *words, depth *floats, pairs int, order Order, background uint32) {
}
func coverVector(b *Batch, job *coverJob, out *Cell) int                               { return 0 }
func claimVector(taken *uint8, cells *Cell, count int) int                             { return 0 }
func loadVector(b *Batch, cells *Cell)                                                 {}
func loadQuadsVector(b *Batch, far float32)                                            {}
func spreadVector(b *Batch, density float32)                                           {}
func aimVector(b *Batch, s *Surface)                                                   {}
func addressVector(b *Batch, s *Surface)                                               {}
func paintQuadsVector(b *Batch, s *Surface)                                            {}
func storeVector(b *Batch)                                                             {}
func storeMaskedVector(b *Batch)                                                       {}
func blendVector(b *Batch, add, multiply bool)                                         {}
func keepAtDepthVector(b *Batch)                                                       {}
func keepAlphaVector(b *Batch, low, span, set uint32)                                  {}
func fadeVector(b *Batch, opacity float32)                                             {}
func combineVector(b *Batch, factors *[2]factor)                                       {}
func interpolateVector(b *Batch, out *floats, p *frame.Plane)                          {}
func chooseLevelsVector(b *Batch, job *levelJob)                                       {}
func warpVector(b *Batch, phase, depth float32)                                        {}
func foldVector(b *Batch, slot *floats, sizes *[frame.Levels]int32, mirror bool)       {}
func domeVector(b *Batch, squash, repeats float32)                                     {}
func cubeVector(b *Batch, limit float32)                                               {}
func sampleNearestVector(b *Batch, out *words, t *frame.Texture, shift float32)        {}
func sampleSmoothVector(b *Batch, out *words, t *frame.Texture, shift float32)         {}
func sampleLightmapVector(b *Batch, cells *frame.LightCell, width, lastX, lastY int32) {}
func fillVector(b *Batch, out *words, value uint32)                                    {}
func packLightVector(b *Batch)                                                         {}
func addLampVector(b *Batch, l *Lamp)                                                  {}
func modulateVector(b *Batch, opacity uint32)                                          {}
func addLightVector(b *Batch)                                                          {}
func fogVector(b *Batch, density float32, colour uint32)                               {}
func mixCornersVector(b *Batch, out *words, triangles *[3]uint32, points *frame.Point, uvs *mgl32.Vec2) {
}
func surveyVector(far *[blockRows]int16, depth *floats, stride, columns int) {}
func trianglesVector(b *Batch, tiles *tile, count int, triangles *[3]uint32, points *frame.Point, write bool) int {
	return 0
}
func tapsVector(b *Batch, s *Surface)             {}
func paintSmoothQuadsVector(b *Batch, s *Surface) {}
func paintSmallVector(b *Batch, groups int)       {}
func siftVector(b *Batch, out *int32, room int, patches *frame.Patch, boxes *frame.Boxes, count int) (done, found int) {
	return 0, 0
}
func selectVector(b *Batch, out *tile, corners *[3]uintptr, patch *frame.Patch, boxes *frame.Boxes, triangles *[3]uint32, points *frame.Point) int {
	return 0
}
func setUpSmallVector(b *Batch, tiles *tile, corners *[3]uintptr, groups int) (large uint32) {
	return 0
}
func paintTileVector(b *Batch, t *tile, triangles *[3]uint32, points *frame.Point) {}
func narrowVector(far *[blockRows]int16, columns int32, z int16, rows uint8) (first, end int32) {
	return 0, 0
}
