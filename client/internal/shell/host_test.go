package shell

import (
	"errors"
	"testing"

	"footfall/net/wire"
)

func TestHostLocksTheGameThatIsRunning(t *testing.T) {
	host := launch(t, "spawnnpc 2; host mode duel; host players 0; host name Den players 2 password sesame; echo open")
	playUntil(t, "the host", func() bool { return host.said("open") }, host)
	if !host.said("usage: host") || !host.said("from 1 to") || len(host.Addresses()) != 1 || host.Games() != nil || host.finder.search != nil {
		t.Errorf("addresses %q, after %q", host.Addresses(), host.lines)
	}
	stranger := launch(t, "connect "+host.address())
	friend := launch(t, "password sesame; connect "+host.address()+"; host; status json")
	playUntil(t, "both answers", func() bool { return stranger.Left != nil && friend.said(`"npcs":2`) }, host, stranger, friend)
	if !errors.Is(stranger.Left, wire.ErrNeedPassword) || !friend.said("you are a guest") {
		t.Errorf("the stranger was told %v, and the friend %q", stranger.Left, friend.lines)
	}
}

func TestAPasswordOnTheCommandLineHoldsFromTheStart(t *testing.T) {
	host := launch(t, "wait 1000; sv_password sesame")
	early := launch(t, "connect "+host.address())
	playUntil(t, "the answer", func() bool { return early.Left != nil || early.session != nil && !early.Connecting() }, host, early)
	if !errors.Is(early.Left, wire.ErrNeedPassword) {
		t.Errorf("an early guest was told %v", early.Left)
	}
}
