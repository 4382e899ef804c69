package session_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/mapc"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// block is a brush, as a .map has it.
func block(texture string, x0, y0, z0, x1, y1, z1 int) string {
	text := "{\n"
	for _, p := range [][9]int{
		{x0, y0, z0, x0, y0 + 1, z0, x0, y0, z0 + 1}, {x1, y1, z1, x1, y1, z1 + 1, x1, y1 + 1, z1}, {x0, y0, z0, x0, y0, z0 + 1, x0 + 1, y0, z0},
		{x1, y1, z1, x1 + 1, y1, z1, x1, y1, z1 + 1}, {x0, y0, z0, x0 + 1, y0, z0, x0, y0 + 1, z0}, {x1, y1, z1, x1, y1 + 1, z1, x1 + 1, y1, z1},
	} {
		text += fmt.Sprintf("( %d %d %d ) ( %d %d %d ) ( %d %d %d ) %s 0 0 0 4 4\n", p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], texture)
	}
	return text + "}\n"
}

// inTheYard joins a yard whose floor is four strips along X, with a pillar. West of X = 0 is a
// roofed room, which a door shuts.
func inTheYard(t *testing.T, at mgl32.Vec3) (*match, *player) {
	g := newGame(t)
	text := `{ "classname" "worldspawn" "_profile" "footfall" "music" "Summit" "ambience" "breeze" "ambience_indoors" "vault"` + "\n" +
		block("paving", -512, 0, -16, 256, 512, 0) + block("timber", 256, 0, -16, 512, 512, 0) + block("bronze", 512, 0, -16, 768, 512, 0) +
		block("carpet", 768, 0, -16, 1024, 512, 0) + block("ashlar", -512, 0, 256, 0, 512, 272) + block("sky", 0, 0, 256, 1024, 512, 272) +
		block("ashlar", -528, 0, 0, -512, 512, 256) + block("ashlar", 1024, 0, 0, 1040, 512, 256) + block("ashlar", -512, -16, 0, 1024, 0, 256) +
		block("ashlar", -512, 512, 0, 1024, 528, 256) + block("ashlar", -16, 0, 0, 0, 192, 256) + block("ashlar", -16, 320, 0, 0, 512, 256) +
		block("ashlar", 300, 240, 0, 332, 272, 256) + "}\n" +
		`{ "classname" "func_door" "targetname" "door" "angle" "-2" "wait" "-1" "speed" "1000"` + "\n" + block("ashlar", -16, 192, 0, 0, 320, 256) + "}\n" + `
		{ "classname" "info_player_start" "origin" "128 256 32" }
		{ "classname" "ambient_sound" "origin" "-200 256 48" "sound" "gears" }
		{ "classname" "ambient_sound" "origin" "500 256 48" "sound" "birds" "volume" "0.5" "radius" "1600" }
		{ "classname" "ambient_sound" "origin" "128 516 48" "sound" "chimes" }`
	source := t.TempDir() + "/yard.map"
	if err := os.WriteFile(source, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	compiled := must(mapc.CompileFile(t.Context(), source, mapc.Options{Fast: true}))(t)
	g.library.Files().AddFS("yard", fstest.MapFS{"maps/yard.bsp": {Data: compiled.BSP}})
	if err := g.server.Play(must(g.library.LoadMap("yard", nil))(t)); err != nil {
		t.Fatal(err)
	}
	p := g.join(link.Conditions{}, at)
	g.until("the map's sounds", func() bool { return p.loop("summit.ogg").Sound != nil })
	return g, p
}

// loop returns the one whose name has an ending.
func (p *player) loop(ending string) session.Sound {
	_, loops := p.Sounds()
	for _, loop := range loops {
		if strings.HasSuffix(loop.Name, ending) {
			return loop
		}
	}
	return session.Sound{}
}

func TestFootstepsAreOfTheGround(t *testing.T) {
	g, p := inTheYard(t, mgl32.Vec3{40, 100, 0})
	var grounds []string
	p.onFrame = func() {
		started, _ := p.Sounds()
		for _, s := range started {
			if ground := strings.TrimRight(s.Name, "1234"); ground != s.Name && (grounds == nil || grounds[len(grounds)-1] != ground) {
				grounds = append(grounds, ground)
			}
		}
	}
	p.controls.Forward = 1
	g.run(7 * time.Second)
	if got := strings.Join(grounds, " "); got != "step step_wood step_metal step_soft" {
		t.Errorf("heard %q on the way to %v", got, p.Player().Origin)
	}
}

func TestWallsAndDoorsMuffleAndRoofsChangeTheAir(t *testing.T) {
	g, p := inTheYard(t, mgl32.Vec3{128, 256, 0})
	g.run(3 * time.Second)
	if door, pillar, inWall := p.loop("gears"), p.loop("birds"), p.loop("chimes"); door.Muffling != 1 || pillar.Muffling == 0 || pillar.Muffling > 0.3 || inWall.Muffling != 0 {
		t.Errorf("muffled by %v behind a door, %v behind a pillar, and %v just inside a wall", door.Muffling, pillar.Muffling, inWall.Muffling)
	}
	if birds := p.loop("birds"); birds.Volume != 0.5 || birds.Radius != 50 {
		t.Errorf("the map's keys gave a volume of %v and a radius of %v", birds.Volume, birds.Radius)
	}
	if out, in := p.loop("breeze").Volume, p.loop("vault").Volume; out < 3*in {
		t.Errorf("under the sky, the breeze is at %v and the vault at %v", out, in)
	}
	g.server.World().First("door").Use(sim.Use{})
	g.run(time.Second)
	if open := p.loop("gears"); open.Sound == nil || open.Muffling != 0 {
		t.Errorf("through the open door: %+v", open)
	}
	g.body(p).Teleport(mgl32.Vec3{-300, 100, 1}, 0)
	g.run(4 * time.Second)
	if out, in := p.loop("breeze").Volume, p.loop("vault").Volume; in < 3*out {
		t.Errorf("under the roof, the breeze is at %v and the vault at %v", out, in)
	}
}

func TestTheMusicFollowsTheFighting(t *testing.T) {
	g, p := inTheYard(t, mgl32.Vec3{-400, 100, 0})
	var power extent
	p.onFrame = func() {
		calm, combat := p.loop("summit.ogg").Volume, p.loop("summit_combat.ogg").Volume
		power.add(calm*calm + combat*combat)
	}
	want := func(after time.Duration, when string, low, high float32) {
		t.Helper()
		g.run(after)
		if combat := p.loop("summit_combat.ogg").Volume; combat < low || combat > high {
			t.Errorf("%s, the combat layer is at %v", when, combat)
		}
	}
	shout := func(from *sim.Entity) {
		from.Emit(shared.Event{At: from.Centre(), Sound: g.server.World().SoundID("alert")})
	}
	shout(g.body(p))
	shout(g.npc(mgl32.Vec3{900, 100, 0}))
	want(2*time.Second, "after the player's own noise and one 40 m off", 0, 0)
	shout(g.npc(mgl32.Vec3{-200, 100, 0}))
	want(600*ms, "just after a guard's shout", 0.2, 0.9)
	want(5*time.Second, "in the fight", 1, 1)
	want(4*time.Second, "in a lull", 0.2, 0.9)
	want(4*time.Second, "after it", 0, 0)
	power.check(t, "the power of both layers", 0.999, 1.001)
}
