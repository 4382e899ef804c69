package session_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/game"
	"footfall/net/wire"
)

// otherHall returns the hall under another name and hash, and the folder that it is read from.
func (g *match) otherHall() (*bsp.Map, fstest.MapFS) {
	data := must(g.library.Files().ReadFile("maps/hall.bsp"))(g.T)
	folder := fstest.MapFS{"maps/other.bsp": {Data: append(slices.Clone(data), "other"...)}}
	g.library.Files().AddFS("other", folder)
	return must(g.library.LoadMap("other", nil))(g.T), folder
}

func (g *match) play(m *bsp.Map) {
	if err := g.server.Play(m); err != nil {
		g.Fatal(err)
	}
}

func TestAGuestWhoIsDownloadingFollowsAChangeOfMapAndBack(t *testing.T) {
	g := newGame(t)
	hall := g.server.World().Map()
	other, _ := g.otherHall()
	g.operate("sv_uploadrate 1")
	p := g.stranger(link.Conditions{}, t.TempDir())
	g.until("the download", func() bool { return p.count("downloading") > 0 })
	p.due += 200 * ms // one slow frame, in which both changes and the refusal come
	g.play(other)
	g.run(50 * ms)
	g.play(hall)
	g.operate("sv_uploadrate 10000")
	g.until("the map", func() bool { return p.Phase() >= session.Playing })
	if p.Err() != nil || p.Map().Name != "hall" {
		t.Errorf("the guest was left with %v", p.Err())
	}
}

func TestTheHostFindsItsMapThoughAnOvertakenLoadEndsLater(t *testing.T) {
	g := newGame(t)
	data := must(g.library.Files().ReadFile("maps/hall.bsp"))(t)
	g.play(must(bsp.Decode("loose", append(slices.Clone(data), "loose"...), nil))(t))
	g.otherHall()
	p := g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil)
	g.until("the map", func() bool { return p.Phase() >= session.Playing })
	if p.Err() != nil {
		t.Error(p.Err())
	}
}

func TestAGuestWhoMissesAMapStillCarriesWhatTheyHad(t *testing.T) {
	g := newGame(t)
	g.otherHall()
	p := g.join(link.Conditions{}, mgl32.Vec3{})
	had := game.InventoryOf(g.body(p))
	had.Armour = 77
	game.SetInventory(g.body(p), had)
	p.due += time.Hour // the guest is slow to load
	for _, name := range []string{"other", "hall"} {
		g.server.Game().RequestMap(game.MapRequest{Map: name, Carry: true})
		g.until(name, func() bool { return g.server.World().Map().Name == name })
	}
	p.due = g.now
	g.run(50 * ms)
	g.until("the map", func() bool { return p.Phase() >= session.Playing })
	if got := game.InventoryOf(g.body(p)).Armour; got != 77 {
		t.Errorf("the guest has %v armour", got)
	}
}

func TestADemoThatIsRecordedPlaysAndAnyOtherIsAnError(t *testing.T) {
	g := newGame(t)
	other, folder := g.otherHall()
	g.play(other)
	p := g.connect(link.Conditions{}, session.Config{}, nil)
	p.Record(&tape{})
	if err := p.StopRecording(); !errors.Is(err, session.ErrNothingRecorded) {
		t.Errorf("before the first picture: %v", err)
	}

	g.settle(p, mgl32.Vec3{})
	var shortest tape
	p.Record(&shortest)
	if err := p.StopRecording(); err != nil {
		t.Fatal(err)
	}
	if v := view(must(librarytest.New())(t), shortest.Bytes()); v.Err() != nil || v.Map().Name != "other" {
		t.Errorf("the shortest demo gave %v", v.Err())
	}

	folder["maps/other.bsp"].Data = []byte("compiled again")
	p.Record(&tape{})
	if err := p.StopRecording(); !errors.Is(err, session.ErrNothingRecorded) || !strings.Contains(err.Error(), "other.bsp has changed") {
		t.Errorf("with the map's file changed: %v", err)
	}
}

func TestAMenuPausesOnlyAHostWhoIsAlone(t *testing.T) {
	g := newGame(t)
	host := g.settle(g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil), mgl32.Vec3{})
	expect := func(when string, paused bool) {
		t.Helper()
		g.run(100 * ms)
		before := g.server.World().Time()
		g.run(100 * ms)
		if still := g.server.World().Time() == before; still != paused || host.Paused() != paused {
			t.Errorf("%s, the world stands still: %v, and the host shows a pause: %v", when, still, host.Paused())
		}
	}
	host.SetPlayer(wire.Player{Away: true})
	expect("in the menu", true)
	guest := g.join(link.Conditions{}, mgl32.Vec3{100, 0, 0})
	expect("with a guest", false)
	guest.Close()
	expect("alone again", true)
	host.SetPlayer(wire.Player{})
	expect("out of the menu", false)

	g.operate("pause")
	host.SetPlayer(wire.Player{Away: true})
	host.SetPlayer(wire.Player{})
	expect("after a menu over a game that was paused", true)
}
