package sim

import (
	"image/color"
	"math"
	"slices"
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// FullHealth is a player's health on spawning. More than that wears off.
	FullHealth = 100
	// A dead player may ask to respawn after mourning, and is made to in a
	// deathmatch after longestDeath.
	mourning, longestDeath = time.Second, 8 * time.Second
	// useReach is how far the use key reaches from the eye, in metres.
	useReach = 2.25
	// spareBullets is how many bullets come back by themselves, one a second, so
	// that nobody is left unable to shoot a switch.
	spareBullets = 5
)

// player is the part of an Entity that someone plays.
type player struct {
	name          string
	bot           bool
	frags, deaths int

	armour int
	keys   shared.DoorKeys
	// powerUps holds the time at which each ends.
	powerUps [shared.PowerUpKinds]time.Duration

	turns   uint8
	viewYaw float32
	useHeld bool
	diedAt  time.Duration
	// released is set once a dead player has let go of every key that respawns.
	released bool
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
	e.respawn()
	w.players = append(w.players, e)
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

// Status returns what a player knows of their own character. It is zero where
// the handle is not a player's.
func (w *World) Status(h shared.Handle) shared.Status {
	e := w.Entity(h)
	if !e.IsPlayer() {
		return shared.Status{}
	}
	c, p := e.character, e.player
	s := shared.Status{
		Move: c.Move, Gravity: c.weight * w.gravity, Pad: w.nearestPad(e), Turns: p.turns, ViewYaw: p.viewYaw,
		Health: int16(min(max(e.health, 0), math.MaxInt16)), Armour: int16(p.armour), DoorKeys: p.keys,
		Weapon: c.Arms.Weapon, Weapons: c.Arms.Weapons, Ammo: c.Arms.Ammo, Reload: c.Arms.Reload,
	}
	for i, until := range p.powerUps {
		s.PowerUps[i] = uint8(min(max(until-w.now+time.Second-1, 0)/time.Second, math.MaxUint8))
	}
	return s
}

// IsPlayer reports whether e exists and is a player or a bot, living or dead.
func (e *Entity) IsPlayer() bool { return e.Alive() && e.player != nil }

// IsBot reports whether e exists and was made by AddBot.
func (e *Entity) IsBot() bool { return e.IsPlayer() && e.player.bot }

// Title returns a player's name, or else what the kill feed calls e.
func (e *Entity) Title() string {
	if e.player != nil {
		return e.player.name
	}
	return classTitle(e.class)
}

// Tell sends text to e, if it is a player with a client.
func (e *Entity) Tell(kind shared.Notice, text string) {
	if e.IsPlayer() && !e.player.bot {
		e.world.host.Notify(e.handle, kind, text)
	}
}

// respawn gives a player a fresh body at a spawn point. In co-op they keep their
// keys and weapons, which the map will not offer again.
func (e *Entity) respawn() {
	w, c, p := e.world, e.character, e.player
	if e.dead && e.Look.Effects&shared.EffectInvisible == 0 {
		e.leaveCorpse()
	}
	origin, yaw := w.chooseSpawn(e)
	kept := c.Arms
	*c = character{weight: 1, breath: w.now}
	e.dead, e.Look.Effects = false, e.Look.Effects&^shared.EffectInvisible
	e.box = move.Box(w.stage.Profile, false)
	e.SetMoveType(MoveWalk)
	e.SetSolidity(SolidBox)
	e.Teleport(origin, yaw)
	e.DropToFloor(w.stage.Profile.Height)
	e.SetInventory(startingInventory())
	if w.rules.Deathmatch {
		p.keys = 0
		e.Emit(shared.Event{Kind: shared.EventTeleport, At: e.Centre(), Sound: builtin.SoundTeleport})
		return
	}
	c.Arms.Weapons |= kept.Weapons
	for kind, amount := range kept.Ammo {
		c.Arms.Ammo[kind] = max(c.Arms.Ammo[kind], amount)
	}
}

func (e *Entity) leaveCorpse() {
	corpse, err := e.world.NewEntity("corpse", e.at.Origin)
	if err != nil {
		return
	}
	corpse.SetMoveType(MoveStep)
	corpse.character.Character = e.character.Character
	corpse.model, corpse.Look, corpse.dead = e.model, e.Look, true
	corpse.collapse()
}

// stepPlayer is the part of a tick that only players have.
func (e *Entity) stepPlayer() {
	w, c, p := e.world, e.character, e.player
	if e.dead {
		asking, waited := c.input.Buttons&(move.Fire|move.Jump|move.Use) != 0, w.now-p.diedAt
		p.released = p.released || !asking
		if waited >= mourning && (asking && p.released || p.bot) || waited >= longestDeath && w.rules.Deathmatch {
			e.respawn()
			c.Arms.Reload = 2 * shared.ChangeTicks // the key that asked is still down
		}
		return
	}
	held := c.input.Buttons&move.Use != 0
	if held && !p.useHeld {
		e.useFaced()
	}
	p.useHeld = held
	if w.now%time.Second == 0 {
		if e.health > FullHealth {
			e.health--
		}
		if c.Arms.Ammo[shared.Bullets] < spareBullets {
			c.Arms.Ammo[shared.Bullets]++
		}
	}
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
	target.Use(Use{Other: e, Activator: e, ByHand: true})
}

func (e *Entity) showPowerUps(s *shared.State) {
	if e.HasPowerUp(shared.Invisibility) {
		s.Fade = 235
	}
	if e.HasPowerUp(shared.QuadDamage) || e.HasPowerUp(shared.Invulnerability) {
		s.Effects |= shared.EffectGlow
	}
}
