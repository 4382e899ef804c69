package defs_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/defs"
)

// with returns the built-in catalogue under some game folders, each of one file.
func with(texts ...string) (*defs.Catalogue, error) {
	files := assets.NewPath()
	files.AddFS("built in", builtin.FS())
	for _, text := range texts {
		files.AddFS("mod", fstest.MapFS{"defs/weapons.toml": {Data: []byte(text)}})
	}
	sources, err := defs.Find(files)
	if err != nil {
		return nil, err
	}
	return defs.Parse(sources)
}

func TestALaterFolderAddsAndReplaces(t *testing.T) {
	c, err := with("[weapon.rifle]\nlike = 'rifle'\ndamage = 20\n[weapon.fist]\nprop = 'hands'\ndamage = 5\nreach = 60",
		"weapon.fist = { like = 'fist', title = 'iron fist' }")
	if err != nil {
		t.Fatal(err)
	}
	if names := strings.Join(c.Weapons.Names(), " "); names != "rifle shotgun grenade_launcher rocket_launcher marksman baton fist" {
		t.Fatalf("the weapons are %s", names)
	}
	if rifle := c.Weapons.At(assettest.Rifle); rifle.Attack.Damage != 20 || rifle.Reload != 150*time.Millisecond || rifle.Ammo != assettest.Bullets {
		t.Errorf("the rifle is %+v", rifle)
	}
	if fist := c.Weapons.At(7); fist.Label != "Iron fist" || fist.Key != 7 || fist.Ammo != 0 || fist.Range != [2]float32{0, 60} {
		t.Errorf("the fist is %+v", fist)
	}
	if gunner := c.Monsters.At(1).Phases[0].Attacks[0]; gunner.Damage != 6 || gunner.Weapon != assettest.Rifle {
		t.Errorf("the gunner's attack is %+v", gunner.Attack)
	}
}

func TestAMistakeGivesItsLineAndWhatWasExpected(t *testing.T) {
	for text, want := range map[string]string{
		"[wepon.a]":                                         `:2: expected one of weapon, ammo,`,
		"[weapon.a]\nlike = 'rifle'\ndamge = 3":             `:4: expected one of the keys like, title,`,
		"[weapon.a]\nlike = 'rifle'\ndamage = '3'":          `:4: damage: expected a whole number from 0 to 100000, not "3"`,
		"[weapon.a]\nlike = 'rifle'\nreload = nan":          `:4: reload: expected seconds from 0.001 to 6`,
		"[weapon.a]\nlike = 'rifle'\nammo = 'bolts'":        `:4: ammo: expected a NAME that has a [ammo.NAME] of its own`,
		"[weapon.a]\nlike = 'rifle'\nreload = 0,5":          `:4: `,
		"[weapon.a]\nlike = “rifle”":                        `:3: `,
		"[weapon.a]\nlike = 'gun'":                          `:3: like: expected the name of an earlier weapon`,
		"[weapon.a]\nprop = 'rifle'":                        `:2: weapon.a needs damage`,
		"[weapon.a]\nlike = 'rifle'\nradius = 90":           `:2: weapon.a needs a projectile`,
		"[ammo.a]\nlimit = 1\nlimit = 2":                    `:4: "limit" is given already`,
		"[ammo.a]\n[ammo.a]":                                `:3: ammo.a is declared already`,
		"[ammo.rifle]":                                      `:2: expected a name that nothing else to give has`,
		"[ammo.a]\ntitle = \"\\u001b[2J\"":                  `:3: title: expected one line`,
		"[sound.a]\nfile = '../../secret.wav'":              `:3: file: expected a .wav file inside the game folder`,
		"[sound.a]\nfile = 'scripts/main.lua'":              `:3: file: expected a .wav file`,
		"[item.a]\ngives = 'health'\ncolour = [1, 2]":       `:4: colour: expected 3 numbers from 0 to 255`,
		"[item.a]\ngives = 'gold_key'\namount = 3":          `:4: expected one of the keys`,
		"[monster.a]\ndamage = 1\nsize = [8, 20]\neye = 30": `:5: eye: expected a number from 1 to 20`,
		"[spell.a]\nkick = 100":                             `:2: spell.a needs a reach`,
		"[spell.rifle]":                                     `:2: expected a name that nothing else to give has`,
		"[spell.a]\ngesture = 'wave'":                       `:3: gesture: expected one of thrust, guard, raise`,
		"[mount.a]":                                         `:2: mount.a needs a prop`,
		"limit = 3":                                         `:2: expected KEY = VALUE under a heading`,

		"[monster.a]\nattacks = ['peck']":                                          `:3: attacks: expected up to 8 names in square brackets, each with a [attack.NAME]`,
		"[monster.a]\nlike = 'hound'\nweak = 'eye'":                                `:4: weak: expected up to 16 names in square brackets`,
		"[attack.a]\ndamage = 1\nleap = 99\nshock = 99":                            `:2: attack.a needs only one of leap, shock`,
		"[phase.a]\npace = 1":                                                      `:2: phase.a needs below`,
		"[monster.a]\nlike = 'hound'\nphases = ['colossus_molten', 'brute_bared']": `:2: monster.a needs phases whose below falls`,
	} {
		if _, err := with("# a mod\n" + text); err == nil || !strings.HasPrefix(err.Error(), "defs/weapons.toml"+want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
	var many strings.Builder
	for i := range defs.MaxAmmo {
		fmt.Fprintf(&many, "ammo.a%d = {}\n", i)
	}
	if _, err := with(many.String()); err == nil || !strings.Contains(err.Error(), ":13: a game has at most 16") {
		t.Errorf("too much ammunition gave %v", err)
	}
}

func TestHoweverAFileWasSavedItMeansTheSame(t *testing.T) {
	const clean = "[ammo.bolts]\nlimit = 30\ntitle = \"flèches\"\n"
	wide := "\xff\xfe"
	for _, r := range clean {
		wide += string([]byte{byte(r), byte(r >> 8)})
	}
	for _, text := range []string{clean, "\ufeff" + clean, wide, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"[Ammo.Bolts]\n\tLimit=30.0 # enough\ntitle='flèches'"} {
		if c, err := with(text); err != nil || *c.Ammo.At(c.Ammo.Find("bolts")) != (defs.Ammo{Title: "flèches", Limit: 30}) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	sources, _ := defs.Find(func() *assets.Path {
		files := assets.NewPath()
		files.AddFS("built in", builtin.FS())
		return files
	}())
	for _, source := range sources {
		f.Add(string(source.Text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := defs.Parse(append(sources[:len(sources):len(sources)], defs.Source{Name: "mod.toml", Layer: 1, Text: []byte(text)}))
		if err != nil {
			if !strings.Contains(err.Error(), ".toml") {
				t.Errorf("no file is named in %q", err)
			}
			return
		}
		for _, w := range c.Weapons.All() {
			if w.Key < 1 || w.Key > 9 || w.Reload <= 0 || c.Props.Name(w.Prop) == "" || w.Attack.Pellets > defs.MaxPellets {
				t.Errorf("it let through %+v", w)
			}
		}
	})
}
