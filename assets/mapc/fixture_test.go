package mapc_test

import (
	"os"
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/mapc"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
)

// The file is a room 192 units square and 128 high, with a green lamp in one
// corner and a sample of light every 8 units, as the first release compiled it.
func TestAMapCompiledByVersion1StillPlays(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.bsp")
	if err != nil {
		t.Fatal(err)
	}
	m, err := bsp.Decode("version1.bsp", data, textures())
	if err != nil {
		t.Fatal(err)
	}
	if s := m.Summary; m.Profile.Name != profile.Footfall || !s.Vis || !s.LightGrid || len(m.Warnings) > 0 || m.Faces[0].Lightmap.Width < 128/8 {
		t.Errorf("profile %s, %+v, warnings %q, a lightmap %d wide", m.Profile.Name, s, m.Warnings, m.Faces[0].Lightmap.Width)
	}
	l := level{&mapc.Result{}, m, collide.New(m)}
	if spawn, _ := m.Spawn(); spawn != (vec{-64, -64, 24}) || l.ray(spawn, vec{-64, -64, -24}).End.Z() > 0.1 || l.contents(vec{0, 0, -8}) != bsp.Solid {
		t.Errorf("the spawn is at %v, or has no floor", spawn)
	}
	near, _, _ := m.LightAt(vec{48, 48, 40}, nil)
	if floor := l.floorLight(48, 48); near[1] < 0.1 || near[0] > 0 || floor[1] < 10 || floor[0] > 0 || l.floorLight(-80, -80).Len() > 0 {
		t.Errorf("by the lamp, %v in the air and %v on the floor", near, floor)
	}
}
