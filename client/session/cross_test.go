package session_test

import (
	"encoding/gob"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// hostVariable holds the command line of these tests as built for another processor.
	// "make arm64" sets it. Without it the host is a second process of this build.
	hostVariable = "FOOTFALL_TEST_HOST"
	// folderVariable makes a process that host, and names the game folder and home of both.
	folderVariable = "FOOTFALL_TEST_FOLDER"

	crossFrame = time.Second / 60
	crossShots = 48
)

// The two processes take turns frame by frame, in simulated time, so an emulator's speed does not matter.
func TestAGuestAgreesWithAHostOnAnotherProcessor(t *testing.T) {
	t.Parallel()
	if folder := os.Getenv(folderVariable); folder != "" {
		hostOverPipes(t, folder)
		return
	}
	folder := archery(t)
	guest := newFarGuest(t, folder)
	guest.Record(must(os.Create(filepath.Join(folder, "guest.demo")))(t))
	before, random, hits := guest.NetStats().Corrections, rand.New(rand.NewPCG(1, 2)), 0
	for shot := range crossShots {
		buttons := []move.Buttons{0, move.Sprint, move.Jump, move.Crouch}[shot/2%4]
		drawn, hurt := guest.shoot(session.Controls{Right: float32(1 - shot%2*2), Forward: random.Float32() - 0.5, Buttons: buttons}, random)
		if drawn != hurt {
			t.Errorf("shot %d was drawn on the %v, but hurt the %v", shot, drawn, hurt)
		}
		if hurt != anim.PartNone {
			hits++
		}
	}
	if corrections := guest.NetStats().Corrections - before; corrections != 0 || hits < crossShots/2 {
		t.Errorf("%d corrections, and %d hits", corrections, hits)
	}
	if err := guest.StopRecording(); err != nil {
		t.Fatal(err)
	}
	guest.hangUp()

	loaded := serveAtHome(t, folder, "load crossed")
	if npcs := loaded.server.Game().NPCs(); len(npcs) != 1 || npcs[0].Health() != guest.last.Health {
		t.Errorf("the host's save has %v, want one NPC with %d health", npcs, guest.last.Health)
	}
}

// exchange is what either process tells the other in a frame. Only the host fills in more than Packets.
type exchange struct {
	Packets []link.Packet
	Now     time.Time
	// Hurt is the part of the target that took damage, and Health what it has left.
	Hurt   anim.Part
	Health int
}

// serveAtHome starts a server whose home is its game folder.
func serveAtHome(t *testing.T, folder, commands string) *match {
	g := &match{T: t, library: must(librarytest.New(folder))(t)}
	g.server = server.New(server.Config{Library: g.library, Classes: entities.All(), Home: folder, Fail: func(err error) { t.Error(err) }})
	t.Cleanup(g.server.Close)
	g.finish(commands)
	return g
}

// hostOverPipes runs the server and the model of the link until the guest hangs up.
// It then saves the game, and plays the guest's demo.
func hostOverPipes(t *testing.T, folder string) {
	g := serveAtHome(t, folder, "map hall")
	near, far := link.NewPipe(g.clock, link.Conditions{RTT: 100 * ms}, 1)
	g.server.Join(near)
	var reply, asked exchange
	target := g.npc(mgl32.Vec3{300, 0, 0})
	target.SetHealth(30000)
	g.onTick = func() {
		drive(target, move.Command{Forward: 1, Yaw: float32(g.server.Tick()%60) * 6, Buttons: move.Jump * move.Buttons(g.server.Tick()/70%2)})
	}
	g.server.World().Observe(sim.Observer{Damage: func(_ *sim.Entity, d sim.Damage) { reply.Hurt = d.Part }})
	for in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout); in.Decode(&asked) == nil; reply, asked = (exchange{}), (exchange{}) {
		for _, packet := range asked.Packets {
			if packet.Reliable {
				far.SendMessage(packet.Data)
			} else {
				far.SendDatagram(packet.Data)
			}
		}
		g.run(crossFrame)
		for packet, ok := far.Receive(); ok; packet, ok = far.Receive() {
			reply.Packets = append(reply.Packets, packet)
		}
		reply.Now, reply.Health = g.clock(), target.Health()
		if err := out.Encode(reply); err != nil {
			t.Fatal(err)
		}
	}
	g.finish("save crossed")

	v, shots := view(must(librarytest.New())(t), must(os.ReadFile(filepath.Join(folder, "guest.demo")))(t)), 0
	for ; !v.playback().Paused; v.frame(crossFrame, session.Controls{}) {
		shots += glance(v.Session).shots
	}
	if shots != crossShots {
		t.Errorf("the guest's demo has %d shots, want %d", shots, crossShots)
	}
}

// farGuest is a session whose host is another process.
type farGuest struct {
	*session.Session
	t     *testing.T
	stage shared.Stage
	conn  relay
	last  exchange
	out   *gob.Encoder
	in    *gob.Decoder
	// hangUp ends the game, and waits for the host's own checks.
	hangUp func()
}

// relay is the guest's end of the link. Its Conn only answers questions.
type relay struct {
	link.Conn
	sent, arrived []link.Packet
}

func (r *relay) SendDatagram(data []byte) {
	r.sent = append(r.sent, link.Packet{Data: slices.Clone(data)})
}

func (r *relay) SendMessage(data []byte) {
	r.sent = append(r.sent, link.Packet{Data: slices.Clone(data), Reliable: true})
}

func (r *relay) Receive() (packet link.Packet, ok bool) {
	if len(r.arrived) == 0 {
		return packet, false
	}
	packet, r.arrived = r.arrived[0], r.arrived[1:]
	return packet, true
}

// newFarGuest returns one who has joined, and whose clocks have settled.
func newFarGuest(t *testing.T, folder string) *farGuest {
	words := strings.Fields(os.Getenv(hostVariable))
	if len(words) == 0 {
		words = os.Args[:1]
	}
	host := exec.CommandContext(t.Context(), words[0], slices.Concat(words[1:], []string{"-test.run=^" + t.Name() + "$"})...)
	host.Env, host.Stderr = append(os.Environ(), folderVariable+"="+folder), os.Stderr
	out, in := must(host.StdinPipe())(t), must(host.StdoutPipe())(t)
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	g := &farGuest{t: t, out: gob.NewEncoder(out), in: gob.NewDecoder(in)}
	g.hangUp = func() {
		_ = out.Close() // The host's exit status says whether all went well.
		report, _ := io.ReadAll(in)
		if err := host.Wait(); err != nil {
			t.Fatalf("the host ended with %v:\n%s", err, report)
		}
	}
	lib := must(librarytest.New(folder))(t)
	_, g.conn.Conn = link.NewPipe(func() time.Time { return g.last.Now }, link.Conditions{RTT: 100 * ms}, 1)
	g.Session = session.New(&g.conn, session.Config{Library: lib})
	for ; g.Phase() < session.Playing; time.Sleep(5 * ms) { // Loads take real time.
		g.frame(session.Controls{})
	}
	for range 3 * time.Second / crossFrame {
		g.frame(session.Controls{})
	}
	rig := must(lib.LoadModel(builtin.Character))(t).Rig
	g.stage = shared.Stage{Map: collide.New(g.Map()), Profile: &g.Map().Profile, Rig: func(uint16) *anim.Rig { return rig }}
	return g
}

// frame runs one on both sides.
func (g *farGuest) frame(controls session.Controls) {
	err := g.out.Encode(exchange{Packets: g.conn.sent})
	g.last = exchange{}
	if err == nil {
		err = g.in.Decode(&g.last)
	}
	if err != nil || g.Err() != nil {
		g.t.Fatal(err, g.Err())
	}
	g.conn.sent, g.conn.arrived = nil, g.last.Packets
	g.Update(g.last.Now, controls)
}

// shoot fires on the move, at or beside a limb. It returns the part that the guest's
// picture has there, and the one that the host hurt.
func (g *farGuest) shoot(moving session.Controls, random *rand.Rand) (drawn, hurt anim.Part) {
	state := *g.Proxies()[0].State
	capsules := wire.AppendCapsules(nil, &g.stage, &state, new(anim.Pose))
	limb := capsules[random.IntN(len(capsules))]
	eye, yaw, pitch := g.View()
	way := limb.From.Add(limb.To).Mul(0.5).Add(mgl32.Vec3{0, limb.Radius * random.Float32(), 0}).Sub(eye).Normalize()
	drawn = (&shared.Moment{States: []shared.State{state}}).Trace(&g.stage, shared.Handle{}, eye, way, defs.ShotReach).Part

	firing := moving
	toYaw, toPitch := shared.Bearing(way)
	firing.Yaw, firing.Pitch, firing.Buttons = toYaw-yaw, toPitch-pitch, moving.Buttons|move.Fire
	g.frame(firing)
	for range 400 * ms / crossFrame {
		g.frame(moving)
		hurt = max(hurt, g.last.Hurt)
	}
	return drawn, hurt
}
