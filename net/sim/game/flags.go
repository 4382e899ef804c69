package game

import (
	"image/color"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

const (
	// flagReturnTime is how long a dropped flag lies before it goes home.
	flagReturnTime = 30 * time.Second
	// A player's own score gains these, besides a frag for each kill.
	capturePoints, returnPoints, carrierPoints = 5, 1, 1
	// flagReach is how far from its pole a flag can be touched, in map units.
	flagReach = 20
)

// Flag is a team's flag. Only the Game changes it.
type Flag struct {
	Team uint8
	Home mgl32.Vec3
	// Carrier is the enemy who has it, or nil. Clients draw it on their back.
	Carrier *sim.Entity
	Dropped bool

	yaw float32
	// prop is what stands at Home or lies on the ground.
	prop     *sim.Entity
	returnAt time.Duration
}

// AtHome reports whether f is at its base.
func (f *Flag) AtHome() bool { return f.Carrier == nil && !f.Dropped }

// Place returns where f is.
func (f *Flag) Place() mgl32.Vec3 {
	switch {
	case f.Carrier != nil:
		return f.Carrier.Origin()
	case f.Dropped && f.prop.Alive():
		return f.prop.Origin()
	}
	return f.Home
}

// Status returns what every player is told of f.
func (f *Flag) Status() shared.FlagStatus {
	if f.Carrier != nil {
		return shared.FlagStatus{Carrier: f.Carrier.Handle().Slot}
	}
	return shared.FlagStatus{Dropped: f.Dropped}
}

func (f *Flag) title() string { return "the " + strings.ToLower(shared.TeamName(f.Team)) + " flag" }

// Flag returns the flag of Red or Blue, or nil outside capture the flag.
func (g *Game) Flag(team uint8) *Flag {
	if i := int(team) - int(shared.Red); i >= 0 && i < len(g.bases) {
		return &g.bases[i].flag
	}
	return nil
}

// Carried returns the flag that e has, or nil.
func (g *Game) Carried(e *sim.Entity) *Flag {
	for i := range g.bases {
		if f := &g.bases[i].flag; e != nil && f.Carrier == e {
			return f
		}
	}
	return nil
}

func (g *Game) resetFlags() {
	for i := range g.bases {
		g.sendHome(&g.bases[i].flag)
	}
}

func (g *Game) sendHome(f *Flag) {
	f.Carrier, f.Dropped = nil, false
	g.plant(f, f.Home)
}

func (f *Flag) uproot() {
	if f.prop != nil {
		f.prop.Remove()
	}
	f.prop = nil
}

// plant shows a flag at a place. In a full world there is no prop until a slot is free.
func (g *Game) plant(f *Flag, at mgl32.Vec3) {
	f.uproot()
	e, err := g.NewEntity("flag", at)
	if err != nil {
		return
	}
	colour := shared.TeamColour(f.Team)
	e.SetProp(builtin.PropFlag)
	e.SetSize(8, 32)
	e.SetAngles(mgl32.Vec3{0, f.yaw + 90, 0})
	e.Look = sim.Look{Colour: color.RGBA{colour[0], colour[1], colour[2], 255}, Effects: shared.EffectGlow}
	f.prop = e
	if f.Dropped {
		e.SetMoveType(sim.MoveToss)
	}
}

// dropFlag leaves any flag that a player has where they are.
func (g *Game) dropFlag(e *sim.Entity) {
	if f := g.Carried(e); f != nil {
		f.Carrier, f.Dropped, f.returnAt = nil, true, g.Time()+flagReturnTime
		g.plant(f, e.Origin().Add(geom.Up(1)))
		g.Notify(shared.NoticeKill, e.PlayerName()+" lost "+f.title())
	}
}

func (g *Game) stepFlags() {
	for i := range g.bases {
		f := &g.bases[i].flag
		switch {
		case f.Carrier != nil && g.playsFor(f.Carrier) != shared.Rival(f.Team):
			g.dropFlag(f.Carrier) // a script has changed their team or taken their body
		case f.Carrier != nil:
		case f.Dropped && (g.Time() >= f.returnAt || !f.prop.Alive() || g.deadly(f.prop.Bounds())):
			g.sendHome(f)
			g.proclaim("T"+f.title()[1:]+" is back at its base.", builtin.SoundRespawn)
		case !f.prop.Alive():
			g.sendHome(f)
		case g.result == "":
			g.offer(f)
		}
	}
}

// deadly reports whether nobody could fetch a flag from a place.
func (g *Game) deadly(box bsp.Box) bool {
	for e := range g.Within(box) {
		if e.Hazard && e.Solidity() == sim.SolidTrigger && e.Class() == "trigger_hurt" {
			return true
		}
	}
	return g.Contents(box.Min.Add(box.Max).Mul(0.5))&(bsp.Lava|bsp.Slime) != 0
}

// offer lets the first player who touches a flag take it, return it or capture at it.
func (g *Game) offer(f *Flag) {
	for e := range g.Within(geom.Shift(geom.Upright(flagReach, g.Stage().Profile.Height), f.Place())) {
		team := g.playsFor(e)
		switch carried := g.Carried(e); {
		case team == 0 || e.Dead():
			continue
		case team != f.Team:
			f.Carrier, f.Dropped = e, false
			f.uproot()
			g.proclaim(e.PlayerName()+" has "+f.title()+".", builtin.SoundAlert)
			e.Announce("flag_taken", e)
		case f.Dropped:
			g.sendHome(f)
			g.AddFrags(e, returnPoints)
			g.proclaim(e.PlayerName()+" returned "+f.title()+".", builtin.SoundRespawn)
			e.Announce("flag_returned", e)
		case carried != nil:
			g.sendHome(carried)
			g.AddFrags(e, capturePoints)
			g.AddTeamScore(team, 1)
			g.proclaim(e.PlayerName()+" captured "+carried.title()+"!", builtin.SoundSecret)
			e.Announce("flag_captured", e)
		default:
			continue
		}
		return
	}
}
