package gpu_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/assettest"
	"footfall/render"
	"footfall/render/cpu"
	"footfall/render/gpu"
	"footfall/render/internal/rendertest"
)

// inWindow is set in the environment of a copy of this program that runs its tests
// inside a window's loop, which is the only place where pixels can be read.
const inWindow = "FOOTFALL_TEST_WINDOW"

type window struct{ update func() error }

func (w window) Update() error            { return w.update() }
func (window) Draw(*ebiten.Image)         {}
func (window) Layout(w, h int) (int, int) { return w, h }

func TestMain(m *testing.M) {
	if os.Getenv(inWindow) == "" {
		os.Exit(m.Run())
	}
	code := 1
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGame(window{func() error { code = m.Run(); return ebiten.Termination }}); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// delegate runs the test again in a window and reports true, unless this is that run.
func delegate(t *testing.T) bool {
	if os.Getenv(inWindow) != "" {
		return false
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=3m", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), inWindow+"=1")
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		again.Env = append(again.Env, "DISPLAY="+assettest.Display(t, 320, 240))
	}
	out, err := again.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
	return true
}

// pair draws with both back ends.
type pair struct {
	front  *render.Renderer
	cpu    *cpu.Rasteriser
	gpu    *gpu.Rasteriser
	screen *ebiten.Image
}

func newPair(t *testing.T) *pair {
	card, err := gpu.New()
	if err != nil {
		t.Fatal(err)
	}
	// The picture fills only part of an image that does not start at zero.
	p := &pair{render.NewRenderer(), cpu.New(), card, ebiten.NewImageWithOptions(image.Rect(7, 5, 700, 400), nil)}
	t.Cleanup(func() { p.front.Close(); p.gpu.Close() })
	return p
}

// compare fails unless the back ends agree. They round differently, so a colour may
// be a little off, and the edge of a texel or a triangle may take the next pixel.
func (p *pair) compare(t *testing.T, name string, s *render.Scene) {
	t.Helper()
	const tolerance, mostOff, mostStray = 6, 0.003, 0.001
	list := p.front.Build(s, 482, 271)
	want := p.cpu.Draw(list)
	got := image.NewRGBA(want.Rect)
	p.gpu.Draw(p.screen, list)
	p.screen.SubImage(got.Rect.Add(p.screen.Bounds().Min)).(*ebiten.Image).ReadPixels(got.Pix)
	near := func(x, y, dx, dy int) bool {
		a, b := got.RGBAAt(x, y), want.RGBAAt(x+dx, y+dy)
		apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= tolerance && a.A == 255
	}
	var off, stray float64
	for i := range list.Width * list.Height {
		if x, y := i%list.Width, i/list.Width; !near(x, y, 0, 0) {
			off++
			if !near(x, y, -1, 0) && !near(x, y, 1, 0) && !near(x, y, 0, -1) && !near(x, y, 0, 1) {
				stray++
			}
		}
	}
	off, stray = off/float64(list.Width*list.Height), stray/float64(list.Width*list.Height)
	t.Logf("%s: %.3f%% of pixels differ, and %.3f%% from their neighbours too", name, 100*off, 100*stray)
	if off > mostOff || stray > mostStray {
		t.Errorf("%s: the back ends differ: see %s and %s", name, save(t, want), save(t, got))
	}
}

// save keeps a picture past the end of the test, and returns its path.
func save(t *testing.T, img image.Image) string {
	file, err := os.CreateTemp("", "footfall-*.png")
	if err == nil {
		err = errors.Join(png.Encode(file, img), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func TestBackEndsDrawTheSamePicture(t *testing.T) {
	if delegate(t) {
		return
	}
	p, character := newPair(t), rendertest.Character(t)
	p.compare(t, "nothing", &render.Scene{})
	p.compare(t, "doorway", rendertest.Doorway(character))
	s := rendertest.Gallery(character)
	p.compare(t, "gallery", s)
	s.Styles[1], p.front.Options = 2, render.Options{Smooth: true, Brightness: 0.5}
	p.compare(t, "smooth and relit", s)

	s = rendertest.Gallery(character)
	s.Map.SkyBox, s.Camera.Angles = rendertest.SkyBox(), mgl32.Vec3{-35, 20, 0}
	p.compare(t, "sky box", s)
	s = rendertest.Doorway(character)
	s.Camera.Origin = s.Figures[0].Origin.Add(mgl32.Vec3{-6, 0, 40})
	p.compare(t, "across the near plane", s)
	s.Camera = render.Camera{Origin: mgl32.Vec3{-1000, 0, 0}, FOV: 8}
	p.compare(t, "from afar", s)
}

func TestBackEndsAgreeOnRealMaps(t *testing.T) {
	assettest.Corpus(t, ".")
	if delegate(t) {
		return
	}
	p := newPair(t)
	for _, name := range []string{"quake/e0m2", "goldsrc/lexi_temple", "quake3/oa_shouse"} {
		p.compare(t, name, rendertest.AtSpawn(t, name))
	}
}

func TestTJunctionsLeaveNoGap(t *testing.T) {
	if delegate(t) {
		return
	}
	p, s := newPair(t), &render.Scene{Map: rendertest.Strips()}
	pixels := make([]byte, 4*p.screen.Bounds().Dx()*p.screen.Bounds().Dy())
	for i := range 8 {
		s.Camera = render.Camera{Angles: mgl32.Vec3{float32(i*5 - 17), float32(i*11%30 - 15), float32(i * 47)}, FOV: 70}
		p.gpu.Draw(p.screen, p.front.Build(s, p.screen.Bounds().Dx(), p.screen.Bounds().Dy()))
		p.screen.ReadPixels(pixels)
		if empty := bytes.Count(pixels, []byte{0, 0, 0, 255}); empty > 0 {
			t.Errorf("%d pixels are empty at %v", empty, s.Camera.Angles)
		}
	}
}
