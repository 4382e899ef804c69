package entities_test

import (
	"slices"
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

// The profiles' tables name classes, keys and choices as text, so only this holds them to the declarations.
func TestTranslationsUseOnlyWhatIsDeclared(t *testing.T) {
	declared := map[string][]sim.Key{}
	for _, c := range entities.All() {
		if _, twice := declared[c.Name]; twice {
			t.Errorf("%s is defined twice", c.Name)
		}
		declared[c.Name] = slices.Concat(c.Describe().Keys, game.CommonKeys(), []sim.Key{{Name: "classname"}})
	}
	for _, family := range []string{profile.Quake, profile.Quake2, profile.Quake3, profile.GoldSrc, profile.Nightfire} {
		p, _ := profile.Named(family)
		translator := p.Translator()
		for _, class := range translator.Classes() {
			for _, flags := range []string{"0", "1", "2", "4", "8", "16", "32", "64", "128", "256", "512"} {
				theirs := simtest.Dict(class, "model=*1", "noise=fire", "spawnflags="+flags)
				ours := slices.Clone(theirs)
				for key, value := range translator.Translate(theirs.Get) {
					ours = append(ours, bsp.Pair{Key: key, Value: value})
				}
				checkDeclared(t, family+" "+class, declared[ours.Class()], ours, len(theirs))
			}
		}
	}
}

func checkDeclared(t *testing.T, what string, keys []sim.Key, dict bsp.Dict, first int) {
	if keys == nil {
		t.Fatalf("%s becomes %s, which is not a class", what, dict.Class())
	}
	for _, pair := range dict[first:] {
		i := slices.IndexFunc(keys, func(k sim.Key) bool { return k.Name == pair.Key })
		if pair.Value != "" && dict.Class() != "info_null" &&
			(i < 0 || keys[i].Choices != nil && !slices.Contains(keys[i].Choices, pair.Value)) {
			t.Errorf("%s: %s does not take %s %q", what, dict.Class(), pair.Key, pair.Value)
		}
	}
}
