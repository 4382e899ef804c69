package sim

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// FullHealth is a player's health on spawning.
	FullHealth = 100
	// useReach is how far the use key reaches from the eye, in metres.
	useReach = 2.25
)

// player is the part of an Entity that someone plays.
type player struct {
	name string
	bot  bool
	// turns counts the times that the game has set the view, last to viewYaw.
	turns   uint8
	viewYaw float32
}

// AddPlayer spawns a player. The only error is ErrFull.
func (w *World) AddPlayer(name string, colour color.RGBA, model uint16) (shared.Handle, error) {
	return w.addPlayer(&player{name: name}, colour, model)
}

// AddBot is AddPlayer for a player with no client: Host.Rewind is not asked about
// its shots. Something must Drive it, such as its own PreThink.
func (w *World) AddBot(name string, colour color.RGBA, model uint16) (shared.Handle, error) {
	return w.addPlayer(&player{name: name, bot: true}, colour, model)
}

func (w *World) addPlayer(p *player, colour color.RGBA, model uint16) (shared.Handle, error) {
	e, err := w.allocate("player", nil)
	if err != nil {
		return shared.Handle{}, err
	}
	e.SetMoveType(MoveWalk)
	e.player, e.model, e.Look.Colour = p, model, colour
	w.players = append(w.players, e)
	w.mode.Join(e)
	w.observe(func(o *Observer) {
		if o.Join != nil {
			o.Join(e)
		}
	})
	return e.handle, nil
}

// RemovePlayer takes a player or a bot out of the game.
func (w *World) RemovePlayer(h shared.Handle) {
	e := w.Entity(h)
	if !slices.Contains(w.players, e) {
		return
	}
	w.players = slices.DeleteFunc(slices.Clone(w.players), func(p *Entity) bool { return p == e })
	w.observe(func(o *Observer) {
		if o.Leave != nil {
			o.Leave(e)
		}
	})
	w.mode.Leave(e)
	e.free()
}

// Players returns the players and bots in the order of their joining. The caller
// must not change the slice.
func (w *World) Players() []*Entity { return w.players }

// SetInput is Drive by handle.
func (w *World) SetInput(h shared.Handle, in shared.Input) {
	if e := w.Entity(h); e != nil {
		e.Drive(in)
	}
}

// SetPlayer changes a player's name, colour and model.
func (w *World) SetPlayer(h shared.Handle, name string, colour color.RGBA, model uint16) {
	if e := w.Entity(h); e.IsPlayer() {
		e.player.name, e.Look.Colour, e.model = name, colour, model
	}
}

// Status returns the World's share of what a player knows of their own character.
// It is zero for anything but a player.
func (e *Entity) Status() shared.Status {
	if !e.IsPlayer() {
		return shared.Status{}
	}
	w, c, p := e.world, e.character, e.player
	return shared.Status{
		Move: c.Move, Gravity: c.weight * w.gravity, Pad: w.nearestPad(e), Turns: p.turns, ViewYaw: p.viewYaw,
		Health: int16(min(max(e.health, 0), math.MaxInt16)), Arms: c.Arms, Mount: c.Mount, UseHeld: c.UseHeld,
	}
}

// IsPlayer reports whether e exists and is a player or a bot, living or dead.
func (e *Entity) IsPlayer() bool { return e.Alive() && e.player != nil }

// IsBot reports whether e exists and was made by AddBot.
func (e *Entity) IsBot() bool { return e.IsPlayer() && e.player.bot }

// PlayerName returns the name of a player, even one who has left, and "" for anything else.
func (e *Entity) PlayerName() string {
	if e == nil || e.player == nil {
		return ""
	}
	return e.player.name
}

// Tell sends text to e, if it is a player with a client.
func (e *Entity) Tell(kind shared.Notice, text string) {
	if e.IsPlayer() && !e.player.bot {
		e.world.host.Notify(e.handle, kind, text)
	}
}

// Respawn gives a player a fresh, unarmed body at a place. One who is dead leaves a corpse.
func (e *Entity) Respawn(feet mgl32.Vec3, yaw float32) {
	if !e.IsPlayer() {
		return
	}
	if e.dead && e.Look.Effects&shared.EffectInvisible == 0 {
		e.leaveCorpse()
	}
	c := e.character
	*c = character{Character: shared.Character{Body: c.Body, UseHeld: c.UseHeld}, weight: 1, team: c.team}
	e.dead, e.Look.Effects = false, e.Look.Effects&^shared.EffectInvisible
	e.box = c.Box(&e.world.stage)
	e.SetHealth(FullHealth)
	e.SetMoveType(MoveWalk)
	e.SetSolidity(SolidBox)
	e.Teleport(feet, yaw)
	e.DropToFloor(e.box.Max[2])
}

// useFaced is the use key. It tries a thin line first, and then a thick one,
// which forgives a near miss of a small button.
func (e *Entity) useFaced() {
	w, in, eye := e.world, e.character.input, e.Eye()
	direction := move.Direction(in.Yaw, in.Pitch)
	reach := useReach * w.stage.Profile.UnitsPerMetre
	hit := w.TraceShot(e, eye, direction, reach)
	usable := func(t *Entity) bool { return t != nil && t != e && t.On.Use != nil && !t.unusable }
	target := w.Entity(hit.Handle)
	if !usable(target) {
		const slack = 8
		target = nil
		for other := range w.Within(geom.Grow(geom.Swept(geom.Upright(0, 0), eye, hit.Point), slack)) {
			t := collide.TraceBox(geom.Grow(other.bounds, slack), collide.Sweep{Start: eye, End: hit.Point})
			if usable(other) && other.shown() && other.kind != shared.KindHidden && t.Hit() && !t.StartSolid &&
				w.reaches(eye, geom.NearestIn(other.bounds, t.End), collide.MaskShot, other) {
				target = other
				break
			}
		}
	}
	e.useByHand(target)
}

func (e *Entity) useByHand(target *Entity) {
	target.Use(Use{Other: e, Activator: e, ByHand: true})
	e.world.observe(func(o *Observer) {
		if o.Use != nil && target.Alive() {
			o.Use(e, target)
		}
	})
}
