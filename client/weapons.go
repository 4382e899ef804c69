package client

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/net/console"
	"footfall/net/sim/shared"
)

func (g *game) chooseWeapon(call *console.Call) error {
	key, step := 0, map[string]int{"next": 1, "previous": -1}[strings.ToLower(call.Text())]
	if step == 0 {
		var err error
		if key, err = call.Int(0, 1, 9); err != nil {
			return err
		}
	}
	if s := g.shell.Session(); s != nil && s.Catalogue() != nil {
		g.weapon = nextWeapon(s.Catalogue(), s.Status().Arms, key, cmp.Or(step, 1))
	}
	return nil
}

// nextWeapon returns the nearest weapon in a direction that is carried and has a
// number key or, for key 0, that is loaded. With none it returns 0.
func nextWeapon(c *defs.Catalogue, arms shared.Arms, key, step int) defs.WeaponID {
	var order []defs.WeaponID
	for id := range c.Weapons.All() {
		order = append(order, id)
	}
	slices.SortStableFunc(order, func(a, b defs.WeaponID) int { return cmp.Compare(c.Weapons.At(a).Key, c.Weapons.At(b).Key) })
	held := slices.Index(order, arms.Weapon)
	for i := range order {
		id := order[(held+(i+1)*step+2*len(order))%len(order)]
		if key == 0 && id != arms.Weapon && arms.Loaded(c, id) || key == c.Weapons.At(id).Key && arms.Has(id) {
			return id
		}
	}
	return 0
}

func (g *game) castSpell(call *console.Call) error {
	if s := g.shell.Session(); s != nil && s.Catalogue() != nil {
		g.spell = s.Catalogue().Spells.Find(strings.ToLower(call.Text()))
		if g.spell != 0 {
			return nil
		}
	}
	place, err := call.Int(0, 1, defs.MaxSpells)
	if err == nil {
		g.spell = defs.SpellID(place)
	}
	return err
}

// magnified returns the field of view that makes the middle of a picture so many times larger.
func magnified(degrees, zoom float32) float32 {
	return float32(math.Atan(math.Tan(float64(degrees)*math.Pi/360)/float64(zoom)) * 360 / math.Pi)
}
