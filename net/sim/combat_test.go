package sim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// duel starts a deathmatch with a shooter at the origin and a victim 300 units along X.
func duel(t *testing.T, text string, models ...blocks.Block) (g *simtest.Game, shooter, victim *sim.Entity) {
	g = simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: true}, Config: sim.Config{Map: simtest.Room(text, models...), Classes: entities.All()}})
	shooter, victim = g.JoinAt(0, 0, 0, 0), g.JoinAt(300, 0, 0, 180)
	g.Run(time.Second)
	return g, shooter, victim
}

// shoot fires one shot of the weapon in hand at a point.
func shoot(g *simtest.Game, shooter *sim.Entity, at mgl32.Vec3) {
	g.T.Helper()
	simtest.Aim(shooter, at)
	simtest.Hold(shooter, 0, move.Fire)
	g.Step()
	g.Until(2*time.Second, "it fires", func() bool { return shooter.Outcome().Fired })
	simtest.Hold(shooter, 0, 0)
}

// middles returns the middle of each capsule of a character, in the world.
func middles(g *simtest.Game, s shared.State) (points []mgl32.Vec3, parts []anim.Part) {
	var pose anim.Pose
	g.Rig(0).Pose(s.Anim, &pose)
	for _, c := range pose.Capsules() {
		points, parts = append(points, s.Origin.Add(c.A.Add(c.B).Mul(16))), append(parts, c.Part)
	}
	return points, parts
}

func TestDamageDependsOnThePart(t *testing.T) {
	for part, want := range map[anim.Part]int{anim.PartHead: 35, anim.PartBelly: 14, anim.PartLeftLeg: 10} {
		g, shooter, victim := duel(t, "")
		victim.Teleport(victim.Origin(), 0) // its arms are in the way from the front
		g.Run(time.Second)
		points, parts := middles(g, victim.State())
		shoot(g, shooter, points[slices.Index(parts, part)])
		hit := slices.IndexFunc(g.Events, func(e shared.Event) bool { return e.Kind == shared.EventHit })
		if 100-victim.Health() != want || hit < 0 || g.Events[hit].Part != part || g.Events[hit].Only != shooter.Handle().Slot {
			t.Errorf("%v: health %d, events %+v", part, victim.Health(), g.Events)
		}
		if shooter.State().Flags&shared.Cast == 0 {
			t.Error("firing does not set Cast")
		}
	}
}

func TestEveryLimbCanBeHitAndGapsCannot(t *testing.T) {
	g, shooter, victim := duel(t, "")
	outside := 0
	for tick := range 60 {
		buttons := [...]move.Buttons{move.Sprint, move.Jump, move.Crouch}[tick/20]
		victim.Drive(shared.Input{Command: move.Command{Forward: 1, Yaw: float32(9 * tick), Buttons: buttons}})
		g.Step()
		points, parts := middles(g, victim.State())
		for i, point := range points {
			if hit := g.TraceShot(shooter, point.Add(mgl32.Vec3{0, 0, 20}), mgl32.Vec3{0, 0, -1}, 24); hit.Handle != victim.Handle() {
				t.Fatalf("tick %d: %v was missed", tick, parts[i])
			}
			if off := point.Sub(victim.Origin()); max(mgl32.Abs(off[0]), mgl32.Abs(off[1])) > 16 {
				outside++
			}
		}
	}
	corner := victim.Origin().Add(mgl32.Vec3{-100, 15, victim.Box().Max[2] - 1})
	victim.Drive(shared.Input{})
	if hit := g.TraceShot(shooter, corner, mgl32.Vec3{1, 0, 0}, 200); hit.Struck || outside == 0 {
		t.Errorf("the corner of the box: %+v; %d limbs left the box", hit, outside)
	}
}

func TestShotsMeetTheRewoundMoment(t *testing.T) {
	for name, c := range map[string]struct {
		since func(g *simtest.Game, victim *sim.Entity)
		hurt  bool
	}{
		"ran off":          {func(_ *simtest.Game, v *sim.Entity) { v.SetOrigin(mgl32.Vec3{300, 500, 1}) }, true},
		"a door shut":      {func(g *simtest.Game, _ *sim.Entity) { g.Get("func_wall").SetOrigin(mgl32.Vec3{0, -200, 0}) }, true},
		"teleported":       {func(_ *simtest.Game, v *sim.Entity) { v.Teleport(v.Origin(), 180) }, false},
		"a door was there": {func(g *simtest.Game, _ *sim.Entity) { g.Seen.States[0].Origin[1] = -200 }, false},
	} {
		g, shooter, victim := duel(t, "func_wall model=*1", blocks.Box(100, 150, 0, 110, 250, 100))
		yaw, pitch := shared.Bearing(victim.Centre().Add(mgl32.Vec3{0, 0, 10}).Sub(shooter.Eye()))
		g.Seen = &shared.Moment{Eye: shooter.Eye(), Yaw: yaw, Pitch: pitch, States: g.AppendStates(nil)}
		c.since(g, victim)
		if shoot(g, shooter, mgl32.Vec3{0, 900, 0}); victim.Health() < 100 != c.hurt {
			t.Errorf("%s: health %d", name, victim.Health())
		}
	}
}

func TestPelletsRepeatAndStayInTheCone(t *testing.T) {
	a, shooter := simtest.Attack(assettest.Shotgun), shared.Handle{Slot: 7}
	aim := move.Direction(30, 60)
	for i := range a.Pellets {
		d := shared.Pellet(&a, i, time.Hour, shooter, 30, 60)
		if d != shared.Pellet(&a, i, time.Hour, shooter, 30, 60) || d == shared.Pellet(&a, i, time.Hour+move.Tick, shooter, 30, 60) || d.Dot(aim) < 0.996 {
			t.Errorf("pellet %d: %v", i, d)
		}
	}
}

func TestWeaponTiming(t *testing.T) {
	g, shooter, _ := duel(t, "")
	game.GiveWeapon(shooter, assettest.Shotgun)
	game.GiveAmmo(shooter, assettest.Shells, 2)
	shooter.Drive(shared.Input{Command: move.Command{Yaw: 90, Buttons: move.Fire}, Weapon: assettest.RocketLauncher})
	var shots []int
	for tick := 1; tick <= 95; tick++ {
		if g.Step(); shooter.Outcome().Fired {
			shots = append(shots, tick)
		}
	}
	// The shotgun is drawn, fires twice and clicks; then the rifle takes over.
	if s := g.Status(shooter); !slices.Equal(shots, []int{12, 42, 88, 94}) || s.Weapon != assettest.Rifle || s.Ammo != [len(s.Ammo)]int16{assettest.Bullets: 58} {
		t.Errorf("shots at %v; %+v", shots, s)
	}
}

func TestRocketSplashThrowsButNotThroughWalls(t *testing.T) {
	g, shooter, victim := duel(t, "func_wall model=*1", blocks.Box(200, -60, 0, 400, -50, 200))
	sheltered := g.JoinAt(280, -80, 0, 0)
	game.GiveWeapon(shooter, assettest.RocketLauncher)
	game.GiveAmmo(shooter, assettest.Rockets, 5)
	shoot(g, shooter, mgl32.Vec3{250, 0, 0})
	g.Until(time.Second, "it bursts", func() bool { return victim.Health() < 100 })
	if v := victim.Velocity(); victim.Dead() || victim.Health() > 40 || v[0] < 200 || v[2] < 100 || sheltered.Health() != 100 {
		t.Errorf("health %d, velocity %v; behind the wall %d", victim.Health(), v, sheltered.Health())
	}
	shoot(g, shooter, mgl32.Vec3{1, 0, 0})
	if g.Run(time.Second / 2); shooter.Origin()[2] < 100 || shooter.Health() != 45 {
		t.Errorf("a rocket jump reached %v with health %d", shooter.Origin(), shooter.Health())
	}
}

func TestGrenadeBouncesUntilItsFuseEnds(t *testing.T) {
	g, shooter, _ := duel(t, "")
	shooter.Attack(simtest.Attack(assettest.GrenadeLauncher), 90, 20)
	grenade := g.Get("projectile")
	if took := g.Until(3*time.Second, "it bursts", func() bool { return !grenade.Alive() }); took != 2500*time.Millisecond ||
		g.Events[len(g.Events)-1].Kind != shared.EventExplosion || grenade.Origin()[2] > 5 {
		t.Errorf("after %v at %v", took, grenade.Origin())
	}
}

func TestDeathLeavesACorpseOrGibs(t *testing.T) {
	g := start(t, simtest.Room(""))
	killer, before := g.JoinAt(-100, 0, 0, 0), g.SlotsInUse()
	npc, _ := g.AddNPC(mgl32.Vec3{0, 0, 100}, 0)
	deaths := 0
	npc.On.Die = func(*sim.Entity, sim.Damage) { deaths++ }
	npc.On.Think = func(*sim.Entity) { t.Error("a corpse thought") }
	npc.ThinkEvery(time.Second)
	npc.Hurt(sim.Damage{Attacker: killer, Amount: 110})
	npc.Hurt(sim.Damage{Attacker: killer, Amount: 110})
	simtest.Hold(killer, 1, 0)
	g.Run(29 * time.Second / 10)
	simtest.Hold(killer, 0, 0)
	if s := npc.State(); deaths != 1 || npc.Health() != -10 || s.Origin[2] > 0.1 || s.Flags != shared.Dead || killer.Origin()[0] < 200 {
		t.Errorf("%d deaths, health %d, %+v; the killer got to %v", deaths, npc.Health(), s, killer.Origin())
	}
	if g.Until(28*time.Second, "the corpse goes", func() bool { return !npc.Alive() }); g.Time() != 30*time.Second {
		t.Errorf("it went at %v", g.Time())
	}
	npc, _ = g.AddNPC(mgl32.Vec3{0, 0, 1}, 0)
	if npc.Hurt(sim.Damage{Attacker: killer, Amount: 150}); npc.Alive() || g.Get("gib") == nil {
		t.Error("heavy damage left a corpse")
	}
	if g.Run(16 * time.Second); g.SlotsInUse() != before || g.Scores()[0].Frags != 2 {
		t.Errorf("%+v, %+v", g.SlotsInUse(), g.Scores())
	}
}

func TestProtections(t *testing.T) {
	for name, c := range map[string]struct {
		prepare        func(g *simtest.Game, attacker, victim *sim.Entity)
		health, armour int16
	}{
		"none":            {func(*simtest.Game, *sim.Entity, *sim.Entity) {}, 50, 0},
		"armour":          {func(_ *simtest.Game, _, v *sim.Entity) { game.GiveArmour(v, 100, 100) }, 80, 70},
		"thin armour":     {func(_ *simtest.Game, _, v *sim.Entity) { game.GiveArmour(v, 10, 100) }, 60, 0},
		"invulnerability": {func(_ *simtest.Game, _, v *sim.Entity) { game.GivePowerUp(v, assettest.Invulnerability, time.Second) }, 100, 0},
		"co-op":           {func(g *simtest.Game, _, _ *sim.Entity) { g.SetRules(game.Rules{}) }, 100, 0},
	} {
		g, attacker, victim := duel(t, "")
		c.prepare(g, attacker, victim)
		victim.Hurt(sim.Damage{Attacker: attacker, Amount: 50})
		if s := g.Status(victim); s.Health != c.health || s.Armour != c.armour {
			t.Errorf("%s: health %d, armour %d", name, s.Health, s.Armour)
		}
	}
}

func TestDeathmatchScoresRespawnsAndEnds(t *testing.T) {
	g, shooter, victim := duel(t, "")
	g.SetRules(game.Rules{Deathmatch: true, FragLimit: 2, TimeLimit: time.Hour})
	victim.Hurt(sim.Damage{Attacker: victim, Fatal: true, Direct: true, Cause: "gave up"})
	g.Until(10*time.Second, "the first respawn", func() bool { return !victim.Dead() })
	for round := range 2 {
		if _, asked := g.TakeMapRequest(); asked {
			t.Fatalf("the match ended in round %d", round)
		}
		warps := victim.State().Warps
		simtest.Hold(victim, 0, move.Fire)
		victim.Hurt(sim.Damage{Attacker: shooter, Amount: 100, Cause: "rifle"})
		if g.Run(2 * time.Second); !victim.Dead() {
			t.Error("a key that was down already respawned the player")
		}
		g.Until(7*time.Second, "the respawn", func() bool { return !victim.Dead() })
		if s := victim.State(); s.Warps == warps || victim.Health() != 100 || !s.Solid || g.Get("corpse").State().Flags&shared.Dead == 0 {
			t.Errorf("after respawning: %+v", s)
		}
	}
	request, _ := g.TakeMapRequest()
	g.Step()
	if _, again := g.TakeMapRequest(); again || request.Reason != "The frag limit is reached: player 1 wins with 2." {
		t.Errorf("%+v, again %v", request, again)
	}
	if victim.Hurt(sim.Damage{Attacker: shooter, Amount: 100}); victim.Health() != 100 || g.Result() != request.Reason {
		t.Errorf("after the result %q, a shot left %d health", g.Result(), victim.Health())
	}
	// Only the first of these two suicides counts, since the match is over now.
	victim.Hurt(sim.Damage{Attacker: victim, Fatal: true, Direct: true, Cause: "gave up"})
	if s := g.Scores()[1]; s.Frags != -1 || s.Deaths != 4 || simtest.Count(g.Notices, "player 1 killed player 2 (rifle)") != 2 {
		t.Errorf("%+v; %q", s, g.Notices)
	}
}

func TestTimeLimit(t *testing.T) {
	g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: true, TimeLimit: time.Minute}, Config: sim.Config{Map: simtest.Room("")}})
	if took := g.Until(2*time.Minute, "it ends", func() bool { _, asked := g.TakeMapRequest(); return asked }); took != time.Minute {
		t.Errorf("it ended after %v", took)
	}
}

func TestManyPlayersShareOneSpawnPoint(t *testing.T) {
	g := start(t, simtest.RoomOf(profile.Quake, blocks.Stairs(40, 16, 8, 10), "info_player_start origin=0,0,20"))
	for range 64 {
		g.Join("p")
	}
	g.Step()
	for _, e := range g.Players() {
		if g.InWall(e) || e.Outcome().Stuck || len(slices.Collect(g.Within(e.Bounds()))) > 2 || e.Origin().Len() > 600 {
			t.Errorf("%v at %v", e, e.Origin())
		}
	}
}
