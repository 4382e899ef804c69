package input

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
	// padRepeatInterval is slower, since a stick cannot be tapped as a key can.
	padRepeatInterval = 110 * time.Millisecond
	// stickPress is the deflection at which the left stick steps through a menu.
	stickPress = 0.6
)

// Frame is what the user did since the frame before.
type Frame struct {
	Now time.Time
	// Elapsed is the time since the frame before.
	Elapsed time.Duration
	// Pressed and Released list the keys that went down and up.
	Pressed, Released []Key
	// Strokes are for editing and menus. They repeat while a key is held, and
	// carry their modifier, as in "ctrl+w", with the letter of the user's layout.
	Strokes []Key
	// Text is what was typed or pasted.
	Text []rune
	// Composing is text that an input method has yet to finish.
	Composing string

	// Pointer is in the window's pixels, and PointerMoved says that it is new.
	Pointer      mgl32.Vec2
	PointerMoved bool
	// Dragging says that the first mouse button is down.
	Dragging bool
	// Motion is the travel of a captured mouse, in counts to the right and down.
	Motion mgl32.Vec2
	// Wheel counts notches away from the user.
	Wheel float32
	// Move and Look are the sticks, from -1 to 1 to the right and down.
	Move, Look mgl32.Vec2
}

// Struck reports whether any of the keys is among the frame's strokes.
func (f *Frame) Struck(keys ...Key) bool {
	return slices.ContainsFunc(keys, func(k Key) bool { return slices.Contains(f.Strokes, k) })
}

// Clicked reports whether the first mouse button went down.
func (f *Frame) Clicked() bool { return slices.Contains(f.Pressed, Mouse1) }

// Take removes a key's press from the frame, so that nothing else acts on it.
func (f *Frame) Take(key Key) {
	same := func(k Key) bool { return k == key }
	f.Pressed, f.Strokes = slices.DeleteFunc(f.Pressed, same), slices.DeleteFunc(f.Strokes, same)
}

// Drain takes the keys, the text and the pointer out of the frame.
func (f *Frame) Drain() {
	f.Pressed, f.Strokes, f.Text = f.Pressed[:0], f.Strokes[:0], f.Text[:0]
	f.PointerMoved, f.Dragging, f.Wheel = false, false, 0
}

// Tracker turns the keys that are down in each frame into presses, releases
// and strokes. Set Layout before use.
type Tracker struct {
	Layout Layout

	held       []Key
	repeating  Key
	nextRepeat time.Time
	stick      Key
}

// Track fills in a frame's keys, given its time, text and sticks. down lists
// every key that was down at any moment of the frame, and fresh those known to
// have gone down in it, which tells two quick taps from one long press.
func (t *Tracker) Track(f *Frame, down, fresh []Key) {
	f.Pressed, f.Released, f.Strokes = f.Pressed[:0], f.Released[:0], f.Strokes[:0]
	for _, key := range t.held {
		if !slices.Contains(down, key) {
			f.Released = append(f.Released, key)
		}
	}
	for _, key := range down {
		isNew := !slices.Contains(t.held, key) || slices.Contains(fresh, key)
		if isNew && !slices.Contains(f.Pressed, key) {
			f.Pressed = append(f.Pressed, key)
		}
	}
	t.held = append(t.held[:0], down...)
	f.Dragging = t.Held(Mouse1)

	for _, key := range f.Pressed {
		t.strike(f, key)
	}
	if stick := stickKey(f.Move); stick != t.stick {
		t.stick = stick
		if stick != "" {
			t.strike(f, stick)
		}
	}
	t.repeat(f)
}

// Held reports whether a key is down.
func (t *Tracker) Held(key Key) bool { return slices.Contains(t.held, key) }

func (t *Tracker) strike(f *Frame, key Key) {
	f.Strokes = append(f.Strokes, t.chord(f, key))
	t.repeating, t.nextRepeat = key, f.Now.Add(repeatDelay)
}

func (t *Tracker) repeat(f *Frame) {
	key, interval := t.repeating, repeatInterval
	switch key {
	case "", Enter, "kp_enter", Space, Escape, Mouse1, PadA, PadB, PadX, PadStart:
		return
	case PadUp, PadDown, PadLeft, PadRight:
		interval = padRepeatInterval
	}
	if (t.Held(key) || key == t.stick) && !f.Now.Before(t.nextRepeat) && len(f.Pressed) == 0 {
		f.Strokes = append(f.Strokes, t.chord(f, key))
		t.nextRepeat = f.Now.Add(interval)
	}
}

// chord adds the modifier to a key. Ctrl with Alt is AltGr, and any modifier
// that produced text was part of typing it.
func (t *Tracker) chord(f *Frame, key Key) Key {
	switch key {
	case "kp_enter", Enter:
		return Enter
	case Escape, Shift, Ctrl, Alt, Meta:
		return key
	case Tab, "ins":
		if t.Held(Shift) {
			return "shift+" + key
		}
	}
	ctrl, alt := t.Held(Ctrl) || t.Held(Meta), t.Held(Alt)
	if ctrl == alt || key.Prints() && len(f.Text) > 0 {
		return key
	}
	if key.Prints() {
		if letter := t.Layout(key); len(letter) == 1 {
			key = Key(letter)
		}
	}
	if ctrl {
		return "ctrl+" + key
	}
	return "alt+" + key
}

func stickKey(stick mgl32.Vec2) Key {
	switch {
	case stick[1] < -stickPress:
		return PadUp
	case stick[1] > stickPress:
		return PadDown
	case stick[0] < -stickPress:
		return PadLeft
	case stick[0] > stickPress:
		return PadRight
	}
	return ""
}

// DeadZone ignores a stick within zone of its centre, and stretches the rest so
// that movement still starts from nothing and reaches 1, in the same direction.
// A curve above 1 gives finer control near the centre.
func DeadZone(stick mgl32.Vec2, zone, curve float32) mgl32.Vec2 {
	length := stick.Len()
	if length <= zone {
		return mgl32.Vec2{}
	}
	share := (min(length, 1) - zone) / (1 - zone)
	return stick.Mul(float32(math.Pow(float64(share), float64(curve))) / length)
}
