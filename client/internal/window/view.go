package window

import (
	"image"
	"image/color"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/client/internal/pace"
	"footfall/client/internal/ui"
	"footfall/render"
	"footfall/render/cpu"
	"footfall/render/gpu"
)

// Speeds says where the last frame went.
type Speeds struct {
	render.Stats
	// Usual is the median frame time of the last half second.
	Usual time.Duration
	// Game is the time taken by the function that Run calls.
	Game time.Duration
	// Fill is the back end's own time: for a card, up to handing over the work.
	Fill    time.Duration
	BackEnd BackEnd
	// Size is the scene's, in pixels.
	Size image.Point
}

// Speeds describes the last frame.
func (w *Window) Speeds() Speeds {
	s := w.view.speeds
	s.Usual, s.Game = w.usual, w.gameTime
	return s
}

// Settled reports whether the back end is chosen.
func (w *Window) Settled() bool { return w.view.settled() }

// Freeze makes every later frame hand over the pixels of the next one again, so
// that all it costs is the showing of a ready picture.
func (w *Window) Freeze() { w.view.frozen = true }

// view draws the scene into a picture, and shows that.
type view struct {
	front  *render.Renderer
	cpu    *cpu.Rasteriser
	gpu    *gpu.Rasteriser // nil until it is needed
	gpuErr error
	card   card
	shapes sync.Once
	// chosen is Auto where the trial decides.
	chosen     BackEnd
	trial      trial
	resolution pace.Resolution
	speeds     Speeds

	// shown is picture, or else the OpenGL back end's.
	shown, picture *ebiten.Image
	ready          *image.RGBA // the frame's picture, if the CPU drew it for OpenGL to show
	direct         direct
	frozen         bool
	corners        [3]ebiten.Vertex
	indices        [3]uint32
	options        ebiten.DrawTrianglesOptions
}

func (v *view) open() {
	v.front, v.cpu, v.speeds.BackEnd = render.NewRenderer(), cpu.New(), CPU
	v.indices, v.options.Blend, v.options.DisableMipmaps = [3]uint32{0, 1, 2}, ebiten.BlendCopy, true
}

// close leaves what the OpenGL back end holds to the context, which has gone by now.
func (v *view) close() {
	v.direct.close()
	v.front.Close()
	if v.gpu != nil {
		v.gpu.Close()
	}
}

func (v *view) draw(scene *render.Scene, window image.Point, s *Settings) {
	if v.frozen && scene != nil && (v.ready != nil || v.direct.frame != nil) {
		return
	}
	v.direct.frame = nil
	if scene == nil {
		v.resize(image.Pt(1, 1))
		v.ready, v.options.Filter = nil, ebiten.FilterNearest
		v.picture.Fill(color.RGBA{uint8(ui.Night >> 24), uint8(ui.Night >> 16 & 0xff), uint8(ui.Night >> 8 & 0xff), 0xff})
		return
	}
	scale := s.Scale * v.resolution.Scale()
	size := image.Pt(max(int(float32(window.X)*scale+0.5), 1), max(int(float32(window.Y)*scale+0.5), 1))
	v.front.Options, v.chosen = s.Options, v.card.choose(s.BackEnd)
	if v.chosen != GL || v.frozen || !v.drawRetained(scene, size, s.Quality) {
		v.drawList(scene, size, window, s)
	}
	// Effects' pictures are painted ahead of need, but not while the first map is awaited.
	v.shapes.Do(func() { go v.front.PaintShapes() })
	// Where the GPU is the slower, filtering would cost more than was saved.
	v.options.Filter = ebiten.FilterNearest
	if v.speeds.Size != window && (v.speeds.BackEnd != CPU || !v.trial.slowGPU && v.chosen == Auto) {
		v.options.Filter = ebiten.FilterLinear
	}
}

// drawRetained draws with OpenGL, and reports whether that worked.
func (v *view) drawRetained(scene *render.Scene, size image.Point, quality render.Quality) bool {
	back := v.card.gl
	back.Quality = v.card.quality(quality)
	picture, err := back.Draw(v.front.BuildRetained(scene, size.X, size.Y))
	if err != nil {
		v.card.fail(err)
		v.chosen = Auto
		return false
	}
	v.shown, v.ready = picture, nil
	v.speeds = Speeds{Stats: v.front.Stats(), Fill: back.Time(), BackEnd: GL, Size: size}
	return true
}

// drawList draws with one of the other back ends.
func (v *view) drawList(scene *render.Scene, size, window image.Point, s *Settings) {
	backEnd := v.chosen
	if backEnd == Auto {
		backEnd = v.trial.best()
	}
	if v.frozen || backEnd == GPU && !v.hasGPU() {
		backEnd = CPU
	}
	if backEnd == GPU && v.settled() && v.card.supersamples(s.Quality, size) {
		size = size.Mul(2)
	}
	v.resize(size)
	list := v.front.Build(scene, size.X, size.Y)
	if v.chosen == Auto && scene.Map != nil {
		v.trial.step(v, list, int(float32(window.X*window.Y)*s.Scale*s.Scale))
	}
	start := time.Now()
	v.ready = nil
	if backEnd != CPU || !v.settled() || !v.direct.draw(v.cpu, list, window) {
		v.fill(backEnd, list)
	}
	v.speeds = Speeds{Stats: v.front.Stats(), Fill: time.Since(start), BackEnd: backEnd, Size: size}
}

// resize makes the view's own picture the one that is shown, at some size.
func (v *view) resize(size image.Point) {
	v.picture = resized(v.picture, size)
	v.shown = v.picture
}

func (v *view) settled() bool { return v.chosen != Auto || v.trial.done() }

// hasGPU compiles the GPU back end's shaders when it is first asked.
func (v *view) hasGPU() bool {
	if v.gpu == nil && v.gpuErr == nil {
		v.gpu, v.gpuErr = gpu.New()
	}
	return v.gpu != nil
}

func (v *view) fill(backEnd BackEnd, list *render.List) {
	if backEnd == GPU {
		v.gpu.Draw(v.picture, list)
		return
	}
	v.ready = v.cpu.Draw(list)
}

// upload makes some pixels the picture, unless there are none.
func (v *view) upload(pixels *image.RGBA) {
	if pixels != nil {
		v.resize(pixels.Rect.Size())
		v.picture.WritePixels(pixels.Pix)
	}
}

// show stretches the picture over the whole of a target. It takes one triangle of
// twice the size, since a software driver is slower along the seam between two.
func (v *view) show(to target) {
	from, onto, rim := v.shown.Bounds().Size(), to.Bounds().Size(), float32(0)
	if v.options.Filter == ebiten.FilterLinear && from.X < onto.X {
		rim = 0.5 // or the edge would be mixed with what is beyond it
	}
	for i := range v.corners {
		x, y := float32(i%2*2), float32(i/2*2)
		v.corners[i] = ebiten.Vertex{DstX: x * float32(onto.X), DstY: y * float32(onto.Y),
			SrcX: rim + x*(float32(from.X)-2*rim), SrcY: rim + y*(float32(from.Y)-2*rim), ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	to.DrawTriangles32(v.corners[:], v.indices[:], v.shown, &v.options)
}

// Picture draws a scene in a window that is never shown, and reports any Trouble. It
// counts as the process's one call of Run.
func Picture(scene *render.Scene, size image.Point, s Settings, report func(error)) (*image.RGBA, error) {
	w, picture := New(s), image.NewRGBA(image.Rectangle{Max: size})
	w.view.direct.failed = true
	ebiten.SetWindowVisible(false)
	err := w.Run(image.Point{}, func() error {
		w.view.draw(scene, size, &w.Settings)
		if w.view.gpuErr != nil {
			return w.view.gpuErr
		}
		if err := w.Trouble(); err != nil {
			report(err)
		}
		if w.view.ready != nil {
			picture = w.view.ready
			return ErrClose
		}
		shot := resized(nil, size)
		w.view.show(shot)
		shot.ReadPixels(picture.Pix)
		return ErrClose
	})
	return picture, err
}
