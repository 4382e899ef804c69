package shell

import (
	"errors"
	"testing"
	"time"

	"footfall/client/session"
	"footfall/net/wire"
)

func TestRecordingAndPlayingByTheConsole(t *testing.T) {
	c := launch(t, "echo ready")
	c.options.Home = t.TempDir()
	typed := c.NewQueue()
	run := func(script, want string) session.Playback {
		t.Helper()
		typed.Script(script)
		if playUntil(t, script, func() bool { typed.Run(time.Now()); return typed.Len() == 0 }, c); !c.said(want) {
			t.Fatalf("%q never said %q, but %q", script, want, c.lines)
		}
		if c.session == nil {
			return session.Playback{}
		}
		p, _ := c.session.Playback()
		return p
	}
	playUntil(t, "the map", func() bool { return c.said("ready") }, c)
	run("record ../outside", "takes only a name")
	run("demo_pause", "no demo is playing")
	run("record first; wait 0.2; stop; record first; wait 0.6; stop", "recorded first-2")
	if demos := c.Demos(); len(demos) != 2 || demos[0].Name != "first-2" {
		t.Errorf("the demos are %+v", demos)
	}
	run("playdemo absent", `no demo "absent"`)
	if p := run("playdemo first-2; demo_pause; demo_seek 0:00.3; demo_seek -0.1; demo_speed 2; demo_freecam; say hi", "not in a game"); c.host != nil ||
		p != (session.Playback{Position: 200 * time.Millisecond, Length: p.Length, Speed: 2, Paused: true, FreeCamera: true}) {
		t.Errorf("playback is %+v", p)
	}
	run("demo_seek NaN", "usage")
	if run("timedemo first-2", "ms each"); c.session != nil || c.Left != nil {
		t.Errorf("after timedemo: %v", c.Left)
	}
}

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
