package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/model"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// slowLink has no loss, so that any correction is prediction's own fault.
func slowLink() link.Conditions { return link.Conditions{RTT: 200 * ms} }

// arm puts a loaded weapon in a player's hands.
func (g *match) arm(p *player, weapon defs.WeaponID) {
	body := g.body(p)
	body.SetHealth(10000)
	game.GiveWeapon(body, weapon)
	game.GiveAmmo(body, g.server.World().Catalogue().Weapons.At(weapon).Ammo, 50)
	g.run(500 * ms)
	p.controls.Weapon = weapon
	g.run(time.Second)
}

// flightLog is how a player drew one projectile, and what they saw of its blast.
type flightLog struct {
	points []mgl32.Vec3
	times  []time.Duration
	blasts []mgl32.Vec3
}

func (g *match) watchFlight(p *player) *flightLog {
	log := new(flightLog)
	p.onFrame = func() {
		p.controls.Buttons &^= move.Fire
		for _, s := range p.Drawn() {
			if s.Kind == shared.KindProp && s.Effects&shared.EffectSmokeTrail != 0 {
				log.points, log.times = append(log.points, s.Origin), append(log.times, g.now)
			}
		}
		for _, e := range p.Events() {
			if e.Kind == shared.EventExplosion {
				log.blasts = append(log.blasts, e.At)
			}
		}
	}
	return log
}

// trueFlight records where the server has any projectile before each tick.
func (g *match) trueFlight() *[]mgl32.Vec3 {
	points := new([]mgl32.Vec3)
	g.onTick = func() {
		for e := range g.server.World().All() {
			if e.Class() == "projectile" {
				*points = append(*points, e.Origin())
			}
		}
	}
	return points
}

func distanceToPath(point mgl32.Vec3, path []mgl32.Vec3) float32 {
	nearest := point.Sub(path[0]).Len()
	for i := range path[1:] {
		way := path[i+1].Sub(path[i])
		along := mgl32.Clamp(point.Sub(path[i]).Dot(way)/max(way.LenSqr(), 1e-9), 0, 1)
		nearest = min(nearest, point.Sub(path[i]).Sub(way.Mul(along)).Len())
	}
	return nearest
}

func TestYourProjectileLeavesAtOnceAndFliesWhereTheServersDoes(t *testing.T) {
	for name, weapon := range map[string]defs.WeaponID{"rocket": assettest.RocketLauncher, "grenade": assettest.GrenadeLauncher} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			p := g.join(fairLink(), mgl32.Vec3{-1400, 0, 0})
			g.arm(p, weapon)
			truth, log, pulled := g.trueFlight(), g.watchFlight(p), g.now
			eye, _, _ := p.View()
			p.aimAt(mgl32.Vec3{-2000, 200, 40})
			p.controls.Buttons = move.Fire
			g.run(4 * time.Second)
			if len(log.blasts) != 1 || len(log.points) == 0 {
				t.Fatalf("%d frames, and blasts at %v", len(log.points), log.blasts)
			}
			if wait, off := log.times[0]-pulled, log.points[0].Sub(eye).Len(); wait > move.Tick+2*p.frame || off < 0.5*metre || off > 1.5*metre {
				t.Errorf("first drawn after %v, %v units from the eye", wait, off)
			}
			path := append(*truth, log.blasts[0])
			for i, point := range log.points {
				if off := distanceToPath(point, path); off > 0.1*metre && log.times[i] > log.times[0]+200*ms {
					t.Fatalf("frame %d was drawn %v units off the server's path", i, off)
				}
				if i > 0 && (log.times[i]-log.times[i-1] != p.frame || point.Sub(log.points[i-1]).Len() > 1100*float32(p.frame.Seconds())) {
					t.Fatalf("frame %d leapt from %v to %v", i, log.points[i-1], point)
				}
			}
			if off := log.points[len(log.points)-1].Sub(log.blasts[0]).Len(); off > 0.1*metre {
				t.Errorf("last drawn %v units from its blast", off)
			}
		})
	}
}

func TestARocketJumpIsPredicted(t *testing.T) {
	g := newGame(t)
	p := g.join(slowLink(), mgl32.Vec3{-1400, 0, 0})
	g.arm(p, assettest.RocketLauncher)
	p.controls.Pitch = 80
	g.run(time.Second)
	before, log := p.NetStats().Corrections, g.watchFlight(p)
	p.controls.Buttons = move.Fire
	g.run(150 * ms)
	if height := p.Player().Origin[2]; height < 10 || g.body(p).Origin()[2] > 1 {
		t.Errorf("drawn at a height of %v, when the server had %v", height, g.body(p).Origin()[2])
	}
	g.run(2 * time.Second)
	if corrections := p.NetStats().Corrections - before; corrections != 0 || len(log.blasts) != 1 {
		t.Errorf("%d corrections and %d blasts", corrections, len(log.blasts))
	}
}

func TestAnothersRocketIsDrawnWhereItThreatens(t *testing.T) {
	for name, aim := range map[string]mgl32.Vec3{"at the body": {0, 0, 36}, "at the floor": {40, 30, 0}} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			start := mgl32.Vec3{-1400, 0, 0}
			p, shooter := g.join(slowLink(), start), g.npc(start.Add(mgl32.Vec3{700, 0, 0}))
			g.body(p).SetHealth(10000)
			g.run(time.Second)
			var struck mgl32.Vec3
			g.server.World().Observe(sim.Observer{Damage: func(_ *sim.Entity, d sim.Damage) { struck = d.Inflictor.Origin() }})
			before, log := p.NetStats().Corrections, g.watchFlight(p)
			var thrown time.Duration
			watch := p.onFrame
			p.onFrame = func() {
				if watch(); thrown == 0 && p.Player().Origin.Sub(start).Len() > 1 {
					thrown = g.now
				}
			}
			yaw, pitch := shared.Bearing(start.Add(aim).Sub(shooter.Eye()))
			shooter.Attack(g.server.World().Catalogue().Weapons.At(assettest.RocketLauncher).Attack, yaw, pitch)
			g.run(3 * time.Second)
			last := len(log.points) - 1
			if off, wait := log.points[last].Sub(struck).Len(), thrown-log.times[last]; off > 0.1*metre || wait < 0 || wait > 2*move.Tick {
				t.Errorf("last drawn %v units from where it struck, and %v before the player was thrown", off, wait)
			}
			if corrections := p.NetStats().Corrections - before; corrections != 0 || len(log.blasts) != 1 {
				t.Errorf("%d corrections and %d blasts", corrections, len(log.blasts))
			}
		})
	}
}

func TestARocketIsDrawnAllTheWayToWhomItHits(t *testing.T) {
	g := newGame(t)
	p, watcher := g.join(fairLink(), mgl32.Vec3{-1400, 0, 0}), g.join(fairLink(), mgl32.Vec3{-1100, -900, 0})
	target := g.npc(mgl32.Vec3{-800, 0, 0})
	target.SetHealth(10000)
	g.arm(p, assettest.RocketLauncher)
	logs := []*flightLog{g.watchFlight(p), g.watchFlight(watcher)}
	p.aimAt(target.Origin().Add(mgl32.Vec3{0, 0, 38}))
	p.controls.Buttons = move.Fire
	g.run(2 * time.Second)
	for i, log := range logs {
		if len(log.blasts) != 1 || log.points[len(log.points)-1].Sub(log.blasts[0]).Len() > 0.1*metre || target.Health() == 10000 {
			t.Errorf("player %d last drew it at %v, with blasts at %v", i, log.points[len(log.points)-1], log.blasts)
		}
	}
}

func TestATeleporterIsPredicted(t *testing.T) {
	for name, works := range map[string]bool{"rightly": true, "wrongly": false} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			w, exit := g.server.World(), mgl32.Vec3{1000, 1000, 24}
			must(w.Spawn(bsp.Dict{{Key: "classname", Value: "info_teleport_destination"}, {Key: "targetname", Value: "exit"},
				{Key: "origin", Value: "1000 1000 24"}, {Key: "angle", Value: "90"}}))(t)
			gate := must(w.Spawn(bsp.Dict{{Key: "classname", Value: "misc_teleporter"}, {Key: "target", Value: "exit"}, {Key: "origin", Value: "-1300 0 24"}}))(t)
			if !works {
				gate.On.Touch = nil
			}
			p := g.settle(g.connect(slowLink(), session.Config{}, nil), mgl32.Vec3{-1400, 0, 0})
			before, flashes := p.NetStats().Corrections, 0
			p.controls.Forward, p.onFrame = 1, func() {
				for _, e := range p.Events() {
					if e.Kind == shared.EventTeleport {
						flashes++
					}
				}
			}
			g.until("the teleport", func() bool { return p.Player().Origin.Sub(exit).Len() < 64 })
			if _, yaw, _ := p.View(); yaw != 90 || g.body(p).Origin()[0] > 0 {
				t.Errorf("facing %v, with the server at %v", yaw, g.body(p).Origin())
			}
			p.controls.Yaw = 30
			g.run(1500 * ms)
			_, yaw, _ := p.View()
			if corrections := p.NetStats().Corrections - before; works && (corrections != 0 || yaw != 120 || flashes != 2) {
				t.Errorf("%d corrections and %d flashes, facing %v", corrections, flashes, yaw)
			}
			if at := p.Player().Origin; !works && (at[0] > 0 || mgl32.Abs(yaw-30) > 0.01) {
				t.Errorf("a teleport that never was left the player at %v, facing %v", at, yaw)
			}
		})
	}
}

func TestARocketNeverPassesThroughWhoeverRunsIntoIt(t *testing.T) {
	g := newGame(t)
	// Unlike the built-in character, this one has no faces inside it.
	if err := g.server.SetModel(model.StandIn()); err != nil {
		t.Fatal(err)
	}
	shooter, runner := g.npc(mgl32.Vec3{-1400, 0, 0}), g.npc(mgl32.Vec3{})
	attack := g.server.World().Catalogue().Weapons.At(assettest.RocketLauncher).Attack
	for phase := range 12 { // of the rocket's step of 25 units
		runner.SetHealth(10000)
		runner.Teleport(mgl32.Vec3{-800 + 2.7*float32(phase), 0, 1}, 180)
		drive(runner, move.Command{Forward: 1, Yaw: 180, Buttons: move.Sprint})
		g.run(500 * ms)
		yaw, pitch := shared.Bearing(runner.Origin().Add(mgl32.Vec3{-90, 0, 43}).Sub(shooter.Eye()))
		shooter.Attack(attack, yaw, pitch)
		g.run(600 * ms)
		if runner.Health() != 10000-attack.Damage {
			t.Errorf("phase %d: it dealt %d", phase, 10000-runner.Health())
		}
	}
}
