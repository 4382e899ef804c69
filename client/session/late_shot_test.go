package session_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// muted is a link that loses what its client sends while off is set.
type muted struct {
	link.Conn
	off bool
}

func (m *muted) SendDatagram(data []byte) {
	if !m.off {
		m.Conn.SendDatagram(data)
	}
}

// duel is a player whose link can be cut, and a target that does not move when it is hit.
type duel struct {
	*match
	shooter *player
	link    *muted
	target  *sim.Entity
	// flashes counts the shots that the shooter saw, and wounds holds the weapon of each that hurt.
	flashes int
	wounds  []string
	notices []string
}

func newDuel(t *testing.T) *duel {
	d := &duel{match: newGame(t), link: new(muted)}
	d.shooter = d.connect(link.Conditions{RTT: 100 * ms}, session.Config{}, func(conn link.Conn) link.Conn { d.link.Conn = conn; return d.link })
	d.target = d.npc(mgl32.Vec3{-800, 0, 0})
	d.target.SetHealth(10000)
	d.settle(d.shooter, mgl32.Vec3{-1400, 0, 0})
	d.target.SetMoveType(sim.MoveNone)
	d.server.World().Observe(sim.Observer{Damage: func(_ *sim.Entity, blow sim.Damage) { d.wounds = append(d.wounds, blow.Cause) }})
	d.shooter.onFrame = func() {
		for _, e := range d.shooter.Events() {
			if e.Kind == shared.EventShot {
				d.flashes++
			}
		}
		for _, n := range d.shooter.Notices() {
			d.notices = append(d.notices, n.Text)
		}
		d.shooter.aimAt(d.target.Origin().Add(mgl32.Vec3{0, 0, 36}))
	}
	return d
}

func (d *duel) cut(length time.Duration) {
	d.link.off = true
	d.run(length)
	d.link.off = false
}

func (d *duel) told(text string) bool {
	return slices.ContainsFunc(d.notices, func(notice string) bool { return strings.Contains(notice, text) })
}

func TestEveryShotOfAHeldTriggerCountsOnceThroughBursts(t *testing.T) {
	d := newDuel(t)
	ammo := d.shooter.Status().Ammo
	d.shooter.controls.Buttons = move.Fire
	for _, gap := range []time.Duration{310 * ms, 500 * ms, 160 * ms} {
		d.run(gap)
		d.cut(300 * ms)
	}
	d.shooter.controls.Buttons = 0
	d.run(time.Second)
	spent := int(ammo[assettest.Bullets] - d.shooter.Status().Ammo[assettest.Bullets])
	if want := int(1870*ms/(150*ms)) + 1; d.flashes != want || len(d.wounds) != want || spent != want || len(d.notices) != 0 {
		t.Errorf("%d flashes, %d wounds and %d bullets, want %d of each; told %q", d.flashes, len(d.wounds), spent, want, d.notices)
	}
}

func TestALateShotKeepsItsWeapon(t *testing.T) {
	d := newDuel(t)
	d.arm(d.shooter, assettest.Shotgun)
	d.shooter.controls.Weapon, d.shooter.controls.Buttons = 0, move.Fire
	d.cut(50 * ms)
	d.shooter.controls.Weapon, d.shooter.controls.Buttons = assettest.Rifle, 0
	d.cut(50 * ms)
	d.shooter.controls.Weapon = 0
	d.cut(200 * ms)
	d.run(time.Second)
	if held := d.shooter.Status().Weapon; !slices.Equal(d.wounds, []string{"shotgun"}) || held != assettest.Rifle {
		t.Errorf("hurt by %q, and then holding weapon %d", d.wounds, held)
	}
}

func TestAShotFromWhereTheServerDidNotGuessStillHitsAndIsReported(t *testing.T) {
	d := newDuel(t)
	d.shooter.controls.Right, d.shooter.controls.Buttons = 1, move.Sprint
	d.shooter.pipe.Spoil(link.Conditions{RTT: 100 * ms, Loss: 1})
	d.run(450 * ms)
	d.shooter.controls.Buttons |= move.Fire
	d.run(30 * ms)
	d.shooter.pipe.Spoil(link.Conditions{RTT: 100 * ms})
	d.shooter.controls = session.Controls{}
	d.run(time.Second)
	if len(d.wounds) != 1 || !d.told("too far from where the server had the player") {
		t.Errorf("%d wounds, and told %q", len(d.wounds), d.notices)
	}
}

func TestAShotThatComesTooLateIsReported(t *testing.T) {
	d := newDuel(t)
	d.shooter.controls.Buttons = move.Fire
	d.cut(50 * ms)
	d.shooter.controls.Buttons = 0
	d.cut(time.Second)
	d.run(time.Second)
	d.until("the status", d.shooter.Command("status"))
	if len(d.wounds) != 0 || !d.told("later than sv_maxrewind") || d.shooter.count("shots moved or lost: 1") != 1 {
		t.Errorf("%d wounds; told %q and %q", len(d.wounds), d.notices, d.shooter.printed)
	}
}

func TestALateRocketCatchesUp(t *testing.T) {
	d := newDuel(t)
	d.arm(d.shooter, assettest.RocketLauncher)
	d.shooter.controls.Buttons = move.Fire
	d.cut(50 * ms)
	d.shooter.controls.Buttons = 0
	d.cut(250 * ms)
	d.run(450 * ms) // it flies for 600 ms, and the server is 50 ms behind its shooter
	if len(d.wounds) != 1 {
		t.Errorf("hurt by %q", d.wounds)
	}
}

func TestBystandersDoNotKeepAShotFromItsVictim(t *testing.T) {
	d := newDuel(t)
	// Two files of them line the way, each within a rig's reach of the shot.
	for i := range 100 {
		side := float32(i%2*2-1) * float32(36+i/30*34)
		d.npc(mgl32.Vec3{-1360 + float32(i%30/2)*34, side, 0})
	}
	d.run(2 * time.Second)
	d.shooter.controls.Buttons = move.Fire
	d.run(time.Second)
	d.shooter.controls.Buttons = 0
	d.run(500 * ms)
	if d.flashes < 6 || len(d.wounds) != d.flashes {
		t.Errorf("%d of %d shots hurt", len(d.wounds), d.flashes)
	}
}

func TestAHitIsMarkedEvenIfWordOfItIsLostForAWhile(t *testing.T) {
	d := newDuel(t)
	d.run(100 * ms)
	marks := 0
	d.shooter.controls.Buttons, d.shooter.onFrame = move.Fire, func() {
		d.shooter.controls.Buttons = 0
		for _, e := range d.shooter.Events() {
			if e.Kind == shared.EventHit {
				marks++
			}
		}
	}
	d.run(40 * ms)
	d.shooter.pipe.Spoil(link.Conditions{RTT: 100 * ms, Loss: 1})
	d.run(300 * ms)
	d.shooter.pipe.Spoil(link.Conditions{RTT: 100 * ms})
	d.run(2 * time.Second)
	if len(d.wounds) != 1 || marks != 1 {
		t.Errorf("%d wounds and %d hit markers", len(d.wounds), marks)
	}
}
