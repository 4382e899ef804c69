package entities_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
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

// ample is more health than any test takes.
const ample = 100_000

func pitConfig(t *testing.T, skill int, m *bsp.Map) game.Config {
	host, characters := simtest.Cast(t)
	return game.Config{Rules: game.Rules{Skill: skill}, Characters: characters,
		Config: sim.Config{Map: m, Host: host, Classes: entities.All(), Catalogue: builtin.Catalogue()}}
}

// pit starts a fight, with the creatures' own bodies, between a monster at the
// origin that faces +X and a player so far along it.
func pit(t *testing.T, skill int, text string, far float32, world ...blocks.Block) (g *simtest.Game, monster, player *sim.Entity) {
	g = simtest.Start(t, pitConfig(t, skill, simtest.RoomOf(profile.Footfall, world, text+" targetname=it origin=0,0,24")))
	player = g.JoinAt(far, 0, 0, 180)
	player.SetHealth(ample)
	return g, g.Get("it"), player
}

// harm returns the damage that e takes from now on.
func harm(g *simtest.Game, e *sim.Entity) *int {
	total := new(int)
	g.Observe(sim.Observer{Damage: func(victim *sim.Entity, d sim.Damage) {
		if victim == e {
			*total += d.Amount
		}
	}})
	return total
}

func happened(g *simtest.Game, kind shared.EventKind, sound builtin.Sound) bool {
	return slices.ContainsFunc(g.Events, func(e shared.Event) bool {
		return e.Kind == kind && (sound == "" || e.Sound == g.SoundID(sound))
	})
}

// shootAt fires one rifle bullet, and returns the damage that a monster takes from it.
func shootAt(player, monster *sim.Entity, point mgl32.Vec3) int {
	before, bullet := monster.Health(), player.World().Catalogue().Weapons.At(assettest.Rifle).Attack
	yaw, pitch := shared.Bearing(point.Sub(player.Eye()))
	bullet.Kick = 0
	player.Attack(bullet, yaw, pitch)
	return before - monster.Health()
}

// rake counts the bullets that deal each damage, of a grid of them over all that a player sees of a monster.
func rake(player, monster *sim.Entity) map[int]int {
	const steps = 14
	dealt, size, health := map[int]int{}, monster.Box().Max, monster.Health()
	across := monster.Origin().Sub(player.Origin()).Normalize().Cross(mgl32.Vec3{0, 0, size[0]})
	for i := range steps * steps {
		point := monster.Origin().Add(across.Mul((float32(i%steps)+0.5)*2/steps - 1)).Add(mgl32.Vec3{0, 0, size[2] * (float32(i/steps) + 0.5) / steps})
		if line := point.Sub(player.Eye()); monster.World().TraceShot(player, player.Eye(), line.Normalize(), 2*line.Len()).Handle == monster.Handle() {
			dealt[shootAt(player, monster, point)]++
			monster.SetHealth(health)
		}
	}
	return dealt
}

// What a rifle bullet of 14 deals to a weak spot, and to a plate of the usual kind.
const onWeak, onPlate = 35, 4

func TestDamageGoesByWhatTheBulletMeets(t *testing.T) {
	for _, c := range []struct {
		class string
		far   float32
		// Most bullets deal most, and some deal some.
		most, some int
		heard      builtin.Sound
	}{
		{"soldier", -200, -1, onWeak, builtin.SoundWeakSpot},
		{"hound", -200, -1, onWeak, builtin.SoundWeakSpot},
		{"wasp", -200, -1, onWeak, builtin.SoundWeakSpot},
		{"warden", 200, 0, 10, builtin.SoundBlocked},
		{"warden", -200, -1, onWeak, builtin.SoundWeakSpot},
		{"brute", 200, onPlate, 21, builtin.SoundRicochet},
		{"brute", -200, -1, 21, builtin.SoundWeakSpot},
		{"colossus", 400, 2, onWeak, builtin.SoundRicochet},
	} {
		g, it, player := pit(t, 1, "monster_"+c.class+" health=9000", c.far)
		dealt := rake(player, it)
		commonest := slices.Max(slices.Collect(maps.Values(dealt)))
		if c.most >= 0 && dealt[c.most] != commonest || dealt[c.some] == 0 {
			t.Errorf("the %s from %v takes %v", c.class, c.far, dealt)
		}
		if !happened(g, shared.EventRicochet, c.heard) && !happened(g, shared.EventSparks, c.heard) || happened(g, shared.EventBlood, "") {
			t.Errorf("the %s from %v bleeds, or %s is not heard", c.class, c.far, c.heard)
		}
	}
}

func TestAWardenOpensWhenItStrikesAndCanBeOutrun(t *testing.T) {
	g, it, player := pit(t, 1, "monster_warden health=9000", 300)
	it.On.Pain = nil
	if dealt := shootAt(player, it, it.Centre().Add(mgl32.Vec3{0, 0, 8})); dealt != 0 {
		t.Errorf("a bullet dealt %d through its shield", dealt)
	}
	g.Until(5*time.Second, "it winds up", func() bool { return happened(g, shared.EventWarning, "") })
	g.Run(700 * time.Millisecond)
	if dealt := shootAt(player, it, it.Centre().Add(mgl32.Vec3{0, 0, 8})); dealt == 0 {
		t.Error("its shield is still in the way as it strikes")
	}
	player.Teleport(it.Origin().Add(mgl32.Vec3{70, 0, 0}), 180)
	g.Until(4*time.Second, "a player who runs round it is behind it", func() bool {
		simtest.Aim(player, it.Centre())
		in := player.Input()
		in.Right, in.Forward = 1, 0.2
		player.Drive(in)
		return move.Direction(it.Input().Yaw, 0).Dot(player.Origin().Sub(it.Origin()).Normalize()) < -0.7
	})
}

func TestAShotInTheLegSlows(t *testing.T) {
	covered := map[anim.Part]float32{}
	for _, part := range []anim.Part{anim.PartChest, anim.PartLeftLeg} {
		g, it, player := pit(t, 1, "monster_hound", 1500)
		it.Hurt(sim.Damage{Attacker: player, Amount: 5, Part: part})
		g.Run(3 * time.Second)
		covered[part] = it.Origin()[0]
	}
	if whole := covered[anim.PartChest]; whole < 400 || covered[anim.PartLeftLeg] > 0.55*whole {
		t.Errorf("by the part that was hit, it covers %v", covered)
	}
}

// Each attack is made alone, by a monster of the kind that has it.
func TestEveryAttackWarnsHurtsAndCanBeDodged(t *testing.T) {
	for id, kind := range builtin.Catalogue().Monsters.All() {
		var tried []*defs.MonsterAttack
		for p, phase := range kind.Phases {
			for i, a := range phase.Attacks {
				if len(a.Summons) > 0 || slices.Contains(tried, a) {
					continue
				}
				tried = append(tried, a)
				name := fmt.Sprintf("%s's %s in phase %d", kind.Title, a.Cause, p+1)
				if dealt, warning := faceAttack(t, id, p, i, nil); dealt == 0 || warning < 400*time.Millisecond {
					t.Errorf("%s deals %d to one who stands still, after %v of warning", name, dealt, warning)
				}
				if !slices.ContainsFunc(dodges(a), func(d dodge) bool { dealt, _ := faceAttack(t, id, p, i, d); return dealt == 0 }) {
					t.Errorf("%s cannot be dodged", name)
				}
			}
		}
	}
}

// dodge gives a player's command, so long after the warning.
type dodge func(since time.Duration) move.Command

// dodges returns the answers that a player would try, after a fifth of a second.
func dodges(a *defs.MonsterAttack) []dodge {
	after := func(wait time.Duration, c move.Command) dodge {
		return func(since time.Duration) move.Command {
			c.Yaw = 180
			if since < wait {
				return move.Command{Yaw: 180}
			}
			return c
		}
	}
	const reaction = 200 * time.Millisecond
	if a.Shock > 0 {
		return []dodge{after(a.WindUp-reaction, move.Command{Buttons: move.Jump})}
	}
	return []dodge{after(reaction, move.Command{Right: 1, Buttons: move.Sprint}), after(reaction, move.Command{Forward: -1, Buttons: move.Sprint})}
}

// faceAttack returns what a monster's one use of an attack deals at normal skill, and how long after its warning.
func faceAttack(t *testing.T, kind uint16, phase, attack int, answer dodge) (dealt int, warning time.Duration) {
	c := pitConfig(t, 1, nil)
	m := c.Catalogue.Monsters.At(kind)
	a := m.Phases[phase].Attacks[attack]
	a.Every, m.Phases, m.Cover = time.Hour, m.Phases[phase:][:1], 0
	m.Phases[0].Attacks, m.Phases[0].Pace = []*defs.MonsterAttack{a}, 0
	c.Map, c.Classes = simtest.Room("monster_soldier origin=0,0,24 variant="+c.Catalogue.Monsters.Name(kind)), entities.With(c.Catalogue, c.Classes)
	g := simtest.Start(t, c)
	player := g.JoinAt(min(0.85*a.Range, 400), 0, 0, 180)
	player.SetHealth(ample)
	total := harm(g, player)
	g.Until(3*time.Second, m.Title+" warns of "+a.Cause, func() bool {
		return happened(g, shared.EventWarning, builtin.Sound(c.Catalogue.Sounds.Name(a.Warning)))
	})
	for since := time.Duration(0); since < 4*time.Second; since += move.Tick {
		if *total == 0 {
			warning = since + move.Tick
		}
		if answer != nil {
			player.Drive(shared.Input{Command: answer(since)})
		}
		g.Step()
	}
	return *total, warning
}

func TestASoldierHidesBetweenItsBursts(t *testing.T) {
	for name, c := range map[string]struct {
		world  []blocks.Block
		hidden [2]float32
	}{
		"nothing":  {nil, [2]float32{0, 0}},
		"a pillar": {[]blocks.Block{blocks.Box(40, 90, 0, 104, 154, 200)}, [2]float32{0.2, 0.8}},
		"a crate":  {[]blocks.Block{blocks.Box(40, -200, 0, 72, -100, 44)}, [2]float32{0.2, 0.8}},
	} {
		g, it, player := pit(t, 1, "monster_soldier", 420, c.world...)
		const ticks = 800
		dealt, hidden := harm(g, player), float32(0)
		for range ticks {
			g.Step()
			if !slices.ContainsFunc([]mgl32.Vec3{it.Centre(), it.Eye()}, func(at mgl32.Vec3) bool {
				return !g.TraceScenery(collide.Sweep{Start: player.Eye(), End: at, Mask: collide.MaskShot}).Hit()
			}) {
				hidden += 1.0 / ticks
			}
		}
		if hidden < c.hidden[0] || hidden > c.hidden[1] || *dealt < 40 {
			t.Errorf("by %s it is hidden for %.2f of the time, and deals %d", name, hidden, *dealt)
		}
	}
}

func TestHoundsAndWaspsCircleBetweenAttacks(t *testing.T) {
	for class, height := range map[string]float32{"hound": 12, "wasp": 50} {
		g, it, player := pit(t, 1, "monster_"+class, 600)
		dealt, sides, highest := harm(g, player), map[[2]bool]bool{}, float32(0)
		for range 1000 {
			g.Step()
			line := it.Origin().Sub(player.Origin())
			sides[[2]bool{line[0] > 0, line[1] > 0}], highest = true, max(highest, it.Origin()[2])
		}
		if len(sides) < 3 || highest < height || *dealt < 60 {
			t.Errorf("the %s came from %d sides, rose by %v and dealt %d", class, len(sides), highest, *dealt)
		}
	}
}

func TestEachSkillHurtsMore(t *testing.T) {
	for _, class := range []string{"soldier", "hound", "wasp", "warden", "brute", "colossus"} {
		var dealt [3]int
		for skill := range dealt {
			g, _, player := pit(t, skill, "monster_"+class, 300, blocks.Box(330, -900, 0, 340, 900, 300))
			total := harm(g, player)
			g.Run(30 * time.Second)
			dealt[skill] = *total
		}
		t.Log(class, dealt)
		if dealt[0] == 0 || 2*dealt[1] < 3*dealt[0] || 3*dealt[2] < 4*dealt[1] {
			t.Errorf("the %s deals %v", class, dealt)
		}
	}
}

func living(g *simtest.Game) (monsters int) {
	for e := range g.All() {
		if e.IsCharacter() && !e.IsPlayer() && !e.Dead() {
			monsters++
		}
	}
	return monsters
}

func TestTheColossusGoesThroughItsPhases(t *testing.T) {
	g, it, player := pit(t, 1, `trigger_relay targetname=second killtarget=2
		trigger_relay targetname=third killtarget=3
		trigger_relay targetname=end killtarget=4
		info_notnull targetname=2
		info_notnull targetname=3
		info_notnull targetname=4
		monster_colossus health=2400 phase2_target=second phase3_target=third death_target=end`, 500)
	if bars := entities.HealthBars(player); len(bars) != 0 {
		t.Errorf("before the fight there is %+v", bars)
	}
	// Each phase has a weak spot, which is found from one side, at some share of its height.
	for i, weak := range []struct{ side, low, high float32 }{{1, 0, 0.45}, {-1, 0.5, 1}, {1, 0.5, 1}} {
		g.Run(12 * time.Second)
		bars := entities.HealthBars(player)
		if len(bars) != 1 || bars[0].Fill != float32(it.Health())/2400 || i > 0 && living(g) < 2 || g.First(fmt.Sprint(i+2)) == nil {
			t.Fatalf("in phase %d there are %d monsters, and the bars %+v", i+1, living(g), bars)
		}
		player.Teleport(it.Origin().Add(move.Direction(it.Input().Yaw, 0).Mul(300*weak.side)), 0)
		spots := it.AppendWeakSpots(nil)
		at := slices.IndexFunc(spots, func(p mgl32.Vec3) bool { return shootAt(player, it, p) == onWeak })
		if at < 0 || spots[at][2] < 144*weak.low || spots[at][2] > 144*weak.high {
			t.Fatalf("in phase %d, spot %d of %v is weak", i+1, at, spots)
		}
		it.Hurt(sim.Damage{Attacker: player, Amount: it.Health() - (2-i)*790})
		if g.Step(); g.First(fmt.Sprint(i+2)) != nil {
			t.Errorf("the end of phase %d fired nothing", i+1)
		}
	}
	if living(g) != 0 || len(entities.HealthBars(player)) != 0 {
		t.Errorf("%d monsters outlive it", living(g))
	}
}

func TestDeathsLeaveAmmunitionAndABrutesFurnaceBlowsUp(t *testing.T) {
	g, _, player := pit(t, 1, "info_notnull", 100)
	drops := 0
	for range 40 {
		soldier, err := g.Spawn(simtest.Dict("monster_soldier", "origin=100,0,24"))
		if err != nil {
			t.Fatal(err)
		}
		player.Arms().Ammo[assettest.Bullets] = 10
		soldier.Hurt(sim.Damage{Attacker: player, Amount: soldier.Health()})
		if g.Run(100 * time.Millisecond); player.Arms().Ammo[assettest.Bullets] == 22 {
			drops++
		}
	}
	if drops < 10 || drops > 30 {
		t.Errorf("%d of 40 soldiers left 12 bullets", drops)
	}
	for zone, blows := range map[defs.Zone]bool{defs.ZoneBare: false, defs.ZoneWeak: true} {
		g, it, player := pit(t, 1, "monster_brute", 100)
		dealt := harm(g, player)
		if it.Hurt(sim.Damage{Attacker: player, Amount: it.Health(), Zone: zone}); (*dealt > 0) != blows || it.Alive() == blows {
			t.Errorf("killed in zone %d it deals %d", zone, *dealt)
		}
	}
}

func TestAMonsterKeepsItsCharacterWhateverTheDefault(t *testing.T) {
	g, it, _ := pit(t, 1, "monster_soldier", 500)
	own := it.State().Model
	g.SetDefaultModel(own)
	if g.SetDefaultModel(0); own == 0 || it.State().Model != own {
		t.Errorf("its model was %d, and is %d", own, it.State().Model)
	}
}

func TestALargeMonsterFitsWhereAPlayerDoes(t *testing.T) {
	passage := []blocks.Block{blocks.Box(-900, 20, 0, 900, 400, 400), blocks.Box(-900, -400, 0, 900, -20, 400)}
	g, it, player := pit(t, 1, "monster_brute", 400, passage...)
	dealt := harm(g, player)
	if g.Run(10 * time.Second); g.InWall(it) || it.Origin()[0] < 100 || *dealt == 0 {
		t.Errorf("it is at %v, and has dealt %d", it.Origin(), *dealt)
	}
}

func TestAFightGoesOnFromASaveAsItWouldHave(t *testing.T) {
	m := simtest.RoomOf(profile.Footfall, []blocks.Block{blocks.Box(40, 290, 0, 104, 354, 200)}, `monster_colossus targetname=it origin=0,0,24
		monster_soldier origin=0,250,24
		monster_warden origin=0,-250,24
		monster_wasp origin=100,-150,90`)
	g := simtest.Start(t, pitConfig(t, 1, m))
	player := g.JoinAt(500, 0, 0, 180)
	player.SetHealth(ample)
	g.Get("it").Hurt(sim.Damage{Attacker: player, Amount: 2000})
	g.Run(8 * time.Second)
	data, lost := game.Save(g.Game, new(int))
	loaded, _, _, err := game.Load[int](pitConfig(t, 1, m), data, func(model uint16) uint16 { return model })
	if err != nil || lost != nil {
		t.Fatal(err, lost)
	}
	var courses [2]simtest.Course
	for i, w := range []*sim.World{g.World, loaded.World} {
		for range 300 {
			w.Step()
			courses[i].Note(w)
		}
		if dealt := rake(w.Players()[0], w.First("it")); dealt[2] == 0 || len(entities.HealthBars(w.Players()[0])) != 1 {
			t.Errorf("in world %d it takes %v, or has no bar", i, dealt)
		}
	}
	if err := courses[1].Differs(&courses[0]); err != nil {
		t.Error(err)
	}
}

func TestABotWithARifleBeatsEachCreature(t *testing.T) {
	for class, limit := range map[string]time.Duration{"soldier": 15, "hound": 15, "wasp": 15, "warden": 30, "brute": 45, "colossus": 400} {
		m := simtest.RoomOf(profile.Footfall, arena(), "info_player_start origin=450,0,24 angle=180\n"+
			"func_door targetname=gate model=*1 angle=-1 wait=-1\nmonster_"+class+" targetname=it target=gate origin=0,0,24", blocks.Box(-590, 0, 0, -580, 64, 99))
		g := simtest.Start(t, pitConfig(t, 1, m))
		g.Deaf = true
		h, err := entities.AddBot(g.World, "", 0)
		if err != nil {
			t.Fatal(err)
		}
		took := g.Until(limit*time.Second, "the "+class+" dies", g.Get("it").Dead)
		_, deaths := g.Score(g.Entity(h))
		t.Logf("the %s took %v and %d lives", class, took, deaths)
	}
}

// arena is a walled square with four pillars.
func arena() (world []blocks.Block) {
	for _, side := range []float32{-1, 1} {
		world = append(world, blocks.Box(610*side-10, -620, 0, 610*side+10, 620, 400), blocks.Box(-620, 610*side-10, 0, 620, 610*side+10, 400),
			blocks.Box(300*side-32, 268, 0, 300*side+32, 332, 400), blocks.Box(300*side-32, -332, 0, 300*side+32, -268, 400))
	}
	return world
}

func TestTheManualsMonsterSummonsWhenItIsCornered(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/catalogue.md")
	if err != nil {
		t.Fatal(err)
	}
	files := assets.NewPath()
	files.AddFS("built in", builtin.FS())
	files.AddFS("mod", fstest.MapFS{"defs/alpha.toml": {Data: regexp.MustCompile(`\[attack.howl][^\x60]*`).Find(manual)}})
	c := pitConfig(t, 1, simtest.Room("monster_alpha origin=0,0,24\nmonster_hound origin=-3000,0,24 angle=180"))
	sources, err := defs.Find(files)
	if err != nil {
		t.Fatal(err)
	}
	if c.Catalogue, err = defs.Parse(sources); err != nil {
		t.Fatal(err)
	}
	c.Classes = entities.With(c.Catalogue, c.Classes)
	g := simtest.Start(t, c)
	player := g.JoinAt(400, 0, 0, 180)
	player.SetHealth(ample)
	if g.Run(5 * time.Second); living(g) != 2 || g.Get("monster_hound").Health() == 400 {
		t.Fatalf("there are %d monsters, and a hound has %d health", living(g), g.Get("monster_hound").Health())
	}
	g.Get("monster_alpha").Hurt(sim.Damage{Attacker: player, Amount: 250})
	g.Until(20*time.Second, "it summons a hound", func() bool { return living(g) == 3 })
}

func TestTheColossusGrowsWithThePartyAndKeepsItsShare(t *testing.T) {
	g, boss, player := pit(t, 1, "monster_colossus", 400)
	want := func(health int, share float32) {
		t.Helper()
		g.Step()
		if bars := entities.HealthBars(player); boss.Health() != health || len(bars) != 1 || bars[0].Fill != share {
			t.Errorf("it has %d health and shows %+v, want %d and %v", boss.Health(), bars, health, share)
		}
	}
	boss.Use(sim.Use{Activator: player})
	want(4500, 1)
	second, third := g.JoinAt(400, 100, 0, 180), g.JoinAt(400, -100, 0, 180)
	want(9000, 1)
	boss.Hurt(sim.Damage{Attacker: player, Amount: 2250, Direct: true})
	second.Hurt(sim.Damage{Fatal: true})
	want(6750, 0.75)
	g.Spectate(third)
	g.RemovePlayer(second.Handle())
	want(3375, 0.75)
}
