package glfw

import (
	"reflect"

	"github.com/hajimehoshi/ebiten/v2"
)

// hearInputMethod follows what an input method composes, where it leaves the drawing
// of that to the program: on X11. The finished text comes as any other does.
func (w *Window) hearInputMethod(window reflect.Value) {
	setPreedit, setActive := window.MethodByName("SetPreeditCallback"), window.MethodByName("SetTextInputActiveCallback")
	if !setPreedit.IsValid() {
		return
	}
	setPreedit.Call([]reflect.Value{reflect.MakeFunc(setPreedit.Type().In(0), func(args []reflect.Value) []reflect.Value {
		w.composing.Store(new(args[1].String()))
		return nil
	})})
	// While this is true, a key that the input method takes, such as Enter to choose a word, is not the game's too.
	// It waits for a composition, since X11 also takes each dead key, and the console's key may be one.
	setActive.Call([]reflect.Value{reflect.MakeFunc(setActive.Type().In(0), func([]reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(w.typing.Load() && w.Composing() != "")}
	})})
}

// SetTyping says whether an input method may have the keys.
func (w *Window) SetTyping(typing bool) {
	if w.typing.Swap(typing) != typing {
		ebiten.RunOnMainThread(func() { allowInputMethod(typing) })
	}
}

// Composing returns the text that an input method has yet to finish.
func (w *Window) Composing() string {
	if text := w.composing.Load(); text != nil {
		return *text
	}
	return ""
}
