package entities

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// AddBot adds a player that the computer plays, by inputs alone, at the world's
// skill. An empty name is replaced by one that nobody has. In a deathmatch it
// collects items and fights everyone; in co-op it follows a human and fights monsters,
// or with no human makes for the exit.
func AddBot(w *sim.World, name string, model uint16) (shared.Handle, error) {
	spare, colour := spareIdentity(w)
	if name == "" {
		name = spare
	}
	h, err := w.AddBot(name, colour, model)
	if err != nil {
		return h, err
	}
	sim.Become(w.Entity(h), &bot{spurned: map[*sim.Entity]time.Duration{}})
	return h, nil
}

func spareIdentity(w *sim.World) (string, color.RGBA) {
	identities := [...]struct {
		name   string
		colour color.RGBA
	}{
		{"Amber", color.RGBA{240, 170, 40, 255}}, {"Cobalt", color.RGBA{50, 90, 220, 255}},
		{"Jade", color.RGBA{40, 180, 120, 255}}, {"Ruby", color.RGBA{215, 40, 70, 255}},
		{"Lilac", color.RGBA{185, 140, 225, 255}}, {"Teal", color.RGBA{30, 150, 170, 255}},
		{"Coral", color.RGBA{250, 120, 95, 255}}, {"Ivory", color.RGBA{235, 230, 205, 255}},
	}
	for i := 0; ; i++ {
		id := identities[i%len(identities)]
		if i >= len(identities) {
			id.name = fmt.Sprint(id.name, " ", 1+i/len(identities))
		}
		if !slices.ContainsFunc(w.Players(), func(p *sim.Entity) bool { return p.PlayerName() == id.name }) {
			return id.name, id.colour
		}
	}
}

// bot is the mind behind one player.
type bot struct {
	pilot nav.Pilot
	scout scout `save:"cache"`
	// While it is going, it makes for stand until giveUpAt. goal is what is there, if anything.
	going    bool
	stand    mgl32.Vec3
	goal     *sim.Entity
	giveUpAt time.Duration
	// spurned holds the time until which each goal is not worth another try.
	spurned map[*sim.Entity]time.Duration
	quest   quest
	rescue  rescue

	enemy   *sim.Entity
	inSight bool
	// It has been aware of its enemy since noticedAt, and last saw it at seenAt.
	noticedAt, seenAt time.Duration
	lastSeen          mgl32.Vec3
	// The enemy's health fell to enemyHealth at hitAt.
	enemyHealth int
	hitAt       time.Duration
	// hurtAt is when it was last hurt itself.
	hurtAt time.Duration
	// chaseAt is the earliest that it may set off after an enemy again.
	chaseAt time.Duration
	opening opening
	// tremor is the present error of its aim, in degrees of yaw and pitch.
	tremor mgl32.Vec2
	// dodge is the way in which it strafes, until dodgeUntil.
	dodge      float32
	dodgeUntil time.Duration
	// flankAt is when it next asks itself the way round an enemy.
	flankAt time.Duration

	post post
}

func (b *bot) PreThink(e *sim.Entity) {
	w := e.World()
	in := shared.Input{Command: move.Command{Yaw: angleBetween(0, e.Input().Yaw), Pitch: e.Input().Pitch}}
	if e.Dead() {
		b.enemy = nil
		b.startOver()
		e.Drive(in)
		return
	}
	if (int(w.Time()/move.Tick)+int(e.Handle().Slot))%4 == 0 || b.enemy != nil && !b.enemy.Vulnerable() {
		b.look(e)
	}
	b.rescue.watch(e)
	var h nav.Heading
	if b.duels(e) {
		h = b.circle(e)
		if b.dodges(e, h) {
			in.Buttons |= move.Roll
		}
		b.quest.extend(move.Tick)
	} else {
		h = b.roam(e)
	}
	if b.rescue.waitsForCrusher(e, h) {
		h = nav.Heading{}
		b.pilot.Wait()
	}
	state := e.Character().Move
	h = waysFor(e).Brake(&state, h)
	b.useHands(e, h, &in)
	in.Buttons |= move.Sprint
	if e.Outcome().Blocked && facesHandle(e) {
		in.Buttons |= move.Use &^ e.Input().Buttons
	}
	h.Jump = h.Jump || state.Depth == 3 || shockComes(e, b.enemy)
	h.Drive(&in.Command)
	e.Drive(in)
}

// startOver forgets all that depends on where the bot is.
func (b *bot) startOver() {
	b.goal, b.going, b.giveUpAt, b.scout, b.rescue = nil, false, 0, scout{}, rescue{}
	b.quest.task, b.quest.until, b.quest.done, b.quest.idle = task{}, 0, nil, false
	b.pilot.Reset()
}

// useHands gives the view and the trigger to whatever needs them most.
func (b *bot) useHands(e *sim.Entity, h nav.Heading, in *shared.Input) {
	yaw, moving := h.Yaw()
	switch {
	case h.Face || h.Dives():
	case !b.duels(e) && (!b.inSight || b.enemy != b.quest.target) && b.quest.useHands(e, in):
	case b.enemy != nil && b.inSight:
		b.shoot(e, in)
	case moving:
		turnView(&in.Command, yaw, 0)
	}
}

// facesHandle reports whether e has run into a door or a button that is worked by hand.
func facesHandle(e *sim.Entity) bool {
	out := e.Outcome()
	return slices.ContainsFunc(out.Bumps(), func(t collide.Trace) bool {
		other := e.World().InSlot(int(t.Slot))
		d, isDoor := sim.As[*door](other)
		b, isButton := sim.As[*button](other)
		return isDoor && d.useOnly && !d.out || isButton && b.noTouch && !b.out
	})
}

// turnView moves a view as a hand on a mouse does: fast, and slowing as it nears.
func turnView(c *move.Command, yaw, pitch float32) {
	const share, fastest = 0.3, 18
	c.Yaw += mgl32.Clamp(share*angleBetween(c.Yaw, yaw), -fastest, fastest)
	c.Pitch += mgl32.Clamp(share*(pitch-c.Pitch), -fastest, fastest)
}
