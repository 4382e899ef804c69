package session_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

func laggyLink() link.Conditions { return link.Conditions{RTT: 200 * ms} }

// tap holds some controls for one frame.
func (g *match) tap(p *player, c session.Controls) {
	held := p.controls
	c.Forward, c.Right, c.Buttons = held.Forward, held.Right, c.Buttons|held.Buttons
	p.controls = c
	g.run(p.frame)
	p.controls = held
}

func (g *match) give(p *player, what string) {
	g.Helper()
	if err := game.Give(g.body(p), what, 0); err != nil {
		g.Fatal(err)
	}
	g.run(time.Second)
}

func (g *match) carpet(origin string, keys ...bsp.Pair) *sim.Entity {
	defer g.run(500 * ms)
	return must(g.server.World().Spawn(append(bsp.Dict{{Key: "classname", Value: "mount_carpet"}, {Key: "origin", Value: origin}}, keys...)))(g.T)
}

// carpets counts those in a picture.
func carpets(s *session.Session) (count int) {
	for _, f := range s.Scene().Figures {
		if f.Model.Rig == nil && f.View == render.InWorld && f.Shadow && f.Model.Radius > 0.9 {
			count++
		}
	}
	return count
}

func TestAMountIsBoardedFlownAndLeftWithNoCorrection(t *testing.T) {
	g := newGame(t)
	p := g.join(laggyLink(), mgl32.Vec3{-400, 0, 0})
	g.carpet("-250 0 0", bsp.Pair{Key: "ceiling", Value: "150"}, bsp.Pair{Key: "radius", Value: "200"}, bsp.Pair{Key: "wait", Value: "60"})
	before := p.NetStats().Corrections
	p.controls.Forward = 1
	g.until("the carpet to be at hand", func() bool { return p.MountAtHand() != nil })
	g.tap(p, session.Controls{Buttons: move.Use})
	g.run(2 * move.Tick)
	if p.Player().Flags&shared.Mounted == 0 || g.body(p).Riding() != 0 {
		t.Fatalf("before the server can have heard, it is drawn with flags %b", p.Player().Flags)
	}
	var height, far, bank, drawn extent
	p.controls.Buttons = move.Jump | move.Sprint
	p.onFrame = func() {
		s := p.Player()
		height.add(s.Origin[2])
		far.add(s.Origin.Sub(mgl32.Vec3{-250, 0, 0}).Vec2().Len())
		bank.add(s.Anim.Seat.Bank)
		drawn.add(float32(carpets(p.Session)))
		p.controls.Yaw = 0.7
	}
	g.run(4 * time.Second)
	height.check(t, "the height", 0, 151)
	far.check(t, "the distance from home", 0, 205)
	drawn.check(t, "the number of carpets", 1, 1)
	if height.high < 145 || far.high < 170 || bank.low > -10 || bank.high > 3 {
		t.Errorf("it reached %v up and %v out, and banked from %v to %v in a left turn", height.high, far.high, bank.low, bank.high)
	}
	p.onFrame, p.controls = nil, session.Controls{}
	g.run(time.Second)
	g.tap(p, session.Controls{Buttons: move.Use})
	g.run(2 * time.Second)
	if corrections := p.NetStats().Corrections - before; corrections != 0 || g.body(p).Riding() != 0 || p.Player().Origin[2] > 1 || p.MountAtHand() == nil {
		t.Errorf("%d corrections, and at %v the carpet at hand is %v", corrections, p.Player().Origin, p.MountAtHand())
	}
}

func TestARollAndSpellsArePredicted(t *testing.T) {
	g := newGame(t)
	p := g.join(laggyLink(), mgl32.Vec3{-400, 0, 0})
	g.give(p, "spells")
	before, casts := p.NetStats().Corrections, 0
	p.onFrame = func() {
		for _, e := range p.Events() {
			if e.Kind == shared.EventSpell {
				casts++
			}
		}
	}
	p.controls.Right = -1
	g.tap(p, session.Controls{Buttons: move.Roll})
	g.run(2 * move.Tick)
	if p.controls.Right = 0; p.Player().Anim.Roll.Phase == 0 {
		t.Error("the roll waits for the server")
	}
	g.run(time.Second)
	if at := g.body(p).Origin(); mgl32.Abs(at[1]-150) > 10 || mgl32.Abs(at[0]+400) > 1 {
		t.Errorf("a roll to the left ended at %v", at)
	}
	push := p.Catalogue().Spells.Find("push")
	for range 2 { // the second finds it cooling down
		g.tap(p, session.Controls{Spell: push})
		g.run(2 * move.Tick)
		if casts != 1 || p.Status().Spells.Wait[push] == 0 {
			t.Errorf("%d casts were shown, leaving %+v", casts, p.Status().Spells)
		}
		g.run(time.Second)
	}
	if corrections := p.NetStats().Corrections - before; corrections != 0 || casts != 1 {
		t.Errorf("%d corrections, and %d casts", corrections, casts)
	}
}

func TestRidersRollersAndCastersAreHitAsDrawn(t *testing.T) {
	for name, c := range map[string]struct {
		act   func(e *sim.Entity, tick int)
		shows func(anim.State) bool
	}{
		"riding": {func(e *sim.Entity, tick int) {
			e.SetMount(1, move.Airspace{Radius: 150, Ceiling: 90})
			drive(e, move.Command{Forward: 1, Yaw: float32(tick) * 4, Pitch: float32(tick/30%2*50 - 30)})
		}, func(s anim.State) bool { return s.Seat.Weight == 1 && s.Seat.Bank < -5 }},
		"rolling": {func(e *sim.Entity, tick int) {
			drive(e, move.Command{Right: float32(tick/44%2*2 - 1), Buttons: move.Roll | move.Walk})
		}, func(s anim.State) bool { return s.Roll.Tuck() > 0.5 }},
		"casting": {func(e *sim.Entity, tick int) {
			e.SetFlags(shared.Cast, true)
			e.SetIDs(0, 3)
			drive(e, move.Command{Yaw: 100, Pitch: float32(tick%80 - 40)})
		}, func(s anim.State) bool { return s.Gesture.Phase > 0.2 && s.Gesture.Phase < 0.7 }},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			p, target := g.join(link.Conditions{RTT: 200 * ms, Jitter: 40 * ms, Loss: 0.05}, mgl32.Vec3{-450, 0, 0}), g.npc(mgl32.Vec3{})
			g.onTick = func() { c.act(target, int(g.server.Tick())) }
			g.run(time.Second)
			parts := map[anim.Part]int{}
			for capsule := range 20 {
				for wait := 0; !c.shows(p.sees(target).Anim); wait++ {
					if g.run(move.Tick); wait > 100 {
						t.Fatalf("it is drawn with %+v", p.sees(target).Anim.Moves)
					}
				}
				drawn, hurt := shoot(g, p, target, capsule)
				if parts[hurt]++; hurt != drawn {
					t.Errorf("shot %d: drawn on the %v, but hurt the %v", capsule, drawn, hurt)
				}
			}
			if len(parts) < 4 || parts[anim.PartNone] > 2 {
				t.Errorf("only %v were hit", parts)
			}
		})
	}
}

func TestARiderComesBackFromASaveAndInADemo(t *testing.T) {
	g, _ := hostFolder(t, archery(t))
	p := g.settle(g.connect(fairLink(), session.Config{Token: "secret"}, nil), mgl32.Vec3{})
	g.until("the automatic save", func() bool { return p.Saved().Name == "start" })
	g.give(p, "lift")
	g.carpet("20 0 0", bsp.Pair{Key: "ceiling", Value: "100"}, bsp.Pair{Key: "wait", Value: "-1"})
	g.tap(p, session.Controls{Buttons: move.Use, Spell: p.Catalogue().Spells.Find("lift")})
	p.controls.Buttons = move.Jump
	g.run(2 * time.Second)
	g.finish("save aloft")
	p.controls.Buttons = 0
	g.tap(p, session.Controls{Buttons: move.Use})
	g.run(time.Second)
	g.finish("load aloft")
	g.run(time.Second)
	g.until("the player to be back", func() bool { return p.Phase() == session.Playing })

	var demo tape
	p.Record(&demo)
	p.controls.Buttons = move.Jump
	g.run(500 * ms)
	if err := p.StopRecording(); err != nil {
		t.Fatal(err)
	}
	v := view(g.library, demo.Bytes())
	v.frame(300*ms, session.Controls{})
	for name, s := range map[string]*session.Session{"the game": p.Session, "the demo": v.Session} {
		if body := s.Player(); mgl32.Abs(body.Origin[2]-100) > 2 || body.Anim.Seat.Weight != 1 || carpets(s) != 1 || s.Status().Spells.Wait[3] == 0 {
			t.Errorf("%s has them at %v, with %+v on %d carpets, and %+v", name, body.Origin, body.Anim.Seat, carpets(s), s.Status().Spells)
		}
	}
	p.controls.Buttons = 0
	g.tap(p, session.Controls{Buttons: move.Use})
	if g.run(2 * time.Second); p.MountAtHand() == nil {
		t.Error("after the load, the carpet does not wait for its rider")
	}
}

func TestShotsGoToTheMiddleOfAPictureThatKicks(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{-400, 0, 0})
	p.Options.Kick, p.Options.Bob = true, true
	for _, weapon := range []string{"rifle", "marksman"} {
		g.give(p, weapon)
		var pitch, stray extent
		var shown []render.Camera
		p.controls.Buttons, p.onFrame = move.Fire|move.Scope, func() {
			for _, e := range p.Events() {
				if e.Kind == shared.EventShot {
					// The trigger was read in one of the frames of the last tick.
					least := float32(90)
					for _, c := range shown[max(len(shown)-5, 0):] {
						least = min(least, mgl32.RadToDeg(e.To.Sub(c.Origin).Normalize().Cross(move.Direction(c.Angles[1], c.Angles[0])).Len()))
					}
					stray.add(least)
				}
			}
			shown = append(shown, p.Scene().Camera)
			pitch.add(shown[len(shown)-1].Angles[0])
		}
		shown = append(shown, p.Scene().Camera)
		g.run(2500 * ms)
		p.controls.Buttons, p.onFrame = 0, nil
		g.run(time.Second)
		stray.check(t, "the degrees from the crosshair", 0, 0.01)
		if _, _, rest := p.View(); pitch.low > -0.4 || mgl32.Abs(rest) > 0.001 {
			t.Errorf("the %s kicked to %v, and left the view at %v", weapon, pitch.low, rest)
		}
	}
}

func TestAScopeSlowsTheViewAndAHeadShotKills(t *testing.T) {
	g := newGame(t)
	p, target := g.join(fairLink(), mgl32.Vec3{-400, 0, 0}), g.npc(mgl32.Vec3{})
	g.give(p, "marksman")
	p.controls.Buttons = move.Scope
	g.run(300 * ms)
	g.tap(p, session.Controls{Yaw: 8})
	if _, zoom := p.Scope(); zoom != 4 {
		t.Errorf("it magnifies by %v", zoom)
	}
	if _, yaw, _ := p.View(); yaw != 2 {
		t.Errorf("8 degrees turned it by %v", yaw)
	}
	p.controls.Buttons = 0
	var heard []defs.SoundID
	p.onFrame = func() {
		for _, e := range p.Events() {
			if e.Kind == shared.EventHit {
				heard = append(heard, e.Sound)
			}
		}
	}
	target.SetHealth(400)
	var health []int
	for _, height := range []float32{41, 53, 53} {
		g.run(1200 * ms)
		p.aimAt(target.Origin().Add(mgl32.Vec3{0, 0, height}))
		g.run(100 * ms)
		g.tap(p, session.Controls{Buttons: move.Fire})
		g.run(300 * ms)
		health = append(health, target.Health())
	}
	sounds := &p.Catalogue().Sounds
	if !slices.Equal(health, []int{340, 130, -80}) || !slices.Equal(heard, []defs.SoundID{sounds.Find("hit"), sounds.Find("head_shot"), sounds.Find("kill")}) {
		t.Errorf("the chest and then the head left %v, to the sounds %v", health, heard)
	}
}

func TestOneKeyStrikesABlowAndBringsTheWeaponBack(t *testing.T) {
	g := newGame(t)
	p, target := g.join(laggyLink(), mgl32.Vec3{-50, 0, 0}), g.npc(mgl32.Vec3{})
	target.SetHealth(1000)
	p.aimAt(mgl32.Vec3{0, 0, 40})
	g.run(500 * ms)
	var causes []string
	g.server.World().Observe(sim.Observer{Damage: func(_ *sim.Entity, d sim.Damage) { causes = append(causes, d.Cause) }})
	before := p.Status().Arms
	g.tap(p, session.Controls{Melee: true})
	g.run(1500 * ms)
	if !slices.Equal(causes, []string{"baton"}) || p.Status().Arms != before {
		t.Errorf("it dealt %q, and left %+v", causes, p.Status().Arms)
	}
}
