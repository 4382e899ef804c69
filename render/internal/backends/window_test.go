package backends_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/assettest"
	"footfall/render/gl"
)

// inWindow is set in the environment of a copy of this program that runs its tests
// inside a window's loop, which is the only place where pixels can be read.
const inWindow = "FOOTFALL_TEST_WINDOW"

// onThread takes work for the thread that has the window and its OpenGL context.
var onThread = make(chan func()) //nolint:gochecknoglobals // TestMain has no other way to reach the tests.

type window struct{ run func() }

func (w window) Update() error {
	go func() {
		defer close(onThread)
		w.run()
	}()
	for work := range onThread {
		work()
	}
	return ebiten.Termination
}

func (window) Draw(*ebiten.Image)         {}
func (window) Layout(w, h int) (int, int) { return w, h }

// do runs some work on the window's thread, and waits for it. It must not end the test.
func do(work func()) {
	done := make(chan struct{})
	onThread <- func() {
		defer close(done)
		work()
	}
	<-done
}

func TestMain(m *testing.M) {
	if os.Getenv(inWindow) == "" {
		os.Exit(m.Run())
	}
	code, options := 1, &ebiten.RunGameOptions{SingleThread: true}
	if gl.Available() {
		options.GraphicsLibrary = ebiten.GraphicsLibraryOpenGL
	}
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGameWithOptions(window{func() { code = m.Run() }}, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// delegate runs the test again in a window and reports true, unless this is that run.
func delegate(t *testing.T) bool {
	if os.Getenv(inWindow) != "" {
		return false
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=3m", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), inWindow+"=1")
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		again.Env = append(again.Env, "DISPLAY="+assettest.Display(t, 320, 240))
	}
	out, err := again.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
	return true
}
