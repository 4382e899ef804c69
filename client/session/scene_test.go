package session_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/link"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// armed returns a player in the open who holds a weapon.
func (g *match) armed(weapon defs.WeaponID) *player {
	p := g.join(link.Conditions{RTT: 20 * ms}, mgl32.Vec3{-1000, 1000, 0})
	game.GiveWeapon(g.body(p), weapon)
	game.GiveAmmo(g.body(p), p.Catalogue().Weapons.At(weapon).Ammo, 50)
	p.controls.Weapon = weapon
	g.run(time.Second)
	return p
}

func (g *match) figure(scene *render.Scene, prop builtin.Prop) *render.Figure {
	if i := slices.IndexFunc(scene.Figures, func(f render.Figure) bool { return f.Model.Name == string(prop) }); i >= 0 {
		return &scene.Figures[i]
	}
	return nil
}

func TestAFlashStaysOnTheBarrelAtAnyFrameRate(t *testing.T) {
	g := newGame(t)
	p := g.armed(assettest.Rifle)
	p.Options.Flashes = true
	for _, rate := range []time.Duration{144, 10} {
		p.frame = time.Second / rate
		var gap extent
		p.controls.Right, p.controls.Buttons = 1, move.Fire|move.Sprint
		p.onFrame = func() {
			scene := p.Scene()
			rifle, hands := g.figure(scene, builtin.PropRifle), g.figure(scene, builtin.PropHands)
			if hands == nil || hands.Origin != rifle.Origin {
				t.Fatal("no hands hold the rifle")
			}
			if i := slices.IndexFunc(scene.Sprites, func(s render.Sprite) bool { return s.Shape == render.Star && s.InHand }); i >= 0 {
				gap.add(scene.Sprites[i].Origin.Sub(rifle.Origin).Len() / metre)
			}
		}
		g.run(time.Second)
		gap.check(t, "the metres from the grip to the flash", 0.57, 0.62)
	}
}

func TestTheWeaponKeepsClearOfTheCrosshairAtAnyFieldOfView(t *testing.T) {
	g := newGame(t)
	p := g.armed(assettest.Rifle)
	var drops extent
	for _, slope := range []float32{0.33, 0.67, 0.9, 1.2} {
		p.Options.ViewSlope = slope
		g.run(100 * ms)
		scene := p.Scene()
		muzzle := g.figure(scene, builtin.PropRifle).Origin.Sub(scene.Camera.Origin).Add(mgl32.Vec3{0.56, 0, 0.09}.Mul(metre))
		drops.add(-muzzle[2] / muzzle[0] / slope)
	}
	drops.check(t, "the muzzle's share of the way from the crosshair to the picture's foot", 0.28, 0.5)
}

func TestARocketLeavesTheMuzzleAndAnEvenTrail(t *testing.T) {
	g := newGame(t)
	p := g.armed(assettest.RocketLauncher)
	var puffs []int
	for _, rate := range []time.Duration{144, 30} {
		p.frame = time.Second / rate
		var path []mgl32.Vec3
		p.onFrame = func() {
			if rocket := g.figure(p.Scene(), builtin.PropRocket); rocket != nil {
				path = append(path, rocket.Origin.Sub(p.Scene().Camera.Origin).Mul(1.0/metre))
			}
		}
		p.controls.Buttons = move.Fire
		g.run(100 * ms)
		p.controls.Buttons = 0
		g.run(400 * ms)
		if len(path) == 0 || path[0].Len() < 0.8 || path[0][1] > -0.1 || path[len(path)-1].Vec2().Normalize()[0] < 0.9999 {
			t.Fatalf("it should start low on the right, clear of the eye, and join the aim: %v", path)
		}
		puffs = append(puffs, len(p.Scene().Sprites))
		g.run(15 * time.Second)
	}
	if puffs[1] < puffs[0]*3/4 {
		t.Errorf("the trail has %d puffs at 144 frames a second, and %d at 30", puffs[0], puffs[1])
	}
}

func TestLookingDownShowsFeetAndNotTheWaist(t *testing.T) {
	g := newGame(t)
	p := g.armed(assettest.Rifle)
	p.controls.Yaw, p.controls.Pitch = 70, 89
	g.run(time.Second)
	scene := p.Scene()
	body := scene.Figures[slices.IndexFunc(scene.Figures, func(f render.Figure) bool { return f.View == render.OwnBody })]
	waist := body.Origin.Add(move.Direction(body.Angles[1], body.Angles[0]-90).Mul(1.1 * metre))
	_, toFeet := shared.Bearing(body.Origin.Sub(scene.Camera.Origin))
	if _, toWaist := shared.Bearing(waist.Sub(scene.Camera.Origin)); toFeet < 85 || toWaist > 60 || mgl32.Abs(body.State.Yaw) > 0.1 {
		t.Errorf("the feet are %v degrees down, the waist %v, and the body is twisted by %v", toFeet, toWaist, body.State.Yaw)
	}
}
