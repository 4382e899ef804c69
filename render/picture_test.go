package render_test

import (
	"image"
	"image/color"
	"testing"

	"go.uber.org/goleak"

	"footfall/render"
	"footfall/render/cpu"
	"footfall/render/internal/rendertest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The tests' pictures are square. With 90 degrees across, a point 100 units ahead
// moves one pixel for each unit.
const size = 200

func red() color.NRGBA   { return color.NRGBA{200, 0, 0, 255} }
func green() color.NRGBA { return color.NRGBA{0, 200, 0, 255} }
func black() color.NRGBA { return rendertest.Grey(0) }

// studio takes pictures with the CPU back end.
type studio struct {
	*render.Renderer
	back *cpu.Rasteriser
	t    *testing.T
}

func newStudio(t *testing.T) studio {
	s := studio{render.NewRenderer(), cpu.New(), t}
	t.Cleanup(s.Close)
	return s
}

type picture struct {
	*image.RGBA
	t *testing.T
}

func (s studio) take(scene *render.Scene) picture {
	img := *s.back.Draw(s.Build(scene, size, size))
	img.Pix = append([]byte(nil), img.Pix...)
	return picture{&img, s.t}
}

// at returns the pixel that is some way right of and above the centre.
func (p picture) at(right, up int) color.RGBA { return p.RGBAAt(size/2+right, size/2-1-up) }

func (p picture) expect(right, up int, want color.NRGBA, why string) {
	p.t.Helper()
	if got := p.at(right, up); apart(got, color.RGBA(want)) > 3 {
		p.t.Errorf("%s: the pixel %d right and %d up is %v, want %v", why, right, up, got, want)
	}
}

func (p picture) count(match func(color.RGBA) bool) (n int) {
	for i := range size * size {
		if match(p.RGBAAt(i%size, i/size)) {
			n++
		}
	}
	return n
}

func (p picture) differences(q picture) (n int) {
	for i := range size * size {
		if apart(p.RGBAAt(i%size, i/size), q.RGBAAt(i%size, i/size)) > 3 {
			n++
		}
	}
	return n
}

func apart(a, b color.RGBA) uint8 {
	channel := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A))
}

func notBlack(c color.RGBA) bool { return c.R|c.G|c.B != 0 }
