package defs

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"footfall/assets"
)

// Folder is where a game folder keeps its declarations.
const Folder = "defs"

// Limits on what is read.
const (
	maxSources = 256
	maxText    = 256 << 10
	maxKeys    = 64
)

// Source is one file of declarations.
type Source struct {
	// Name is what errors call it.
	Name string
	// Layer counts the game folders before its own. An entry may replace only
	// one of an earlier layer: within a folder, a second one is a mistake.
	Layer int
	Text  []byte
}

// Find reads every defs/*.toml on a search path, earlier folders first. Unlike
// other files, one does not hide another of its name.
func Find(files *assets.Path) (sources []Source, err error) {
	layer := 0
	for folder := range files.Sources() {
		before := len(sources)
		for _, name := range folder.List(Folder) {
			// Editors leave hidden copies beside a file that is open.
			if path.Ext(name) != ".toml" || strings.HasPrefix(path.Base(name), ".") {
				continue
			}
			text, err := folder.ReadFile(name)
			if err != nil {
				return nil, err
			}
			sources = append(sources, Source{name, layer, text})
		}
		if len(sources) > before {
			layer++
		}
	}
	return sources, nil
}

// kinds lists the kinds of entry.
func kinds() []string {
	return []string{"weapon", "ammo", "power_up", "spell", "mount", "item", "monster", "attack", "phase", "prop", "sound", "music"}
}

// Parse makes a catalogue. Its error is the first mistake, with the file, the
// line and what was expected.
func Parse(sources []Source) (*Catalogue, error) {
	if len(sources) > maxSources {
		return nil, fmt.Errorf("there are %d files in %s/, and the limit is %d", len(sources), Folder, maxSources)
	}
	all := declarations{byKind: map[string][]*declaration{}, layers: map[*declaration]int{}}
	for _, source := range sources {
		found, err := parse(source)
		for i := 0; err == nil && i < len(found); i++ {
			err = all.add(found[i], source.Layer)
		}
		if err != nil {
			return nil, err
		}
	}
	c := &Catalogue{}
	// A kind refers only to those before it, but an attack may name the monsters that it summons.
	c.Monsters.name(all.byKind["monster"])
	err := cmp.Or(
		fill(c, &c.Props, all.byKind["prop"], (*Prop).read),
		fill(c, &c.Sounds, all.byKind["sound"], (*Sound).read),
		fill(c, &c.Music, all.byKind["music"], (*Music).read),
		fill(c, &c.Ammo, all.byKind["ammo"], (*Ammo).read),
		fill(c, &c.PowerUps, all.byKind["power_up"], (*PowerUp).read),
		fill(c, &c.Weapons, all.byKind["weapon"], (*Weapon).read),
		fill(c, &c.Spells, all.byKind["spell"], (*Spell).read),
		fill(c, &c.Mounts, all.byKind["mount"], (*Mount).read),
		fill(c, &c.Items, all.byKind["item"], (*Item).read),
		fill(c, &c.attacks, all.byKind["attack"], (*MonsterAttack).read),
		fill(c, &c.phases, all.byKind["phase"], (*Phase).read),
		fill(c, &c.Monsters, all.byKind["monster"], (*Monster).read),
	)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// declarations holds the last of each name, in the place of the first.
type declarations struct {
	byKind map[string][]*declaration
	layers map[*declaration]int
}

func (all declarations) find(kind, name string) int {
	return slices.IndexFunc(all.byKind[kind], func(d *declaration) bool { return d.name == name })
}

func (all declarations) add(d *declaration, layer int) error {
	if err := cmp.Or(all.inherit(d), all.checkGift(d)); err != nil {
		return err
	}
	list, i := all.byKind[d.kind], all.find(d.kind, d.name)
	limit := cmp.Or(map[string]int{"weapon": MaxWeapons, "ammo": MaxAmmo, "power_up": MaxPowerUps, "spell": MaxSpells, "mount": MaxMounts}[d.kind], maxOthers)
	switch {
	case i >= 0 && all.layers[list[i]] == layer:
		return fmt.Errorf("%s: %s.%s is declared already, at %s", d.place, d.kind, d.name, list[i].place)
	case i >= 0:
		list[i] = d
	case len(list) == limit:
		return fmt.Errorf("%s: a game has at most %d entries of the kind %s", d.place, limit, d.kind)
	default:
		all.byKind[d.kind] = append(list, d)
	}
	all.layers[d] = layer
	return nil
}

// inherit replaces the key like by the keys of the entry that it names, as that is so far.
func (all declarations) inherit(d *declaration) error {
	at := slices.IndexFunc(d.fields, func(f field) bool { return f.key == "like" })
	if at < 0 {
		return nil
	}
	like := d.fields[at]
	i := all.find(d.kind, strings.ToLower(like.text))
	if i < 0 || like.kind != unstable.String {
		return fmt.Errorf("%s: like: expected the name of an earlier %s, not %v", like.place, d.kind, like.value)
	}
	own := slices.Delete(d.fields, at, at+1)
	overridden := func(f field) bool { return slices.ContainsFunc(own, func(o field) bool { return o.key == f.key }) }
	d.fields = append(slices.DeleteFunc(slices.Clone(all.byKind[d.kind][i].fields), overridden), own...)
	return nil
}

// checkGift keeps the names of weapons, ammunition, power-ups and spells apart, since an
// item or the command give takes any of them.
func (all declarations) checkGift(d *declaration) error {
	gifts := []string{"weapon", "ammo", "power_up", "spell"}
	if !slices.Contains(gifts, d.kind) {
		return nil
	}
	for _, kind := range gifts {
		if slices.Contains(reserved(), d.name) || kind != d.kind && all.find(kind, d.name) >= 0 {
			return fmt.Errorf("%s: expected a name that nothing else to give has, not %q", d.place, d.name)
		}
	}
	return nil
}

// name gives each declaration an ID and a zero entry.
func (t *Table[ID, T]) name(list []*declaration) {
	t.names, t.entries, t.ids = []string{""}, make([]T, len(list)+1), map[string]ID{}
	for i, d := range list {
		t.names, t.ids[d.name] = append(t.names, d.name), ID(i+1)
	}
}

func fill[ID ~uint8 | ~uint16, T any](c *Catalogue, t *Table[ID, T], list []*declaration, read func(*T, *reader)) error {
	t.name(list)
	for i, d := range list {
		r := &reader{declaration: d, catalogue: c}
		read(&t.entries[i+1], r)
		if err := r.fault(); err != nil {
			return err
		}
	}
	return nil
}
