// Package window is all that knows Ebitengine: it opens the window, reads the
// input devices, and shows a scene with a canvas over it.
package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/client/internal/input"
	"footfall/client/internal/pace"
	"footfall/client/internal/ui"
	"footfall/render"
)

// ErrClose closes the window without an error, when a frame returns it.
var ErrClose = ebiten.Termination

// refresh is taken for the display's, which Ebitengine does not tell. Few are slower.
const refresh = time.Second / 60

// VSync says when a frame waits for the display's refresh.
type VSync uint8

// The choices. Adaptive waits only while frames keep up with the display.
const (
	VSyncOff VSync = iota
	VSyncOn
	VSyncAdaptive
)

// Settings are the user's choices, which take effect in the next frame.
type Settings struct {
	Fullscreen bool
	// Size is the window's in pixels, or zero for a usual one.
	Size  image.Point
	VSync VSync
	// MaxFPS caps the frame rate, unless it is 0.
	MaxFPS  int
	BackEnd BackEnd
	// Scale is the share of the window's width and height that the scene gets.
	Scale float32
	// HoldFPS is the frame rate that Auto lowers the scale to hold, unless it is 0.
	HoldFPS int
	UIScale float32
	render.Options
}

// Window is the game's one window. Its fields belong to the function that Run
// calls for each frame, which reads Input and fills in the rest.
type Window struct {
	Settings Settings
	Input    input.Frame
	Canvas   ui.Canvas
	// Scene may be nil, for an empty background.
	Scene *render.Scene
	// Capture asks for the mouse. It is let go when the window loses the focus,
	// and taken again at the next click or key.
	Capture bool
	// Unpaced draws frames as fast as it can and at full size, to time them.
	Unpaced bool
	// Guarded, if set before Run, leaves it to the frames to close the window: see CloseAsked.
	Guarded bool

	frame    func() error
	frameErr error
	updating bool
	devices  *devices
	view     view
	painter  painter
	shots    []func(*image.RGBA)

	size                            image.Point // in pixels
	chosen                          image.Point // the Settings.Size that was last applied
	outside                         [2]float64  // in the system's own units
	display                         float64     // pixels in one of those
	fullscreen, vsync               bool
	captured, yielded, focused, ran bool
	meter                           pace.Meter
	limit                           pace.Cap
	late                            bool
	usual, gameTime                 time.Duration
}

// New returns a window that is not yet open.
func New(settings Settings) *Window {
	return &Window{Settings: settings, devices: newDevices(), painter: painter{pictures: map[*ui.Picture]*texture{}}}
}

// Run opens the window and calls frame before each frame is drawn, until that
// returns an error or the user closes the window. A process may call it once,
// from its main goroutine. The size is in pixels; zero leaves it to the Settings.
func (w *Window) Run(size image.Point, frame func() error) error {
	monitor := ebiten.Monitor()
	if monitor == nil {
		return noDisplay(errors.New("there is no display"))
	}
	w.frame, w.display = frame, monitor.DeviceScaleFactor()
	w.view.open()
	defer w.view.close()

	w.chosen = w.Settings.Size
	ebiten.SetWindowSize(windowSize(cmp.Or(size, fitted(w.chosen, monitor)), monitor))
	ebiten.SetWindowSizeLimits(320, 200, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(w.Guarded)
	ebiten.SetWindowTitle("Footfall")
	ebiten.SetWindowIcon([]image.Image{ui.Badge(16), ui.Badge(32), ui.Badge(48), ui.Badge(128)})
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	w.vsync = true
	w.applySettings()
	err := w.runGame()
	if err != nil && !w.ran {
		return noDisplay(err)
	}
	if err != nil && w.frameErr == nil && (w.view.gpu != nil || w.view.gpuErr != nil) {
		return fmt.Errorf("%w: %w", ErrBackEnd, err)
	}
	return err
}

func windowSize(pixels image.Point, monitor *ebiten.MonitorType) (width, height int) {
	if pixels.X > 0 && pixels.Y > 0 {
		scale := monitor.DeviceScaleFactor()
		return int(math.Ceil(float64(pixels.X) / scale)), int(math.Ceil(float64(pixels.Y) / scale))
	}
	width, height = monitor.Size()
	width = min(1280, width, height*16/9)
	return width, width * 9 / 16
}

// fitted shrinks a size in pixels, in proportion, until a monitor has room for it.
func fitted(pixels image.Point, monitor *ebiten.MonitorType) image.Point {
	width, height := monitor.Size()
	share := min(monitor.DeviceScaleFactor()*min(float64(width)/float64(max(pixels.X, 1)), float64(height)/float64(max(pixels.Y, 1))), 1)
	return image.Pt(int(math.Round(float64(pixels.X)*share)), int(math.Round(float64(pixels.Y)*share)))
}

// SetTitle names the window.
func (w *Window) SetTitle(title string) { ebiten.SetWindowTitle(title) }

// CloseAsked reports whether the user asked, in this frame, to close the window.
func (w *Window) CloseAsked() bool { return w.ran && ebiten.IsWindowBeingClosed() }

// Size returns the window's size in pixels.
func (w *Window) Size() image.Point { return w.size }

// Shoot gives the next frame, as the user sees it, to a function.
func (w *Window) Shoot(take func(*image.RGBA)) { w.shots = append(w.shots, take) }

// game keeps Ebitengine's methods off Window.
type game struct{ *Window }

func (g game) Layout(int, int) (int, int) { panic("window: Ebitengine must call LayoutF") }

// LayoutF asks for every pixel of the window, so that nothing is scaled after us.
func (g game) LayoutF(width, height float64) (float64, float64) {
	if outside := [2]float64{width, height}; outside != g.outside {
		g.outside, g.devices.unsettled = outside, settleFrames
		g.readMonitor()
	}
	g.size = image.Pt(max(int(math.Round(width*g.display)), 1), max(int(math.Round(height*g.display)), 1))
	return float64(g.size.X), float64(g.size.Y)
}

func (w *Window) readMonitor() {
	if monitor := ebiten.Monitor(); monitor != nil {
		w.display = monitor.DeviceScaleFactor()
	}
}

func (g game) Update() error {
	g.ran, g.updating = true, true
	err := g.update()
	g.updating = false
	return err
}

func (w *Window) update() error {
	if err := w.devices.attach(); err != nil {
		return err
	}
	w.pace()
	focused := ebiten.IsFocused()
	w.devices.poll(&w.Input, time.Now(), w.captured && focused, focused)
	w.yield(focused)
	if err := w.step(focused); err != nil {
		return err
	}
	// GLFW keeps its grab for ever if the mouse is let go before it has heard of
	// the loss of focus, which may not be until the next frame.
	if focused || !w.focused {
		w.capture(w.Capture && focused && !w.yielded)
	}
	w.focused = focused
	w.applySettings()
	w.draw()
	if !w.vsync && w.view.direct.frame != nil {
		w.devices.glfw.SkipWait()
	}
	return w.view.gpuErr
}

func (w *Window) pace() {
	if w.Settings.MaxFPS > 0 && !w.Unpaced {
		time.Sleep(w.limit.Wait(time.Now(), time.Second/time.Duration(w.Settings.MaxFPS)))
	}
}

// step runs the game's part of a frame.
func (w *Window) step(focused bool) error {
	w.judge(focused)
	w.Canvas.Begin(w.size.X, w.size.Y, ui.Scale(w.size.X, w.size.Y, float32(w.display), w.Settings.UIScale))
	w.frameErr = w.frame()
	w.gameTime = time.Since(w.Input.Now)
	return w.frameErr
}

// draw makes the frame's picture, and shows it too if that needs no OpenGL.
func (w *Window) draw() {
	v := &w.view
	v.draw(w.Scene, w.size, &w.Settings)
	if v.direct.frame != nil {
		w.showDirectly()
	}
}

// yield gives up the mouse to another window, until the user comes back. The
// click that brings them back is not a shot.
func (w *Window) yield(focused bool) {
	switch {
	case !focused:
		w.yielded = w.yielded || w.captured
	case w.yielded && len(w.Input.Pressed) > 0:
		w.yielded = false
		if w.Capture {
			w.Input.Take(input.Mouse1)
		}
	}
}

func (w *Window) capture(wanted bool) {
	if wanted == w.captured {
		return
	}
	w.captured, w.devices.unsettled = wanted, settleFrames
	if wanted {
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
}

// judge paces the frames by how long the last spell of them took. The system
// slows a window that lacks the focus, so its frames say nothing.
func (w *Window) judge(focused bool) {
	usual := w.meter.Add(w.Input.Elapsed)
	if usual == 0 {
		return
	}
	w.usual = usual
	w.readMonitor()
	if fullscreen := ebiten.IsFullscreen(); fullscreen != w.fullscreen && w.fullscreen == w.Settings.Fullscreen {
		w.fullscreen, w.Settings.Fullscreen = fullscreen, fullscreen // The window's own button was used.
	}
	if !focused {
		return
	}
	s := &w.Settings
	capped := s.MaxFPS > 0 && usual < time.Second/time.Duration(s.MaxFPS)*11/10
	w.late = !capped && pace.Late(w.late, usual, refresh)
	switch {
	case s.BackEnd != Auto || s.HoldFPS == 0 || w.Scene == nil || w.Unpaced:
		w.view.resolution = pace.Resolution{}
	case capped:
		w.view.resolution.Judge(w.Input.Now, usual, usual)
	case w.Settled():
		w.view.resolution.Judge(w.Input.Now, usual, time.Second/time.Duration(s.HoldFPS))
	}
}

func (w *Window) applySettings() {
	s := &w.Settings
	if s.Fullscreen != w.fullscreen {
		w.fullscreen, w.devices.unsettled = s.Fullscreen, settleFrames
		ebiten.SetFullscreen(s.Fullscreen)
	}
	if s.Size != w.chosen && ebiten.Monitor() != nil {
		w.chosen = s.Size
		if ebiten.IsWindowMaximized() {
			ebiten.RestoreWindow()
		}
		ebiten.SetWindowSize(windowSize(fitted(s.Size, ebiten.Monitor()), ebiten.Monitor()))
	}
	// Without vsync, Ebitengine also shows one frame while the next is drawn.
	if vsync := !w.Unpaced && (s.VSync == VSyncOn || s.VSync == VSyncAdaptive && !w.late); vsync != w.vsync {
		w.vsync = vsync
		ebiten.SetVsyncEnabled(vsync)
	}
}

// Draw leaves Ebitengine's offscreen image unused, which saves a pass over every
// pixel. Setting one pixel of it, which never leaves memory, stops Ebitengine
// from skipping the frame as unchanged.
func (g game) Draw(offscreen *ebiten.Image) {
	if g.view.direct.frame != nil {
		return
	}
	offscreen.Set(0, 0, image.Black)
	g.painter.upload(&g.Canvas)
	g.view.upload(g.view.ready)
	if len(g.shots) > 0 {
		g.shoot()
	}
}

// DrawFinalScreen is called for a few frames after they begin to go directly, and
// when the window changes. Those must match.
func (g game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	if g.view.direct.frame == nil {
		g.compose(screen)
		return
	}
	g.view.upload(g.view.direct.picture())
	g.view.show(screen)
}

func (w *Window) compose(to target) {
	w.view.show(to)
	w.painter.paint(to, &w.Canvas)
}

func (w *Window) shoot() {
	frame := resized(nil, w.size)
	defer frame.Deallocate()
	w.compose(frame)
	picture := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(picture.Pix)
	for _, take := range w.shots {
		take(picture)
	}
	w.shots = nil
}
