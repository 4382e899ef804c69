package simtest

import (
	"testing"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
)

// Cast returns a Host whose monsters have their own bodies, and the Characters for its game.
func Cast(tb testing.TB) (*Host, map[string]uint16) {
	tb.Helper()
	lib, err := librarytest.New()
	if err != nil {
		tb.Fatal(err)
	}
	host, characters := &Host{rigs: map[uint16]*anim.Rig{}}, map[string]uint16{}
	for _, monster := range builtin.Catalogue().Monsters.All() {
		if characters[monster.Character] != 0 {
			continue
		}
		m, err := lib.LoadModel("models/" + monster.Character)
		if err != nil {
			tb.Fatal(err)
		}
		number := uint16(len(characters) + 1)
		host.rigs[number], characters[monster.Character] = m.Rig, number
	}
	return host, characters
}
