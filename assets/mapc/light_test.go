package mapc_test

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// interpolate carries a value of a face's corners to any point in its plane.
func (l level) interpolate(f *bsp.Face, p vec, value func(bsp.Vertex) mgl32.Vec2) mgl32.Vec2 {
	corners := l.corners(f)
	a, b, c := corners[0], corners[1], corners[2]
	area := func(p, q, r vec) float32 { return r.Sub(p).Cross(q.Sub(p)).Dot(f.Plane.Normal) }
	for i := 2; i < len(corners); i++ {
		if area(a.Position, corners[i-1].Position, corners[i].Position) > area(a.Position, b.Position, c.Position) {
			b, c = corners[i-1], corners[i]
		}
	}
	sum := value(a).Mul(area(p, b.Position, c.Position)).Add(value(b).Mul(area(a.Position, p, c.Position))).Add(value(c).Mul(area(a.Position, b.Position, p)))
	return sum.Mul(1 / area(a.Position, b.Position, c.Position))
}

// texel returns where in its texture a point of a model is, from 0 to 1.
func (l level) texel(model int, p, normal vec) mgl32.Vec2 {
	span := l.Models[model].Faces
	for i := span.First; i < span.End(); i++ {
		if f := &l.Faces[i]; f.Plane.Normal.Dot(normal) > 0.99 && l.holds(f, p, 0.01) {
			uv := l.interpolate(f, p, func(v bsp.Vertex) mgl32.Vec2 { return v.UV })
			return uv.Sub(mgl32.Vec2{float32(math.Floor(float64(uv[0]) + 1e-4)), float32(math.Floor(float64(uv[1]) + 1e-4))})
		}
	}
	panic("no face there")
}

// faceLight filters a face's lightmap as a renderer does.
func (l level) faceLight(f *bsp.Face, p vec, style uint8) (light vec) {
	uv, m := l.interpolate(f, p, func(v bsp.Vertex) mgl32.Vec2 { return v.LightUV }), f.Lightmap
	for _, layer := range m.Layers {
		for corner := 0; corner < 4 && layer.Style == style; corner++ {
			x, y := int32(uv[0])+int32(corner&1), int32(uv[1])+int32(corner>>1)
			weight := (1 - mgl32.Abs(uv[0]-float32(x))) * (1 - mgl32.Abs(uv[1]-float32(y)))
			s := layer.RGB[3*(min(y, m.Height-1)*m.Width+min(x, m.Width-1)):]
			light = light.Add(vec{float32(s[0]), float32(s[1]), float32(s[2])}.Mul(weight))
		}
	}
	return light
}

func (l level) light(p, normal vec, style uint8) vec {
	return l.faceLight(l.facesAt(p, normal)[0], p, style)
}

func (l level) floorLight(x, y float32) vec { return l.light(vec{x, y, 0}, vec{0, 0, 1}, 0) }

// plain are the keys that leave only direct light.
func plain(more ...string) []string { return append([]string{"_bounce=0", "_dirt=0"}, more...) }

func TestLightKeys(t *testing.T) {
	lamp := func(keys ...string) string { return entity("light", append(keys, "origin=0 0 128")...) }
	for name, c := range map[string]struct {
		world []string
		rest  string
		x     float32
		want  vec
	}{
		"default":         {nil, lamp(), 0, vec{86, 86, 86}},
		"colour":          {nil, lamp("_color=1 .5 0"), 0, vec{86, 43, 0}},
		"colour in bytes": {nil, lamp("_color=0 0 255"), 0, vec{0, 0, 86}},
		"wait":            {nil, lamp("wait=2"), 0, vec{22, 22, 22}},
		"inverse":         {nil, lamp("delay=1", "wait=2", "light=200"), 0, vec{50, 50, 50}},
		"inverse square":  {nil, lamp("delay=2", "wait=2", "light=200"), 0, vec{25, 25, 25}},
		"cosine":          {[]string{"_anglescale=1"}, lamp("delay=3", "light=200"), 128, vec{71, 71, 71}},
		"too bright":      {nil, lamp("delay=3", "light=9000", "_color=1 .5 0"), 0, vec{255, 128, 0}},
		"darkening":       {nil, lamp() + lamp("light=-200"), 0, vec{50, 50, 50}},
		"in a spot":       {nil, lamp("mangle=0 -90 0"), 0, vec{86, 86, 86}},
		"beside a spot":   {nil, lamp("mangle=0 -90 0"), 96, vec{}},
		"aimed spot":      {nil, lamp("target=t", "delay=4", "light=200") + entity("info_null", "targetname=t", "origin=128 0 1"), 128, vec{100, 100, 100}},
		"least":           {[]string{"_minlight=40", "_minlight_color=1 0 1"}, "", 0, vec{20, 0, 20}},
		"gamma":           {[]string{"_gamma=2"}, lamp("delay=3", "light=64"), 0, vec{64, 64, 64}},
		"sun":             {[]string{"_sunlight=200", "_sunlight_color=1 1 0", "_sunlight_mangle=0 -60 0"}, "", 0, vec{93, 93, 0}},
		"wall's shade":    {[]string{"_sunlight=200", "_sunlight_mangle=0 -60 0"}, "", -160, vec{}},
		"sky":             {[]string{"_sunlight2=200"}, "", 0, vec{55, 55, 55}}, // the opening's form factor is 0.554
		"Quake II":        {[]string{"_profile=quake2"}, lamp(), 0, vec{172, 172, 172}},
		"GoldSrc":         {nil, lamp("_light=255 0 0 225"), 0, vec{100, 0, 0}},
	} {
		got := compile(t, room("sky", plain(c.world...)...)+c.rest).floorLight(c.x, 0)
		if got.Sub(c.want).Len() > 3 {
			t.Errorf("%s: light %v, want %v", name, got, c.want)
		}
	}
}

func TestSurfacesShine(t *testing.T) {
	for name, text := range map[string]string{
		"flag and value": room("wall", plain(box(vec{-32, -32, 96}, vec{32, 32, 100}, "red 0 0 0 1 1 0 1 400"))...),
		"_surface key": room("wall", plain(box(vec{-32, -32, 96}, vec{32, 32, 100}, "red"))...) +
			entity("light", "origin=200 200 200", "_surface=RED", "_color=1 0 0", "light=170"),
	} {
		l := compile(t, text)
		if under, away := l.floorLight(0, 0), l.floorLight(200, 200); under[0] < 30 || under[1] > 1 || away[0] > 20 {
			t.Errorf("%s: %v under the panel and %v away from it", name, under, away)
		}
	}
}

func TestShadowsAreAsSoftAsTheLampIsLarge(t *testing.T) {
	penumbra := func(deviance string) (width int) {
		l := compile(t, room("wall", plain("_lightmap_scale=4", box(vec{-256, -256, 96}, vec{0, 256, 100}, "wall"))...)+
			entity("light", "origin=0 0 200", "delay=4", "light=200", "_deviance="+deviance))
		for x := -100; x < 100; x++ {
			if light := l.floorLight(float32(x), 0)[0]; light > 5 && light < 95 {
				width++
			}
		}
		return width
	}
	if hard, soft := penumbra("0"), penumbra("32"); hard > 12 || soft < 36 || soft > 64 {
		t.Errorf("penumbras of %d and %d units", hard, soft)
	}
}

func TestBounceCarriesColourAndDirtDarkensCorners(t *testing.T) {
	text := func(keys ...string) string {
		return room("wall", append(keys, box(vec{-128, -128, 0}, vec{128, 128, 4}, "red"))...) + entity("light", "origin=0 0 200", "light=600", "mangle=0 -90 0", "angle=60")
	}
	ceiling := func(keys ...string) vec { return compile(t, text(keys...)).light(vec{0, 0, 256}, vec{0, 0, -1}, 0) }
	if without, with := ceiling("_bounce=0"), ceiling(); without.Len() > 0 || with[0] < 15 || with[1] > 2 {
		t.Errorf("the ceiling has %v without a bounce and %v with one", without, with)
	}
	l := compile(t, room("wall", "_minlight=200", "_lightmap_scale=8"))
	if open, edge, corner := l.floorLight(0, 0)[0], l.floorLight(254, 0)[0], l.floorLight(254, 254)[0]; open != 100 || edge > 75 || corner > edge-10 || corner < 20 {
		t.Errorf("light of %v in the open, %v by a wall and %v in a corner", open, edge, corner)
	}
}

func TestThinWallsNeitherLeakNorHaveBlackEdges(t *testing.T) {
	for _, scale := range []string{"0", "4"} {
		wall := box(vec{5, -256, 0}, vec{7, 256, 256}, "wall")
		l := compile(t, room("wall", "_dirt=0", "_lightmap_scale="+scale)+entity("func_detail", wall)+entity("light", "origin=-100 0 128", "delay=4", "light=200"))
		for y := float32(-255); y < 256; y += 15 {
			if dark, lit := l.floorLight(7.1, y), l.floorLight(4.9, y); dark.Len() > 0 || lit[0] < 99 {
				t.Fatalf("scale %s, y %v: %v behind the wall and %v before it", scale, y, dark, lit)
			}
		}
	}
}

// courtyard has some of everything that light does.
func courtyard() string {
	pillar := box(vec{60, 60, 0}, vec{110, 110, 150}, "wall", side(vec{100, 100, 0}, vec{1, 1, 0}, "wall"))
	return room("sky", "_lightmap_scale=8", "_sunlight=300", "_sunlight_mangle=30 -50 0", "_sunlight2=150", partition()) +
		entity("func_detail", "_phong=1", pillar) + entity("func_door", "_shadow=1", box(vec{2, -32, 0}, vec{6, 0, 96}, "red")) +
		entity("light", "origin=-100 100 60", "_color=1 .6 .2") + entity("light", "origin=100 -100 60", "targetname=lamp")
}

func TestFacesInOnePlaneHaveNoSeams(t *testing.T) {
	l, joints := compile(t, courtyard()), 0
	for i := range l.Faces[:l.Models[0].Faces.Count] {
		f := &l.Faces[i]
		corners := l.corners(f)
		for j := 0; j < len(corners) && len(f.Lightmap.Layers) > 0; j++ {
			a, b := corners[j].Position, corners[(j+1)%len(corners)].Position
			for share := float32(0.1); share < 1; share += 0.2 {
				p := a.Add(b.Sub(a).Mul(share))
				for _, other := range slices.DeleteFunc(l.facesAt(p, f.Plane.Normal), func(o *bsp.Face) bool { return o == f }) {
					if joints++; l.faceLight(f, p, 0).Sub(l.faceLight(other, p, 0)).Len() > 4 {
						t.Errorf("at %v one face has %v and the next %v", p, l.faceLight(f, p, 0), l.faceLight(other, p, 0))
					}
				}
			}
		}
	}
	if joints < 100 {
		t.Errorf("only %d points were compared", joints)
	}
}

func TestPhongShadesAcrossAnEdge(t *testing.T) {
	step := func(phong string) float32 {
		prism := box(vec{-64, -64, 0}, vec{64, 64, 256}, "wall", side(vec{64, 32, 0}, vec{1, 1, 0}, "wall"))
		l := compile(t, room("wall", plain("_anglescale=1", "_lightmap_scale=4")...)+entity("func_detail", "_phong="+phong, prism)+
			entity("light", "origin=250 32 128", "delay=3"))
		return l.light(vec{64, 32, 128}, vec{1, 0, 0}, 0).Sub(l.light(vec{64, 32, 128}, vec{1, 1, 0}.Normalize(), 0))[0]
	}
	if flat, smooth := step("0"), step("1"); flat < 35 || mgl32.Abs(smooth) > 3 {
		t.Errorf("the light steps by %v when flat and %v when smooth", flat, smooth)
	}
}

func TestSwitchableLightsGetStyles(t *testing.T) {
	l := compile(t, room("wall", plain()...)+
		entity("light", "origin=0 0 128", "targetname=a")+entity("light", "origin=200 200 200", "targetname=a", "light=9")+
		entity("light", "origin=0 0 128", "targetname=b", "style=32", "light=200")+entity("light", "origin=0 0 128", "style=5", "light=150"))
	var styles []string
	for _, e := range l.Entities[2:] {
		styles = append(styles, e.Get("style"))
	}
	if !slices.Equal(styles, []string{"33", "33", "32", "5"}) {
		t.Errorf("styles %q", styles)
	}
	for style, want := range map[uint8]float32{0: 0, 33: 86, 32: 36, 5: 11} {
		if got := l.light(vec{}, vec{0, 0, 1}, style)[0]; mgl32.Abs(got-want) > 1 {
			t.Errorf("style %d gives %v, want %v", style, got, want)
		}
	}
	on, _, _ := l.LightAt(vec{0, 0, 64}, nil)
	if off, _, _ := l.LightAt(vec{0, 0, 64}, make([]float32, 64)); on[0] < 0.5 || off[0] > 0 {
		t.Errorf("a character gets %v with the lights on and %v with them off", on, off)
	}
}

func TestCharactersPickUpLightOffTheFloor(t *testing.T) {
	l := compile(t, room("wall", plain()...)+entity("light", "origin=100 -60 200", "light=150", "_color=0 1 0"))
	near, _, _ := l.LightAt(vec{100, -60, 170}, nil)
	if away, _, _ := l.LightAt(vec{-60, 100, 170}, nil); near[1] < 0.2 || near[0] > 0 || away[1] > 0 || l.floorLight(100, -60).Len() > 0 {
		t.Errorf("%v by the lamp and %v away from it", near, away)
	}
}

func TestSunkenPartsOfALiftAreLit(t *testing.T) {
	l := compile(t, room("wall", "_minlight=200", "_dirt=0")+entity("func_plat", box(vec{0, 0, -128}, vec{64, 64, 8}, "wall")))
	if side := l.light(vec{0, 32, -100}, vec{-1, 0, 0}, 0); side[0] < 90 {
		t.Errorf("its side has %v", side)
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := compile(t, courtyard()).BSP
	runtime.GOMAXPROCS(7)
	if !bytes.Equal(one, compile(t, courtyard()).BSP) {
		t.Error("one core and seven give different maps")
	}
}

func TestKeysThatSaveSpaceKeepTheLight(t *testing.T) {
	build := func(keys ...string) level {
		return compile(t, room("wall", plain(append(keys, "_lightmap_scale=8")...)...)+entity("light", "origin=100 -60 128"))
	}
	usual := build()
	for _, key := range []string{"_decoupled_only=1", "_lightgrid_dist=96"} {
		l := build(key)
		if len(l.BSP) >= len(usual.BSP) {
			t.Errorf("%s: %d bytes, and %d without it", key, len(l.BSP), len(usual.BSP))
		}
		near, _, _ := l.LightAt(vec{100, -60, 100}, nil)
		if got, want := l.floorLight(90, -50), usual.floorLight(90, -50); got.Sub(want).Len() > 2 || near.Len() == 0 {
			t.Errorf("%s: the floor has %v in place of %v, and a character %v", key, got, want, near)
		}
	}
}
