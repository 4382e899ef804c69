package session_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

func TestOnlyTheHostChangesTheWorld(t *testing.T) {
	g := newGame(t)
	guest := g.settle(g.connect(fairLink(), session.Config{Token: "guess"}, nil), mgl32.Vec3{})
	refused := 0
	for _, c := range guest.Commands() {
		if known, _ := g.server.Console().Find(c.Name); !known.Public {
			refused++
			g.until(c.Name, guest.Command("/"+strings.ToUpper(c.Name), "1"))
		}
	}
	if guest.IsHost() || refused < 20 || guest.count("only the host") != refused {
		t.Errorf("%d of %d commands were refused", guest.count("only the host"), refused)
	}
	host := g.settle(g.connect(fairLink(), session.Config{Token: "secret"}, nil), mgl32.Vec3{0, 100, 0})
	g.until("spawnnpc", host.Command("spawnnpc", "3"))
	g.until("status", guest.Command("status", "json"))
	if guest.count(`"map":"hall"`) != 1 || guest.count(`"players":2,"npcs":3`) != 1 {
		t.Errorf("the guest was told %q", guest.printed[len(guest.printed)-1])
	}
}

func TestNamesAndChatStayText(t *testing.T) {
	g := newGame(t)
	listener := g.join(fairLink(), mgl32.Vec3{})
	speaker := g.settle(g.connect(fairLink(), session.Config{Player: wire.Player{Name: "\x1b[2JEve\n;quit"}}, nil), mgl32.Vec3{0, 100, 0})
	speaker.Command("say", "hi\r\nspawnnpc 5;\x1b]0;x\a %s")
	g.run(time.Second)
	if listener.count("[2JEve ;quit: hi spawnnpc 5;]0;x %s") != 1 || len(g.server.Game().NPCs()) != 0 {
		t.Errorf("the listener was told %q", listener.printed)
	}
}

func TestAMissingCharacterLeavesTheStandInAndOneMessage(t *testing.T) {
	file := assettest.Corpus(t, "models/khronos/CesiumMan.glb")
	g := newGame(t)
	if err := g.server.SetModel(must(g.library.LoadModel(file))(t)); err != nil {
		t.Fatal(err)
	}
	own := must(librarytest.New())(t)
	own.KeepMap(g.server.World().Map())
	p := g.settle(g.connect(fairLink(), session.Config{Library: own}, nil), mgl32.Vec3{-200, 0, 0})
	npc := g.npc(mgl32.Vec3{})
	g.onTick = func() { drive(npc, move.Command{Forward: 0.3}) }
	g.until("the message", func() bool { return p.count("CesiumMan") > 0 })
	g.run(time.Second)
	figure := func() (standIn, driven bool) {
		for _, f := range p.Scene().Figures {
			if f.Origin == p.sees(npc).Origin {
				return f.Model == own.StandIn(), f.State.Speed > 0
			}
		}
		t.Fatal("the NPC is not drawn")
		return false, false
	}
	if standIn, driven := figure(); !standIn || driven || p.count("CesiumMan") != 1 {
		t.Errorf("stand-in %v, driven %v, after %q", standIn, driven, p.printed)
	}
	must(own.LoadModel(file))(t)
	p.SetPlayer(wire.Player{})
	g.run(100 * ms)
	if standIn, driven := figure(); standIn || !driven {
		t.Errorf("once loaded: stand-in %v, driven %v", standIn, driven)
	}
}

func TestGuestsFollowAChangeOfMapAndSurviveAFailedOne(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{})
	operator := g.server.Operator()
	operator.Script("addbot 2; map nowhere")
	g.until("the failure", func() bool { return operator.Len() == 0 })
	g.run(time.Second)
	if p.Map() == nil || p.Map().Name != "hall" {
		t.Fatalf("after a failed change the guest is in phase %v: %v", p.Phase(), p.Err())
	}
	operator.Add("map", builtin.Map)
	g.until("the new map", func() bool { return p.Map() != nil && p.Map().Name == builtin.Map })
	g.run(time.Second)
	if len(p.Scores().Players) != 3 {
		t.Errorf("the scoreboard has %+v", p.Scores().Players)
	}
}

func TestAFullServerSaysSo(t *testing.T) {
	g := newGame(t)
	g.server.Operator().Add("maxplayers", "1")
	g.join(link.Conditions{}, mgl32.Vec3{})
	late := g.connect(link.Conditions{}, session.Config{}, nil)
	g.run(time.Second)
	if late.Phase() != session.Ended || !strings.Contains(late.Err().Error(), "full") {
		t.Errorf("phase %v: %v", late.Phase(), late.Err())
	}
}

func TestEachShotAndFootstepIsHeardOnce(t *testing.T) {
	g := newGame(t)
	shooter := g.join(link.Conditions{RTT: 100 * ms}, mgl32.Vec3{})
	listener := g.join(fairLink(), mgl32.Vec3{0, 200, 0})
	type tally struct{ shots, steps int }
	heard := map[*player]*tally{shooter: {}, listener: {}}
	for p, count := range heard {
		p.onFrame = func() {
			started, _ := p.Sounds()
			for _, s := range started {
				if s.Name == "rifle" {
					count.shots++
				} else if strings.HasPrefix(s.Name, "step") {
					count.steps++
				}
			}
		}
	}
	ammo := int(shooter.Status().Ammo[assettest.Bullets])
	shooter.controls = session.Controls{Forward: 1, Buttons: move.Fire}
	g.run(3 * time.Second)
	shooter.controls = session.Controls{}
	g.run(time.Second)
	fired := ammo - int(g.body(shooter).Arms().Ammo[assettest.Bullets])
	if own, other := *heard[shooter], *heard[listener]; own.shots != fired || other.shots != fired || fired < 15 ||
		min(own.steps, other.steps) < 7 || max(own.steps, other.steps) > 10 {
		t.Errorf("%d shots were fired; the shooter heard %+v and the listener %+v", fired, own, other)
	}
}
