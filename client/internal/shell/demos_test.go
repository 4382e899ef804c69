package shell

import (
	"strings"
	"testing"
	"time"

	"footfall/client/session"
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
	run("record first; wait 0.2; stop; record first", "first-2.demo")
	frames := 0 // not a wait, which one slow frame could use up
	playUntil(t, "half a second of frames", func() bool { frames++; return frames > 60 }, c)
	run("stop", "recorded first-2")
	if demos := c.Demos(); len(demos) != 2 || demos[0].Name != "first-2" {
		t.Errorf("the demos are %+v", demos)
	}
	run("playdemo absent", `no demo "absent"`)
	if run("playdemo demos.go", "not a Footfall demo"); c.host == nil {
		t.Error("a file that is no demo ended the game")
	}
	if p := run("playdemo first-2; demo_pause; demo_seek 0:00.3; demo_seek -0.1; demo_speed 2; demo_freecam; say hi", "not in a game"); c.host != nil ||
		p != (session.Playback{Position: 200 * time.Millisecond, Length: p.Length, Speed: 2, Paused: true, FreeCamera: true}) {
		t.Errorf("playback is %+v", p)
	}
	run("demo_seek NaN", "usage")
	if run("timedemo first-2", "ms each"); c.session != nil || c.Left != nil {
		t.Errorf("after timedemo: %v", c.Left)
	}
}

func TestAMissingDemoOnTheCommandLineEndsTheProgramWithThatReason(t *testing.T) {
	c := launch(t, "playdemo absent; demo_pause")
	playUntil(t, "the failure", func() bool { return c.quit }, c)
	if !strings.Contains(c.fatal.Error(), `no demo "absent"`) || c.host != nil {
		t.Errorf("ended with %v", c.fatal)
	}
	if launch(t, "record a; stop; playdemo a").host == nil {
		t.Error("there is no game to record")
	}
}
