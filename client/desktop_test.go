//go:build linux

package client_test

import (
	"bufio"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"footfall/assets/assettest"
	_ "footfall/cmd/footfall/app" // so that a cached result goes stale with the program
)

// patience only bounds a test that has already failed.
const patience = time.Minute

// desktop is an X server of the test's own, and a home folder.
type desktop struct {
	testing.TB
	program, display, home string
	// variables are added to the environment of what runs there.
	variables []string
}

func buildProgram(t testing.TB) string {
	for _, tool := range []string{"Xvfb", "xdotool", "setxkbmap", "xprop"} {
		if _, err := exec.LookPath(tool); err != nil {
			assettest.Unavailable(t, tool+" is not installed")
		}
	}
	program := filepath.Join(t.TempDir(), "footfall")
	if out, err := exec.Command("go", "build", "-o", program, "footfall/cmd/footfall").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func newDesktop(t testing.TB, program string) *desktop {
	return &desktop{TB: t, program: program, display: assettest.Display(t, 1000, 640), home: t.TempDir()}
}

// command prepares a program that sees only this desktop, and no sound card.
func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = d.home
	cmd.Env = []string{"DISPLAY=" + d.display, "HOME=" + d.home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"PULSE_SERVER=unix:" + filepath.Join(d.home, "none"), "ALSA_CONFIG_PATH=" + os.DevNull}
	cmd.Env = append(cmd.Env, d.variables...)
	return cmd
}

func (d *desktop) run(name string, args ...string) string {
	d.Helper()
	out, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// player is the program, running in a window.
type player struct {
	*desktop
	process *exec.Cmd
	window  string
	lines   chan string
	errors  strings.Builder
}

// start runs the program, and waits until it is in a map and hears the keyboard.
func (d *desktop) start(args ...string) *player {
	d.Helper()
	p := d.launch(append([]string{"--home", d.home, "--size", "480x324", "--listen", "127.0.0.1:0"}, args...)...)
	p.focus("--pid", strconv.Itoa(p.process.Process.Pid))
	return p
}

// launch runs the program, and waits until it is in a map.
func (d *desktop) launch(args ...string) *player {
	d.Helper()
	args = append(args, "+maxfps", "40", "+bind", "f9", "echo settled", "+bind", "f8", "getpos", "+echo", "started")
	p := &player{desktop: d, process: d.command(d.program, args...), lines: make(chan string, 1000)}
	p.process.Stderr = &p.errors
	out, err := p.process.StdoutPipe()
	if err == nil {
		err = p.process.Start()
	}
	if err != nil {
		d.Fatal(err)
	}
	go func() {
		defer close(p.lines)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			p.lines <- lines.Text()
		}
	}()
	d.Cleanup(p.kill)
	p.await("started")
	return p
}

// focus gives the keyboard to the window that xdotool finds by some words.
func (p *player) focus(search ...string) {
	p.Helper()
	p.window = p.run("xdotool", append([]string{"search", "--sync", "--onlyvisible"}, search...)...)
	p.do("windowfocus", "--sync", p.window)
}

func (p *player) kill() {
	if p.process.Process.Kill() == nil {
		_ = p.process.Wait() // It was killed, so its status says nothing.
	}
}

func (p *player) signal(s os.Signal) {
	if err := p.process.Process.Signal(s); err != nil {
		p.Fatal(err)
	}
}

// await returns the next line of output that holds a text.
func (p *player) await(text string) string {
	p.Helper()
	var skipped []string
	for deadline := time.After(patience); ; {
		select {
		case line, open := <-p.lines:
			if strings.Contains(line, text) {
				return line
			}
			if skipped = append(skipped, line); open {
				continue
			}
		case <-deadline:
		}
		p.kill()
		p.Fatalf("no line held %q, only %q, with errors %q", text, skipped, &p.errors)
	}
}

// do runs xdotool, and waits for a frame that has seen what it did.
func (p *player) do(args ...string) {
	p.Helper()
	p.run("xdotool", args...)
	p.settle(1)
}

func (p *player) settle(frames int) {
	p.Helper()
	for range frames {
		p.run("xdotool", "key", "F9")
		p.await("settled")
	}
}

func (p *player) press(keys ...string) {
	p.Helper()
	for _, key := range keys {
		p.do("key", key)
	}
}

// answer presses a key, and returns the line that holds what it should print.
func (p *player) answer(key, want string) string {
	p.Helper()
	p.run("xdotool", "key", key)
	return p.await(want)
}

// enter types a line into the open console.
func (p *player) enter(line, want string) string {
	p.Helper()
	p.do("type", "--delay", "4", line)
	return p.answer("Return", want)
}

type view struct{ x, y, z, yaw, pitch float64 }

func (p *player) view() (v view) {
	p.Helper()
	if _, err := fmt.Sscanf(p.answer("F8", "--at"), "--at %f,%f,%f --look %f,%f", &v.x, &v.y, &v.z, &v.yaw, &v.pitch); err != nil {
		p.Fatal(err)
	}
	return v
}

// turn moves the mouse to the right, and returns the degrees that the view turned.
func (p *player) turn(steps, counts int) float64 {
	p.Helper()
	p.settle(4)
	before := p.view()
	for range steps {
		p.do("mousemove_relative", fmt.Sprint(counts), "0")
	}
	return math.Mod(before.yaw-p.view().yaw+360, 360)
}

// eventually waits until something is so.
func (d *desktop) eventually(what string, isSo func() bool) {
	d.Helper()
	for start := time.Now(); !isSo(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			d.Fatalf("waited in vain until %s", what)
		}
	}
}

func (p *player) screenshot() image.Image {
	p.Helper()
	return p.readPicture(strings.TrimPrefix(p.answer("F12", "Saved "), "Saved "))
}

func (p *player) readPicture(name string) image.Image {
	p.Helper()
	file, err := os.Open(name)
	if err != nil {
		p.Fatal(err)
	}
	picture, err := png.Decode(file)
	if closeErr := file.Close(); err != nil || closeErr != nil {
		p.Fatal(err, closeErr)
	}
	return picture
}

// file returns the text of a file in the home folder, or "".
func (d *desktop) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(d.home, name)) // It may not be there yet.
	return string(data)
}

func (d *desktop) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.home, name), []byte(text), 0o600); err != nil {
		d.Fatal(err)
	}
}
