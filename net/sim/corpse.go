package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func (e *Entity) collapse() {
	c := e.character
	c.Move.Mode, c.forced, c.Arms.Weapon = move.Limp, 0, 0
	c.Mount, c.Move.Lifted, c.Arms.Scoped, c.Arms.Spells.Casting = shared.Mount{}, 0, false, 0
	e.moveType = MoveStep
	e.SetSolidity(SolidNone)
	e.StopThinking()
	if e.player != nil {
		e.moveType = MoveWalk
		return
	}
	e.On.PreThink, e.On.PostThink, e.On.Touch, e.On.Use = nil, nil, nil, nil
	e.RemoveIn(corpseTime)
}

// Burst replaces a dead body by flying pieces.
func (e *Entity) Burst() {
	if !e.IsCharacter() || !e.dead {
		return
	}
	w, traits := e.world, e.Traits()
	pieces := int(min(5+traits.Weight, 12))
	event, trail := shared.Event{Kind: shared.EventBlood, At: e.Centre(), To: e.Eye(), Amount: 200, Sound: w.SoundID(builtin.SoundGib)}, shared.EffectBloodTrail
	if traits.Metal {
		event.Kind, event.Sound, trail = shared.EventSparks, w.SoundID(builtin.SoundScrap), 0
	}
	e.Emit(event)
	scatter := func(size float32) float32 { return (2*w.rand.Float32() - 1) * size }
	for range pieces {
		piece, err := w.NewEntity("gib", e.Centre().Add(geom.Up(scatter(12))))
		if err != nil {
			break
		}
		piece.SetProp(builtin.Prop(w.Catalogue().Props.Name(traits.Gib)))
		piece.SetMoveType(MoveBounce)
		piece.SetVelocity(e.Velocity().Mul(0.4).Add(mgl32.Vec3{scatter(160), scatter(160), 220 + scatter(100)}))
		piece.SetSpin(mgl32.Vec3{scatter(500), scatter(500), scatter(500)})
		piece.Look.Effects = trail
		Become(piece, &gib{})
		piece.CallAfter(gibPeriod, "expire", nil)
	}
	e.Look.Effects |= shared.EffectInvisible
	e.Remove()
}

func (e *Entity) leaveCorpse() {
	corpse, err := e.world.NewEntity("corpse", e.at.Origin)
	if err != nil {
		return
	}
	corpse.SetMoveType(MoveStep)
	corpse.character.Character, corpse.character.team = e.character.Character, e.character.team
	corpse.model, corpse.Look, corpse.dead = e.model, e.Look, true
	corpse.collapse()
}

// gib is a piece of a body. It goes once it has lain a while where nobody sees it.
type gib struct{}

// gibPeriod is how often a gib asks whether to go.
const gibPeriod = time.Second / 2

func (*gib) Keys(k *KeySet) {
	const linger, longest = 5 * time.Second, 15 * time.Second
	k.Call("expire", func(e, _ *Entity) {
		if e.Age() > longest || e.Age() > linger && e.Unseen() {
			e.Remove()
		} else {
			e.CallAfter(gibPeriod, "expire", nil)
		}
	})
}
