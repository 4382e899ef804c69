package render

import (
	"math"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/render/internal/frame"
	"footfall/render/internal/occlusion"
	"footfall/render/internal/pool"
)

// List is one frame, ready for a back end to draw. Its contents are the back
// ends' business, and may change from release to release.
type List = frame.List

// Options are the player's choices about the picture. The zero Options draw a
// map as it was made.
type Options struct {
	// Smooth filters textures bilinearly, and Crisp shows square texels. With neither,
	// maps that were made for this game are smooth, and other games' are crisp.
	Smooth, Crisp bool
	// Brightness lifts dim light, from 0 to 1. Down to -1 it deepens it.
	Brightness float32
	// FullDetail draws every figure with all its triangles, however far it is.
	FullDetail bool
	// Sketch keeps a large new model from holding up a frame: it is prepared on another
	// goroutine, and drawn coarsely until then.
	Sketch  bool
	Quality Quality
}

// Stats say what went into the last list, and how long each stage took.
type Stats struct {
	// Effects are made beside figures, and FigureTime is how much longer those took.
	WorldTime, OcclusionTime, ShadowTime, FigureTime, EffectTime time.Duration
	// SkinTime is spent on skinning, lighting and projecting the Vertices. It is
	// summed over the cores.
	SkinTime time.Duration
	// Faces counts the map's faces that are in view, and Polygons all that were
	// made of those and of shadows, sprites and lines.
	Faces, Polygons int
	// Figures were drawn. Culled ones were out of view, and Hidden ones behind walls.
	Figures, Culled, Hidden int
	// Vertices were skinned, and Triangles kept, for the figures that were drawn.
	Vertices, Triangles int
}

// Time returns how long the whole list took.
func (s Stats) Time() time.Duration {
	return s.WorldTime + s.OcclusionTime + s.ShadowTime + s.FigureTime + s.EffectTime
}

// Renderer is the front end. It keeps what it has prepared of the map and the
// models from frame to frame. One goroutine at a time may use it.
type Renderer struct {
	// Options may be changed between frames.
	Options Options

	workers *pool.Pool
	scene   *Scene
	view    view
	list    frame.List
	stats   Stats
	clipper clipper
	// retaining is set while the frame is for BuildRetained.
	retaining      bool
	retained       frame.Retained
	retainedStages retainedStages
	smooth         bool
	// level is nil without a map.
	level   *level
	curve   lightCurve
	solids  solids
	movers  []mover
	blended []blended
	staged  staged
	coats   coats
	sky     stagedSky
	lights  []Light // those that are the list's lamps
	hidden  *occlusion.Buffer
	crowd   crowd
	shadows shadows
	ground  ground
	shapes  shapeTextures
}

// NewRenderer returns a front end that uses all cores. Close it when done.
func NewRenderer() *Renderer {
	r := &Renderer{workers: pool.New(), hidden: occlusion.New(), shapes: newShapeTextures()}
	r.solids.init(r)
	r.crowd.init(r)
	r.shadows.init(r)
	r.retainedStages.first = map[int32]int32{}
	return r
}

// Close ends the renderer's goroutines.
func (r *Renderer) Close() { r.workers.Close() }

// Stats describes the last call of Build.
func (r *Renderer) Stats() Stats { return r.stats }

// Build makes the draw list of a scene, for a picture of some size in pixels: at
// least 1 and at most 16384 either way. The list is good until the next Build.
// The first frame with a new map or model takes longer, to prepare it; steady
// frames allocate nothing.
func (r *Renderer) Build(s *Scene, width, height int) *List {
	r.stats = Stats{}
	watch := time.Now()
	lap := func(total *time.Duration) {
		now := time.Now()
		*total, watch = *total+now.Sub(watch), now
	}
	r.workers.Rouse()
	r.begin(s, min(max(width, 1), frame.MaxSize), min(max(height, 1), frame.MaxSize))
	fixed := r.addWorld()
	r.addMovers()
	r.finishStages()
	lap(&r.stats.WorldTime)
	r.crowd.choose()
	r.crowd.findCover(fixed)
	lap(&r.stats.OcclusionTime)
	r.shadows.cast()
	lap(&r.stats.ShadowTime)
	r.crowd.add()
	r.flushBlended()
	if s.Wash.A > 0 {
		r.addWash(s.Wash)
	}
	lap(&r.stats.FigureTime)
	r.stats.FigureTime -= r.stats.EffectTime
	r.stats.Polygons = len(r.list.Solid) + len(r.list.Blended)
	r.scene = nil
	return &r.list
}

func (r *Renderer) begin(s *Scene, width, height int) {
	r.scene, r.view, r.blended = s, newView(s.Camera, width, height), r.blended[:0]
	l := &r.list
	r.setMap(s.Map)
	seconds := s.Time.Seconds()
	*l = frame.List{
		Workers: r.workers, Width: width, Height: height, Focal: r.view.focal, Epoch: l.Epoch,
		WarpPhase:  cycle(seconds / 6),
		CloudShift: [2]float32{cycle(seconds / 16), cycle(seconds / 8)},
		Lamps:      l.Lamps[:0], Vertices: l.Vertices[:0],
		Solid: l.Solid[:0], Meshes: l.Meshes[:0], Blended: l.Blended[:0],
	}
	ours := r.level != nil && r.level.Profile.Name == profile.Footfall
	r.smooth = r.Options.Smooth || ours && !r.Options.Crisp && r.Options.Quality != LowQuality
	relight := r.curve.set(r.Options.Brightness)
	if r.level != nil {
		if fog := s.Map.Fog; fog.Density > 0 {
			l.Fog = frame.Fog{Density: fog.Density, Colour: packColour(fog.Colour), Haze: 128}
			l.Background = l.Fog.Colour
		}
		r.level.lightmaps.setStyles(s.Styles, relight)
		r.level.sight.look(r.view.eye, s.ClosedPortals)
	}
	if s.Fog.Density > 0 {
		l.Fog = frame.Fog{Density: s.Fog.Density, Colour: packColour(s.Fog.Colour), Haze: 150}
		l.Background = l.Fog.Colour
	}
	r.chooseLamps()
}

func (r *Renderer) setMap(m *bsp.Map) {
	switch {
	case m == nil || len(m.Models) == 0:
		r.level = nil
	case r.level == nil || r.level.Map != m:
		r.level = newLevel(m, r.workers)
		r.shadows.all = nil // Unused ones would keep the old map's light.
		r.list.Epoch++
	}
}

// unitsPerMetre returns the scale of the scene.
func (r *Renderer) unitsPerMetre() float32 {
	if r.level != nil && r.level.Profile.UnitsPerMetre > 0 {
		return r.level.Profile.UnitsPerMetre
	}
	return 32
}

// cycle returns the fraction of a turn, from 0 up to 1.
func cycle(turns float64) float32 { return float32(turns - math.Floor(turns)) }
