package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestAClosedPortalHidesTheAreaPastIt(t *testing.T) {
	scene, b, _ := wall(bsp.Material{}, flat(red()))
	all := b.Leaves[0].Bounds
	b.Leaves = append(b.Leaves, bsp.Leaf{Area: 2, Bounds: all})
	b.Leaves[0].Area = 1
	b.Planes = []bsp.Plane{{Normal: mgl32.Vec3{1, 0, 0}, Dist: 10}}
	b.Nodes, b.Models[0].Root = []bsp.Node{{Children: [2]int32{-1, -2}, Bounds: all}}, 0
	b.Areas, b.AreaPortals = 3, []bsp.AreaPortal{{Number: 7, Areas: [2]int32{1, 2}}}
	scene.Figures = []render.Figure{{Model: rendertest.Card(model.Material{}), Origin: mgl32.Vec3{80, 0, 40}}}
	s := newStudio(t)
	for _, closed := range [][]int32{nil, {7}, {3}} {
		scene.ClosedPortals = closed
		open := len(closed) == 0 || closed[0] != 7
		if shown := s.take(scene).count(notBlack); (shown > 0) != open || (s.Stats().Culled == 0) != open {
			t.Errorf("with %v closed, %d pixels show, with %+v", closed, shown, s.Stats())
		}
	}
}

func TestVisibilityCullsInsideAMapAndNotOutside(t *testing.T) {
	s, scene := newStudio(t), rendertest.AtSpawn(t, "quake/e0m2")
	s.take(scene)
	inside := s.Stats().Faces
	box := scene.Map.Models[0].Bounds
	scene.Camera = render.Camera{Origin: box.Min.Add(box.Max).Mul(0.5).Add(mgl32.Vec3{0, 0, 6000}), Angles: mgl32.Vec3{90, 0, 0}}
	s.take(scene)
	if outside := s.Stats().Faces; inside < 50 || inside > 800 || outside < 1500 {
		t.Errorf("%d faces show inside and %d from above", inside, outside)
	}
}

// A sealed map leaves no pixel empty, wherever the camera points.
func TestRealMapsHaveNoCracks(t *testing.T) {
	const magenta = 0xff00ff
	s := newStudio(t)
	for _, name := range []string{"quake/e0m2", "quake/lqdm3", "goldsrc/lexi_temple", "quake2/lq_e0m1-quake2", "quake3/oa_dm1", "nightfire/lqdm3"} {
		scene := rendertest.AtSpawn(t, name)
		for i := range 24 {
			scene.Camera.Angles = mgl32.Vec3{float32(i*37%160 - 80), float32(i * 45), float32(i % 3 * 10)}
			list := s.Build(scene, 640, 360)
			list.Background = magenta
			pixels, empty := s.back.Draw(list).Pix, 0
			for ; len(pixels) > 0; pixels = pixels[4:] {
				if pixels[0] == 255 && pixels[1] == 0 && pixels[2] == 255 {
					empty++
				}
			}
			if empty > 0 {
				t.Errorf("%s has %d empty pixels at %v", name, empty, scene.Camera.Angles)
			}
		}
	}
}

func TestTJunctionsLeaveNoGap(t *testing.T) {
	s, m := newStudio(t), rendertest.Strips()
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-20, 20)
		camera := render.Camera{Angles: mgl32.Vec3{angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), 9 * angle.Draw(t, "roll")}, FOV: 70}
		if shown := s.take(&render.Scene{Map: m, Camera: camera}).count(notBlack); shown != size*size {
			t.Fatalf("%d pixels are empty", size*size-shown)
		}
	})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	s, scene := newStudio(t), rendertest.Gallery(rendertest.Character(t))
	s.Options.FullDetail = true
	frame := func() {
		scene.Styles[1], scene.Figures[0].State.Phase = 1-scene.Styles[1], 1-scene.Figures[0].State.Phase
		s.back.Draw(s.Build(scene, 320, 200))
	}
	for range 20 {
		frame()
	}
	if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestAnySceneIsSafeToDraw(t *testing.T) {
	s, character := newStudio(t), rendertest.Character(t)
	m := rendertest.Gallery(character).Map
	wild := rapid.SampledFrom([]float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 3e38, -1e20, 1e9, 1e-40, 0, -1})
	rapid.Check(t, func(t *rapid.T) {
		scene := rendertest.Gallery(character)
		if rapid.IntRange(0, 3).Draw(t, "same map") > 0 {
			scene.Map = m
		}
		numbers := numbersIn(scene, scene.Map != m)
		for range rapid.IntRange(1, 12).Draw(t, "count") {
			*rapid.SampledFrom(numbers).Draw(t, "number") = wild.Draw(t, "value")
		}
		scene.Time *= -1
		scene.Brushes[1].Model = rapid.IntRange(-1, 3).Draw(t, "model")
		scene.Figures = append(scene.Figures, render.Figure{Shadow: true}, render.Figure{Model: brokenModel(), Held: character})
		s.Options.Smooth = rapid.Bool().Draw(t, "smooth")
		width, height := rapid.IntRange(-1, 150).Draw(t, "width"), rapid.IntRange(-1, 90).Draw(t, "height")
		img := s.back.Draw(s.Build(scene, width, height))
		if img.Rect.Dx() != max(width, 1) || img.Rect.Dy() != max(height, 1) || !img.Opaque() {
			t.Fatalf("the picture is %v, and opaque is %v", img.Rect, img.Opaque())
		}
	})
}

// numbersIn lists the floats of a scene and, if asked, of its map.
func numbersIn(s *render.Scene, withMap bool) (numbers []*float32) {
	add := func(vectors ...[]float32) {
		for _, v := range vectors {
			for i := range v {
				numbers = append(numbers, &v[i])
			}
		}
	}
	add(s.Camera.Origin[:], s.Camera.Angles[:], s.Styles, s.Brushes[0].Origin[:], s.Brushes[0].Angles[:])
	add(s.Lights[0].Origin[:], s.Lights[0].Colour[:], s.Sprites[2].Origin[:], s.Sprites[2].Normal[:], s.Lines[0].From[:], s.Lines[1].To[:])
	numbers = append(numbers, &s.Camera.FOV, &s.Brushes[0].Fade, &s.Lights[1].Radius, &s.Sprites[0].Radius, &s.Lines[0].Width)
	for i := range s.Figures {
		f := &s.Figures[i]
		add(f.Origin[:], f.Angles[:])
		numbers = append(numbers, &f.State.Yaw, &f.State.Phase)
	}
	for i := 0; withMap && i < len(s.Map.Vertices); i += 3 {
		v := &s.Map.Vertices[i]
		add(v.Position[:], v.UV[:], v.LightUV[:])
	}
	return numbers
}

// brokenModel names vertices and bones that it lacks.
func brokenModel() *model.Model {
	m := rendertest.Card(model.Material{Texture: flat(color.NRGBA{}).Image, TwoSided: true})
	mesh := &m.Meshes[0]
	mesh.Indices = append(mesh.Indices, 0, 1, 4, 0, math.MaxUint32, 2, 1)
	for i := range mesh.Vertices {
		mesh.Vertices[i].Bones[i], mesh.Vertices[i].Position[0] = 60000, float32(i)-0.5
	}
	mesh.Vertices[1].UV[0], mesh.Vertices[2].Normal[1] = float32(math.NaN()), float32(math.Inf(1))
	m.Meshes = append(m.Meshes, model.Mesh{})
	return m
}
