//go:build linux

package client_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"footfall/assets/library/librarytest"
	"footfall/client/internal/shell"
	"footfall/client/session"
	"footfall/net/sim/move"
)

// TestWindow plays the real program in a real window, with xdotool.
func TestWindow(t *testing.T) {
	program := buildProgram(t)
	for name, test := range map[string]func(*desktop){
		"commands":  typeCommands,
		"fast":      typeFasterThanFrames,
		"keyboards": typeOnOtherKeyboards,
		"settings":  keepSettingsThroughAKill,
		"mouse":     turnWithTheMouse,
		"scale":     drawOnScaledDisplays,
		"hidden":    hostWhileHidden,
		"menu":      playFromTheMenu,
		"match":     playAPackedGameToTheVote,
		"broken":    startWithARememberedGameThatIsBroken,
		"size":      resizeTheWindow,
		"opengl":    playWithOpenGL,
		"renderers": chooseARenderer,
		"driver":    comeBackFromARefusedShader,
		"headless":  startWithNoDisplay,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newDesktop(t, program))
		})
	}
}

func typeCommands(d *desktop) {
	p := d.start()
	start := p.view()
	p.do("keydown", "w")
	d.eventually("W has moved the player", func() bool { v := p.view(); return math.Hypot(v.x-start.x, v.y-start.y) > 16 })
	p.press("grave") // which must let go of W
	p.do("keyup", "w")
	p.enter("/walknpcs", "spawnnpc")
	p.enter("/spawnnpc 8", "8 NPCs")
	p.do("type", "walkn")
	p.press("Tab")
	p.answer("Return", "Walking 8")
	p.enter("net_graph 1; cl_showproxies 1; r_speeds 1; net_lag 50; thirdperson; status json", `"npcs":8`)
	p.enter("/clearnpcs", "8 NPCs")
	p.press("Up", "Up")
	p.answer("Return", `"npcs":0`)
	p.enter("map nowhere", "nowhere")
	p.enter("spwannpc", "did you mean spawnnpc")
	p.press("Escape", "t")
	p.enter("hello; quit", "Player: hello; quit")
	if title := d.run("xdotool", "getwindowname", p.window); title != "courtyard - Footfall" {
		d.Errorf("the window is named %q", title)
	}
	p.press("grave")
	p.enter("echo bye; quit", "bye")
	for range p.lines {
	}
	if err := p.process.Wait(); err != nil || p.errors.Len() > 0 {
		d.Errorf("with no sound card it must say nothing and exit well, not %q and %v", &p.errors, err)
	}
}

func typeFasterThanFrames(d *desktop) {
	p := d.start()
	// While it is stopped the keys pile up, so that they all come in one frame.
	p.signal(syscall.SIGSTOP)
	keys := "t h i Return grave e c h o space a Linefeed e c h o space x y BackSpace BackSpace b Return " +
		"j u n k ctrl+u e c h o space shift+c KP_Enter Escape t b y e Return"
	d.run("xdotool", append([]string{"key", "--delay", "4"}, strings.Fields(keys)...)...)
	p.signal(syscall.SIGCONT)
	var printed []string
	for !slices.Contains(printed, "Player: bye") && len(printed) < 5 {
		printed = append(printed, p.await(""))
	}
	slices.Sort(printed) // Chat goes by way of the server.
	if want := []string{"C", "Player: bye", "Player: hi", "a", "b"}; !slices.Equal(printed, want) {
		d.Errorf("printed %q, want %q", printed, want)
	}
}

func typeOnOtherKeyboards(d *desktop) {
	const underEscape = "49" // a key code, and so a place
	for _, layout := range []string{"es", "de", "fr"} {
		d.run("setxkbmap", layout)
		p := d.start()
		// After a dead key, an e takes the accent and an m is swallowed.
		for line, want := range map[string]string{"echo clean": "clean", "maps": "cistern"} {
			p.press(underEscape)
			if got := p.enter(line, want); !strings.HasPrefix(got, want) {
				d.Errorf("%s: %q printed %q", layout, line, got)
			}
			p.press(underEscape, "space")
		}
		p.press(underEscape)
		p.enter("bind o toggleconsole; echo rebound", "rebound")
		p.press("o", "o")
		if got := p.enter("echo on top", "top"); got != "on top" {
			d.Errorf("%s: after the key was rebound, printed %q", layout, got)
		}
		p.kill()
	}
}

func keepSettingsThroughAKill(d *desktop) {
	d.write("settings.cfg", "\uFEFFversion 1\r\nfov wide\r\nname Ann\r\n")
	d.write("autoexec.cfg", "alias greet \"echo welcome\"\r\n")
	p := d.start()
	p.press("grave")
	p.enter("bind k greet; sensitivity 5; name", "Ann")
	d.eventually("the changes are saved", func() bool {
		return strings.Contains(d.file("settings.cfg"), "sensitivity 5") && d.file("history.txt") != ""
	})
	p.kill()

	p = d.start()
	p.answer("k", "welcome")
	p.press("grave")
	p.enter("sensitivity", "is 5")
	p.press("ctrl+r")
	p.enter("k greet", "Ann")
	if saved := d.file("settings.cfg"); !strings.Contains(saved, "fov wide\r\n") {
		d.Errorf("the bad line is gone from %q", saved)
	}
}

func turnWithTheMouse(d *desktop) {
	p := d.start("+bind", "f7", "toggle r_scale 0.25 1")
	const want = 120 * 3 * 0.022
	for _, size := range []string{"full", "low"} {
		if slow, fast := p.turn(8, 15), p.turn(1, 120); math.Abs(slow-want) > 0.02 || math.Abs(fast-want) > 0.02 {
			d.Errorf("at %s size, turned %.2f slowly and %.2f fast, want %.2f", size, slow, fast, want)
		}
		p.press("F7")
	}
	if flick := p.turn(1, 3000); math.Abs(flick-25*want) > 0.02 {
		d.Errorf("a flick of six times the window's width turned %.2f, want %.2f", flick, 25*want)
	}

	before := p.view()
	for _, key := range []string{"F11", "F11", "grave", "Escape"} {
		p.press(key)
		p.settle(5)
	}
	p.press("Escape")
	p.do("mousemove", "--window", p.window, "20", "300")
	p.press("Escape")
	root := d.run("xdotool", "search", "--maxdepth", "0", "--name", "")
	d.run("xdotool", "windowfocus", root)
	d.eventually("the mouse is free to leave", func() bool {
		return strings.HasPrefix(d.run("xdotool", "mousemove", "3", "5", "sleep", "0.1", "getmouselocation"), "x:3 y:5")
	})
	p.do("windowfocus", "--sync", p.window)
	p.settle(5)
	if after := p.view(); after.yaw != before.yaw || after.pitch != before.pitch {
		d.Errorf("the view moved from %v to %v", before, after)
	}
	if again := p.turn(1, 120); math.Abs(again-want) > 0.02 {
		d.Errorf("once the mouse was taken again, it turned %.2f", again)
	}
}

func drawOnScaledDisplays(d *desktop) {
	for _, percent := range []int{125, 150, 200} {
		d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d", 96*percent/100))
		p := d.start("--size", "660x420", "+r_scale", "0.25", "+cl_hint", "0")
		picture := p.screenshot()
		if geometry := d.run("xdotool", "getwindowgeometry", p.window); picture.Bounds().Size() != image.Pt(660, 420) || !strings.HasSuffix(geometry, "660x420") {
			d.Errorf("at %d%%, a picture of %v in %s", percent, picture.Bounds(), geometry)
		}
		var crosshair image.Rectangle
		for y := 190; y < 230; y++ {
			for x := 310; x < 350; x++ {
				if r, g, b, _ := picture.At(x, y).RGBA(); r&g&b == 0xffff {
					crosshair = crosshair.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if crosshair.Min.Add(crosshair.Max) != image.Pt(660, 420) || crosshair.Dx() != crosshair.Dy() {
			d.Errorf("at %d%%, the crosshair fills %v", percent, crosshair)
		}
		if turned := p.turn(1, 1000); math.Abs(turned-66) > 0.02 {
			d.Errorf("at %d%%, 1,000 counts turned %.2f", percent, turned)
		}
		p.kill()
	}
}

func hostWhileHidden(d *desktop) {
	address := d.freeAddress()
	p := d.start("--listen", address)
	d.run("xdotool", "windowunmap", "--sync", p.window)

	files, _ := librarytest.New() // Only a game folder can fail.
	guest := shell.New(shell.Options{Library: files})
	defer guest.Close()
	if err := guest.Start([][]string{{"connect", address}}); err != nil {
		d.Fatal(err)
	}
	playUntil := func(what string, isSo func(*session.Session) bool) {
		d.eventually(what, func() bool {
			guest.Update(time.Now(), session.Controls{})
			s := guest.Session()
			return s != nil && s.Phase() == session.Playing && isSo(s)
		})
	}
	playUntil("the guest is in", func(*session.Session) bool { return true })
	const ticks = 40
	began, before := guest.Session().Scene().Time, guest.Session().NetStats()
	playUntil("the world has gone on", func(s *session.Session) bool { return s.Scene().Time > began+ticks*move.Tick })
	if after := guest.Session().NetStats(); after.Received-before.Received < ticks*3/4 || after.Lost != 0 {
		d.Errorf("in %d ticks the guest got %d snapshots, and lost %d", ticks, after.Received-before.Received, after.Lost)
	}
}

func playFromTheMenu(d *desktop) {
	p := d.start()
	p.press("grave")
	p.enter("disconnect; menu character; echo out", "out")
	p.press("Return", "ctrl+u")
	p.do("type", `A"; quit`)
	p.press("Return", "Escape", "Up", "Up", "Up", "Up", "Return", "Down", "Down", "Return")
	d.eventually("the map is being played", func() bool { return strings.HasPrefix(d.run("xdotool", "getwindowname", p.window), "courtyard") })
	p.press("t")
	p.enter("back", `A"; quit: back`)
	p.press("Escape", "Down", "Down", "Down", "Return", "Down", "Down", "Down", "Down")
	p.answer("Return", "127.0.0.1:")
}

func startWithNoDisplay(d *desktop) {
	d.display = ""
	out, err := d.command(d.program, "--listen", "127.0.0.1:0").CombinedOutput()
	if err == nil || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), "footfall serve") {
		d.Errorf("ended with %v, after %q", err, out)
	}
}

func resizeTheWindow(d *desktop) {
	p := d.start("+bind", "f7", "window_size 4000x2000")
	p.press("F7")
	d.eventually("the window is as wide as the display", func() bool {
		return strings.HasSuffix(d.run("xdotool", "getwindowgeometry", p.window), "1000x500")
	})
	p.press("alt+Return")
	d.eventually("both are saved", func() bool {
		return strings.Contains(d.file("settings.cfg"), "window_size 4000x2000") && strings.Contains(d.file("settings.cfg"), "fullscreen 1")
	})
}
