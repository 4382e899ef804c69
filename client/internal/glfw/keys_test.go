package glfw

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"footfall/client/internal/input"
)

func TestEveryKeyOfTheKeyboardHasACode(t *testing.T) {
	want := slices.DeleteFunc(append(input.Names(), string(input.Escape)), func(name string) bool {
		return input.Key(name).OnPad() || strings.HasPrefix(name, "mouse") || strings.HasPrefix(name, "mwheel")
	})
	slices.Sort(want)
	got := slices.Compact(slices.Sorted(maps.Values(keyNames())))
	if !slices.EqualFunc(got, want, func(key input.Key, name string) bool { return string(key) == name }) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
