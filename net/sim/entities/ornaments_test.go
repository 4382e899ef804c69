package entities_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// stageAdorned is stageIn for a map whose first entity is an ornament, as the loader would find it.
func stageAdorned(t *testing.T, name, text string, o bsp.Ornament, models ...blocks.Block) *scene {
	t.Helper()
	m := simtest.RoomOf(name, nil, text, models...)
	m.Ornaments = map[int]*bsp.Ornament{1: &o}
	return stageMap(t, m, game.Rules{Skill: 1})
}

func TestASpriteThatPlaysOnceIsReadyToPlayAgain(t *testing.T) {
	s := stageAdorned(t, profile.GoldSrc, "env_sprite targetname=puff spawnflags=2", bsp.Ornament{Sprite: &bsp.Sprite{Frames: make([]bsp.SpriteFrame, 5)}, Rate: 10})
	puff := s.Get("puff")
	for range 2 {
		s.Run(time.Second)
		s.use("puff")
		if state := puff.State(); state.Kind != shared.KindOrnament || state.Model != 1 || state.Trajectory.Start != s.Time() {
			t.Fatalf("it is shown as %+v", state)
		}
		if took := s.Until(time.Second, "it ends", func() bool { return puff.State().Kind == shared.KindHidden }); took != time.Second/2 {
			t.Errorf("it played for %v", took)
		}
	}
}

func TestBeamsHurtWhatIsInTheirWayAsInEachGame(t *testing.T) {
	const ends = "\n info_target targetname=a origin=0,-200,30 \n info_target targetname=b origin=0,200,30"
	for _, c := range []struct {
		game, text string
		damage     int
		// length is what shows of it at the end.
		length float32
	}{
		{profile.GoldSrc, "env_laser origin=0,-200,30 LaserTarget=b damage=5", 10, 184},
		{profile.GoldSrc, "env_laser origin=0,-200,30 LaserTarget=b damage=5 targetname=off", 0, 0},
		{profile.GoldSrc, "env_beam LightningStart=a LightningEnd=b damage=20", 40, 400},
		{profile.GoldSrc, "env_beam LightningStart=a LightningEnd=b damage=20 life=0.2 StrikeTime=0.5", 60, 0},
		{profile.Quake2, "target_laser origin=0,-200,30 angle=90 dmg=2 spawnflags=1", 40, 500},
	} {
		s := stageAdorned(t, c.game, c.text+ends+"\n func_wall model=*1", bsp.Ornament{Kind: bsp.OrnamentBeam}, blocks.Box(-50, 300, 0, 50, 310, 99))
		s.Run(2 * time.Second)
		state := s.Get("env_beam").State()
		if lost, length := sim.FullHealth-s.player.Health(), state.Trajectory.Velocity.Len(); lost != c.damage || mgl32.Abs(length-c.length) > 0.1 {
			t.Errorf("%s: %d damage, and %v long", c.text, lost, length)
		}
	}
}

func TestAConveyorCarriesAsPredictedAndReverses(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, "func_conveyor model=*1 targetname=belt angle=90 speed=80", blocks.Box(200, -400, 0, 300, 400, 32))
	s.player.Teleport(mgl32.Vec3{250, 0, 33}, 0)
	s.Run(time.Second / 4)
	for _, want := range []float32{80, -80} {
		var predicted shared.Character
		predicted.Restore(s.Status(s.player), s.player.State())
		from := s.player.Origin()
		for range 40 {
			predicted.Step(s.Stage(), bareMap{s.World, s.player}, s.player.Input())
			s.Step()
		}
		if moved := s.player.Origin().Sub(from); moved.Sub(mgl32.Vec3{0, want, 0}).Len() > 0.1 || predicted.Move.Origin != s.player.Origin() {
			t.Errorf("it was carried by %v to %v, and predicted at %v", moved, s.player.Origin(), predicted.Move.Origin)
		}
		s.use("belt")
		s.Step()
	}
}

func TestBeamsSpritesAndGlobalStatesAreSaved(t *testing.T) {
	m := simtest.RoomOf(profile.GoldSrc, nil, "env_sprite targetname=on \n env_laser targetname=on origin=0,-200,30 LaserTarget=b \n"+
		"env_global targetname=on globalstate=power triggermode=1 \n info_target targetname=b origin=0,200,30")
	m.Ornaments = map[int]*bsp.Ornament{1: {}, 2: {Kind: bsp.OrnamentBeam}}
	config := func() game.Config {
		return game.Config{Config: sim.Config{Map: m, Catalogue: builtin.Catalogue(), Classes: entities.All(), Host: &simtest.Host{}}}
	}
	g := simtest.Start(t, config())
	g.Run(time.Second)
	for e := range g.Named("on") {
		e.Use(sim.Use{})
	}
	data, lost := game.Save(g.Game, &struct{}{})
	loaded, _, unknown, err := game.Load[struct{}](config(), data, func(model uint16) uint16 { return model })
	if err != nil || lost != nil || unknown != nil {
		t.Fatal(err, lost, unknown)
	}
	for range 20 {
		g.Step()
		loaded.Step()
	}
	if got, want := loaded.AppendStates(nil), g.AppendStates(nil); len(want) != 2 || !slices.Equal(got, want) || loaded.Globals["power"] != game.GlobalOn {
		t.Errorf("it shows %+v with the states %v, and showed %+v", got, loaded.Globals, want)
	}
}

func TestAGoldSrcLiftIsOnAtTheBottom(t *testing.T) {
	s := stageIn(t, profile.GoldSrc, "func_plat model=*1 targetname=lift height=56 spawnflags=1", aside())
	s.Get("lift").Use(sim.Use{Type: sim.UseOn})
	s.expect("lift", 0, 0, -56)
	s.Get("lift").Use(sim.Use{Type: sim.UseOff})
	s.expect("lift", 0, 0, 0)
}

func TestAQuake3HatchOpensForOneWhoIsFarBelowIt(t *testing.T) {
	s := stageIn(t, profile.Quake3, "func_door model=*1", blocks.Box(-64, -64, 160, 64, 64, 168))
	s.expect("func_door", 120, 0, 0)
}
