// Package glfw reaches the GLFW window inside Ebitengine, for what Ebitengine's
// own API leaves out: the order of keys, and the mouse's own counts.
//
// GLFW does both on each system, but its package is internal to Ebitengine, so
// it is found by reflection. The names here are those of the version in go.mod,
// and the tests that play in a real window fail if a later one moves them.
package glfw

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/client/internal/input"
)

// GLFW's values for a key's action, and its input mode GLFW_RAW_MOUSE_MOTION.
const (
	press, repeat  = 1, 2
	rawMouseMotion = 0x00033005
)

// lineFeed is X11's scan code for the Linefeed key, which GLFW does not name.
// Programs that type for their user press it at the end of a line.
const lineFeed = 109

// Window is Ebitengine's window. Its methods belong to the game's Update.
type Window struct {
	window interface {
		GetCursorPos() (x, y float64, err error)
	}
	// lastSwap is the time from which Ebitengine paces a frame that it did not show.
	lastSwap *time.Time

	mu     sync.Mutex // GLFW reports on the main thread
	events []input.Event

	typing    atomic.Bool
	composing atomic.Pointer[string]
}

// Attach starts to record the window's keys, and has a captured mouse report its
// own counts where GLFW can: on X11 and Windows. Call it once, in Update.
func Attach() (w *Window, err error) {
	image := ebiten.NewImage(1, 1) // Each image refers to Ebitengine's state.
	defer image.Deallocate()
	ebiten.RunOnMainThread(func() {
		defer func() {
			if cause := recover(); cause != nil {
				w, err = nil, fmt.Errorf("cannot read input through this version of Ebitengine: %v", cause)
			}
		}()
		w = attach(field(field(reflect.ValueOf(image), "image"), "ui"))
	})
	return w, err
}

func attach(ui reflect.Value) *Window {
	w := &Window{}
	backend := field(ui, "backend").Addr().MethodByName("Load").Call(nil)[0].Elem().Elem()
	window := field(backend, "window")
	reflect.ValueOf(&w.window).Elem().Set(window)
	reflect.ValueOf(&w.lastSwap).Elem().Set(field(field(ui, "context"), "lastSwapBufferTime").Addr())

	// Where there is no raw motion this returns an error, and GLFW follows the pointer.
	setMode := window.MethodByName("SetInputMode")
	setMode.Call([]reflect.Value{reflect.ValueOf(rawMouseMotion).Convert(setMode.Type().In(0)), reflect.ValueOf(1)})

	names := keyNames()
	listen(window.MethodByName("SetKeyCallback"), func(args []reflect.Value) {
		key, action := names[int(args[1].Int())], args[3].Int()
		if key == "" && runtime.GOOS == "linux" && args[2].Int() == lineFeed {
			key = input.Enter
		}
		if key != "" && action != repeat {
			w.record(input.Event{Key: key, Down: action == press})
		}
	})
	listen(window.MethodByName("SetCharCallback"), func(args []reflect.Value) {
		if r := rune(args[1].Int()); unicode.IsGraphic(r) {
			w.record(input.Event{Rune: r})
		}
	})
	w.hearInputMethod(window)
	return w
}

// field returns a field of the struct that a pointer points to, exported or not.
func field(pointer reflect.Value, name string) reflect.Value {
	f := pointer.Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// listen sets a callback that also calls Ebitengine's, which it replaces.
func listen(set reflect.Value, hear func(args []reflect.Value)) {
	var previous reflect.Value
	callback := reflect.MakeFunc(set.Type().In(0), func(args []reflect.Value) []reflect.Value {
		hear(args)
		return previous.Call(args)
	})
	previous = set.Call([]reflect.Value{callback})[0]
}

func (w *Window) record(e input.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.events = append(w.events, e)
}

// ReadKeys adds to a keyboard what has happened since the last call.
func (w *Window) ReadKeys(to *input.Keyboard) {
	w.mu.Lock()
	defer w.mu.Unlock()
	to.Add(w.events...)
	w.events = w.events[:0]
}

// Travel returns the sum of a captured mouse's counts, from an arbitrary start.
// Unlike Ebitengine's cursor position, the display's scale does not multiply it.
func (w *Window) Travel() (x, y float64) {
	ebiten.RunOnMainThread(func() {
		x, y, _ = w.window.GetCursorPos() // It fails only before GLFW has started.
	})
	return x, y
}

// SkipWait has Ebitengine begin its next turn at once. After a frame that did not
// go through it, it would sleep for the rest of a 60th of a second.
func (w *Window) SkipWait() { *w.lastSwap = time.Time{} }
