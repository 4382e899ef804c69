package glfw

import (
	"strings"

	"footfall/client/internal/input"
)

// keyNames returns our name for each of GLFW's key codes.
func keyNames() map[int]input.Key {
	names := map[int]input.Key{}
	// Each list names a run of codes. Those below 128 are ASCII.
	for first, list := range map[int]string{
		' ': "space", '\'': "'", ',': ", - . / 0 1 2 3 4 5 6 7 8 9", ';': "semicolon", '=': "=", '`': "`",
		'A': `a b c d e f g h i j k l m n o p q r s t u v w x y z [ \ ]`,
		161: "intlbackslash",
		256: "escape enter tab backspace ins del rightarrow leftarrow downarrow uparrow pgup pgdn home end",
		280: "capslock scrolllock numlock printscreen pause",
		290: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24",
		320: "kp_0 kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9",
		330: "kp_decimal kp_divide kp_multiply kp_subtract kp_add kp_enter kp_equal",
		340: "shift ctrl alt command shift ctrl alt command contextmenu",
	} {
		for i, name := range strings.Fields(list) {
			names[first+i] = input.Key(name)
		}
	}
	return names
}
