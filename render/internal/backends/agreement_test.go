package backends_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestBackEndsDrawTheSamePicture(t *testing.T) {
	if delegate(t) {
		return
	}
	p, character := newTrio(t), rendertest.Character(t)
	p.compare(t, "nothing", &render.Scene{})
	p.compare(t, "doorway", rendertest.Doorway(character))
	p.compare(t, "stages", rendertest.Stages())
	p.compare(t, "effects", rendertest.Effects())
	p.compare(t, "ornaments", rendertest.Ornaments())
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

	p.front.Options = render.Options{}
	s = &render.Scene{Map: rendertest.Courtyard(t), Camera: render.Camera{Origin: mgl32.Vec3{-190, -150, 46}, Angles: mgl32.Vec3{25, 70, 0}}}
	rendertest.AddCrowd(s, character, 6)
	p.compare(t, "courtyard", s)
	s.Figures[0].State.Phase += 0.3
	p.compare(t, "a step later", s)
}

func TestBackEndsAgreeOnRealMaps(t *testing.T) {
	corpus := assettest.Corpus(t, ".")
	if delegate(t) {
		return
	}
	p, character := newTrio(t), rendertest.Character(t)
	maps, err := fs.Glob(os.DirFS(corpus), "*/maps/*.bsp")
	if err != nil || len(maps) == 0 {
		t.Fatalf("the corpus has no maps: %v", err)
	}
	for _, file := range maps {
		name := strings.TrimSuffix(strings.Replace(file, "/maps", "", 1), ".bsp")
		s := rendertest.AtSpawn(t, name)
		// Along an axis, whole rows of pixels are exactly between two texels, and either is right.
		s.Camera.Angles = s.Camera.Angles.Add(mgl32.Vec3{3, 7, 1})
		rendertest.AddCrowd(s, character, 2)
		p.compare(t, name, s)
	}
}

func TestTJunctionsLeaveNoGap(t *testing.T) {
	if delegate(t) {
		return
	}
	p, s := newTrio(t), &render.Scene{Map: rendertest.Strips()}
	for i := range 8 {
		s.Camera = render.Camera{Angles: mgl32.Vec3{float32(i*5 - 17), float32(i*11%30 - 15), float32(i * 47)}, FOV: 70}
		for backEnd, got := range p.onCards(t, s) {
			if empty := bytes.Count(got.Pix, []byte{0, 0, 0, 255}); empty > 0 {
				t.Errorf("on %s, %d pixels are empty at %v", backEnd, empty, s.Camera.Angles)
			}
		}
	}
}
