package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/client/internal/input"
)

func TestEveryKeyHasANameThatCanBeBound(t *testing.T) {
	d := newDevices()
	for key, name := range d.keys {
		if _, err := input.ParseKey(string(name)); err != nil && name != "" && name != input.Escape {
			t.Errorf("%v: %v", ebiten.Key(key), err)
		}
	}
	for _, name := range input.Names() {
		key := input.Key(name)
		if !slices.Contains(d.keys[:], key) && !key.OnPad() && !strings.HasPrefix(name, "mouse") && !strings.HasPrefix(name, "mwheel") {
			t.Errorf("no key is named %s", name)
		}
	}
}

func TestGamepadButtonsAreInEbitenginesOrder(t *testing.T) {
	d := newDevices()
	for button, want := range map[ebiten.StandardGamepadButton]input.Key{
		ebiten.StandardGamepadButtonRightBottom: input.PadA, ebiten.StandardGamepadButtonFrontBottomRight: "pad_rt",
		ebiten.StandardGamepadButtonCenterRight: input.PadStart, ebiten.StandardGamepadButtonLeftRight: input.PadRight,
	} {
		if got := input.Key(d.padButtons[button]); got != want {
			t.Errorf("button %d is %s, want %s", button, got, want)
		}
	}
}
