package netbench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Everybody has joined by placeTime, and their clocks have settled by startTime,
// when the routines and the measuring begin.
const (
	placeTime = 4 * time.Second
	startTime = 7 * time.Second
)

// player is a real session that follows a lane's routine.
type player struct {
	peer
	lane int
}

// scene is one run. Its times are the server's: tick n happens n ticks after epoch.
type scene struct {
	Bench
	epoch  time.Time
	now    time.Duration
	random *rand.Rand

	server   *server.Server
	listener *link.Listener
	// joining holds the links that the server has yet to be given.
	joining []link.Conn
	// uplink is what all links share while the downloader is at work.
	uplink     *link.Bottleneck
	downloader *downloader

	peers   []*peer
	players []*player
	viewers []*viewer
	truths  []truth
	lanes   map[shared.Handle]int
	// beforeTick, if not nil, runs before each tick after placeTime.
	beforeTick func(*sim.World)

	// The meters: the game, the game with cl_gait local, and the baselines.
	game, localGait, arrival, chaser, positionOnly meter
	cost                                           cost

	stage           shared.Stage
	soles           soles
	pose, otherPose anim.Pose
	capsules        []wire.Capsule
}

func (s *scene) end() time.Duration               { return startTime + s.Length }
func (s *scene) measuring(now time.Duration) bool { return now >= startTime }

// firing reports whether a shot that is fired now has time to reach the server.
func (s *scene) firing() bool {
	return s.measuring(s.now) && s.now < s.end()-time.Second-s.Conditions.Burst
}

func (b Bench) newScene() *scene {
	return &scene{Bench: b, epoch: time.Unix(1, 0), random: rand.New(rand.NewPCG(b.Seed, 0)),
		truths: make([]truth, b.Characters), lanes: map[shared.Handle]int{}}
}

// host starts the server, which shows rewound what it tests each shot against.
func (s *scene) host(rewound func(shared.Handle, *shared.Moment)) error {
	m, err := arena(s.Characters)
	if err != nil {
		return err
	}
	s.Library.KeepMap(m)
	s.stage = shared.Stage{Map: collide.New(m), Profile: &m.Profile, Rig: func(uint16) *anim.Rig { return s.Model.Rig }}
	s.server = server.New(server.Config{Library: s.Library, Classes: s.Classes, Seed: s.Seed, Rewound: rewound})
	if err := errors.Join(s.server.Console().Set("maxplayers", strconv.Itoa(server.MaxPlayers)), s.server.SetModel(s.Model), s.server.Play(m)); err != nil {
		return err
	}
	if s.QUIC {
		s.listener, err = link.Listen(link.Loopback+":0", nil, s.join)
	}
	return err
}

func (s *scene) join(conn link.Conn) { s.server.Join(stalledConn{conn, s}) }

func (s *scene) open() error {
	err := s.host(s.rewound)
	if err != nil {
		return err
	}
	s.soles = findSoles(s.Model)
	for lane := range s.Characters {
		// One goroutine cannot play more than a row's worth in real time, so NPCs stand in.
		if isPlayer(lane) && (!s.QUIC || lane < rowLanes) {
			p := &player{lane: lane}
			p.play = func() { s.drive(p) }
			s.players = append(s.players, p)
			err = errors.Join(err, s.connect(&p.peer, 60, nil))
		}
	}
	if s.Download {
		err = errors.Join(err, s.addDownloader())
	}
	return errors.Join(err, s.addViewer(60, &s.game), s.addViewer(144, &s.game), s.addViewer(60, &s.localGait))
}

func (s *scene) addViewer(rate int, m *meter) error {
	first := len(s.viewers) == 0
	v := &viewer{watcher: s.newWatcher(m, first)}
	v.play = func() { v.draw(s, s.now) }
	s.viewers = append(s.viewers, v)
	var t *tap
	if first {
		t = &tap{scene: s, reader: wire.NewSnapshotReader(0, wire.LocalSchema()), tracks: make([]track, s.Characters)}
		v.baselines = []*baseline{
			{tap: t, place: byArrival, watcher: s.newWatcher(&s.arrival, true)},
			{tap: t, place: chase, watcher: s.newWatcher(&s.chaser, false)},
		}
	}
	if err := s.connect(&v.peer, rate, t); err != nil {
		return err
	}
	v.session.Options.LocalGait = m == &s.localGait
	return nil
}

func (s *scene) close() {
	for _, p := range s.peers {
		p.session.Close()
	}
	if s.downloader != nil {
		s.downloader.conn.Close("done")
	}
	if s.server != nil {
		s.server.Close()
	}
	if s.listener != nil {
		_ = s.listener.Close() // the figures stand whether or not it closes
	}
}

// run takes ticks and frames in order of time. Over QUIC it waits for each.
func (s *scene) run() error {
	if s.QUIC {
		s.epoch = time.Now()
	}
	for s.now < s.end() {
		var next *peer
		s.now = s.awake((s.server.Tick() + 1).Time())
		for _, p := range s.peers {
			if p.due < s.now {
				s.now, next = p.due, p
			}
		}
		if s.QUIC {
			time.Sleep(time.Until(s.epoch.Add(s.now)))
		}
		if next == nil {
			if err := s.tick(); err != nil {
				return err
			}
			continue
		}
		next.due += next.frame
		next.play()
	}
	for _, p := range s.peers {
		if err := p.session.Err(); err != nil {
			return fmt.Errorf("a client lost its connection: %w", err)
		}
	}
	return nil
}

func (s *scene) drive(p *player) {
	c := command(p.lane, s.now-startTime)
	controls := p.turnTo(c.Yaw, 0)
	controls.Forward, controls.Right, controls.Buttons = c.Forward, c.Right, c.Buttons
	p.session.Update(s.epoch.Add(s.now), controls)
}

// tick runs the next one, which after a stall was due before now.
func (s *scene) tick() error {
	s.admit()
	w, due := s.server.World(), (s.server.Tick() + 1).Time()
	switch {
	case due == placeTime:
		if err := s.place(w); err != nil {
			return err
		}
	case due > placeTime:
		for lane := ringNPCs; lane < s.Characters; lane++ {
			if e := s.truths[lane].entity; !e.IsPlayer() {
				e.Drive(shared.Input{Command: command(lane, due-startTime)})
			}
		}
		if s.beforeTick != nil {
			s.beforeTick(w)
		}
	}
	s.cost.stepped = append(s.cost.stepped, s.clock())
	s.server.Step(s.epoch.Add(due))
	for lane := range len(s.lanes) {
		s.truths[lane].record(s.server.Tick())
	}
	for _, p := range w.Players() {
		game.GiveAmmo(p, p.World().Catalogue().Weapons.At(p.Arms().Weapon).Ammo, 1)
	}
	if s.downloader != nil {
		return s.downloader.play(s.measuring(due))
	}
	return nil
}

// The first ringNPCs are steered by the game's own walknpcs.
const ringNPCs = LeastCharacters

// place puts everybody where they start.
func (s *scene) place(w *sim.World) error {
	for i, p := range s.peers {
		if p.session.Phase() != session.Playing {
			return fmt.Errorf("the link is too bad to join over in %v", placeTime)
		}
		body := w.Entity(p.session.Player().Handle)
		if i < len(s.players) {
			s.truths[s.players[i].lane].entity = body
		}
		body.Teleport(mgl32.Vec3{viewersX, float32(max(i-len(s.players), -1)) * laneGap, 1}, 0)
	}
	_, err := s.server.Game().SpawnNPCs(shared.Handle{}, ringNPCs)
	if _, walkErr := s.server.Game().WalkNPCs(shared.Handle{}); err != nil || walkErr != nil || len(s.server.Game().NPCs()) != ringNPCs {
		return errors.Join(errors.New("the arena has no room for a ring"), err, walkErr)
	}
	for lane := range s.truths {
		t := &s.truths[lane]
		t.routine = routineOf(lane)
		switch {
		case lane < ringNPCs:
			t.entity = s.server.Game().NPCs()[lane]
		case t.entity == nil:
			if t.entity, err = s.server.Game().AddNPC(s.start(w, lane), 0); err != nil {
				return err
			}
		default:
			t.entity.Teleport(s.start(w, lane), 0)
		}
		s.lanes[t.entity.Handle()] = lane
	}
	return nil
}

func (s *scene) start(w *sim.World, lane int) mgl32.Vec3 {
	start := laneStart(lane).Add(mgl32.Vec3{0, 0, 1})
	switch routineOf(lane) {
	case ring:
		return ringStart(lane)
	case lift:
		for e := range w.All() {
			if box := e.Bounds(); e.Class() == "func_train" && box.Min[1] < start[1] && start[1] < box.Max[1] &&
				mgl32.Abs(box.Min[0]-start[0]) < rowGap/2 {
				return e.Centre().Add(mgl32.Vec3{0, 0, 5 + 100*float32(move.Tick.Seconds())})
			}
		}
	}
	return start
}
