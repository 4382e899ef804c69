package game_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const arena = `
	info_flag base=red origin=1000,0,24
	info_flag base=blue origin=-1000,0,24
	info_player_deathmatch base=red origin=1000,300,24
	info_player_deathmatch base=blue origin=-1000,300,24
	item_armour origin=0,900,0 targetname=armour`

func startMatch(t *testing.T, mode shared.Mode, rules game.Rules, profileName, text string) *simtest.Game {
	t.Helper()
	return simtest.Start(t, game.Config{Rules: rules.WithMode(mode), Config: sim.Config{Map: simtest.RoomOf(profileName, nil, text), Classes: entities.All()}})
}

func visit(g *simtest.Game, e *sim.Entity, at mgl32.Vec3) {
	e.Teleport(at, 0)
	g.Run(2 * move.Tick)
}

func slay(victim, killer *sim.Entity) { victim.Hurt(sim.Damage{Attacker: killer, Amount: 120}) }

func TestAFlagIsTakenDroppedReturnedAndCaptured(t *testing.T) {
	g := startMatch(t, shared.CaptureTheFlag, game.Rules{CaptureLimit: 1}, profile.Footfall, arena)
	ann, bo := g.Join("Ann"), g.Join("Bo")
	red, blue := g.Flag(shared.Red), g.Flag(shared.Blue)
	if ann.Team() != shared.Red || bo.Team() != shared.Blue || ann.Origin()[0] != 1000 || bo.Origin()[0] != -1000 {
		t.Fatalf("Ann is of %d at %v, and Bo of %d at %v", ann.Team(), ann.Origin(), bo.Team(), bo.Origin())
	}
	visit(g, ann, blue.Home)
	visit(g, bo, red.Home)
	visit(g, bo, mgl32.Vec3{0, 0, 1})
	visit(g, ann, red.Home)
	if blue.Carrier != ann || red.Carrier != bo || g.Match().Scores != [2]int{} {
		t.Fatalf("with both flags taken they are %+v and %+v, at %v", blue, red, g.Match().Scores)
	}
	slay(bo, ann)
	g.Run(time.Second)
	if !red.Dropped || red.Place().Len() > 8 {
		t.Fatalf("the dead carrier's flag is %+v at %v", red, red.Place())
	}
	visit(g, ann, red.Place())
	visit(g, ann, red.Home)
	if frags, _ := g.Score(ann); g.Match().Scores != [2]int{1, 0} || frags != 8 || !blue.AtHome() || !strings.Contains(g.Result(), "Red wins with 1") {
		t.Errorf("the score is %v, Ann's %d, and the result %q", g.Match().Scores, frags, g.Result())
	}
}

func TestNoFlagIsEverLost(t *testing.T) {
	for name, lose := range map[string]func(*simtest.Game, *sim.Entity){
		"leaving":     func(g *simtest.Game, e *sim.Entity) { g.RemovePlayer(e.Handle()) },
		"watching":    func(g *simtest.Game, e *sim.Entity) { g.Spectate(e) },
		"defecting":   func(g *simtest.Game, e *sim.Entity) { g.SetTeam(e, shared.Blue) },
		"by a script": func(_ *simtest.Game, e *sim.Entity) { e.Disembody() },
		"the void":    func(_ *simtest.Game, e *sim.Entity) { e.Teleport(mgl32.Vec3{9000, 0, -9000}, 0) },
	} {
		g := startMatch(t, shared.CaptureTheFlag, game.Rules{}, profile.Footfall, arena)
		ann, blue := g.Join("Ann"), g.Flag(shared.Blue)
		visit(g, ann, blue.Home)
		visit(g, ann, mgl32.Vec3{0, 0, 1})
		lose(g, ann)
		g.Until(31*time.Second, "the flag's return after "+name, blue.AtHome)
	}
}

func TestFlagsAndSpawnsComeFromEachGame(t *testing.T) {
	for name, c := range map[string]struct{ profile, text string }{
		"Quake II": {profile.Quake2, `item_flag_team1 origin=500,0,16
			item_flag_team2 origin=-500,0,16
			info_player_team1 origin=-100,0,24
			info_player_team2 origin=100,0,24`},
		"Quake III": {profile.Quake3, `team_CTF_redflag origin=0,0,16 gametype=oneflag
			team_CTF_redflag origin=500,0,16 gametype=ctf
			team_CTF_blueflag origin=-500,0,16 notfree=1
			team_CTF_redspawn origin=-100,0,24
			team_CTF_blueplayer origin=100,0,24`},
		"a map with no flags": {profile.Footfall, `info_player_deathmatch origin=500,0,24
			info_player_deathmatch origin=-500,0,24`},
	} {
		g := startMatch(t, shared.CaptureTheFlag, game.Rules{}, c.profile, c.text)
		red, blue, spawn := g.Flag(shared.Red).Home, g.Flag(shared.Blue).Home, g.Join("Ann").Origin()[0]
		if red.Sub(mgl32.Vec3{500}).Len() > 1 || blue.Sub(mgl32.Vec3{-500}).Len() > 1 || spawn != -100 && c.profile != profile.Footfall || len(g.Logs) > 0 {
			t.Errorf("%s: the flags are at %v and %v, Red starts at %v, and the log is %q", name, red, blue, spawn, g.Logs)
		}
	}
}

func TestQuakeIIIItemsKeepToTheirModes(t *testing.T) {
	const text = `item_quad targetname=a gametype=ffa
		item_quad targetname=b gametype=team/ctf
		item_quad targetname=c notfree=1 gametype=ctf
		item_quad targetname=d notteam=1`
	for mode, want := range map[shared.Mode]string{shared.Deathmatch: "ad", shared.TeamDeathmatch: "b", shared.CaptureTheFlag: "bc"} {
		got := ""
		for e := range startMatch(t, mode, game.Rules{}, profile.Quake3, text).All() {
			got += e.Name()
		}
		if got != want {
			t.Errorf("%s has %q, want %q", shared.ModeNames()[mode], got, want)
		}
	}
}

func TestTeamMatesAreSparedUnlessFireIsFriendly(t *testing.T) {
	g := startMatch(t, shared.TeamDeathmatch, game.Rules{}, profile.Footfall, arena)
	ann, bo, cy := g.Join("Ann"), g.Join("Bo"), g.Join("Cy")
	slay(cy, ann)
	slay(bo, ann)
	if cy.Dead() || g.Match().Scores != [2]int{1, 0} {
		t.Errorf("Cy has %d health, at %v", cy.Health(), g.Match().Scores)
	}
	g.SetRules(game.Rules{FriendlyFire: true}.WithMode(shared.TeamDeathmatch))
	slay(cy, ann)
	if frags, _ := g.Score(ann); !cy.Dead() || frags != 0 || g.Match().Scores != [2]int{} {
		t.Errorf("Cy has %d health and Ann %d frags, at %v", cy.Health(), frags, g.Match().Scores)
	}
}

func TestOnlyTheDeadAreMovedToEvenTheTeams(t *testing.T) {
	g := startMatch(t, shared.TeamDeathmatch, game.Rules{Balance: true}, profile.Footfall, arena)
	ann, bo, cy := g.Join("Ann"), g.Join("Bo"), g.Join("Cy")
	if g.HasRoom(shared.Red, bo) {
		t.Error("Bo may leave Blue empty")
	}
	g.RemovePlayer(bo.Handle())
	g.Run(20 * time.Second)
	if cy.Team() != shared.Red {
		t.Error("Cy was moved alive")
	}
	slay(ann, nil)
	g.Run(time.Second)
	if ann.Team() != shared.Blue || cy.Team() != shared.Red {
		t.Errorf("the teams are %d and %d", ann.Team(), cy.Team())
	}
}

func TestAMatchRunsFromWarmUpThroughOvertime(t *testing.T) {
	g := startMatch(t, shared.TeamDeathmatch, game.Rules{Match: true, FragLimit: 1, TimeLimit: 3 * time.Second}, profile.Footfall, arena)
	ann, bo := g.Join("Ann"), g.Join("Bo")
	in := func(phase shared.Phase) func() bool { return func() bool { return g.Match().Phase == phase } }
	slay(bo, ann)
	g.SetReady(ann, true)
	if waited := g.Until(time.Minute, "the countdown", in(shared.Countdown)); waited < 30*time.Second || g.Result() != "" {
		t.Errorf("Bo was given %v, and the warm-up ended in %q", waited, g.Result())
	}
	visit(g, ann, g.Get("armour").Origin())
	g.Until(6*time.Second, "play", in(shared.Playing))
	g.Step()
	if frags, _ := g.Score(ann); frags != 0 || game.Armour(ann) != 0 || g.Get("armour").Solidity() != sim.SolidTrigger {
		t.Errorf("Ann starts with %d frags and %d armour, and the item is %v", frags, game.Armour(ann), g.Get("armour").Solidity())
	}
	if played := g.Until(4*time.Second, "overtime", in(shared.Overtime)); played < 2900*time.Millisecond {
		t.Errorf("time was up after %v", played)
	}
	slay(ann, bo)
	g.Step()
	if _, asked := g.TakeMapRequest(); !asked || g.Result() != "Overtime is over: Blue wins with 1." {
		t.Errorf("the result is %q", g.Result())
	}
}

func TestASpectatorFollowsEachPlayerInTurn(t *testing.T) {
	g := startMatch(t, shared.TeamDeathmatch, game.Rules{}, profile.Footfall, arena)
	ann, bo, cy := g.Join("Ann"), g.Join("Bo"), g.Join("Cy")
	g.Spectate(ann)
	press := func(button move.Buttons) uint16 {
		simtest.Hold(ann, 0, button)
		g.Run(3 * move.Tick)
		simtest.Hold(ann, 0, 0)
		g.Step()
		return g.Status(ann).Follows
	}
	for _, want := range []*sim.Entity{bo, cy, bo} {
		if got := press(move.Fire); got != want.Handle().Slot || ann.Origin().Sub(want.Origin()).Len() > 1 {
			t.Errorf("she follows %d from %v, want %v", got, ann.Origin(), want)
		}
	}
	if got := press(move.Jump); got != 0 || ann.Team() != 0 {
		t.Errorf("she follows %d, for team %d", got, ann.Team())
	}
}

func TestBotsAttackDefendAndCapture(t *testing.T) {
	g := simtest.Start(t, game.Config{Rules: game.Rules{Skill: 1}.WithMode(shared.CaptureTheFlag), Config: sim.Config{Map: simtest.BuiltIn(t), Classes: entities.All()}})
	for range 6 {
		if _, err := entities.AddBot(g.World, "", 0); err != nil {
			t.Fatal(err)
		}
	}
	g.Until(10*time.Minute, "a capture", func() bool { return g.Match().Scores != [2]int{} })
	g.Until(5*time.Minute, "a return", func() bool { return simtest.Count(g.Notices, " returned the ") > 0 })
}

func TestAMatchIsSavedWithItsFlagInHand(t *testing.T) {
	m := simtest.BuiltIn(t)
	c := config(m, &simtest.Host{Deaf: true}, true)
	c.Rules = c.Rules.WithMode(shared.CaptureTheFlag)
	g := simtest.Start(t, c)
	for range 4 {
		if _, err := entities.AddBot(g.World, "", 0); err != nil {
			t.Fatal(err)
		}
	}
	g.Run(time.Second)
	visit(g, g.Players()[0], g.Flag(shared.Blue).Home)
	data, lost := game.Save(g.Game, &note{})
	loaded, _, err := load(config(m, &simtest.Host{Deaf: true}, false), data)
	if err != nil || lost != nil || loaded.Flag(shared.Blue).Carrier != loaded.Players()[0] {
		t.Fatalf("it loads with %v, having lost %q", err, lost)
	}
	if err := courseOf(loaded.World, 600).Differs(courseOf(g.World, 600)); err != nil {
		t.Error(err)
	}
}
