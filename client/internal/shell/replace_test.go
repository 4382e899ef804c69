package shell

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"footfall/net/console"
	"footfall/net/wire"
)

// party is a host who is recording, and their guest.
type party struct {
	*testing.T
	host, guest *copyOfGame
	others      []*copyOfGame
	typed       *console.Queue
}

func newParty(t *testing.T) *party {
	p := &party{T: t, host: launch(t, "spawnnpc 2; echo ready")}
	p.host.options.Home, p.typed = t.TempDir(), p.host.NewQueue()
	p.guest = launch(t, "connect "+p.host.address()+"; echo ready")
	p.until("both", func() bool { return p.host.said("ready") && p.guest.said("ready") })
	p.enter("record first; stop; record second")
	return p
}

func (p *party) until(what string, done func() bool) {
	p.Helper()
	playUntil(p, what, func() bool { p.typed.Run(time.Now()); return done() }, append(p.others, p.host, p.guest)...)
}

// enter types at the host's console, and plays until that has finished or asks a question.
func (p *party) enter(script string) {
	p.Helper()
	p.typed.Script(script)
	p.until(script, func() bool { return p.typed.Len() == 0 || p.host.Question() != nil })
}

func (p *party) answer(yes bool) {
	p.Helper()
	if q := p.host.Question(); q == nil || !strings.Contains(q.Losses, "Your guest") || !strings.Contains(q.Losses, "recording of second") {
		p.Fatalf("the question is %+v, after %q", q, p.host.lines)
	}
	p.host.Answer(yes)
	p.enter("")
}

func (p *party) wantNothingLost(after string) {
	p.Helper()
	p.host.lines = nil
	p.enter("status json")
	if !p.host.said(`"players":2,"npcs":2`) || p.host.Recording() != "second" || p.guest.Left != nil || p.host.quit {
		p.Fatalf("after %s: %q, recording %q, and the guest left with %v", after, p.host.lines, p.host.Recording(), p.guest.Left)
	}
}

func TestNothingIsLostWithoutAQuestion(t *testing.T) {
	p := newParty(t)
	for _, script := range []string{"playdemo first; quit", "confirm Quit; quit", "connect " + p.host.address() + "; quit"} {
		p.enter(script)
		p.answer(false)
		p.wantNothingLost("saying no to " + script)
	}
	p.enter("playdemo first")
	p.answer(true)
	if p.host.demo == nil || !p.host.said("recorded second") {
		t.Errorf("after saying yes: %q", p.host.lines)
	}
	p.until("the guest to be told", func() bool { return p.guest.Left != nil })
}

func TestNothingIsLostBeforeItsReplacementWorks(t *testing.T) {
	p := newParty(t)
	locked := launch(t, "sv_password sesame; spawnnpc 5; echo ready")
	p.others = append(p.others, locked)
	p.until("the other game", func() bool { return locked.said("ready") })
	if err := os.WriteFile(p.host.demoPath("cut"), []byte("Footfall demo 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.enter("playdemo absent")
	p.wantNothingLost("a missing demo")
	for _, script := range []string{"playdemo cut", "connect " + p.host.address(), "connect " + locked.address()} {
		p.enter(script)
		p.answer(true)
		p.wantNothingLost(script)
	}
	if !errors.Is(p.host.Left, wire.ErrNeedPassword) {
		t.Errorf("the padlocked game said %v", p.host.Left)
	}
	p.enter("password sesame; reconnect; status json")
	p.answer(true)
	if !p.host.said(`"players":2,"npcs":5`) || p.host.host != nil {
		t.Errorf("with the password: %q", p.host.lines)
	}
}

func TestARecordingWithoutAPictureLeavesNoFile(t *testing.T) {
	c := launch(t, "record early; stop; echo ready; map courtyard")
	c.options.Home = t.TempDir()
	playUntil(t, "the commands", func() bool { return c.said("ready") }, c)
	if c.said("recorded early") || !c.said("no demo was recorded") || len(c.Demos()) != 0 {
		t.Errorf("the demos are %v, after %q", c.Demos(), c.lines)
	}
}
