// Package input turns the state of the keyboard, mouse and gamepads into
// keystrokes, text and bound commands. It knows no window system.
package input

import (
	"fmt"
	"slices"
	"strings"
)

// Key names a key or button as the bind command does. A keyboard key is named
// after what a US keyboard has in its place, whatever the layout.
type Key string

// The keys that the interface itself responds to.
const (
	Escape    Key = "escape"
	Enter     Key = "enter"
	Space     Key = "space"
	Tab       Key = "tab"
	Backspace Key = "backspace"
	Delete    Key = "del"
	Up        Key = "uparrow"
	Down      Key = "downarrow"
	Left      Key = "leftarrow"
	Right     Key = "rightarrow"
	Home      Key = "home"
	End       Key = "end"
	PageUp    Key = "pgup"
	PageDown  Key = "pgdn"
	Shift     Key = "shift"
	Ctrl      Key = "ctrl"
	Alt       Key = "alt"
	Meta      Key = "command"
	Mouse1    Key = "mouse1"
	WheelUp   Key = "mwheelup"
	WheelDown Key = "mwheeldown"
	PadA      Key = "pad_a"
	PadB      Key = "pad_b"
	PadX      Key = "pad_x"
	PadStart  Key = "pad_start"
	PadUp     Key = "pad_up"
	PadDown   Key = "pad_down"
	PadLeft   Key = "pad_left"
	PadRight  Key = "pad_right"
)

// PadNames lists the gamepad's buttons in the order of the W3C standard layout.
const PadNames = `pad_a pad_b pad_x pad_y pad_lb pad_rb pad_lt pad_rt pad_back pad_start
	pad_ls pad_rs pad_up pad_down pad_left pad_right`

const (
	printingNames = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 " +
		"` - = [ ] \\ semicolon ' , . / intlbackslash space"
	otherNames = `enter tab backspace ins del home end pgup pgdn uparrow downarrow leftarrow rightarrow
		shift ctrl alt command capslock numlock scrolllock printscreen pause contextmenu
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24
		kp_0 kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 kp_add kp_subtract kp_multiply kp_divide
		kp_decimal kp_equal kp_enter mouse1 mouse2 mouse3 mouse4 mouse5 mwheelup mwheeldown`
)

// Names lists every key that can be bound. Escape is not one: it always leads
// to the menu.
func Names() []string { return strings.Fields(printingNames + " " + otherNames + " " + PadNames) }

// ParseKey reads the name of a key that can be bound, in any letter case.
func ParseKey(name string) (Key, error) {
	lower := strings.ToLower(name)
	switch lower {
	case ";":
		lower = "semicolon"
	case "~", "tilde":
		lower = "`"
	case string(Escape):
		return "", fmt.Errorf("%s always opens the menu", lower)
	}
	if !slices.Contains(Names(), lower) {
		return "", fmt.Errorf("%q is not a key: press Tab after bind to list them", name)
	}
	return Key(lower), nil
}

// Prints reports whether the key is one of those that type a character.
func (k Key) Prints() bool {
	return len(k) == 1 || k == Space || k == "semicolon" || k == "intlbackslash"
}

// OnPad reports whether the key is a gamepad's button.
func (k Key) OnPad() bool { return strings.HasPrefix(string(k), "pad_") }

// Layout returns what a key types, unshifted, on the user's keyboard, or "".
type Layout func(Key) string

// Caption returns a key's name as the user would know it.
func (l Layout) Caption(k Key) string {
	name := string(k)
	if k.Prints() && k != Space {
		if typed := l(k); typed != "" {
			name = typed
		}
		return strings.Replace(strings.ToUpper(name), "`", "` ~", 1) // A grave alone is too small to read.
	}
	if button, ok := strings.CutPrefix(name, "pad_"); ok && len(button) <= 2 && k != PadUp {
		return "Pad " + strings.ToUpper(button)
	}
	name = strings.NewReplacer("mouse", "mouse ", "mwheel", "wheel ", "arrow", "", "kp_", "num ", "pg", "page ",
		"dn", "down", "_", " ").Replace(name)
	return strings.ToUpper(name[:1]) + name[1:]
}
