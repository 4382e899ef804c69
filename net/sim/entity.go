package sim

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Entity is one thing in a World. Slots are reused but an Entity never is, so
// it is safe to keep a pointer: once it has been removed, Alive reports false,
// its last values can still be read, and nothing done to it reaches the world.
type Entity struct {
	// On holds the callbacks.
	On Callbacks `save:"-"`
	// Look is how the entity is drawn and heard.
	Look Look
	// Targets is what FireTargets does.
	Targets Targets
	// Hazard asks NPCs and path finders to keep out of a trigger.
	Hazard bool

	world  *World `save:"-"`
	handle shared.Handle
	alive  bool
	traced bool `save:"-"`
	// turn is the last tick in which it took its turn, or that it was born in.
	born, turn time.Duration

	class, name string
	dict        bsp.Dict `save:"-"`
	// placed is its place among the map's Entities, or 0 for one that was made later.
	placed int
	// behaviour points to the class's type or, with hasPart, to a Part's. built
	// is On as that left it.
	behaviour any           `save:"-"`
	hasPart   bool          `save:"-"`
	built     Callbacks     `save:"-"`
	inputs    []signalInput `save:"-"`
	unusable  bool

	kind  shared.Kind
	model uint16
	prop  builtin.Prop
	at    collide.Placement
	// box is about the origin, and bounds in the world.
	box, bounds bsp.Box
	solid       Solidity
	contents    bsp.Contents
	warps       uint8

	moveType MoveType
	velocity mgl32.Vec3
	spin     mgl32.Vec3
	// ground is what a loose entity rests on, or what a character stands on.
	ground *Entity
	owner  *Entity
	path   move.Trajectory
	// goal is where path ends, if it does.
	goal collide.Placement

	health       int
	mortal       bool
	dead         bool
	invulnerable bool

	// thinkAt is 0 where no Think is due.
	thinkAt, thinkEvery time.Duration

	character *character
	player    *player
}

// Look is how an entity is drawn and heard. The fields are those of State.
type Look struct {
	Colour  color.RGBA
	Fade    uint8
	Effects shared.Effects
	Loop    builtin.Sound
	// Span leads from a beam's origin to its far end, and Since is when a sprite began to play.
	Span  mgl32.Vec3
	Since time.Duration
	// Scale is a prop's State.Scale.
	Scale mgl32.Vec3
}

// Alive reports whether e is still in its world, if only as a corpse. It is
// false for nil.
func (e *Entity) Alive() bool { return e != nil && e.alive }

// World returns the world that e is or was in.
func (e *Entity) World() *World { return e.world }

// Handle returns e's name in States and in the World's methods.
func (e *Entity) Handle() shared.Handle { return e.handle }

// Class returns the name of e's class, after any translation from its game's.
func (e *Entity) Class() string { return e.class }

// Dict returns the keys that e was made from, followed by whatever the map's
// profile made of them. The caller must not change it.
func (e *Entity) Dict() bsp.Dict { return e.dict }

// Name returns the name by which other entities target e.
func (e *Entity) Name() string { return e.name }

// SetName changes the name by which other entities target e.
func (e *Entity) SetName(name string) {
	if !e.alive || name == e.name {
		return
	}
	named := e.world.named
	if e.name != "" {
		// A fresh slice leaves loops over the old one undisturbed.
		i := slices.Index(named[e.name], e)
		named[e.name] = slices.Concat(named[e.name][:i], named[e.name][i+1:])
		if len(named[e.name]) == 0 {
			delete(named, e.name)
		}
	}
	e.name = name
	if name != "" {
		named[name] = append(named[name], e)
	}
}

// String names e by slot, class and name, for messages.
func (e *Entity) String() string {
	switch {
	case e == nil:
		return "nothing"
	case e.player != nil:
		return fmt.Sprintf("#%d %s %.40q", e.handle.Slot, e.class, e.player.name)
	case e.name != "":
		return fmt.Sprintf("#%d %s %.40q", e.handle.Slot, e.class, e.name)
	}
	return fmt.Sprintf("#%d %s", e.handle.Slot, e.class)
}

// Warn tells the host's console of something wrong with e, and where e is.
func (e *Entity) Warn(format string, args ...any) {
	if e.world != nil {
		e.world.warnf("%v at %s: %s", e, formatVector(rounded(e.Centre())), fmt.Sprintf(format, args...))
	}
}

// Fail removes e, with a warning that says why it cannot work.
func (e *Entity) Fail(format string, args ...any) {
	if e.alive {
		e.Warn(format+"; removed", args...)
		e.Remove()
	}
}

// Kind returns what e is drawn as when it is shown, even once it has been removed.
func (e *Entity) Kind() shared.Kind { return e.kind }

// SetProp draws e as one of the catalogue's props, or as nothing for an unknown one.
func (e *Entity) SetProp(prop builtin.Prop) {
	if e.character == nil {
		e.kind, e.prop, e.model = shared.KindProp, prop, uint16(e.world.Catalogue().Props.Find(string(prop)))
		e.link()
	}
}

// SetBrush gives e the look and the shape of one of the map's sub-models. It
// reports false where there is no such model.
func (e *Entity) SetBrush(model int) bool {
	if !e.alive || e.character != nil || model < 1 || model >= len(e.world.level.Models) {
		return false
	}
	e.kind, e.model = shared.KindBrush, uint16(model)
	box, known := e.world.modelBoxes[model]
	if !known {
		box = trueBounds(e.world.level, model)
		e.world.modelBoxes[model] = box
	}
	e.SetBox(box)
	return true
}

// Placed returns e's place among its map's Entities, or 0 if it was made during play.
func (e *Entity) Placed() int { return e.placed }

// SetOrnament draws e as the sprite, decal or beam that the map has for it, which
// it returns. It returns nil where there is none.
func (e *Entity) SetOrnament() *bsp.Ornament {
	o := e.world.level.Ornaments[e.placed]
	if o == nil || e.character != nil {
		return nil
	}
	e.kind, e.model = shared.KindOrnament, uint16(e.placed)
	return o
}

// trueBounds returns the box round a model's faces too. Some compilers store a
// box that is a unit too small, and doors measure their travel by it.
func trueBounds(m *bsp.Map, model int) bsp.Box {
	box, faces := m.Models[model].Bounds, m.Models[model].Faces
	for _, f := range m.Faces[faces.First:faces.End()] {
		for _, v := range m.Vertices[f.Vertices.First:f.Vertices.End()] {
			box = geom.Union(box, bsp.Box{Min: v.Position, Max: v.Position})
		}
	}
	return box
}

// SetUsable says whether a player's use key reaches e. At first it does.
func (e *Entity) SetUsable(usable bool) { e.unusable = !usable }

// Sound plays a sound once, from e's centre.
func (e *Entity) Sound(sound builtin.Sound) { e.Play(e.world.SoundID(sound)) }

// Play is Sound for one that a catalogue entry names.
func (e *Entity) Play(sound defs.SoundID) {
	if sound != 0 {
		e.Emit(shared.Event{Kind: shared.EventSound, At: e.Centre(), Sound: sound})
	}
}

// SoundID returns a sound's number for an Event, or 0 for one that the catalogue lacks.
func (w *World) SoundID(sound builtin.Sound) defs.SoundID {
	return w.Catalogue().Sounds.Find(string(sound))
}

// Emit shows or sounds an event that e is the source of.
func (e *Entity) Emit(event shared.Event) {
	if e.alive {
		event.Source = e.handle.Slot
		e.world.host.Emit(event)
	}
}

// State returns what clients may know of e.
func (e *Entity) State() shared.State {
	var s shared.State
	e.fillState(&s)
	return s
}

// shown reports whether clients need to know of e.
func (e *Entity) shown() bool {
	if e.Look.Loop != builtin.SoundNone || e.blocks() || e.contents != 0 {
		return true
	}
	return e.Look.Effects&shared.EffectInvisible == 0 && (e.kind != shared.KindHidden || e.Look.Effects != 0)
}

func (e *Entity) fillState(s *shared.State) {
	*s = shared.State{
		Handle: e.handle, Kind: e.kind, Model: e.model, Origin: e.at.Origin, Angles: e.at.Angles,
		Warps: e.warps, Solid: e.blocks(),
		Colour: e.Look.Colour, Fade: e.Look.Fade, Effects: e.Look.Effects,
	}
	if e.Look.Loop != builtin.SoundNone {
		s.Loop = e.world.SoundID(e.Look.Loop)
	}
	if e.ground.Alive() && e.ground.kind == shared.KindBrush {
		s.Ground = e.ground.handle.Slot
	}
	switch {
	case !e.shown():
		s.Kind = shared.KindHidden
	case e.kind == shared.KindCharacter:
		e.fillCharacterState(s)
	case e.kind == shared.KindBrush:
		s.Trajectory, s.Contents = e.path, e.contents
	case e.kind == shared.KindOrnament:
		s.Trajectory = move.Trajectory{Velocity: e.Look.Span, Start: e.Look.Since}
	default:
		s.Kind, s.Scale = shared.KindProp, e.Look.Scale
		if s.Solid {
			s.Size = e.propSize()
		}
		if p, ok := e.behaviour.(*projectile); ok {
			s.Trajectory, s.Missile = p.course, p.missile
		}
	}
}
