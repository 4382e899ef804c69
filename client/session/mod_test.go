package session_test

import (
	"encoding/base64"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/assets/mapc"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
)

// archery makes the game folder of the manual's walk-through.
func archery(t *testing.T) string {
	manual := string(must(os.ReadFile("../../docs/first-weapon.md"))(t))
	_, block, _ := strings.Cut(manual, "```toml save as archery/defs/archery.toml\n")
	block, _, _ = strings.Cut(block, "```")
	triangle := must(binary.Append(nil, binary.LittleEndian, []float32{-0.3, 0, 0, 0.3, 0, 0, 0, 0, 0.6}))(t)
	scene := `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],` +
		`"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],` +
		`"buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(triangle) + `"}]}`
	twang := must(fs.ReadFile(builtin.FS(), builtin.SoundBounce.File()))(t)
	twang[len(twang)-2]++
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{"defs/archery.toml": {Data: []byte(block)}, "models/props/crossbow.glb": {Data: []byte(scene)},
		"sounds/twang.wav": {Data: twang}, "maps/hall.bsp": {Data: hallFile(t)}}); err != nil {
		t.Fatal(err)
	}
	return folder
}

func hallFile(t *testing.T) []byte {
	return must(mapc.CompileFile(t.Context(), "testdata/hall.map", mapc.Options{Fast: true}))(t).BSP
}

// hostFolder starts a server that watches a game folder, and keeps saves.
func hostFolder(t *testing.T, folder string) (g *match, printed *[]string) {
	t.Parallel()
	g, printed = &match{T: t, library: must(librarytest.New(folder))(t)}, new([]string)
	g.server = server.New(server.Config{Library: g.library, Classes: entities.All(), Token: "secret", Home: t.TempDir(), Watch: true,
		Print: func(line string) { *printed = append(*printed, line) }, Fail: func(err error) { t.Error(err) }})
	t.Cleanup(g.server.Close)
	g.finish("map hall")
	return g, printed
}

// finish runs the operator's commands to their end.
func (g *match) finish(script string) {
	g.Helper()
	g.server.Operator().Script(script)
	g.until(script, func() bool { return g.server.Operator().Len() == 0 })
}

// senses counts the frames in which each model was drawn, and each sound that started.
type senses map[string]int

func (all senses) note(s *session.Session) {
	if s.Phase() != session.Playing {
		return
	}
	for _, f := range s.Scene().Figures {
		if f.Held != nil {
			all["held "+f.Held.Name]++
		}
		all[f.Model.Name]++
	}
	started, _ := s.Sounds()
	for _, sound := range started {
		all[sound.Name]++
	}
}

func TestAFolderAddsAWeaponAndAMonsterForAGuestASaveAndADemo(t *testing.T) {
	g, _ := hostFolder(t, archery(t))
	p := g.settle(g.stranger(fairLink(), t.TempDir()), mgl32.Vec3{})
	var recording tape
	p.Record(&recording)
	live := senses{}
	p.frame, p.onFrame = 25*ms, func() { live.note(p.Session) }
	g.finish(`ent_create weapon_crossbow origin "0 0 24"; ent_create monster_archer origin "300 0 24" angle 180 targetname robin`)
	g.run(3 * time.Second)
	archer := func() *sim.Entity { return g.server.World().First("robin") }
	shoot := func() {
		p.aimAt(p.sees(archer()).Origin.Add(mgl32.Vec3{0, 0, 40}))
		p.controls.Buttons = move.Fire
		g.run(100 * ms)
		p.controls.Buttons = 0
		g.run(time.Second)
	}
	held := p.Catalogue().Weapons.At(p.Status().Weapon)
	if held.Label != "Crossbow" || held.Key != 7 || p.Status().Ammo[held.Ammo] != 12 || p.Status().Health == 100 || (100-p.Status().Health)%15 != 0 {
		t.Fatalf("the guest holds %+v, with %+v", held, p.Status())
	}
	g.body(p).SetInvulnerable(true)
	archer().SetMoveType(sim.MoveNone)
	g.run(time.Second)
	shoot()
	if archer().Health() != 80-45 {
		t.Fatalf("after one bolt the archer has %d health", archer().Health())
	}

	g.finish("save archery")
	shoot()
	if !archer().Dead() {
		t.Fatalf("after two bolts the archer has %d health", archer().Health())
	}
	before := g.server.World()
	g.finish("load archery")
	g.run(2 * time.Second)
	g.until("the guest to be back", func() bool { return p.Phase() >= session.Playing })
	if g.server.World() == before || archer().Health() != 80-45 || p.Status().Ammo[held.Ammo] != 11 || len(g.server.World().Players()) != 1 {
		t.Fatalf("after loading, the archer has %d health and the guest %+v: %v", archer().Health(), p.Status(), p.Err())
	}
	g.run(time.Second)
	shoot()
	if err := p.StopRecording(); err != nil || !archer().Dead() {
		t.Fatalf("%v; the archer has %d health", err, archer().Health())
	}

	v, played := view(must(librarytest.New())(t), recording.Bytes()), senses{}
	for v.Err() == nil && !v.playback().Paused {
		v.frame(25*ms, session.Controls{})
		played.note(v.Session)
	}
	if live["twang"] < 4 || live["crossbow"] == 0 || live["held crossbow"] == 0 ||
		played["twang"] != live["twang"] || played["crossbow"] == 0 || played["held crossbow"] == 0 || v.Err() != nil {
		t.Errorf("the guest had %v, and the demo has %v: %v", live, played, v.Err())
	}
}

func TestSavingADeclarationReloadsIt(t *testing.T) {
	folder := archery(t)
	g, printed := hostFolder(t, folder)
	p := g.settle(g.stranger(link.Conditions{}, t.TempDir()), mgl32.Vec3{100, 50, 0})
	if err := game.Give(g.body(p), "crossbow", 7); err != nil {
		t.Fatal(err)
	}
	save := func(text, want string) {
		if err := os.WriteFile(filepath.Join(folder, "defs", "another.toml"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		g.until(want, func() bool { return strings.Contains(strings.Join(*printed, "\n"), want) })
	}
	save("[ammo.stones]\nlimit = 'many'", "defs/another.toml:2: limit: expected a whole number")
	// These come before the crossbow's own, and so change its numbers.
	save("[ammo.stones]\n[weapon.sling]\nlike = 'shotgun'", "Reloaded the catalogue.")
	g.until("the guest to have it", func() bool { return p.Catalogue() != nil && p.Catalogue().Weapons.Find("sling") != 0 })
	g.run(time.Second)
	if held := p.Catalogue().Weapons.At(p.Status().Weapon); held.Title != "crossbow" || p.Status().Ammo[held.Ammo] != 7 || p.Player().Origin.Vec2() != (mgl32.Vec2{100, 50}) {
		t.Errorf("the guest holds %+v at %v, with %+v", held, p.Player().Origin, p.Status())
	}
}

func TestAMonsterHasItsOwnCharacterBodyAndTeam(t *testing.T) {
	folder := archery(t)
	if err := os.CopyFS(folder, fstest.MapFS{
		"models/imp.glb":           {Data: must(fs.ReadFile(builtin.FS(), builtin.Character))(t)},
		"models/imp.footfall.json": {Data: []byte(`{"version":1}`)},
		"defs/imp.toml":            {Data: []byte("monster.imp = { like = 'melee', class = 'imp', character = 'imp', size = [40, 30], team = 2, pace = 0 }")},
	}); err != nil {
		t.Fatal(err)
	}
	g, _ := hostFolder(t, folder)
	p := g.settle(g.stranger(fairLink(), t.TempDir()), mgl32.Vec3{})
	g.finish(`ent_create imp origin "200 0 24" targetname a; ent_create imp origin "200 300 24" targetname b`)
	a, b := g.server.World().First("a"), g.server.World().First("b")
	a.Hurt(sim.Damage{Amount: 10, Attacker: b})
	a.On.PreThink = nil
	g.run(time.Second)
	p.controls.Forward = 1
	g.run(3 * time.Second)
	seen := senses{}
	g.until("its character", func() bool { seen.note(p.Session); return seen["imp"] > 0 })
	if gap := a.Origin()[0] - p.Player().Origin[0]; gap < 56 || gap > 57 || a.Health() != 60 || a.Eye()[2]-a.Origin()[2] != 27 || p.sees(a).Team != 2 {
		t.Errorf("the guest stops %v from it; it has %d health and its eye at %v", gap, a.Health(), a.Eye())
	}
}

func TestAPlayerWithoutABodyIsNeitherSeenNorHurt(t *testing.T) {
	g := newGame(t)
	host, guest := g.settle(g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil), mgl32.Vec3{200, 0, 0}), g.join(fairLink(), mgl32.Vec3{})
	body := g.body(host)
	host.Command("spectate")
	g.run(time.Second)
	ammo := host.Status().Ammo
	host.controls = session.Controls{Forward: 1, Pitch: -60}
	g.run(500 * ms)
	eye, _, _ := host.View()
	host.controls.Buttons = move.Fire
	g.run(500 * ms)
	body.Hurt(sim.Damage{Amount: 500})
	if guest.sees(body) != nil || body.Dead() || eye[2] < 80 || host.Status().Ammo != ammo || host.sees(g.body(guest)) == nil {
		t.Errorf("the watcher is at %v with %+v, and seen as %+v", eye, host.Status(), guest.sees(body))
	}
	host.Command("spectate")
	g.run(time.Second)
	if !body.Vulnerable() || body.Solidity() != sim.SolidBox {
		t.Error("the body did not come back")
	}
}
