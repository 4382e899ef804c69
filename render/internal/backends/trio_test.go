package backends_test

import (
	"errors"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render"
	"footfall/render/cpu"
	"footfall/render/gl"
	"footfall/render/gpu"
)

// trio draws with every back end. gl is nil on a system without OpenGL.
type trio struct {
	front  *render.Renderer
	cpu    *cpu.Rasteriser
	gpu    *gpu.Rasteriser
	gl     *gl.Rasteriser
	screen *ebiten.Image
	size   image.Point
}

func newTrio(t *testing.T) *trio {
	p := &trio{front: render.NewRenderer(), cpu: cpu.New(), size: image.Pt(482, 271)}
	var err error
	do(func() {
		// The picture fills only part of an image that does not start at zero.
		p.screen = ebiten.NewImageWithOptions(image.Rect(7, 5, 700, 400), nil)
		if p.gpu, err = gpu.New(); err == nil && gl.Available() {
			p.gl, err = gl.New()
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.front.Close()
		do(p.gpu.Close)
		if p.gl != nil {
			do(p.gl.Close)
		}
	})
	return p
}

// onCards returns a scene's picture by the name of each back end but the CPU's.
func (p *trio) onCards(t *testing.T, s *render.Scene) map[string]*image.RGBA {
	pictures := map[string]*image.RGBA{}
	do(func() {
		p.gpu.Draw(p.screen, p.front.Build(s, p.size.X, p.size.Y))
		pictures["gpu"] = p.read()
	})
	if p.gl != nil {
		pictures["gl"] = p.withGL(t, s)
	}
	return pictures
}

func (p *trio) withGL(t *testing.T, s *render.Scene) (got *image.RGBA) {
	var err error
	do(func() {
		var picture *ebiten.Image
		if picture, err = p.gl.Draw(p.front.BuildRetained(s, p.size.X, p.size.Y)); err == nil {
			options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
			options.GeoM.Translate(float64(p.screen.Bounds().Min.X), float64(p.screen.Bounds().Min.Y))
			p.screen.DrawImage(picture, &options)
			got = p.read()
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func (p *trio) read() *image.RGBA {
	got := image.NewRGBA(image.Rectangle{Max: p.size})
	p.screen.SubImage(got.Rect.Add(p.screen.Bounds().Min)).(*ebiten.Image).ReadPixels(got.Pix)
	return got
}

// compare fails unless the back ends agree. They round differently, so a colour may
// be a little off, and the edge of a texel or a triangle may take the next pixel.
func (p *trio) compare(t *testing.T, name string, s *render.Scene) {
	t.Helper()
	const mostOff, mostStray = 0.003, 0.001
	want := p.cpu.Draw(p.front.Build(s, p.size.X, p.size.Y))
	for backEnd, got := range p.onCards(t, s) {
		off, stray := differences(got, want)
		t.Logf("%s on %s: %.3f%% of pixels differ, and %.3f%% from their neighbours too", name, backEnd, 100*off, 100*stray)
		if off > mostOff || stray > mostStray {
			t.Errorf("%s: cpu and %s differ: see %s and %s", name, backEnd, save(t, want), save(t, got))
		}
	}
}

// differences returns the share of pixels that are not as wanted, and the share that are
// not like a neighbour of the wanted one either.
func differences(got, want *image.RGBA) (off, stray float64) {
	const tolerance = 6
	near := func(x, y, dx, dy int) bool {
		a, b := got.RGBAAt(x, y), want.RGBAAt(x+dx, y+dy)
		apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= tolerance && a.A == 255
	}
	width, pixels := want.Rect.Dx(), len(want.Pix)/4
	for i := range pixels {
		if x, y := i%width, i/width; !near(x, y, 0, 0) {
			off++
			if !near(x, y, -1, 0) && !near(x, y, 1, 0) && !near(x, y, 0, -1) && !near(x, y, 0, 1) {
				stray++
			}
		}
	}
	return off / float64(pixels), stray / float64(pixels)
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
