package effects_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/assettest"
	"footfall/net/sim/shared"
	"footfall/render"
)

func (r *room) shoot(from, to mgl32.Vec3) {
	r.Start(shared.Event{Kind: shared.EventShot, Source: 1, Weapon: assettest.Rifle, At: from, To: to})
}

func TestATracerPastTheEyeStaysThin(t *testing.T) {
	r := newRoom(t)
	for _, miss := range []float32{0, 8, 32, 200} {
		r.clear()
		r.shoot(mgl32.Vec3{200, miss, 50}, mgl32.Vec3{-500, miss, 50})
		lines := r.scene().Lines
		if miss == 0 && len(lines) != 0 || miss > 0 && (len(lines) != 1 || lines[0].Width > miss/40) {
			t.Errorf("a miss by %v units draws %+v", miss, lines)
		}
	}
}

func TestAShotLightsTheWallForAMoment(t *testing.T) {
	r := newRoom(t)
	dark := r.picture().RGBAAt(100, 60)
	r.shoot(mgl32.Vec3{wall + 4, 0, 50}, mgl32.Vec3{wall + 8, 0, 50}) // the muzzle is drawn inside the wall
	if lit := r.picture().RGBAAt(100, 60); lit.R < dark.R+40 || lit.B >= lit.R {
		t.Errorf("the wall goes from %v to %v", dark, lit)
	}
	if r.run(time.Second / 8); r.picture().RGBAAt(100, 60) != dark {
		t.Error("the light lingers")
	}
}

func TestEachSurfaceAnswersABulletInItsOwnWay(t *testing.T) {
	r := newRoom(t)
	for i, want := range []struct {
		mark          render.Shape
		sparks, chips int
	}{{render.Hole, 2, 5}, {render.Dent, 12, 0}, {render.Splinter, 0, 8}, {render.Scorch, 0, 0}} {
		at := mgl32.Vec3{wall, float32(128*i - 192), 50}
		r.clear()
		r.camera.Origin = at.Sub(mgl32.Vec3{metre, 0, 0})
		clean := r.picture()
		r.strike(at, mgl32.Vec3{-1, 0, 0})
		if s := r.scene(); len(s.Marks) == 0 || s.Marks[0].Shape != want.mark || len(s.Lines) != want.sparks || r.count(render.Chip) != want.chips {
			t.Errorf("panel %d has %d sparks, %d chips and the marks %+v", i, len(s.Lines), r.count(render.Chip), s.Marks)
		}
		r.run(3 * time.Second)
		if spot := changed(clean, r.picture()); !image.Pt(100, 100).In(spot) || spot.Dx() < 6 || spot.Dx() > 26 {
			t.Errorf("panel %d is left changed in %v", i, spot)
		}
	}
}

func TestAMarkIsCutToItsDoorAndGoesWithIt(t *testing.T) {
	r := newRoom(t)
	r.camera.Origin = mgl32.Vec3{168, 160, 50} // level with the door's edge, which is at the picture's middle
	r.entities = []shared.State{{Handle: shared.Handle{Slot: 5}, Kind: shared.KindBrush, Model: 1, Solid: true}}
	var clean [2]*image.RGBA
	for i := range clean {
		r.entities[0].Origin[2] = float32(16 * (1 - i))
		r.run(frameTime)
		clean[1-i] = r.picture()
	}
	r.strike(mgl32.Vec3{200, 160.2, 50}, mgl32.Vec3{-1, 0, 0})
	r.run(3 * time.Second)
	shut := changed(clean[0], r.picture())
	r.entities[0].Origin[2] = 16
	r.run(frameTime)
	if open := changed(clean[1], r.picture()); shut.Empty() || shut.Max.X > 100 || open != shut.Sub(image.Pt(0, 50)) {
		t.Errorf("the mark is in %v, and once the door has risen in %v", shut, open)
	}
	r.entities = nil
	if r.run(frameTime); len(r.scene().Marks) > 0 {
		t.Error("the mark outlasts its door")
	}
}

func TestAnExplosionBurnsThenSmokesAndLeavesSoot(t *testing.T) {
	r := newRoom(t)
	r.camera.Origin = mgl32.Vec3{10, -100, 60}
	clean := r.picture().RGBAAt(100, 100)
	r.Start(shared.Event{Kind: shared.EventExplosion, At: mgl32.Vec3{wall - 1, -100, 60}, Amount: 150})
	// Fire that only added light would leave the wall's blue as it is.
	if r.run(time.Second / 3); r.picture().RGBAAt(100, 100).R < 200 || r.picture().RGBAAt(100, 100).B > 70 {
		t.Errorf("the fire is %v, before a wall of %v", r.picture().RGBAAt(100, 100), clean)
	}
	r.run(time.Second)
	if r.count(render.Fireball) > 0 || r.count(render.Smoke) == 0 || r.count(render.Chip) == 0 {
		t.Errorf("after the fire there are %d puffs and %d chips", r.count(render.Smoke), r.count(render.Chip))
	}
	for _, s := range r.scene().Sprites {
		if s.Shape == render.Chip && (s.Origin[0] > wall || s.Origin[2] < -128 || s.Origin[0] > 0 && s.Origin[2] < 0) {
			t.Errorf("a chip has passed through to %v", s.Origin)
		}
	}
	if r.run(3 * time.Second); len(r.scene().Sprites) > 0 || r.picture().RGBAAt(100, 100).R > clean.R/2 {
		t.Errorf("%d sprites are left, and a wall of %v", len(r.scene().Sprites), r.picture().RGBAAt(100, 100))
	}
}

func TestWhatEntersWaterSplashesAtItsSurface(t *testing.T) {
	r := newRoom(t)
	for name, enter := range map[string]func(){
		"a bullet": func() { r.shoot(mgl32.Vec3{-100, 0, 84}, mgl32.Vec3{-312, 0, -128}) },
		"a diver": func() {
			for z := float32(20); z > -40; z -= 4 {
				r.entities = []shared.State{{Handle: shared.Handle{Slot: 1}, Kind: shared.KindCharacter, Origin: mgl32.Vec3{-200, 0, z}}}
				r.run(frameTime)
			}
		},
	} {
		r.clear()
		enter()
		r.run(time.Second / 5)
		sprites := r.scene().Sprites
		i := slices.IndexFunc(sprites, func(s render.Sprite) bool { return s.Shape == render.Ring })
		if i < 0 || sprites[i].Origin.Sub(mgl32.Vec3{-200, 0, waterLevel}).Len() > 1 || r.count(render.Plume) == 0 || r.count(render.Bubble) == 0 {
			t.Errorf("%s makes %+v", name, sprites)
		}
		for range 100 {
			r.run(frameTime)
			if slices.ContainsFunc(r.scene().Sprites, func(s render.Sprite) bool { return s.Shape == render.Bubble && s.Origin[2] > waterLevel }) {
				t.Fatalf("%s leaves a bubble in the air", name)
			}
		}
	}
}

func TestUnderWaterFarThingsFadeAndLightPlaysOnTheWalls(t *testing.T) {
	r := newRoom(t)
	r.camera = render.Camera{Origin: mgl32.Vec3{-30, -200, -70}, Angles: mgl32.Vec3{0, 180, 0}, FOV: 90}
	p := r.picture()
	if near, far := p.RGBAAt(10, 100), p.RGBAAt(100, 100); far.B-far.R < near.B-near.R+30 {
		t.Errorf("a near wall is %v, and a far one %v", near, far)
	}
	marks := r.scene().Marks
	for _, m := range marks {
		if m.Shape != render.Caustics || slices.ContainsFunc(m.Corners, func(c render.MarkCorner) bool { return c.Position[2] > waterLevel+0.5 }) {
			t.Errorf("%+v is not light under the water", m)
		}
	}
	if r.camera.Origin[2] = 40; len(marks) < 3 || len(r.scene().Marks) > 0 || r.scene().Fog.Density > 0 || r.scene().Wash.A > 0 {
		t.Errorf("%d marks under water, and above it %+v", len(marks), r.scene())
	}
}

// Whatever a host sends, the effects end, and without flashes none is bright.
func TestAnyEventsEndAndCanBeKeptFromFlashing(t *testing.T) {
	r := newRoom(t)
	rapid.Check(t, func(t *rapid.T) {
		r.clear()
		r.NoFlashes = true
		place := func() (v mgl32.Vec3) {
			for i := range v {
				v[i] = rapid.SampledFrom([]float32{0, 50, -100, wall, waterLevel, -1e6}).Draw(t, "")
			}
			return v
		}
		for range 4 {
			kind := shared.EventKind(rapid.IntRange(0, int(shared.EventPickUp)).Draw(t, "kind"))
			r.Start(shared.Event{Kind: kind, Source: 1, Weapon: assettest.Rifle, At: place(), To: place(), Amount: rapid.Uint16().Draw(t, "amount")})
			r.Step(frameTime, nil)
			scene := r.scene()
			r.DrawMuzzleFlash(scene, 1, place(), mgl32.Vec3{1, 0, 0}, true)
			bright := func(s render.Sprite) bool {
				return s.Additive || s.Shape == render.Fireball || s.Shape == render.Star || s.Shape == render.Tongue
			}
			if len(scene.Lights) > 0 || scene.Wash.A > 0 || slices.ContainsFunc(scene.Sprites, bright) {
				t.Fatalf("event %d flashes: %+v", kind, scene)
			}
		}
		if r.Step(5*time.Second, nil); len(r.scene().Sprites)+len(r.scene().Lines) > 0 {
			t.Fatalf("%+v is left", r.scene())
		}
	})
}

// BenchmarkExplosion draws the first second of a blast four metres away, at 1280x720.
func BenchmarkExplosion(b *testing.B) {
	r := newRoom(b)
	r.front.PaintShapes()
	r.camera.Origin = mgl32.Vec3{wall - 4*metre, -100, 60}
	for frame := 0; b.Loop(); frame++ {
		if frame%60 == 0 {
			r.clear()
			r.Start(shared.Event{Kind: shared.EventExplosion, At: mgl32.Vec3{wall - 1, -100, 60}, Amount: 150})
		}
		r.run(frameTime)
		r.back.Draw(r.front.Build(r.scene(), 1280, 720))
	}
}
