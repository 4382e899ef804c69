package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"footfall/render/internal/frame"
)

func hasVector() bool {
	return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
}

// Each of these is the twin of the loop in the method that calls it. A pointer to
// a field of the first block stands for that field of every block.

//go:noescape
func finishVector(out *byte, pitch int, from *words, depth *floats, pairs int, order Order, background uint32)

//go:noescape
func coverVector(b *Batch, job *coverJob, out *Cell) int

//go:noescape
func claimVector(taken *uint8, cells *Cell, count int) int

//go:noescape
func loadVector(b *Batch, cells *Cell)

//go:noescape
func loadQuadsVector(b *Batch, far float32)

//go:noescape
func spreadVector(b *Batch, density float32)

//go:noescape
func aimVector(b *Batch, s *Surface)

//go:noescape
func addressVector(b *Batch, s *Surface)

//go:noescape
func paintQuadsVector(b *Batch, s *Surface)

//go:noescape
func storeVector(b *Batch)

//go:noescape
func storeMaskedVector(b *Batch)

//go:noescape
func blendVector(b *Batch, add, multiply bool)

//go:noescape
func keepAtDepthVector(b *Batch)

//go:noescape
func keepAlphaVector(b *Batch, low, span, set uint32)

//go:noescape
func fadeVector(b *Batch, opacity float32)

//go:noescape
func combineVector(b *Batch, factors *[2]factor)

//go:noescape
func interpolateVector(b *Batch, out *floats, p *frame.Plane)

//go:noescape
func chooseLevelsVector(b *Batch, job *levelJob)

//go:noescape
func warpVector(b *Batch, phase, depth float32)

//go:noescape
func foldVector(b *Batch, slot *floats, sizes *[frame.Levels]int32, mirror bool)

//go:noescape
func domeVector(b *Batch, squash, repeats float32)

//go:noescape
func cubeVector(b *Batch, limit float32)

//go:noescape
func sampleNearestVector(b *Batch, out *words, t *frame.Texture, shift float32)

//go:noescape
func sampleSmoothVector(b *Batch, out *words, t *frame.Texture, shift float32)

//go:noescape
func sampleLightmapVector(b *Batch, cells *frame.LightCell, width, lastX, lastY int32)

//go:noescape
func fillVector(b *Batch, out *words, value uint32)

//go:noescape
func packLightVector(b *Batch)

//go:noescape
func addLampVector(b *Batch, l *Lamp)

//go:noescape
func modulateVector(b *Batch, opacity uint32)

//go:noescape
func addLightVector(b *Batch)

//go:noescape
func fogVector(b *Batch, density float32, colour uint32)

//go:noescape
func mixCornersVector(b *Batch, out *words, triangles *[3]uint32, points *frame.Point, uvs *mgl32.Vec2)

//go:noescape
func surveyVector(far *[blockRows]int16, depth *floats, stride, columns int)

//go:noescape
func trianglesVector(b *Batch, tiles *tile, count int, triangles *[3]uint32, points *frame.Point, write bool) int

//go:noescape
func tapsVector(b *Batch, s *Surface)

//go:noescape
func paintSmoothQuadsVector(b *Batch, s *Surface)

//go:noescape
func paintSmallVector(b *Batch, groups int)

//go:noescape
func siftVector(b *Batch, out *int32, room int, patches *frame.Patch, boxes *frame.Boxes, count int) (done, found int)

//go:noescape
func selectVector(b *Batch, out *tile, corners *[3]uintptr, patch *frame.Patch, boxes *frame.Boxes, triangles *[3]uint32, points *frame.Point) int

//go:noescape
func setUpSmallVector(b *Batch, tiles *tile, corners *[3]uintptr, groups int) (large uint32)

//go:noescape
func paintTileVector(b *Batch, t *tile, triangles *[3]uint32, points *frame.Point)

//go:noescape
func narrowVector(far *[blockRows]int16, columns int32, z int16, rows uint8) (first, end int32)
