package simtest

import (
	"sync"
	"testing"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

// creatures loads the characters of the built-in monsters, once for all tests.
//
//nolint:gochecknoglobals // Tests have no other way to share them, and nothing changes them.
var creatures = sync.OnceValues(func() (models []*model.Model, err error) {
	seen := map[string]bool{}
	for _, m := range builtin.Catalogue().Monsters.All() {
		if !seen[m.Character] {
			loaded, err := model.Load(model.FS(builtin.FS()), "models/"+m.Character+".glb")
			if err != nil {
				return nil, err
			}
			models, seen[m.Character] = append(models, loaded), true
		}
	}
	return models, nil
})

// Cast returns a Host whose monsters have their own bodies, and the Characters for its game.
func Cast(tb testing.TB) (*Host, map[string]uint16) {
	tb.Helper()
	models, err := creatures()
	if err != nil {
		tb.Fatal(err)
	}
	host, characters := &Host{rigs: map[uint16]*anim.Rig{}}, map[string]uint16{}
	for i, m := range models {
		host.rigs[uint16(i+1)], characters[m.Name] = m.Rig, uint16(i+1)
	}
	return host, characters
}
