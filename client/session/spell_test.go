package session_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// spellRange is a caster, and a target who sprints to and fro across their view.
type spellRange struct {
	*match
	caster *player
	target *sim.Entity
	// blows counts the times that it has been hurt or lifted.
	blows int
}

func newSpellRange(t *testing.T, conditions link.Conditions, wrap func(link.Conn) link.Conn) *spellRange {
	r := &spellRange{match: newGame(t)}
	r.caster, r.target = r.settle(r.connect(conditions, session.Config{}, wrap), mgl32.Vec3{-220, 0, 0}), r.npc(mgl32.Vec3{0, 100, 0})
	r.caster.frame = time.Second / 60
	r.give(r.caster, "spells")
	r.target.SetHealth(1e6)
	r.server.World().Observe(sim.Observer{Damage: func(*sim.Entity, sim.Damage) { r.blows++ }})
	side, lifted := float32(1), uint8(0)
	r.onTick = func() {
		left := r.target.Character().Move.Lifted
		if left > lifted {
			r.blows++
		}
		lifted = left
		if y := r.target.Origin()[1]; y*side < -80 {
			side = -side
		}
		drive(r.target, move.Command{Right: side, Buttons: move.Sprint})
	}
	return r
}

// cast aims so many degrees to the left of the target as it is drawn, and returns the blows that it takes.
func (r *spellRange) cast(spell string, aside float32) int {
	r.target.Teleport(mgl32.Vec3{0, 100, 1}, 0)
	clear(r.body(r.caster).Arms().Spells.Wait[:])
	r.run(900*ms + time.Duration(math.Abs(float64(aside))*20)*ms)
	p, before := r.caster, r.blows
	p.aimAt(p.sees(r.target).Origin.Add(mgl32.Vec3{0, 0, 30}))
	r.tap(p, session.Controls{Spell: p.Catalogue().Spells.Find(spell), Yaw: p.controls.Yaw + aside, Pitch: p.controls.Pitch})
	p.controls.Yaw, p.controls.Pitch = 0, 0
	r.run(900 * ms)
	for r.target.State().Flags&shared.Lifted != 0 {
		r.run(100 * ms)
	}
	return r.blows - before
}

func TestASpellStrikesWhomItsCasterSawInIt(t *testing.T) {
	r := newSpellRange(t, link.Conditions{RTT: 200 * ms, Jitter: 40 * ms, Loss: 0.05}, nil)
	// The target is drawn 4 to 6 degrees to either side of its middle, and runs over 15 in a round trip.
	for _, spell := range []string{"lift", "push"} {
		spread := r.caster.Catalogue().Spells.At(r.caster.Catalogue().Spells.Find(spell)).Spread
		for _, aside := range []float32{0, spread - 4, spread, -spread, 4 - spread, spread + 8, spread + 12, -spread - 8, -spread - 12} {
			want := 0
			if mgl32.Abs(aside) <= spread {
				want = 1
			}
			if got := r.cast(spell, aside); got != want {
				t.Errorf("a %s aimed %v degrees off dealt %d blows, want %d", spell, aside, got, want)
			}
		}
	}
	if r.caster.count("Your spell") != 0 {
		t.Errorf("the caster was told %q", r.caster.printed)
	}
}

// mutedConn loses what is sent unreliably while it is muted.
type mutedConn struct {
	link.Conn
	muted func() bool
}

func (c mutedConn) SendDatagram(data []byte) {
	if !c.muted() {
		c.Conn.SendDatagram(data)
	}
}

func TestASpellThatLossesHeldUpStrikesOnceAsItWasSeen(t *testing.T) {
	var from, until time.Duration
	var r *spellRange
	r = newSpellRange(t, link.Conditions{RTT: 100 * ms}, func(c link.Conn) link.Conn {
		return mutedConn{c, func() bool { return r != nil && from <= r.now && r.now < until }}
	})
	from, until = r.now+850*ms, r.now+1300*ms
	if got := r.cast("lift", 0); got != 1 {
		t.Errorf("it dealt %d blows", got)
	}
}
