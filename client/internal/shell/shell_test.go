package shell

import (
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"footfall/anim"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/sim/entities"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// copyOfGame is a whole Shell, with a library of its own, on real QUIC.
type copyOfGame struct {
	*Shell
	controls session.Controls
	lines    []string
}

func launch(t testing.TB, script string) *copyOfGame {
	t.Helper()
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	c := &copyOfGame{Shell: New(Options{Library: lib, Classes: entities.All(), Listen: "127.0.0.1:0"})}
	c.OnLine = func(line string, _ LineKind) { c.lines = append(c.lines, line) }
	t.Cleanup(c.Close)
	if err := c.Start(console.Split(script)); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *copyOfGame) said(text string) bool {
	return slices.ContainsFunc(c.lines, func(line string) bool { return strings.Contains(line, text) })
}

func (c *copyOfGame) address() string { return c.host.listener.Addr().String() }

// playUntil runs frames in real time.
func playUntil(t testing.TB, what string, done func() bool, copies ...*copyOfGame) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(8 * time.Millisecond) {
		for _, c := range copies {
			c.Update(time.Now(), c.controls)
			if time.Now().After(deadline) {
				t.Fatalf("gave up waiting for %s, after %q", what, c.lines)
			}
		}
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func TestAServerAndTwoClientsOverQUIC(t *testing.T) {
	host := launch(t, "name Ann; spawnnpc 3; walknpcs; status json")
	playUntil(t, "the host's commands", func() bool { return host.said(`"npcs":3`) }, host)
	guest := launch(t, "name Bo; net_lag 60; net_jitter 20; net_loss 2%; connect "+host.address()+"; clearnpcs; say hello; status json")
	playUntil(t, "the guest's commands", func() bool { return guest.said(`"players":2,"npcs":3`) && host.said("Bo: hello") }, host, guest)
	if !guest.said("only the host may use clearnpcs") {
		t.Errorf("the guest was told %q", guest.lines)
	}

	host.controls = session.Controls{Forward: 1, Yaw: 1}
	playUntil(t, "the guest to see the host run and the NPCs walk", func() bool {
		roles := map[anim.Role]int{}
		for _, p := range guest.Session().Proxies() {
			roles[p.State.Anim.Leading()]++
		}
		return roles[anim.RoleRun] == 1 && roles[anim.RoleWalk] == 3
	}, host, guest)

	host.Close()
	playUntil(t, "the guest to be told", func() bool { return guest.Left != nil }, guest)
	if _, stale := guest.Console.Find("spawnnpc"); stale || !guest.said("the host ended the game") {
		t.Errorf("after the host left: %q", guest.lines)
	}
}

func TestAMissingFirstMapEndsTheProgramButALaterOneDoesNot(t *testing.T) {
	first := launch(t, "map nowhere; echo next")
	playUntil(t, "the failure", func() bool { quit, _ := first.Quit(); return quit }, first)
	if _, err := first.Quit(); err == nil || !strings.Contains(err.Error(), `"nowhere"`) || len(first.lines) != 0 {
		t.Errorf("ended with %v, after %q", err, first.lines)
	}

	later := launch(t, "map courtyard; map nowhere; model nobody; disconnect; say hi; map courtyard; status json")
	playUntil(t, "the status", func() bool { return later.said(`"map":"courtyard"`) }, later)
	if quit, _ := later.Quit(); quit || !later.said(`"nowhere"`) || !later.said(`"nobody"`) || !later.said("not in a game") {
		t.Errorf("quit %v, after %q", quit, later.lines)
	}
}

func TestColours(t *testing.T) {
	var colour [3]uint8
	v := colourVariable(&colour)
	for _, c := range [][2]string{{"#FF8000", "#ff8000"}, {"1 2 3", "#010203"}, {"red", "#010203"}, {"1 2 300", "#010203"}, {"000000", "#010101"}, {"Auto", "auto"}} {
		if _ = v.Set(c[0]); v.Get() != c[1] {
			t.Errorf("%q gave %q, want %q", c[0], v.Get(), c[1])
		}
	}
}
