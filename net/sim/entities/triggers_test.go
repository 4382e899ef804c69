package entities_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// underfoot is a volume round the player's start.
func underfoot() blocks.Block { return blocks.Box(-32, -32, 0, 32, 32, 16) }

func TestHowOftenTargetsFireInThreeSeconds(t *testing.T) {
	for text, want := range map[string]int{
		"trigger_once model=*1 target=probe":                                                                       1,
		"trigger_multiple model=*1 target=probe wait=1":                                                            3,
		"trigger_multiple model=*1 target=probe angle=180":                                                         0,
		"trigger_once model=*1 target=probe no_touch=1":                                                            0,
		"trigger_once model=*1 target=probe delay=2.9":                                                             1,
		"trigger_once model=*1 target=probe delay=3.1":                                                             0,
		"trigger_once model=*1 target=probe killtarget=probe":                                                      0,
		"trigger_always target=probe":                                                                              1,
		"func_timer target=probe start_on=1 wait=0.5":                                                              6,
		"trigger_multiple model=*1 target=c \n trigger_counter targetname=c count=3 target=probe":                  1,
		"trigger_multiple model=*1 target=r \n trigger_relay targetname=r once=1 target=probe":                     1,
		"trigger_always target=m \n multi_manager targetname=m probe=1 probe#1=2 probe#2=4":                        2,
		"trigger_always target=t delay=2 \n trigger_once model=*1 targetname=t start_off=1 target=probe":           1,
		"trigger_relay target=all \n multisource targetname=all \n trigger_once model=*1 master=all target=probe":  0,
		"trigger_always target=all \n multisource targetname=all \n trigger_once model=*1 master=all target=probe": 1,
		"trigger_once model=*1 target=k \n trigger_key targetname=k target=probe":                                  0,
		"item_key_silver target=k \n trigger_key targetname=k target=probe":                                        1,
	} {
		s := stage(t, text, underfoot())
		if s.Run(3 * time.Second); len(s.uses) != want {
			t.Errorf("%s: %d uses, want %d", text, len(s.uses), want)
		}
	}
}

func TestMessagesAndSecrets(t *testing.T) {
	s := stage(t, `trigger_secret model=*1
		target_secret
		trigger_once model=*1 message=one\ntwo`, underfoot())
	if s.Step(); !slices.Equal(s.Notices, []string{"You found a secret!\n1 of 2", "one\ntwo"}) {
		t.Errorf("%q", s.Notices)
	}
}

func TestHurtStrikesEveryoneAlike(t *testing.T) {
	s := stage(t, "trigger_hurt model=*1 dmg=10 targetname=field", underfoot())
	other := s.JoinAt(40, 0, 0, 0)
	s.Run(3 * time.Second)
	s.use("field")
	if s.Run(3 * time.Second); s.player.Health() != 70 || other.Health() != 70 {
		t.Errorf("health %d and %d", s.player.Health(), other.Health())
	}
}

func TestJumpPadPeaksAtItsTarget(t *testing.T) {
	s := stageMap(t, simtest.RoomOf(profile.Quake3, nil,
		"trigger_push model=*1 target=top \n target_position targetname=top origin=300,100,400", underfoot()), game.Rules{})
	s.Step()
	s.Until(2*time.Second, "the top", func() bool { return s.player.Velocity()[2] <= 0 })
	if at := s.player.Origin(); at.Sub(mgl32.Vec3{300, 100, 400}).Len() > 32 {
		t.Errorf("the top of the flight is at %v", at)
	}
}

func TestTeleporterTurnsWarpsAndTelefrags(t *testing.T) {
	const text = "trigger_teleport model=*1 target=there targetname=gate \n info_teleport_destination targetname=there origin=900,0,24 angle=90"
	for _, deathmatch := range []bool{false, true} {
		s := stageMap(t, simtest.Room(text, underfoot()), game.Rules{Deathmatch: deathmatch})
		camper, before := s.JoinAt(905, 0, 0, 0), s.Status(s.player)
		if s.Run(time.Second); s.player.Origin()[0] != 0 {
			t.Fatal("a named teleporter worked unasked")
		}
		s.use("gate")
		s.Run(time.Second)
		after := s.Status(s.player)
		if after.Turns == before.Turns || after.ViewYaw != 90 || after.Move.Origin[0] < 850 || camper.Dead() != deathmatch || s.player.Outcome().Stuck {
			t.Errorf("deathmatch %v: %+v; the camper has %d health", deathmatch, after, camper.Health())
		}
	}
}

func TestExitAsksForAMapInCoopOnly(t *testing.T) {
	for _, deathmatch := range []bool{false, true} {
		s := stageMap(t, simtest.Room("trigger_changelevel model=*1 map=next", underfoot()), game.Rules{Deathmatch: deathmatch})
		game.GiveWeapon(s.player, assettest.Shotgun)
		s.Step()
		request, asked := s.TakeMapRequest()
		if asked == deathmatch || asked && (request.Map != "next" || request.Reason != "player 1 has reached the exit." || !request.Carry) {
			t.Errorf("deathmatch %v: %+v", deathmatch, request)
		}
		next := stage(t, "")
		if game.SetInventory(next.player, game.InventoryOf(s.player)); next.Status(next.player).Weapon != assettest.Shotgun {
			t.Error("the shotgun was not carried over")
		}
	}
}

func TestLightsAndSoundsSwitch(t *testing.T) {
	s := stage(t, "light_torch targetname=a style=32 start_off=1 \n ambient_sound targetname=b sound=wind \n light")
	look := func() [3]any {
		return [3]any{shared.Brightness(s.LightPatterns()[32], s.Time()), s.Get("a").State().Effects, s.Get("b").State().Loop}
	}
	before := look()
	s.use("a")
	s.use("b")
	if before != [3]any{float32(0), shared.Effects(0), s.SoundID(builtin.SoundLoopWind)} || look() != [3]any{float32(1), shared.EffectFlame, defs.SoundID(0)} {
		t.Errorf("from %v to %v", before, look())
	}
}

func TestBarrelsChainAndBreakAWall(t *testing.T) {
	s := stage(t, "misc_explobox origin=400,0,9 \n misc_explobox origin=500,0,9 \n func_breakable model=*1 target=probe",
		blocks.Box(620, -64, 0, 628, 64, 128))
	for range 2 {
		s.player.Attack(simtest.Attack(assettest.Rifle), 0, 4)
	}
	if s.Run(time.Second); len(s.uses) != 1 || s.uses[0].Activator != s.player || len(s.AppendStates(nil)) != 1 {
		t.Errorf("uses %v; left %+v", s.uses, s.AppendStates(nil))
	}
}

func TestSpikeShooterHits(t *testing.T) {
	s := stage(t, "trap_spikeshooter origin=300,0,38 angle=180 wait=1")
	if s.Run(3 * time.Second); s.player.Health() != 82 {
		t.Errorf("health %d", s.player.Health())
	}
}

func TestItemsAreTakenOnlyWhenNeededAndRespawnInDeathmatch(t *testing.T) {
	for _, deathmatch := range []bool{false, true} {
		s := stageMap(t, simtest.Room("item_health origin=0,0,60 target=probe"), game.Rules{Deathmatch: deathmatch})
		kit := s.Get("item_health")
		if s.Run(time.Second); len(s.uses) != 0 || kit.Origin()[2] > 0.1 {
			t.Errorf("at full health: %d uses, at %v", len(s.uses), kit.Origin())
		}
		s.player.Hurt(sim.Damage{Amount: 80})
		s.Run(19 * time.Second)
		first := s.player.Health()
		s.Run(2 * time.Second)
		if want := map[bool]int{false: 45, true: 70}[deathmatch]; first != 45 || s.player.Health() != want || kit.Alive() != deathmatch {
			t.Errorf("deathmatch %v: health %d, then %d", deathmatch, first, s.player.Health())
		}
	}
}

func TestCoopWeaponStaysUntilAllHaveIt(t *testing.T) {
	s := stage(t, "weapon_shotgun target=probe")
	gun, friend := s.Get("weapon_shotgun"), s.JoinAt(200, 0, 0, 180)
	if s.Run(time.Second); !gun.Alive() || s.Status(s.player).Ammo[assettest.Shells] != 10 {
		t.Errorf("%+v", s.Status(s.player))
	}
	s.player.Teleport(mgl32.Vec3{-200, 0, 1}, 0)
	simtest.Hold(friend, 1, 0)
	if s.Run(2 * time.Second); gun.Alive() || s.Status(friend).Weapon != assettest.Shotgun || len(s.uses) != 1 {
		t.Errorf("%d uses; %+v", len(s.uses), s.Status(friend))
	}
}

func TestQuadDamageWearsOff(t *testing.T) {
	s := stage(t, "item_quad amount=2 \n func_breakable model=*1 health=1000", leaf())
	for range 2 {
		s.Run(1500 * time.Millisecond)
		s.player.Attack(simtest.Attack(assettest.Rifle), 0, 0)
	}
	if health := s.Get("func_breakable").Health(); health != 1000-5*14 {
		t.Errorf("health %d", health)
	}
}

func TestTheSameFlagMeansWhatEachGameSays(t *testing.T) {
	for name, opens := range map[string]bool{profile.Quake: false, profile.Quake2: true} {
		s := stageMap(t, simtest.RoomOf(name, nil, "func_door model=*1 angle=-1 spawnflags=8", leaf()), game.Rules{})
		simtest.Hold(s.player, 1, 0)
		if s.Run(3 * time.Second); s.player.Origin()[0] > 200 != opens || (s.told("gold key") == 0) != opens {
			t.Errorf("%s: the player is at %v; %q", name, s.player.Origin(), s.Notices)
		}
	}
}

func TestTriggersMaySparePlayers(t *testing.T) {
	const exit = "info_teleport_destination targetname=exit origin=500,0,24\n"
	for _, class := range []string{"trigger_hurt", "trigger_teleport target=exit"} {
		for flag, spared := range map[string]bool{"": false, " not_players=1": true} {
			g := simtest.Start(t, game.Config{Config: sim.Config{Map: simtest.Room(exit+class+" model=*1"+flag, underfoot()), Classes: entities.All()}})
			player := g.JoinAt(0, 0, 0, 0)
			if g.Run(time.Second); (player.Health() == sim.FullHealth && player.Origin()[0] == 0) != spared {
				t.Errorf("%s%s leaves a player at %v with %d health", class, flag, player.Origin(), player.Health())
			}
		}
	}
}

func TestATargetPushThrowsWhoeverSetsItOff(t *testing.T) {
	for keys, want := range map[string]mgl32.Vec3{"target=top": {200, 0, 150}, "angle=-1 speed=600": {0, 0, 300}} {
		g := simtest.Start(t, game.Config{Config: sim.Config{Classes: entities.All(), Map: simtest.Room("info_notnull targetname=top origin=200,0,150\ntarget_push origin=0,0,0 " + keys)}})
		player := g.JoinAt(0, 0, 0, 0)
		g.Get("target_push").Use(sim.Use{Activator: player})
		g.Until(2*time.Second, keys+": the top of the flight", func() bool { return player.Origin().Sub(want).Len() < 8 })
	}
}
