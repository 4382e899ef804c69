// Package props generates the built-in weapons, missiles, pick-ups and fittings.
package props

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// The palette. Each weapon has an accent, which its ammunition repeats.
const (
	ivory    = 0xf3eddf
	steel    = 0xb4bcc8
	gunmetal = 0x687184
	iron     = 0x454b5b
	rubber   = 0x2f323c
	bore     = 0x101116
	wood     = 0xa5693a
	walnut   = 0x74452a
	brass    = 0xe6b450
	bronze   = 0x9a7343

	blue   = 0x3f86d8
	red    = 0xd2402f
	olive  = 0x76893f
	yellow = 0xf4b92c
	green  = 0x27b35c

	tint      = 0xeeeeee | shape.Tint
	tintShade = 0xa0a0a0 | shape.Tint

	coldLight  = 0x8ff3ff | shape.Glow
	warmLight  = 0xffc860 | shape.Glow
	whiteLight = 0xfff6dc | shape.Glow
	greenLight = 0x5cff96 | shape.Glow
	ember      = 0xff6a1e | shape.Glow
)

// Generate returns every prop's file, by its name in the game folder.
func Generate() (map[string][]byte, error) {
	files := map[string][]byte{}
	// reach is how far one part of the prop shades another, in metres.
	for _, prop := range []struct {
		name  string
		reach float64
		part  shape.Part
	}{
		{"rifle", 0.04, rifle()},
		{"shotgun", 0.04, shotgun()},
		{"grenade_launcher", 0.04, grenadeLauncher()},
		{"rocket_launcher", 0.04, rocketLauncher()},
		{"grenade", 0.03, grenade()},
		{"rocket", 0.04, rocket()},
		{"spike", 0.02, spike()},
		{"gib", 0.05, gib()},
		{"scrap", 0.04, scrap()},
		{"bolt", 0.02, bolt()},
		{"slag", 0.05, slag()},
		{"health_small", 0.08, healthSmall()},
		{"health", 0.08, health()},
		{"health_mega", 0.08, healthMega()},
		{"armour", 0.1, armour()},
		{"bullets", 0.08, bullets()},
		{"shells", 0.08, shells()},
		{"rockets", 0.08, rockets()},
		{"key", 0.06, key()},
		{"power_up", 0.08, powerUp()},
		{"barrel", 0.1, barrel()},
		{"torch", 0.06, torch()},
		{"brazier", 0.12, brazier()},
		{"lamp", 0.05, lamp()},
		{"hands", 0.03, hands()},
		{"flag", 0.06, flag()},
		{"marksman", 0.04, marksman()},
		{"baton", 0.04, baton()},
		{"cartridges", 0.08, cartridges()},
		{"spell", 0.06, spell()},
		{"carpet", 0.02, carpet()},
		{"hand_right", 0.03, rightHand()},
		{"hand_casting", 0.02, castingHand()},
	} {
		data, err := glb.Model{Name: prop.name, Meshes: prop.part.Bake(prop.reach)}.Encode()
		if err != nil {
			return nil, err
		}
		files["models/props/"+prop.name+".glb"] = data
	}
	return files, nil
}

// step is a point of a turned shape: its height, its radius, and the paint from
// there on, where zero keeps the last.
type step struct {
	y, radius float64
	paint     shape.Paint
}

type steps []step

// lathe turns the steps about the Y axis. With six sides or fewer it is faceted.
func (s steps) lathe(sides int) shape.Part {
	var profile shape.Profile
	for _, at := range s {
		profile = append(profile, shape.Ring{Y: at.y, Side: at.radius, Paint: at.paint})
	}
	return profile.Prism(sides).Smooth(47)
}

// forwards turns the steps about the Z axis.
func (s steps) forwards(sides int) shape.Part { return s.lathe(sides).Turn(90, 0, 0) }

// flanks returns a panel on each side of something, x from its middle.
func flanks(x, y, z, length, height float64, paint shape.Paint) shape.Part {
	return shape.Panel(length, height, paint).Turn(0, 90, 0).Move(x, y, z).Pair()
}

// facing extrudes an outline that is a front view instead of a side view.
func facing(o shape.Outline, depth, bevel float64, paint shape.Paint) shape.Part {
	return o.Slab(depth, bevel, paint).Turn(0, 90, 0)
}
