package window

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"footfall/client/internal/edit"
	"footfall/client/internal/glfw"
	"footfall/client/internal/input"
)

// settleFrames is how many readings of the mouse are ignored after the cursor
// is captured or the window changes, since the system then moves it.
const settleFrames = 3

// devices reads the keyboard, mouse and gamepads.
type devices struct {
	glfw        *glfw.Window // nil until the first frame
	keyboard    input.Keyboard
	tracker     input.Tracker
	keys        [ebiten.KeyMax + 1]input.Key // "" where a key has no name
	padButtons  []string
	pads        []ebiten.GamepadID
	down, fresh []input.Key

	cursorX, cursorY float64
	unsettled        int
	wheel            float32 // notches not yet turned into presses
	pasted           chan string
}

func newDevices() *devices {
	d := &devices{padButtons: strings.Fields(input.PadNames), pasted: make(chan string, 1), unsettled: settleFrames}
	for key := range d.keys {
		d.keys[key] = keyName(ebiten.Key(key))
	}
	d.tracker.Layout = d.layout
	return d
}

func keyName(key ebiten.Key) input.Key {
	switch key {
	case ebiten.KeyAlt, ebiten.KeyControl, ebiten.KeyShift, ebiten.KeyMeta:
		return "" // Each stands for a left and a right key, which are named.
	case ebiten.KeyEscape:
		return input.Escape
	}
	name := strings.ToLower(key.String())
	if renamed, ok := map[string]input.Key{
		"altleft": input.Alt, "altright": input.Alt, "controlleft": input.Ctrl, "controlright": input.Ctrl,
		"shiftleft": input.Shift, "shiftright": input.Shift, "metaleft": input.Meta, "metaright": input.Meta,
		"arrowup": input.Up, "arrowdown": input.Down, "arrowleft": input.Left, "arrowright": input.Right,
		"pageup": input.PageUp, "pagedown": input.PageDown, "insert": "ins", "delete": input.Delete,
		"backquote": "`", "minus": "-", "equal": "=", "bracketleft": "[", "bracketright": "]",
		"backslash": `\`, "quote": "'", "comma": ",", "period": ".", "slash": "/",
	}[name]; ok {
		return renamed
	}
	return input.Key(strings.Replace(strings.TrimPrefix(name, "digit"), "numpad", "kp_", 1))
}

func (d *devices) layout(key input.Key) string {
	if key == input.Space {
		return " "
	}
	if at := slices.Index(d.keys[:], key); at >= 0 {
		return ebiten.KeyName(ebiten.Key(at))
	}
	return ""
}

// attach connects to the window, once it is open.
func (d *devices) attach() (err error) {
	if d.glfw == nil {
		d.glfw, err = glfw.Attach()
	}
	return err
}

// poll fills in a frame. A window without the focus hears no gamepad.
func (d *devices) poll(f *input.Frame, now time.Time, captured, focused bool) {
	if !f.Now.IsZero() {
		f.Elapsed = now.Sub(f.Now)
	}
	f.Now = now
	d.glfw.SetTyping(d.keyboard.Typing)
	d.glfw.ReadKeys(&d.keyboard)
	f.Composing = d.glfw.Composing()
	f.Text, d.down, d.fresh = d.keyboard.Next(f.Text[:0], d.down[:0], d.fresh[:0])
	d.keyboard.Correct(d.keyState)
	d.pollMouse(f, captured)
	f.Move, f.Look = (mgl32.Vec2{}), (mgl32.Vec2{})
	if focused {
		d.pollPads(f)
	}
	d.tracker.Track(f, d.down, d.fresh)
	select {
	case text := <-d.pasted:
		f.Text = append(f.Text, []rune(strings.TrimSpace(text[:min(len(text), 4*edit.MaxLength)]))...)
	default:
	}
}

func (d *devices) keyState(name input.Key) (down, released bool) {
	for key := range d.keys {
		if d.keys[key] == name {
			down = down || ebiten.IsKeyPressed(ebiten.Key(key))
			released = released || inpututil.IsKeyJustReleased(ebiten.Key(key))
		}
	}
	return down, released
}

func (d *devices) note(key input.Key, fresh bool) {
	d.down = append(d.down, key)
	if fresh {
		d.fresh = append(d.fresh, key)
	}
}

func (d *devices) pollMouse(f *input.Frame, captured bool) {
	for button, name := range [...]input.Key{ebiten.MouseButtonLeft: input.Mouse1, ebiten.MouseButtonRight: "mouse2",
		ebiten.MouseButtonMiddle: "mouse3", ebiten.MouseButton3: "mouse4", ebiten.MouseButton4: "mouse5"} {
		if ebiten.IsMouseButtonPressed(ebiten.MouseButton(button)) {
			d.note(name, inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(button)))
		}
	}
	_, wheel := ebiten.Wheel()
	f.Wheel = float32(wheel)
	d.wheel += f.Wheel
	switch {
	case d.wheel >= 1:
		d.note(input.WheelUp, true)
		d.wheel = 0
	case d.wheel <= -1:
		d.note(input.WheelDown, true)
		d.wheel = 0
	}

	x, y := ebiten.CursorPositionF()
	if captured {
		x, y = d.glfw.Travel()
	}
	moved := mgl32.Vec2{float32(x - d.cursorX), float32(y - d.cursorY)}
	d.cursorX, d.cursorY = x, y
	if d.unsettled > 0 {
		d.unsettled--
		moved = mgl32.Vec2{}
	}
	f.Pointer, f.PointerMoved, f.Motion = mgl32.Vec2{float32(x), float32(y)}, moved != mgl32.Vec2{}, mgl32.Vec2{}
	if captured {
		f.Pointer, f.PointerMoved, f.Motion = mgl32.Vec2{-1, -1}, false, moved
	}
}

func (d *devices) pollPads(f *input.Frame) {
	d.pads = ebiten.AppendGamepadIDs(d.pads[:0])
	for _, pad := range d.pads {
		for button, name := range d.padButtons {
			if ebiten.IsStandardGamepadButtonPressed(pad, ebiten.StandardGamepadButton(button)) {
				d.note(input.Key(name), false)
			}
		}
		f.Move = further(f.Move, pad, ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
		f.Look = further(f.Look, pad, ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
	}
}

// further returns a gamepad's stick, or another if that is pushed further.
func further(other mgl32.Vec2, pad ebiten.GamepadID, x, y ebiten.StandardGamepadAxis) mgl32.Vec2 {
	stick := mgl32.Vec2{float32(ebiten.StandardGamepadAxisValue(pad, x)), float32(ebiten.StandardGamepadAxisValue(pad, y))}
	if stick.Len() > other.Len() {
		return stick
	}
	return other
}

// KeyText returns what a key types on the user's keyboard.
func (w *Window) KeyText(key input.Key) string { return w.devices.layout(key) }

// RouteKeys says what the next frame's keys are for: see input.Keyboard.
func (w *Window) RouteKeys(typing bool, switches func(input.Key) bool) {
	w.devices.keyboard.Typing, w.devices.keyboard.Switches = typing, switches
}

// Held reports whether a key is down.
func (w *Window) Held(key input.Key) bool { return w.devices.tracker.Held(key) }

// Paste asks for the clipboard's text, which arrives as if typed in a later frame.
func (w *Window) Paste() (possible bool) {
	if clipboard.Unsupported {
		return false
	}
	go func() {
		text, _ := clipboard.ReadAll() // It fails when the clipboard holds no text.
		select {
		case w.devices.pasted <- text:
		default:
		}
	}()
	return true
}

// Dropped lists the paths of the files dropped on the window in this frame.
func (w *Window) Dropped() []string {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	entries, _ := fs.ReadDir(dropped, ".") // The root is a list in memory.
	var paths []string
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}
