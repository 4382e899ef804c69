package backends_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/ebitengine/purego"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/gl"
	"footfall/render/internal/rendertest"
)

// TestGL has one window for all its parts, since compiling shaders takes most of the time.
func TestGL(t *testing.T) {
	if delegate(t) {
		return
	}
	p := newTrio(t)
	for name, test := range map[string]func(*testing.T, *trio){
		"edges": smoothEdges, "slant": sharpenSlantedTextures, "allocations": allocateNothing,
		"leaks": changeMapsAndSizes, "state": leaveEbitengineAsItWas, "wild": drawWildScenes, "thread": needTheContext,
	} {
		p.gl.Quality, p.front.Options, p.size = gl.Quality{}, render.Options{}, image.Pt(160, 120)
		t.Run(name, func(t *testing.T) { test(t, p) })
	}
}

// greys counts the pixels that are neither nearly black nor nearly white.
func greys(img *image.RGBA) (n int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] > 30 && img.Pix[i] < 225 {
			n++
		}
	}
	return n
}

func smoothEdges(t *testing.T, p *trio) {
	white := rendertest.Grey(255)
	for name, m := range map[string]bsp.Material{"a triangle": {}, "a mask": {Blend: bsp.BlendMask}} {
		b, other, size := rendertest.NewBuilder(), white, float32(30)
		if m.Blend == bsp.BlendMask {
			other, size = color.NRGBA{}, 300
		}
		b.Wall(b.Material(m, rendertest.Checks(64, 32, white, other)), 100, -size, size, size, -size)
		s := &render.Scene{Map: b.Map, Camera: render.Camera{Angles: mgl32.Vec3{0, 0, 17}}}
		p.front.Options.Smooth, p.gl.Quality = true, gl.Quality{}
		rough := greys(p.withGL(t, s))
		p.gl.Quality.Samples = 4
		if smooth := greys(p.withGL(t, s)); rough > 0 || smooth < 100 {
			t.Errorf("the edge of %s has %d grey pixels with one sample, and %d with four", name, rough, smooth)
		}
	}
}

// Stripes that run into the distance are lost in a mip level's mean, unless the filter is anisotropic.
func sharpenSlantedTextures(t *testing.T, p *trio) {
	b, stripes := rendertest.NewBuilder(), rendertest.Checks(64, 8, rendertest.Grey(255), rendertest.Grey(0))
	for y := 1; y < 64; y++ {
		copy(stripes.Image.Pix[y*stripes.Image.Stride:], stripes.Image.Pix[:stripes.Image.Stride])
	}
	b.Repeat(b.Floor(b.Material(bsp.Material{}, stripes), -20, 100, 164, 32), 1)
	s := &render.Scene{Map: b.Map, Camera: render.Camera{FOV: 90}}
	p.front.Options.Smooth = true
	blurred := greys(p.withGL(t, s))
	p.gl.Quality.Anisotropy = 16
	if sharp := greys(p.withGL(t, s)); sharp > blurred*2/3 {
		t.Errorf("%d pixels are blurred without the filter, and %d with it", blurred, sharp)
	}
	// From near by, square texels stay square.
	p.front.Options.Smooth, s.Camera = false, render.Camera{Origin: mgl32.Vec3{130, 0, -16}, Angles: mgl32.Vec3{90, 0, 0}}
	if blurred := greys(p.withGL(t, s)); blurred > 3*p.size.Y {
		t.Errorf("%d pixels are blurred between crisp texels", blurred)
	}
}

func allocateNothing(t *testing.T, p *trio) {
	s := rendertest.Gallery(rendertest.Character(t))
	frame := func() {
		s.Styles[1], s.Figures[0].State.Phase = 1-s.Styles[1], 1-s.Figures[0].State.Phase
		if _, err := p.gl.Draw(p.front.BuildRetained(s, p.size.X, p.size.Y)); err != nil {
			t.Error(err)
		}
	}
	do(func() {
		for range 4 {
			frame()
		}
		if allocations := testing.AllocsPerRun(10, frame); allocations != 0 {
			t.Errorf("a frame allocates %v times", allocations)
		}
	})
}

// objects asks the driver how many it holds of each kind. It hands out names from 1 up.
func objects() (counts [6]int) {
	for i, kind := range [...]string{"Texture", "Buffer", "VertexArray", "Framebuffer", "Renderbuffer", "Program"} {
		var is func(name uint32) bool
		purego.RegisterLibFunc(&is, purego.RTLD_DEFAULT, "glIs"+kind)
		for name := range uint32(1 << 13) {
			if is(name) {
				counts[i]++
			}
		}
	}
	return counts
}

func changeMapsAndSizes(t *testing.T, p *trio) {
	character, change := rendertest.Character(t), 0
	after := func(changes int) (counts [6]int) {
		for range changes {
			change++
			s := rendertest.Gallery(character)
			s.Figures = append(s.Figures[:1], s.Figures[3:]...)
			p.size, p.gl.Quality.Samples = image.Pt(32+change%10*7, 18+change%5), 4
			p.withGL(t, &render.Scene{})
			p.gl.Quality.Samples = 0
			if got := p.withGL(t, s); got.RGBAAt(0, p.size.Y-1).R == 0 {
				t.Fatalf("after %d changes the picture is empty", change)
			}
		}
		do(func() { counts = objects() })
		return counts
	}
	// Ebitengine frees an image of its own only when the frame ends, and the test is one frame.
	const changes, texture, framebuffer = 100, 0, 3
	early, late := after(10), after(changes)
	for kind := range late {
		if grown := late[kind] - early[kind]; grown != 0 && (grown != changes || kind != texture && kind != framebuffer) {
			t.Errorf("the driver held %v objects, and %d maps later %v", early, changes, late)
		}
	}
}

func leaveEbitengineAsItWas(t *testing.T, p *trio) {
	var pixels [2][16 * 16 * 4]byte
	s := rendertest.Gallery(rendertest.Character(t))
	p.withGL(t, s)
	do(func() {
		canvas, glass := ebiten.NewImageWithOptions(image.Rect(0, 0, 16, 16), &ebiten.NewImageOptions{Unmanaged: true}), ebiten.NewImage(8, 8)
		glass.Fill(color.RGBA{0, 60, 0, 60})
		// Ebitengine sets nothing again for a second draw that is like the first.
		for i := range pixels {
			canvas.DrawImage(glass, nil)
			canvas.ReadPixels(pixels[i][:])
			if _, err := p.gl.Draw(p.front.BuildRetained(s, p.size.X, p.size.Y)); err != nil {
				t.Error(err)
			}
		}
	})
	if once, twice := pixels[0][1], pixels[1][1]; once != 60 || twice < 105 || twice > 107 || pixels[1][4*9+1] != 0 {
		t.Errorf("green glass over itself gives %d and then %d, want 60 and 106", once, twice)
	}
}

func drawWildScenes(t *testing.T, p *trio) {
	character := rendertest.Character(t)
	broken := rendertest.Card(model.Material{TwoSided: true})
	broken.Meshes[0].Indices = append(broken.Meshes[0].Indices, 0, 1, math.MaxUint32, 2)
	broken.Meshes[0].Vertices[1].Bones[0] = 60000
	broken.Meshes = append(broken.Meshes, model.Mesh{})
	for _, wild := range []float32{float32(math.NaN()), float32(math.Inf(1)), 3e38, -1e20, 0} {
		s := rendertest.Gallery(character)
		s.Figures = append(s.Figures, render.Figure{Model: broken, Origin: mgl32.Vec3{50, 0, 0}, Shadow: true}, render.Figure{})
		s.Map.Vertices[0].Position[0], s.Map.Vertices[9].UV[0], s.Brushes[0].Angles[1], s.Figures[1].Angles[0] = wild, wild, wild, wild
		if !p.withGL(t, s).Opaque() {
			t.Errorf("with %v the picture is not opaque", wild)
		}
	}
}

func needTheContext(t *testing.T, _ *trio) {
	// A test runs on a thread of its own, as a game does without SingleThread.
	if _, err := gl.New(); err == nil || !strings.Contains(err.Error(), "no OpenGL context") || gl.OnCard() {
		t.Errorf("got %v", err)
	}
}
