package entities_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// scene is a small map in play, with a player at the origin who faces +X.
type scene struct {
	*simtest.Game
	player *sim.Entity
	// signals holds each signal sent so far, and uses each use of a "probe".
	signals []string
	uses    []sim.Use
}

func stage(t *testing.T, text string, models ...blocks.Block) *scene {
	t.Helper()
	return stageMap(t, simtest.Room(text, models...), game.Rules{})
}

func stageMap(t *testing.T, m *bsp.Map, rules game.Rules) *scene {
	t.Helper()
	s := &scene{}
	probe := sim.Class{Name: "probe", Build: func(e *sim.Entity, _ *sim.KeySet) {
		e.On.Use = func(_ *sim.Entity, u sim.Use) { s.uses = append(s.uses, u) }
	}}
	m.Entities = append(m.Entities, simtest.Dict("probe", "targetname=probe"))
	s.Game = simtest.Start(t, game.Config{Rules: rules, Config: sim.Config{Map: m, Classes: append(entities.All(), probe)}})
	s.Observe(sim.Observer{Signal: func(_ *sim.Entity, signal string, _ *sim.Entity) { s.signals = append(s.signals, signal) }})
	s.player = s.JoinAt(0, 0, 0, 0)
	t.Cleanup(func() {
		if len(s.Logs) > 0 {
			t.Errorf("log: %q", s.Logs)
		}
	})
	return s
}

// expect waits for an entity to come to rest at an origin, and returns how long that took.
func (s *scene) expect(name string, x, y, z float32) time.Duration {
	s.T.Helper()
	e, want := s.Get(name), mgl32.Vec3{x, y, z}
	return s.Until(15*time.Second, name+" arrives", func() bool { return e.Origin().Sub(want).Len() < 0.01 })
}

// stays checks that an entity does not move for a while.
func (s *scene) stays(name string) {
	s.T.Helper()
	e := s.Get(name)
	origin, angles := e.Origin(), e.Angles()
	for range 240 {
		if s.Step(); e.Origin() != origin || e.Angles() != angles {
			s.T.Fatalf("%s moved from %v to %v", name, origin, e.Origin())
		}
	}
}

func (s *scene) use(name string) { s.Get(name).Use(sim.Use{Activator: s.player}) }

func (s *scene) pressUseKey() {
	simtest.Hold(s.player, 0, move.Use)
	s.Step()
	simtest.Hold(s.player, 0, 0)
	s.Step()
}

func (s *scene) told(text string) int { return simtest.Count(s.Notices, text) }

// leaf is a door 200 units ahead of the player.
func leaf() blocks.Block { return blocks.Box(200, -64, 0, 208, 64, 108) }

func TestLinkedDoorsOpenWaitAndClose(t *testing.T) {
	s := stage(t, "func_door model=*1 angle=90 target=probe \n func_door model=*2 angle=270",
		blocks.Box(200, 0, 0, 208, 208, 128), blocks.Box(200, -208, 0, 208, 0, 128))
	s.stays("func_door")
	s.player.Teleport(mgl32.Vec3{130, -150, 1}, 0)
	s.expect("func_door", 0, 200, 0)
	if s.stays("func_door"); s.InSlot(2).Origin() != (mgl32.Vec3{0, -200, 0}) || len(s.uses) != 1 || s.uses[0].Activator != s.player {
		t.Errorf("the other leaf is at %v; uses %v", s.InSlot(2).Origin(), s.uses)
	}
	s.player.Teleport(mgl32.Vec3{0, 0, 1}, 0)
	if took := s.expect("func_door", 0, 0, 0); took != 5*time.Second || !slices.Equal(s.signals, []string{"opened", "opened", "closed", "closed"}) {
		t.Errorf("closed after %v; signals %q", took, s.signals)
	}
}

func TestNamedDoorShowsItsMessageUntilUsed(t *testing.T) {
	s := stage(t, "func_door model=*1 angle=-1 targetname=gate message=Elsewhere toggle=1", leaf())
	simtest.Hold(s.player, 1, 0)
	s.stays("gate")
	s.pressUseKey()
	if s.stays("gate"); s.told("Elsewhere") < 2 || s.told("Elsewhere") > 4 {
		t.Errorf("%q", s.Notices)
	}
	s.use("gate")
	s.expect("gate", 0, 0, 100)
	s.stays("gate")
	s.use("gate")
	s.expect("gate", 0, 0, 0)
}

func TestKeyDoorTakesItsKey(t *testing.T) {
	s := stage(t, "func_door model=*1 angle=-1 gold_key=1 \n item_key_silver origin=100,0,8 \n item_key_gold origin=0,200,8", leaf())
	simtest.Hold(s.player, 1, 0)
	if s.stays("func_door"); s.told("You need the gold key.") == 0 {
		t.Errorf("%q", s.Notices)
	}
	s.player.Teleport(mgl32.Vec3{0, 200, 1}, -45)
	s.expect("func_door", 0, 0, 100)
	if s.stays("func_door"); game.DoorKeys(s.player) != shared.SilverKey {
		t.Errorf("keys left: %v", game.DoorKeys(s.player))
	}
	s.RemovePlayer(s.player.Handle())
	s.Until(2*time.Second, "the key is back", func() bool { return s.Get("item_key_silver").State().Kind == shared.KindProp })
}

func TestBlockedDoorReversesOrCrushes(t *testing.T) {
	for keys, dies := range map[string]bool{"": false, "crusher=1": true, "wait=-1": true} {
		s := stage(t, "func_door model=*1 angle=-2 lip=0 targetname=lid dmg=10 "+keys, blocks.Box(-64, -64, 100, 64, 64, 200))
		s.use("lid")
		s.Run(3 * time.Second)
		if back := s.Get("lid").Origin()[2] == 0; s.player.Dead() != dies || back == dies || !dies && s.player.Health() != 90 {
			t.Errorf("%q: health %d, door at %v", keys, s.player.Health(), s.Get("lid").Origin())
		}
	}
}

func TestDoorSignalsAndPortals(t *testing.T) {
	s := stage(t, "func_door model=*1 angle=-1 use_only=1 wait=-1 target=view \n func_areaportal targetname=view style=3", leaf())
	door, revision := s.Get("func_door"), s.SceneryRevision()
	s.player.Teleport(mgl32.Vec3{170, 0, 1}, 0)
	door.Send("lock", nil)
	s.pressUseKey()
	if s.stays("func_door"); !slices.Equal(s.ClosedPortals(), []int32{3}) {
		t.Errorf("shut: %v", s.ClosedPortals())
	}
	door.Send("unlock", nil)
	if s.pressUseKey(); len(s.ClosedPortals()) != 0 || s.SceneryRevision() == revision {
		t.Errorf("opening: %v", s.ClosedPortals())
	}
	s.expect("func_door", 0, 0, 100)
	door.Send("close", nil)
	if s.Step(); len(s.ClosedPortals()) != 0 {
		t.Error("the portal shut before the door")
	}
	if s.expect("func_door", 0, 0, 0); len(s.ClosedPortals()) != 1 || door.Send("dance", nil) {
		t.Errorf("shut again: %v", s.ClosedPortals())
	}
}

func TestStartOpenDoorAndShotDoor(t *testing.T) {
	s := stage(t, "func_door model=*1 angle=-1 start_open=1 health=20 wait=-1", leaf())
	s.expect("func_door", 0, 0, 100)
	s.player.Attack(simtest.Attack(assettest.Rifle), 0, -25)
	s.stays("func_door")
	s.player.Attack(simtest.Attack(assettest.Rifle), 0, -25)
	s.expect("func_door", 0, 0, 0)
}

func TestGoldSrcDoorSwingsAwayAboutItsOrigin(t *testing.T) {
	for x, want := range map[float32]float32{150: -90, 250: 90} {
		m := simtest.RoomOf(profile.GoldSrc, nil, "func_door_rotating model=*1 origin=200,-32,0 distance=90 spawnflags=256", blocks.Box(-2, 0, 1, 2, 64, 96))
		s := stageMap(t, m, game.Rules{})
		s.player.Teleport(mgl32.Vec3{x, 0, 1}, 90+want)
		s.stays("func_door_rotating")
		s.pressUseKey()
		if s.Run(5 * time.Second); s.Get("func_door_rotating").Angles() != (mgl32.Vec3{0, want, 0}) {
			t.Errorf("from %v: %v", x, s.Get("func_door_rotating").Angles())
		}
	}
}

func TestSecretDoorStepsAsideAndReturns(t *testing.T) {
	s := stage(t, "func_door_secret model=*1 angle=90 wait=1", leaf())
	s.player.Attack(simtest.Attack(assettest.Rifle), 0, 0)
	for _, stop := range []mgl32.Vec3{{8, 0, 0}, {8, 128, 0}, {8, 0, 0}, {}} {
		s.expect("func_door_secret", stop[0], stop[1], stop[2])
	}
	s.stays("func_door_secret")
}

func TestButtonIsTouchedUsedOrShot(t *testing.T) {
	walk := func(s *scene) { simtest.Hold(s.player, 1, 0) }
	fire := func(s *scene) { s.player.Attack(simtest.Attack(assettest.Rifle), 0, 0) }
	for keys, want := range map[string][3]bool{"": {true, true, false}, "no_touch=1": {false, true, false}, "health=5": {false, false, true}} {
		for i, try := range []func(*scene){walk, (*scene).pressUseKey, fire} {
			s := stage(t, "func_button model=*1 target=probe wait=-1 "+keys, blocks.Box(60, -8, 40, 72, 8, 56))
			try(s)
			s.Run(2 * time.Second)
			b := s.Get("func_button").State()
			if pressed := len(s.uses) == 1; pressed != want[i] || pressed != (b.Origin[0] == 8) || pressed != (b.Effects&shared.EffectAlternate != 0) {
				t.Errorf("%q, way %d: %d uses, at %v", keys, i, len(s.uses), b.Origin)
			}
		}
	}
}

func TestPlatLiftsAndReturns(t *testing.T) {
	s := stage(t, "func_plat model=*1 height=150", blocks.Box(100, -64, 142, 228, 64, 158))
	s.expect("func_plat", 0, 0, -150)
	simtest.Hold(s.player, 1, 0)
	s.Until(2*time.Second, "it starts", s.Get("func_plat").Moving)
	simtest.Hold(s.player, 0, 0)
	s.expect("func_plat", 0, 0, 0)
	if s.stays("func_plat"); s.player.Origin()[2] < 158 {
		t.Errorf("the player is at %v", s.player.Origin())
	}
	s.player.Teleport(mgl32.Vec3{}, 0)
	s.expect("func_plat", 0, 0, -150)
}

func TestTrainFollowsItsCorners(t *testing.T) {
	s := stage(t, `func_train model=*1 target=a targetname=train
		path_corner targetname=a target=b origin=100,100,0
		path_corner targetname=b target=c origin=300,100,0 wait=1 speed=200 pathtarget=probe
		path_corner targetname=c target=a origin=300,300,0 wait=-1`, blocks.Box(10, 10, 0, 74, 74, 8))
	s.expect("train", 90, 90, 0)
	s.stays("train")
	s.use("train")
	if toB, toC := s.expect("train", 290, 90, 0), s.expect("train", 290, 290, 0); toB != 2*time.Second || toC != 2*time.Second || len(s.uses) != 1 {
		t.Errorf("legs of %v and %v; %d uses", toB, toC, len(s.uses))
	}
	s.stays("train")
	s.use("train")
	s.expect("train", 90, 90, 0)
}

func TestRotatorsAndBobbers(t *testing.T) {
	s := stageMap(t, simtest.RoomOf(profile.Quake3, nil,
		"func_rotating model=*1 origin=500,0,99 speed=90 spawnflags=4 \n func_bobbing model=*1 origin=0,500,99 speed=3 height=50",
		blocks.Box(-8, -8, -8, 8, 8, 8)), game.Rules{})
	s.Run(750 * time.Millisecond)
	if angles, at := s.Get("func_rotating").Angles(), s.Get("func_bobbing").Origin(); angles != (mgl32.Vec3{0, 0, 67.5}) || at[2] != 149 {
		t.Errorf("angles %v, origin %v", angles, at)
	}
	s.use("func_rotating")
	s.stays("func_rotating")
}

func TestWaterRisesOverThePlayer(t *testing.T) {
	s := stageMap(t, simtest.RoomOf(profile.Quake2, nil, "func_water model=*1 angle=-1 targetname=flood speed=100",
		blocks.Box(-99, -99, -100, 99, 99, 0).Of(bsp.Water)), game.Rules{})
	s.use("flood")
	if s.expect("flood", 0, 0, 100); s.player.Character().Move.Depth != 3 || s.Get("flood").State().Contents != bsp.Water {
		t.Errorf("%+v", s.player.Character().Move)
	}
}
