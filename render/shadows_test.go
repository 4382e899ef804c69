package render_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

// shadowed is a pixel that a figure's shadow darkens.
type shadowed struct {
	// right and up count from the centre of the picture.
	right, up  int
	was, is    color.RGBA
	brightness float64 // as a share of what it was
}

func sum(c color.RGBA) float64 { return float64(c.R) + float64(c.G) + float64(c.B) }

// shadowsOf returns the pixels that differ between a scene's figures having shadows and having none.
func (s studio) shadowsOf(scene *render.Scene) (pixels []shadowed) {
	var pictures [2]picture
	for i := range pictures {
		for j := range scene.Figures {
			scene.Figures[j].Shadow = i == 1
		}
		pictures[i] = s.take(scene)
	}
	for i := range size * size {
		p := shadowed{right: i%size - size/2, up: i/size - size/2}
		p.was, p.is = pictures[0].at(p.right, p.up), pictures[1].at(p.right, p.up)
		if p.brightness = sum(p.is) / sum(p.was); apart(p.was, p.is) > 4 {
			pixels = append(pixels, p)
		}
	}
	return pixels
}

// overCourtyard looks straight down on a point of the built-in map's paving, with +X up
// and two units to a pixel. Some characters stand there, each a step further along X.
func overCourtyard(t *testing.T, at mgl32.Vec3, characters int) *render.Scene {
	scene := &render.Scene{Map: rendertest.Courtyard(t), Camera: render.Camera{Origin: at.Add(mgl32.Vec3{0, 0, 200}), Angles: mgl32.Vec3{90, 0, 0}}}
	for i := range characters {
		scene.Figures = append(scene.Figures, render.Figure{
			Model: rendertest.Character(t), Origin: at.Add(mgl32.Vec3{8 * float32(i), 0, 0}),
			State: anim.State{Yaw: 120, LegYaw: 120, Speed: anim.WalkSpeed},
		})
	}
	return scene
}

func TestAShadowLiesAlongTheSun(t *testing.T) {
	// The courtyard's sun shines towards a yaw of 32 degrees, from 27 above the horizon.
	pixels := newStudio(t).shadowsOf(overCourtyard(t, mgl32.Vec3{100, -100, 0}, 1))
	sin, cos := math.Sincos(32 * math.Pi / 180)
	var nearest, furthest, widest, darkest = math.Inf(1), 0.0, 0.0, 1.0
	for _, p := range pixels {
		x, y := 2*float64(p.up)/32, -2*float64(p.right)/32
		nearest, furthest = min(nearest, math.Hypot(x, y)), max(furthest, x*cos+y*sin)
		widest, darkest = max(widest, math.Abs(y*cos-x*sin)), min(darkest, p.brightness)
	}
	if want := anim.Height / math.Tan(27*math.Pi/180); math.Abs(furthest-want) > 0.35 || widest > 0.6 || nearest > 0.4 {
		t.Errorf("it runs from %.2f to %.2f m, want 0 to %.2f, and is %.2f m to either side", nearest, furthest, want, widest)
	}
	if darkest > 0.65 || darkest < 0.3 {
		t.Errorf("it leaves %.2f of the light", darkest)
	}
}

func TestAShadowDoesNotDarkenTheShade(t *testing.T) {
	s := newStudio(t)
	// This one stands in the shade of the west wing, and only its top is in the sun.
	edge, sunlit := overCourtyard(t, mgl32.Vec3{-215, -60, 0}, 1), 0
	for i := range edge.Map.Materials {
		edge.Map.Materials[i].Frames = []*bsp.Texture{flat(grey(bsp.NeutralLight))}
	}
	for _, p := range s.shadowsOf(edge) {
		// Now a pixel is the light on the ground. Its red is over 150 in the sun and about 65 in the shade.
		switch metres := 2 * math.Hypot(float64(p.right), float64(p.up)) / 32; {
		case p.was.R > 130:
			sunlit++
		case metres > 1.1 && p.was.R < 72:
			t.Fatalf("shade %.1f m off goes from %v to %v", metres, p.was, p.is)
		}
	}
	if sunlit < 20 {
		t.Errorf("only %d pixels of sunlit paving are darkened", sunlit)
	}
	darkest := func(characters int) float64 {
		least := 1.0
		for _, p := range s.shadowsOf(overCourtyard(t, mgl32.Vec3{100, -100, 0}, characters)) {
			least = min(least, p.brightness)
		}
		return least
	}
	if one, many := darkest(1), darkest(4); many < one-0.12 {
		t.Errorf("one shadow leaves %.2f of the light, and four together %.2f", one, many)
	}
}

// A level frame, a metre across, hangs over the edge of a floor with another below it.
// The light of a map without lamps or a sun slants by 0.6 in X and 0.45 in Y.
func TestAShadowHasItsShapeAndStopsAtTheFirstFloor(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	white := b.Plain(grey(200))
	b.Floor(white, -100, 0, 100, 100)
	b.Floor(white, -120, -100, 100, 100)
	lift := b.Submodel()
	b.Floor(white, 0, -60, 60, 60)
	scene := &render.Scene{Map: b.Map, Camera: render.Camera{Angles: mgl32.Vec3{90, 0, 0}}, Figures: []render.Figure{{Model: hoop(), Origin: mgl32.Vec3{12, 9, -80}}}}
	dark := func() map[[2]int]bool {
		found := map[[2]int]bool{}
		for _, p := range s.shadowsOf(scene) {
			found[[2]int{p.right, p.up}] = p.brightness < 0.7
		}
		return found
	}
	// On the upper floor its centre is under the eye. On the lower it is 12 further back and 9 right.
	if got := dark(); !got[[2]int{14, 3}] || got[[2]int{3, 3}] || got[[2]int{19, 3}] || !got[[2]int{7, -22}] || got[[2]int{7, -16}] {
		t.Errorf("the shadow is not a frame on two floors: %v", got)
	}
	scene.Camera = render.Camera{Origin: mgl32.Vec3{-70, 0, -104}, Angles: mgl32.Vec3{15, 0, 0}}
	for _, p := range s.shadowsOf(scene) {
		// The edge of the upper floor shades the lower from X = -12 on.
		if x := -70 + 16/math.Tan(15*math.Pi/180-math.Atan((float64(p.up)+0.5)/100)); x > -10 {
			t.Fatalf("it falls through the floor, at X = %.0f", x)
		}
	}
	scene.Camera, scene.Brushes = render.Camera{Angles: mgl32.Vec3{90, 0, 0}}, []render.Brush{{Model: lift, Origin: mgl32.Vec3{0, 0, -99}, Angles: mgl32.Vec3{0, 40, 0}}}
	if got := dark(); !got[[2]int{0, -14}] {
		t.Error("it does not fall on a lift")
	}
}

// hoop returns a level square a metre across, with a hole of three quarters of that.
func hoop() *model.Model {
	mesh := model.Mesh{Material: model.Material{TwoSided: true}}
	for i, corner := range []mgl32.Vec3{{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}} {
		for _, scale := range []float32{1, 0.75} {
			mesh.Vertices = append(mesh.Vertices, model.Vertex{Position: corner.Mul(scale), Normal: mgl32.Vec3{0, 0, 1}, Weights: [4]float32{1}})
		}
		this, next := uint32(2*i), uint32(2*(i+1)%8)
		mesh.Indices = append(mesh.Indices, this, next, this+1, next, next+1, this+1)
	}
	return &model.Model{Meshes: []model.Mesh{mesh}, Radius: 0.71}
}

func TestEveryoneInACrowdHasAShadow(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.Floor(b.Plain(grey(200)), -400, -400, 400, 400)
	scene, shape := &render.Scene{Map: b.Map, Camera: render.Camera{Angles: mgl32.Vec3{90, 0, 0}}}, hoop()
	for i := range 100 {
		scene.Figures = append(scene.Figures, render.Figure{Model: shape, Origin: mgl32.Vec3{float32(i/10*80 - 360), float32(i%10*80 - 360), -390}})
	}
	cells := map[[2]int]bool{}
	for _, p := range s.shadowsOf(scene) {
		cells[[2]int{(p.right + size/2) / 20, (p.up + size/2) / 20}] = true
	}
	if len(cells) != 100 {
		t.Errorf("%d of 100 have a shadow", len(cells))
	}
}

func TestADiscFallsOnTheRealGround(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	s.Options.Quality = render.LowQuality
	white := b.Plain(grey(200))
	b.Floor(white, -100, 0, 100, 100)
	b.Floor(white, -110, -6, 0, 100)
	b.Floor(white, -150, -100, 100, 100)
	lift := b.Submodel()
	b.Floor(white, 0, -30, 30, 30)
	nothing := &model.Model{Radius: 1}
	scene := &render.Scene{Map: b.Map, Camera: render.Camera{Angles: mgl32.Vec3{90, 0, 0}}}
	darkness := func(height float32, ahead int) int {
		scene.Figures = []render.Figure{{Model: nothing, Origin: mgl32.Vec3{1, 0, height}, Shadow: true}}
		return 200 - int(s.take(scene).at(0, ahead).R)
	}
	if under, step, aside := darkness(-100, 2), darkness(-100, -4), darkness(-100, 25); under < 100 || step < 60 || aside != 0 {
		t.Errorf("it darkens the floor by %d, the step below by %d, and further off by %d", under, step, aside)
	}
	if through := darkness(-100, -8); through != 0 {
		t.Errorf("it darkens a lower floor by %d, through the one stood on", through)
	}
	if jumping, high := darkness(-55, 2), darkness(-10, 2); jumping < 30 || jumping > 100 || high != 0 {
		t.Errorf("it darkens by %d in a jump and by %d from on high", jumping, high)
	}
	scene.Brushes = []render.Brush{{Model: lift, Origin: mgl32.Vec3{0, 0, -50}, Angles: mgl32.Vec3{10, 40, 0}}}
	if riding := darkness(-50, 2); riding < 100 {
		t.Errorf("it darkens a lift by %d", riding)
	}
}

// BenchmarkRetained times the front end alone, as render/gl uses it.
func BenchmarkRetained(b *testing.B) {
	const frames = 32
	for _, name := range []string{"quake/e0m2", "quake/lqdm3"} {
		for _, characters := range []int{64, 512} {
			b.Run(fmt.Sprintf("%s/characters=%d", name, characters), func(b *testing.B) {
				front, turn := render.NewRenderer(), rendertest.Turn(b, name, rendertest.Character(b), characters, frames)
				defer front.Close()
				front.BuildRetained(&turn[0], 1280, 720)
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					front.BuildRetained(&turn[i%frames], 1280, 720)
				}
			})
		}
	}
}
