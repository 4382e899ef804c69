package entities

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
)

func platClass() sim.Class {
	return sim.Define("func_plat", "A lift, drawn at the top. It waits at the bottom, and rises when a player steps on. "+
		"With a name it stays at the top until it is first used.", plat{})
}

// plat is at home at the bottom.
type plat struct {
	machine
	shuttle
	sensing
	toggler
	height, lip        float32
	wait               time.Duration
	lowTrigger, toggle bool
	restsLow, onLowers bool
	// held is set while it waits at the top to be used.
	held bool
}

func (p *plat) Keys(k *sim.KeySet) {
	p.keys(k, 150, "Units")
	k.Number(&p.height, "height", 0, "How far it travels; 0 is its own height less the lip.")
	k.Number(&p.lip, "lip", 8, "How much of it still shows at the bottom.")
	k.Seconds(&p.wait, "wait", 3*time.Second, "How long it stays at the top; -1 is for ever.")
	k.Flag(&p.lowTrigger, "low_trigger", 1, "Notices players only at the bottom.")
	k.Flag(&p.toggle, "toggle", 32, "Moves only when it is used, to the other end.")
	k.Flag(&p.restsLow, "rests_low", 2, "With a name it waits at the bottom, and rises only when it is used.")
	k.Flag(&p.onLowers, "on_lowers", 4, "Goes down when it is switched on, and up when it is switched off.")
	p.anyUseKey(k)
	k.Takes("raise", "Goes up.", func(e, _ *sim.Entity) { p.start(e, true) })
	k.Takes("lower", "Goes down.", func(e, _ *sim.Entity) { p.start(e, false) })
	k.Sends("raised", "It is at the top.")
	k.Sends("lowered", "It is at the bottom.")
}

func (p *plat) Spawn(e *sim.Entity) {
	e.SetAngles(mgl32.Vec3{})
	p.spawn(e)
	top := e.Bounds()
	travel := cmp.Or(p.height, top.Max[2]-top.Min[2]-p.lip)
	p.away.Origin, p.home.Origin = e.Origin(), e.Origin().Sub(mgl32.Vec3{0, 0, travel})
	p.held = e.Name() != "" && !p.restsLow
	if p.held {
		p.out = true
	} else {
		e.SetOrigin(p.home.Origin)
	}
	if p.toggle {
		return
	}
	// It notices only those who are well on it, in the shaft above its deck.
	const inset, headroom = 25, 8
	from, to := top.Min, top.Max
	for i := range 2 {
		margin := min(inset, (to[i]-from[i])/2)
		from[i], to[i] = from[i]+margin, to[i]-margin
	}
	from[2], to[2] = top.Max[2]-travel, top.Max[2]+headroom
	if p.lowTrigger {
		to[2] = from[2] + headroom
	}
	p.feel(e, from, to)
}

func (p *plat) sense(e, other *sim.Entity) {
	switch {
	case !livingPlayer(other) || p.held || e.Moving():
	case !p.out:
		if !p.restsLow || e.Name() == "" {
			p.start(e, true)
		}
	case p.wait != sim.Never:
		e.ThinkIn(time.Second)
	}
}

func (p *plat) Use(e *sim.Entity, u sim.Use) {
	if p.toggle || u.Type != sim.UseToggle && !p.anyUse {
		p.start(e, p.switched(u, p.out != p.onLowers) != p.onLowers)
	} else if p.held || p.restsLow {
		p.start(e, p.restsLow)
	}
}

func (p *plat) start(e *sim.Entity, up bool) {
	if p.head(e, up, p.speed) {
		p.held = false
		e.StopThinking()
		p.sound(e, builtin.SoundLiftStart, builtin.SoundLoopMotor)
	}
}

func (p *plat) Arrive(e *sim.Entity) {
	p.sound(e, builtin.SoundLiftStop, builtin.SoundNone)
	if !p.out {
		e.Announce("lowered", nil)
		return
	}
	if !p.toggle && p.wait != sim.Never {
		e.ThinkIn(p.wait)
	}
	e.Announce("raised", nil)
}

// Think is the end of the wait.
func (p *plat) Think(e *sim.Entity) { p.start(e, false) }

func (p *plat) Blocked(e, other *sim.Entity) {
	p.crush(e, other)
	p.start(e, !p.out)
}
