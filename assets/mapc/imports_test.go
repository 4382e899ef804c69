package mapc_test

import (
	"image/color"
	"testing"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

// withPrefab compiles a room with one external map, which is a bar along +X.
func withPrefab(t *testing.T, keys ...string) level {
	f := newFolder(t)
	f.write("textures/wall.png", picture(color.NRGBA{9, 9, 9, 255}))
	f.write("prefabs/Bar.map", []byte(entity("worldspawn")+entity("light", "origin=9000 0 0")+
		entity("func_group", box(vec{0, 0, 0}, vec{64, 16, 8}, "wall"))+
		entity("func_group", "_tb_layer_omit_from_export=1", box(vec{-64, -64, 0}, vec{64, 64, 64}, "wall"))))
	f.write("prefabs/broken.map", []byte("\n{ oops"))
	f.write("maps/a.map", []byte(room("wall")+entity("misc_external_map", append([]string{`_external_map=..\prefabs\bar.map`}, keys...)...)))
	l := f.build("maps/a.map", "maps/a.bsp")
	l.solid = collide.New(l.Map)
	return l
}

func TestAnExternalMapIsScaledTurnedAndMoved(t *testing.T) {
	for _, c := range []struct {
		key  string
		want bsp.Box
		// mark is where the point 40 4 8 on the bar's top goes, and up the way that it then faces.
		mark, up vec
	}{
		{"note=plain", bsp.Box{Min: vec{100, 50, 99}, Max: vec{164, 66, 107}}, vec{140, 54, 107}, vec{0, 0, 1}},
		{"_external_map_angle=90", bsp.Box{Min: vec{84, 50, 99}, Max: vec{100, 114, 107}}, vec{96, 90, 107}, vec{0, 0, 1}},
		{"_external_map_angles=90 90 0", bsp.Box{Min: vec{84, 50, 35}, Max: vec{100, 58, 99}}, vec{96, 58, 59}, vec{0, 1, 0}},
		{"_external_map_angles=0 0 90", bsp.Box{Min: vec{100, 42, 99}, Max: vec{164, 50, 115}}, vec{140, 42, 103}, vec{0, -1, 0}},
		{"_external_map_scale=2", bsp.Box{Min: vec{100, 50, 99}, Max: vec{228, 82, 115}}, vec{180, 58, 115}, vec{0, 0, 1}},
		{"_external_map_scale=-1 2 1", bsp.Box{Min: vec{36, 50, 99}, Max: vec{100, 82, 107}}, vec{60, 58, 107}, vec{0, 0, 1}},
	} {
		l := withPrefab(t, "origin=100 50 99", "_external_map_classname=func_door", "targetname=gate", c.key)
		door := l.Entities[len(l.Entities)-1]
		if len(l.Entities) != 3 || door.Class() != "func_door" || door.Get("targetname") != "gate" || door.Get("origin") != "0 0 0" {
			t.Fatalf("%s: the entities are %v", c.key, l.Entities)
		}
		if got := l.Models[1].Bounds; got.Min.Sub(c.want.Min).Len() > 2 || got.Max.Sub(c.want.Max).Len() > 2 {
			t.Errorf("%s: the door fills %v, want %v", c.key, got, c.want)
		}
		if got := l.texel(1, c.mark, c.up).Mul(32); got.Sub(vec{8, 28}.Vec2()).Len() > 0.01 {
			t.Errorf("%s: the mark shows texel %v, want 8, 28", c.key, got)
		}
	}
}

func TestAnExternalMapIsDetailUnlessItSaysOtherwise(t *testing.T) {
	if l := withPrefab(t); len(l.Models) != 1 || l.contents(vec{60, 8, 4}) != bsp.Solid || l.contents(vec{-9, 8, 4}) != 0 {
		t.Errorf("%d models, and the warnings %q", len(l.Models), l.Result.Warnings)
	}
}

func TestABadExternalMapIsLeftOutWithAWarning(t *testing.T) {
	for key, warning := range map[string]string{
		"_external_map=gone.map":              `"gone.map" was not found`,
		"_external_map=../prefabs/broken.map": `broken.map":2: expected a key`,
		"_external_map=../textures/wall.png":  "must name a .map file",
		"_external_map_scale=1 0 1":           "flattens it",
	} {
		if l := withPrefab(t, key); !l.warned(warning) || len(l.Entities) != 2 {
			t.Errorf("%s: the warnings are %q", key, l.Result.Warnings)
		}
	}
}
