package session

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/client/session/internal/effects"
	"footfall/net/interp"
	"footfall/net/link"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/render"
)

// level is everything that a client knows of one map in play.
//
// Two server times are on the screen at once. The player is predicted at
// player.time, which is ahead of the server by as long as an input takes to get
// there. Everybody else is drawn at view, behind the newest snapshot.
type level struct {
	// overlay is replaced whole, and never changed.
	overlay []shared.Widget

	session *Session
	bsp     *bsp.Map
	content *library.Content
	stage   shared.Stage

	reader   *wire.SnapshotReader
	snapshot wire.Snapshot
	clock    interp.Clock
	view     time.Duration
	// newest and previous are the last two ticks that were heard of.
	newest, previous wire.Tick
	// served is the time that the snapshots so far have covered, less outages.
	served time.Duration

	proxies []*proxy // by slot, nil where nothing has been
	// drawn is every entity as it is in this frame, the player too, and brushes
	// the brush entities among them. Both are in slot order.
	drawn, brushes []shared.State
	player         player
	camera         camera
	flights        flights

	patterns      []string
	closedPortals []int32
	events        eventQueue
	sounds, loops []Sound
	ambience      ambience
	unsaved       unsaved
	effects       *effects.System
	paleness      float32

	// rewound is what the server tested the last shot against, and aimedAt what
	// was drawn then.
	rewound, aimedAt wire.Sketch
	outlines         []wire.Outline
	leak             []mgl32.Vec3

	// The rest is working space.
	capsules []wire.Capsule
	pose     anim.Pose
	scene    render.Scene
	listed   []Proxy
	tags     []NameTag
}

func newLevel(s *Session, number uint8, m *bsp.Map, content *library.Content) *level {
	l := &level{session: s, bsp: m, content: content, paleness: paleness(m), reader: wire.NewSnapshotReader(number, s.welcome.Schema),
		stage: shared.Stage{Map: collide.New(m), Profile: &m.Profile, Catalogue: content.Catalogue, Rig: s.cast.rig}}
	l.player.codec = wire.NewInputCodec(number, s.welcome.Schema)
	l.player.lead.Caution = inputCaution
	l.effects = effects.New(m, &l.stage)
	s.traffic.stats.Recent = s.traffic.stats.Recent[:0] // each level numbers its snapshots afresh
	return l
}

// receive is the one entrance for snapshots.
func (l *level) receive(packet link.Packet) error {
	snapshot := &l.snapshot
	if err := l.reader.Read(packet.Data, snapshot); err != nil {
		return err
	}
	arrived := packet.Arrived.Sub(l.session.epoch)
	l.clock.Observe(snapshot.Tick.Time(), arrived)
	if snapshot.Tick > l.newest {
		l.newest, l.previous = snapshot.Tick, l.newest
		l.served += l.interval()
	}
	l.session.traffic.count(snapshot, len(packet.Data), arrived, l.clock.Buffered())
	if snapshot.HasOwn {
		l.hearOwn(snapshot, arrived)
	}
	for i := range snapshot.Samples {
		l.addSample(&snapshot.Samples[i])
		l.hearFlight(&snapshot.Samples[i])
	}
	for _, event := range snapshot.Events {
		l.addEvent(event, snapshot.Tick)
	}
	return nil
}

func (l *level) update(elapsed time.Duration, controls Controls) {
	l.sounds, l.loops = l.sounds[:0], l.loops[:0]
	l.events.due = l.events.due[:0]
	if !l.player.started {
		return
	}
	controls.Yaw, controls.Pitch = controls.Yaw/l.camera.zoom(), controls.Pitch/l.camera.zoom()
	l.camera.turn(controls)
	l.play(elapsed, l.strike(controls))

	l.view, _ = l.clock.Advance(l.session.now)
	l.placeBrushes(elapsed)
	l.placePlayer(elapsed)
	l.placeProxies(elapsed)
	l.chase(elapsed)
	l.placeFlights(elapsed)
	// What starts now is drawn at least once, however long the frame was.
	if !l.player.own.Paused {
		l.effects.Step(elapsed, l.drawn)
	}
	l.releaseEvents()
	l.listen(elapsed)
	l.unsaved.note(elapsed, controls, l.events.due)
}

// worldTime turns a server time into one on the world's clock, which pauses.
func (l *level) worldTime(server time.Duration) time.Duration {
	if l.player.own.Paused {
		server = l.player.heard.Time()
	}
	return l.player.own.WorldTime(server)
}

// Map returns the level that is being played, or nil.
func (s *Session) Map() *bsp.Map {
	if !s.playing() {
		return nil
	}
	return s.level.bsp
}

// Catalogue returns what the numbers of weapons and ammunition refer to, or nil unless Playing.
func (s *Session) Catalogue() *defs.Catalogue {
	if !s.playing() {
		return nil
	}
	return s.level.content.Catalogue
}

func (l *level) weapon(id defs.WeaponID) *defs.Weapon { return l.content.Weapons.At(id) }

func (l *level) soundID(sound builtin.Sound) defs.SoundID {
	return l.content.Sounds.Find(string(sound))
}

// Paused reports whether the world stands still.
func (s *Session) Paused() bool { return s.playing() && s.level.player.own.Paused }

// Drawn returns every entity as this frame shows it, in slot order.
func (s *Session) Drawn() []shared.State {
	if !s.playing() {
		return nil
	}
	return s.level.drawn
}

// Overlay returns what the server's scripts show on the player's HUD.
func (s *Session) Overlay() []shared.Widget {
	if s.level == nil {
		return nil
	}
	return s.level.overlay
}
