package session_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/wire"
)

// afar is a simulated connection that the server takes to be from an address.
type afar struct {
	link.Conn
	from string
}

func (a afar) Peer() netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr(a.from), 1) }

// knock tries to join, and returns the player and why it was refused, or "".
func (g *match) knock(from, name, password string) (*player, string) {
	near, far := link.NewPipe(g.clock, link.Conditions{}, 1)
	g.server.Join(afar{near, from})
	p := &player{pipe: far, frame: 25 * ms, due: g.now}
	p.Session = session.New(far, session.Config{Library: g.library, Password: password, Player: wire.Player{Name: name},
		Print: func(line string) { p.printed = append(p.printed, line) }})
	g.players = append(g.players, p)
	g.until("an answer", func() bool { return p.Phase() != session.Greeting })
	return p, p.refusal()
}

func (p *player) refusal() string {
	if p.Err() == nil {
		return ""
	}
	return p.Err().Error()
}

func (g *match) operate(script string) {
	g.server.Operator().Script(script)
	g.until(script, func() bool { return g.server.Operator().Len() == 0 })
	g.run(100 * ms)
}

func (g *match) expect(from, password, want string) {
	g.Helper()
	p, got := g.knock(from, "", password)
	if p.Close(); !strings.Contains(got, want) || want == "" && got != "" {
		g.Errorf("%s with %q was told %q, want %q", from, password, got, want)
	}
}

func TestAPasswordCannotBeGuessedQuickly(t *testing.T) {
	g := newGame(t)
	g.operate(`sv_password "open sesame"`)
	g.expect("192.0.2.1", "", wire.ErrNeedPassword.Error())
	g.expect("192.0.2.1", "open sesame", "")
	for i := range 5 {
		g.expect("2001:db8::"+string(rune('1'+i)), "guess", wire.ErrWrongPassword.Error())
	}
	g.expect("2001:db8::9", "open sesame", "too many wrong passwords")
	g.expect("192.0.2.1", "open sesame", "")
	g.run(10 * time.Second)
	g.expect("2001:db8::9", "open sesame", "")

	if host := g.settle(g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil), mgl32.Vec3{}); !host.IsHost() {
		t.Error("the host's own player needs no password")
	}
}

func TestOneAddressCannotFloodJoins(t *testing.T) {
	g := newGame(t)
	let := 0
	for range 60 {
		p, refusal := g.knock("192.0.2.1", "", "")
		if p.Close(); refusal == "" {
			let++
		}
	}
	if limit := 24 + int(g.now.Seconds()); let < 24 || let > limit {
		t.Errorf("%d of 60 joins were let in, want from 24 to %d", let, limit)
	}
	g.expect("192.0.2.2", "", "")
}

func TestKickingAndBanning(t *testing.T) {
	g := newGame(t)
	long, _ := g.knock("192.0.2.1", "Big Bad Wolf", "")
	short, _ := g.knock("192.0.2.2", "Big", "")
	mimic, _ := g.knock("192.0.2.3", "2", "")
	g.operate("kick big bad wolf go home")
	if long.refusal() != "the host kicked you out: go home" || short.refusal() != "" {
		t.Errorf("the wolf was told %q, and Big %q", long.refusal(), short.refusal())
	}
	g.expect("192.0.2.1", "", "")

	g.operate("ban 2; ban 198.51.100.77/24")
	if !strings.Contains(short.refusal(), "banned") || mimic.refusal() != "" {
		t.Errorf("number 2 was told %q, and the player called 2 %q", short.refusal(), mimic.refusal())
	}
	g.expect("192.0.2.2", "", "banned")
	g.expect("198.51.100.5", "", "banned")
	g.operate("unban big")
	g.expect("192.0.2.2", "", "")
}

func TestTheRemoteConsole(t *testing.T) {
	g := newGame(t)
	admin, _ := g.knock("192.0.2.1", "Admin", "")
	guesser, _ := g.knock("192.0.2.2", "Guesser", "")
	ask := func(p *player, want string, npcs int, words ...string) {
		t.Helper()
		p.printed = nil
		g.until(words[0], p.Command(words...))
		if got := len(g.server.Game().NPCs()); p.count(want) == 0 || got != npcs {
			t.Errorf("%q gave %q and left %d NPCs, want %q and %d", words, p.printed, got, want, npcs)
		}
	}
	ask(admin, "no remote console", 0, "rcon_password", "")
	ask(admin, "first give", 0, "rcon", "spawnnpc")
	g.operate("rcon_password right")
	for range 5 {
		ask(guesser, "not the remote", 0, "rcon_password", "wrong")
	}
	ask(guesser, "too many", 0, "rcon_password", "right")
	ask(admin, "is open", 0, "rcon_password", "right")
	ask(admin, "2 NPCs", 2, "rcon", "spawnnpc", "2")
	ask(admin, "only the host", 2, "clearnpcs")
	ask(guesser, "first give", 2, "rcon", "clearnpcs")
	g.operate("rcon_password changed")
	ask(admin, "first give", 2, "rcon", "clearnpcs")
}

func TestTheRotationPassesOverAMapThatWillNotLoad(t *testing.T) {
	g := newGame(t)
	g.operate(`maprotation "hall, nowhere, ` + builtin.Map + `"; deathmatch 1; timelimit 0.01`)
	g.until("the next map", func() bool { return g.server.World().Map().Name == builtin.Map })
}
