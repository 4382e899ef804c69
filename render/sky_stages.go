package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

const (
	// skyDistance is how far off the sides of the sky's cube are. Its corners are
	// still within the depths that are told apart.
	skyDistance = 1 << 16
	// skyCells is how many cells a side has each way.
	skyCells = 8
)

// stagedSky is a sky that has stages. Its faces are only windows: it is drawn on a cube
// round the eye, behind everything, wherever they are on the screen.
type stagedSky struct {
	// bounds holds the faces that this frame has met, the first of which had the material.
	bounds   frame.Rect
	material int32
	// cube is about the origin, and was made for the shader cubeOf.
	cube   shader.Mesh
	cubeOf *shader.Shader
}

// meet takes in the pieces of a sky's face.
func (k *stagedSky) meet(s *staged) {
	if k.bounds.Empty() {
		k.bounds, k.material = frame.NoPixels(), s.material
	}
	for i := range s.pieces {
		k.bounds = k.bounds.Union(s.pieces[i].bounds)
	}
}

func (k *stagedSky) makeCube(sh *shader.Shader) {
	k.cubeOf, k.cube.Vertices, k.cube.Indices = sh, k.cube.Vertices[:0], k.cube.Indices[:0]
	for _, angles := range [...]mgl32.Vec3{{}, {0, 90, 0}, {0, 180, 0}, {0, 270, 0}, {-90, 0, 0}, {90, 0, 0}} {
		side := turn(angles)
		for i := range (skyCells + 1) * (skyCells + 1) {
			const row = skyCells + 1
			x, y, at := i%row, i/row, int32(len(k.cube.Vertices))
			p := side.compose(mgl32.Vec3{1, 1 - 2*float32(x)/skyCells, 1 - 2*float32(y)/skyCells}).Mul(skyDistance)
			for axis := range p { // so that two sides have the very same edge
				p[axis] = mgl32.Round(p[axis], 0)
			}
			k.cube.Vertices = append(k.cube.Vertices, shader.Vertex{Position: p, UV: sh.CloudUV(p), Colour: mgl32.Vec4{1, 1, 1, 1}})
			if x > 0 && y > 0 {
				k.cube.Indices = append(k.cube.Indices, at-row-1, at-row, at-1, at-row, at, at-1)
			}
		}
	}
}

// addSky adds the sky behind the faces that have been met.
func (r *Renderer) addSky() {
	k, s := &r.sky, &r.staged
	if k.bounds.Empty() {
		return
	}
	centred := r.view
	centred.eye = mgl32.Vec3{}
	r.beginStaged(k.material, &centred)
	if k.cubeOf != s.Shader {
		k.makeCube(s.Shader)
	}
	s.Vertices, s.Indices = append(s.Vertices[:0], k.cube.Vertices...), append(s.Indices[:0], k.cube.Indices...)
	r.cutPieces(&centred, 1)
	s.pieces = slices.DeleteFunc(s.pieces, func(p piece) bool { return !p.bounds.Overlaps(k.bounds) })
	k.bounds = frame.Rect{}
	if !s.Solid() {
		paint := frame.Paint{Colour: 0xff000000}
		if box := r.level.materials.skyBox; box != nil && s.SkyBox != "" {
			paint = r.level.skyPaint(k.material, r.scene.Time, true)
		}
		for i := range s.values {
			s.values[i] = frame.Vertex{Light: s.Vertices[i].Position}
		}
		paint.Layer = frame.Base
		r.addPass(&paint, 0)
	}
	r.addStages(true)
}
