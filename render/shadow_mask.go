package render

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

const (
	// maskSide is the most texels that a mask has either way, and maskRim of them are clear all round.
	maskSide, maskRim = 128, 1
	// A texel is texelAngle times as wide as the figure is far, within these metres.
	finestTexel, coarsestTexel, texelAngle = 0.018, 0.12, 0.0055
	// lightDistance is how far off, in metres, a figure is seen from by its light. The
	// skinner knows only perspective, and from there it has none to speak of.
	lightDistance = 2000
)

// shadowMask is a figure as its light sees it. Its own coordinates are texels right and down,
// and then map units along the light from the feet.
type shadowMask struct {
	// Alpha is how much of each texel the figure covers. It is empty if there is no figure.
	image.Alpha
	axes   axes
	origin mgl32.Vec3 // in the map
	texel  float32    // in map units
	// The shadow starts at depth near, is whole up to depth whole, and ends at far.
	near, whole, far float32
	// behind keeps what is no further towards the light, on the level, than the figure.
	behind boundary
}

func newMask() shadowMask {
	return shadowMask{Alpha: image.Alpha{Pix: make([]uint8, maskSide*maskSide)}}
}

func (m *shadowMask) toMap(p mgl32.Vec3) mgl32.Vec3 {
	return m.origin.Add(m.axes.compose(mgl32.Vec3{p[0] * m.texel, p[1] * m.texel, p[2]}))
}

func (m *shadowMask) fromMap(p mgl32.Vec3) mgl32.Vec3 {
	p = m.axes.measure(p.Sub(m.origin))
	return mgl32.Vec3{p[0] / m.texel, p[1] / m.texel, p[2]}
}

// fade returns how much of the shadow is left at a depth.
func (m *shadowMask) fade(depth float32) float32 { return clamp((m.far-depth)/(m.far-m.whole), 0, 1) }

// shadowWorker makes shadows, on one goroutine.
type shadowWorker struct {
	r       *Renderer
	skinner skin.Skinner
	pose    anim.Pose
	bones   []skin.Bone
	// points holds those of all a figure's meshes, in metres as its light sees them.
	points []frame.Point
	traced []tracedMesh
	filler skin.Silhouette

	marks         walkMarks
	clipper, rest clipper
	corners       []frame.Vertex
	overlaps      []overlapped
	_             [64]byte // keeps workers off one another's cache lines
}

// tracedMesh is a mesh whose points start at first.
type tracedMesh struct {
	*skin.Outline
	first int
}

func (w *shadowWorker) init(r *Renderer) {
	const corners = 256
	w.r, w.skinner, w.overlaps = r, skin.NewSkinner(false), make([]overlapped, 0, 2*mostShaped)
	for _, room := range []*[]frame.Vertex{&w.corners, &w.clipper.corners, &w.clipper.spare, &w.rest.corners, &w.rest.spare} {
		*room = make([]frame.Vertex, 0, corners)
	}
}

// reserve makes room for a model, and for another as large in its hand.
func (w *shadowWorker) reserve(o *preparedModel) {
	if o.Rig != nil {
		o.Rig.Pose(anim.State{}, &w.pose)
	}
	points := 0
	finest := o.coarsest(finestTexel)
	for i, mesh := range finest.meshes {
		room, _, _ := mesh.Room(false)
		points += room
		w.filler.Reserve(maskSide*maskSide, finest.outlines[i])
	}
	w.bones, w.points, w.traced = slices.Grow(w.bones[:0], o.bones()), slices.Grow(w.points[:0], 2*points), slices.Grow(w.traced[:0], 2*len(o.Meshes))
}

// drawMask poses a shadow's figure, and draws its mask.
func (w *shadowWorker) drawMask(s *shadow) {
	m, units, away := &s.mask, w.r.unitsPerMetre(), s.light.towards.Mul(-1)
	right := unit(away.Cross(mgl32.Vec3{0, 0, 1}))
	if right == (mgl32.Vec3{}) {
		right = mgl32.Vec3{1, 0, 0}
	}
	m.axes, m.Rect = axes{right, away.Cross(right), away}, image.Rectangle{}
	texel := min(s.texel()*w.r.shadows.coarseness, coarsestTexel)
	w.project(s, texel)

	// level points away from the light, along the ground.
	level := m.axes.measure(mgl32.Vec3{0, 0, 1}.Cross(right))
	low, high, front := w.bounds(level)
	if !(high[0] > low[0] && high[1] > low[1] && max(low.Len(), high.Len()) < lightDistance/2) {
		return
	}
	texel = max(texel, max(high[0]-low[0], high[1]-low[1])/(maskSide-2*maskRim-1))
	left, top := low[0]-maskRim*texel, low[1]-maskRim*texel
	m.Rect = image.Rect(0, 0, int((high[0]-low[0])/texel)+1+2*maskRim, int((high[1]-low[1])/texel)+1+2*maskRim)
	m.Stride, m.texel, m.origin = m.Rect.Dx(), texel*units, s.Origin.Add(m.axes.compose(mgl32.Vec3{left, top, 0}.Mul(units)))
	m.near, m.whole, m.far = (low[2]-texel)*units, s.light.whole*units, (s.light.whole+s.light.fading)*units
	m.behind = boundary{0, level[1] * m.texel, level[2], (level[1]*top - front + 2*texel) * units}
	w.fill(m, left, top, 1/texel)
}

// fill draws the points' meshes, given the mask's corner and its texels to the metre.
func (w *shadowWorker) fill(m *shadowMask, left, top, scale float32) {
	for i := range w.points {
		p := &w.points[i]
		p.X, p.Y = (p.X-left)*scale, (p.Y-top)*scale
	}
	w.filler.Begin(m.Rect.Dx(), m.Rect.Dy())
	for _, mesh := range w.traced {
		w.filler.Add(mesh.Outline, w.points[mesh.first:])
	}
	w.filler.End(m.Pix)
}

// project skins the figure and what it holds, at a detail that strays by at most some metres.
func (w *shadowWorker) project(s *shadow, strays float32) {
	angles := s.Angles
	if s.View == OwnBody {
		angles[0] = 0 // It leans only to keep out of the camera's way.
	}
	seen, turned := view{eye: s.light.towards.Mul(lightDistance), axes: s.mask.axes}, turn(angles)
	placement, stage := seen.placement(mgl32.Vec3{}, &turned, 1), skin.Stage{Focal: lightDistance, Near: 1, Nearness: 1}
	hand := [1]anim.Matrix{s.propBone()}
	bones := [2][]anim.Matrix{hand[:], hand[:]}
	if rig := s.Model.Rig; rig != nil {
		rig.Pose(s.State, &w.pose)
		hand[0], bones[0] = w.pose.Hand(), w.pose.Skin()
	}
	w.points, w.traced = w.points[:0], w.traced[:0]
	for i, o := range s.byModel {
		if o == nil {
			continue
		}
		w.bones = appendBones(w.bones[:0], &placement, bones[i])
		detail := o.coarsest(strays / s.largestScale())
		for j, mesh := range detail.meshes {
			if !mesh.Empty() && !o.Meshes[j].Material.Blended {
				w.traced = append(w.traced, tracedMesh{detail.outlines[j], len(w.points)})
				w.points, _ = w.skinner.Project(w.points, mesh, w.bones, &stage)
			}
		}
	}
}

// bounds returns a box round the points, with depth from the feet, and the least that
// any of them is along a direction. They are not finite if any point is not.
func (w *shadowWorker) bounds(direction mgl32.Vec3) (low, high mgl32.Vec3, least float32) {
	const huge = 1e30
	low, high, least = mgl32.Vec3{huge, huge, huge}, mgl32.Vec3{-huge, -huge, -huge}, huge
	var faults float32
	for i := range w.points {
		p := &w.points[i]
		depth := 1/p.Z - lightDistance
		low[0], low[1], low[2] = lesser(low[0], p.X), lesser(low[1], p.Y), lesser(low[2], depth)
		high[0], high[1], high[2] = greater(high[0], p.X), greater(high[1], p.Y), greater(high[2], depth)
		least, faults = lesser(least, direction[1]*p.Y+direction[2]*depth), faults+(p.X+p.Y+depth)*0
	}
	low[0] += faults
	return low, high, least
}

// lesser and greater are quicker than min and max, which take care over NaN and -0.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}
