package entities_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// stageIn is stage for a map of another game.
func stageIn(t *testing.T, name, text string, models ...blocks.Block) *scene {
	t.Helper()
	return stageMap(t, simtest.RoomOf(name, nil, text, models...), game.Rules{Skill: 1})
}

// aside is a block that the player is clear of.
func aside() blocks.Block { return blocks.Box(300, 300, 0, 364, 364, 64) }

func TestHowOftenOtherGamesTargetsFireInFiveSeconds(t *testing.T) {
	const gold, two, three = profile.GoldSrc, profile.Quake2, profile.Quake3
	const button = "trigger_auto target=b triggerstate=2 \n func_button model=*2 targetname=b target=all spawnflags=1 \n multisource targetname=all \n"
	const door = "trigger_auto target=d \n func_door model=*2 targetname=d angle=-1 "
	const track = "func_tracktrain model=*2 target=a startspeed=100 \n path_track targetname=a target=b origin=0,0,500 \n"
	for _, c := range []struct {
		game, text string
		want       int
	}{
		{gold, button + "trigger_multiple model=*1 master=all target=probe wait=2", 1},
		{gold, door + "target=probe speed=10", 0},
		{gold, door + "target=probe wait=1", 2},
		{gold, door + "netname=probe wait=1", 1},
		{gold, door + "netname=probe wait=-1", 0},
		{gold, "scripted_sequence target=probe", 1},
		{gold, "trigger_multiple model=*1 target=s \n scripted_sequence targetname=s target=probe", 1},
		{gold, "trigger_multiple model=*1 target=s wait=3 \n scripted_sequence targetname=s target=probe spawnflags=4", 2},
		{gold, "monstermaker origin=900,0,0 monstertype=item_battery monstercount=3 delay=1 target=probe", 3},
		{gold, "monstermaker origin=900,0,0 monstertype=item_battery monstercount=-1 m_imaxlivechildren=2 target=probe", 2},
		{gold, "monstermaker origin=900,0,0 monstertype=item_battery targetname=m target=probe", 0},
		{gold, "monster_zombie origin=200,0,0 angle=180 TriggerTarget=probe TriggerCondition=10", 1},
		{gold, "monster_zombie origin=200,0,0 angle=180 TriggerTarget=probe TriggerCondition=4", 0},
		{gold, track + "path_track targetname=b origin=99,0,500 netname=probe", 1},
		{gold, track + "path_track targetname=b origin=99,0,500 message=probe spawnflags=1", 0},
		{gold, track + "path_track targetname=b origin=50,0,500 message=probe target=a spawnflags=2", 1},
		{gold, "trigger_auto target=c \n trigger_changetarget targetname=c target=r m_iszNewTarget=probe \n trigger_auto target=r delay=1 \n trigger_relay targetname=r", 1},
		{gold, "trigger_hurt model=*1 dmg=2 target=probe spawnflags=1", 1},
		{gold, "trigger_hurt model=*1 dmg=2 target=probe", 10},
		{gold, "trigger_auto target=h \n trigger_hurt model=*1 targetname=h dmg=2 target=probe spawnflags=3", 1},
		{gold, "trigger_multiple model=*1 target=m wait=1 \n multi_manager targetname=m probe=0 other=2.5", 2},
		{gold, "trigger_multiple model=*1 target=m wait=1 \n multi_manager targetname=m probe=0 other=2.5 spawnflags=1", 5},
		{gold, "trigger_auto target=m \n multi_manager targetname=m probe=0 m=1.01", 5},
		{gold, "trigger_multiple model=*1 target=c wait=1 \n game_counter targetname=c frags=5 health=7 target=probe", 1},
		{gold, "trigger_auto target=probe globalstate=power", 0},
		{gold, "trigger_auto target=probe globalstate=power \n env_global globalstate=power initialstate=1 spawnflags=1", 1},
		{gold, "trigger_once model=*1 target=probe master=m \n multisource targetname=m globalstate=power", 0},
		{gold, "trigger_once model=*1 target=probe master=m \n multisource targetname=m globalstate=power \n " +
			"trigger_auto target=g delay=1 \n env_global targetname=g globalstate=power triggermode=3", 1},
		{gold, "trigger_changelevel model=*1 landmark=l target=probe \n trigger_transition model=*2 targetname=l", 0},
		{gold, "trigger_changelevel model=*1 landmark=l target=probe \n trigger_transition model=*1 targetname=l", 1},
		{gold, "trigger_auto target=glass \n func_breakable model=*2 targetname=glass material=7 target=probe", 0},
		{two, "trigger_once model=*1 target=probe spawnflags=2", 0},
		{three, "trigger_multiple model=*1 target=probe spawnflags=1", 0},
		{three, "trigger_multiple model=*1 target=b wait=3 \n func_button model=*2 targetname=b target=probe wait=-1 speed=1000", 2},
		{two, "trigger_multiple model=*1 target=g \n target_goal targetname=g target=probe", 1},
		{three, "trigger_multiple model=*1 target=probe angle=180 wait=10", 1},
		{three, "trigger_multiple model=*1 target=d \n target_delay targetname=d target=probe", 0},
		{three, "trigger_always target=d \n target_delay targetname=d target=probe delay=4 wait=9", 1},
		{three, "trigger_always target=d \n target_delay targetname=d target=probe wait=9", 0},
		{three, "trigger_always target=r \n target_relay targetname=r target=x spawnflags=4 \n target_relay targetname=x target=probe \n target_relay targetname=x target=probe", 1},
	} {
		s := stageIn(t, c.game, c.text, underfoot(), aside())
		s.Run(5 * time.Second)
		if len(s.uses) != c.want {
			t.Errorf("%s: %s: %d uses, want %d", c.game, c.text, len(s.uses), c.want)
		}
	}
}

func TestPushesAndTeleporterExitsCarryAsInEachGame(t *testing.T) {
	const exit = "trigger_teleport model=*1 target=x \n info_teleport_destination targetname=x origin=900,0,24"
	for _, c := range []struct {
		game, text string
		want       mgl32.Vec3
	}{
		{profile.Quake, "trigger_push model=*1 angle=-1", mgl32.Vec3{0, 0, 2000}},
		{profile.GoldSrc, "trigger_push model=*1 angle=-1 speed=500 spawnflags=1", mgl32.Vec3{0, 0, 500}},
		{profile.Quake, exit, mgl32.Vec3{300, 0, 0}}, {profile.Quake3, exit, mgl32.Vec3{400, 0, 0}},
		{profile.Quake2, exit, mgl32.Vec3{}}, {profile.GoldSrc, exit, mgl32.Vec3{}},
	} {
		s := stageIn(t, c.game, c.text, underfoot())
		s.Step()
		if got := s.player.Velocity(); got.Sub(c.want).Len() > 21 {
			t.Errorf("%s: %s: %v, want %v", c.game, c.text, got, c.want)
		}
	}
}

func TestAWindIsPredictedExactly(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, "trigger_push model=*1 angle=90 speed=60", underfoot())
	s.Run(time.Second / 4)
	var predicted shared.Character
	predicted.Restore(s.Status(s.player), s.player.State())
	for tick := range 60 {
		predicted.Step(s.Stage(), bareMap{s.World, s.player}, s.player.Input())
		s.Step()
		if predicted.Move.Origin != s.player.Origin() {
			t.Fatalf("tick %d: predicted %v, and is at %v", tick, predicted.Move.Origin, s.player.Origin())
		}
	}
	if y := s.player.Origin()[1]; y < 48 || y > 60 {
		t.Errorf("the wind left the player at %v", s.player.Origin())
	}
}

// bareMap is a world as one character in it meets it.
type bareMap struct {
	*sim.World
	self *sim.Entity
}

func (m bareMap) Trace(s collide.Sweep) collide.Trace { return m.World.Trace(s, m.self) }

func TestATeleporterWaitsForItsMaster(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, `trigger_teleport model=*1 target=x master=all
		info_teleport_destination targetname=x origin=900,0,0
		multisource targetname=all
		trigger_relay targetname=r target=all`, underfoot())
	s.Run(time.Second)
	if s.player.Origin()[0] != 0 || s.Status(s.player).Pad.Teleports {
		t.Fatalf("it works while locked: %+v", s.Status(s.player))
	}
	s.use("r")
	s.Until(time.Second, "it teleports", func() bool { return s.player.Origin()[0] == 900 })
}

func TestE1M8HasLowGravityInQuakeAlone(t *testing.T) {
	for name, want := range map[string]float32{profile.Quake: 100, profile.Quake2: 800} {
		m := simtest.RoomOf(name, nil, "")
		m.Name = "e1m8"
		if got := stageMap(t, m, game.Rules{}).Gravity(); got != want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestOnlyLightningKillsTheBossInLava(t *testing.T) {
	lava := []blocks.Block{blocks.Box(500, -200, 0, 900, 200, 100).Of(bsp.Lava)}
	s := stageMap(t, simtest.RoomOf(profile.Quake, lava, `monster_boss targetname=boss origin=700,0,24 target=probe
		event_lightning targetname=zap
		func_door model=*1 targetname=rods target=lightning angle=-1 wait=20
		func_door model=*2 targetname=rods target=lightning angle=-1 wait=20`, aside(), aside().Moved(mgl32.Vec3{0, 200, 0})), game.Rules{Skill: 1})
	s.player.SetInvulnerable(true)
	s.use("boss")
	boss := s.Get("boss")
	boss.Hurt(sim.Damage{Attacker: s.player, Amount: 5000})
	s.use("zap") // the rods are not in place
	for strike := range 3 {
		s.Run(3 * time.Second)
		s.player.Fire(sim.Targets{Use: "rods"}, sim.Use{})
		s.Run(2 * time.Second)
		if boss.Dead() || boss.Origin()[2] < 99 {
			t.Fatalf("before strike %d it has %d health at %v", strike+1, boss.Health(), boss.Origin())
		}
		s.use("zap")
	}
	if !boss.Dead() || len(s.uses) != 1 {
		t.Errorf("%d health and %d uses", boss.Health(), len(s.uses))
	}
}

func TestAMonsterSlightlyInsideAWallWalks(t *testing.T) {
	for _, contents := range []bsp.Contents{bsp.Solid, bsp.MonsterClip} {
		for _, depth := range []int{1, 8, 20} {
			wall := []blocks.Block{blocks.Box(400, -900, 0, 500, 900, 400).Of(contents)}
			s := stageMap(t, simtest.RoomOf(profile.Quake2, wall, fmt.Sprintf("monster_berserk targetname=m angle=180 origin=%d,0,20", 384+depth)), game.Rules{})
			s.use("m")
			s.Run(3 * time.Second)
			if at := s.Get("m").Origin(); at[0] > 200 {
				t.Errorf("from %d units inside contents %d, it is at %v", depth, contents, at)
			}
		}
	}
}

func TestMonstersAndCratesDropItems(t *testing.T) {
	s := stageIn(t, profile.Quake2, "monster_soldier targetname=m origin=300,0,24 item=key_blue_key")
	s.Get("m").Hurt(sim.Damage{Amount: 31})
	s.player.Teleport(s.Get("item_key_silver").Origin().Add(mgl32.Vec3{0, 0, 1}), 0)
	s.Until(time.Second, "the key is taken", func() bool { return game.DoorKeys(s.player) == shared.SilverKey })

	s = stageIn(t, profile.GoldSrc, "func_breakable model=*1 spawnflags=4 health=50 spawnobject=8", aside())
	s.player.Teleport(mgl32.Vec3{332, 332, 70}, 0)
	s.Until(2*time.Second, "the shotgun is taken", func() bool { return s.player.Arms().Has(assettest.Shotgun) })
}

func TestAGoldSrcBreakablesAngleIsForItsShards(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, "func_breakable model=*1 angles=0,90,0", aside())
	if at := s.Get("func_breakable").Centre(); at != (mgl32.Vec3{332, 332, 32}) {
		t.Errorf("it has turned to %v", at)
	}
}

func TestItemsOfATeamTakeTurns(t *testing.T) {
	s := stageMap(t, simtest.RoomOf(profile.Quake3, nil, "weapon_shotgun team=a wait=1 \n weapon_rocketlauncher team=a wait=1"), game.Rules{Deathmatch: true})
	one, other := s.Get("weapon_shotgun"), s.Get("weapon_rocketlauncher")
	s.Until(time.Minute, "both have been taken", func() bool {
		if one.Solidity() == sim.SolidTrigger && other.Solidity() == sim.SolidTrigger {
			t.Fatal("both are there")
		}
		return s.player.Arms().Has(assettest.Shotgun) && s.player.Arms().Has(assettest.RocketLauncher)
	})
}

func TestAnElevatorGoesToTheFloorThatCallsIt(t *testing.T) {
	s := stageIn(t, profile.Quake2, `func_train model=*1 targetname=car target=low
		path_corner targetname=low origin=300,300,0 wait=-1
		path_corner targetname=high origin=300,300,200 wait=-1
		trigger_elevator targetname=call target=car
		trigger_relay targetname=up target=call pathtarget=high
		trigger_relay targetname=down target=call pathtarget=low`, aside())
	s.use("up")
	s.Run(time.Second)
	s.use("down")
	s.expect("car", 0, 0, 200)
	s.use("down")
	s.expect("car", 0, 0, 0)
}

func TestANamedQuake3LiftRestsLowAndRisesWhenUsed(t *testing.T) {
	s := stageIn(t, profile.Quake3, "func_plat model=*1 targetname=lift height=56", aside())
	s.player.Teleport(mgl32.Vec3{332, 332, 9}, 0)
	s.expect("lift", 0, 0, -56)
	s.stays("lift")
	s.use("lift")
	s.expect("lift", 0, 0, 0)
}

func TestATrackTrainTurnsOntoItsBranch(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, `func_tracktrain model=*1 targetname=tram target=a speed=300 height=4
		path_track targetname=a target=b origin=0,0,500
		path_track targetname=b target=c altpath=d origin=-300,0,500
		path_track targetname=c origin=-600,0,500
		path_track targetname=d origin=-300,300,500`, underfoot())
	s.use("b")
	s.use("tram")
	s.expect("tram", -300, 300, 504)
	if yaw := s.Get("tram").Angles()[1]; mgl32.Abs(yaw+90) > 0.1 {
		t.Errorf("its yaw is %v", yaw)
	}
}

func TestAGoldSrcPendulumSwingsFromWhereItIsDrawn(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, "func_pendulum model=*1 targetname=p distance=60 origin=0,0,900", underfoot())
	s.stays("p")
	s.use("p")
	var least, most float32
	for range 200 {
		s.Step()
		least, most = min(least, s.Get("p").Angles()[1]), max(most, s.Get("p").Angles()[1])
	}
	if least < 0 || most < 59 || most > 60.1 {
		t.Errorf("it swings from %v to %v", least, most)
	}
}

func TestAWheelOpensItsDoorWhileItIsHeld(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, `momentary_rot_button model=*1 target=gate origin=50,0,64 distance=180 speed=90 returnspeed=90 spawnflags=80
		momentary_door model=*2 targetname=gate angle=-1`, blocks.Box(-2, -12, -12, 2, 12, 12), aside())
	simtest.Hold(s.player, 0, move.Use)
	if took := s.expect("gate", 0, 0, 64); took < 2*time.Second {
		t.Errorf("it opened in %v", took)
	}
	simtest.Hold(s.player, 0, 0)
	s.expect("gate", 0, 0, 0)
}

func TestClassesAreCountedByHowWellTheyPlay(t *testing.T) {
	m := simtest.RoomOf(profile.GoldSrc, nil, `info_player_start
		multi_manager targetname=m view=1
		trigger_camera targetname=view target=door
		trigger_camera targetname=unused target=door
		func_door targetname=door
		monster_zombie
		my_thing`)
	got := entities.CountClasses(m, entities.All())
	delete(got.Working, "worldspawn")
	want := entities.ClassCounts{
		Working: map[string]int{"info_player_start": 1, "multi_manager": 1, "func_door": 1}, Approximated: map[string]int{"monster_zombie": 1},
		Ignored: map[string]int{"trigger_camera": 2}, Unknown: map[string]int{"my_thing": 1},
		Needed: []entities.BrokenLink{{Class: "trigger_camera", Name: "view", Target: "door"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAQuakeShooterWaitsItsTurnOnce(t *testing.T) {
	s := stageIn(t, profile.Quake, "trap_shooter origin=100,0,38 angle=180 nextthink=0.5")
	for _, want := range []time.Duration{1650 * time.Millisecond, time.Second} {
		health := s.player.Health()
		if took := s.Until(3*time.Second, "a spike hits", func() bool { return s.player.Health() < health }); (took - want).Abs() > time.Second/10 {
			t.Errorf("a spike came after %v, want about %v", took, want)
		}
	}
}
