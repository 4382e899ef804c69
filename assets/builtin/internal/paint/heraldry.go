package paint

import "math"

// The textures of a fortress.
const (
	Granite     = "granite"
	GraniteArch = "arch_granite"
	Turf        = "grass"
)

// Livery names the textures that a team has in its own colour.
type Livery struct{ Glaze, Zellige, Frieze, Arch, Banner, Canvas string }

// LiveryOf returns that of "red" or "blue".
func LiveryOf(team string) Livery {
	return Livery{team + "_glaze", team + "_zellige", team + "_frieze", team + "_arch", "{" + team + "_banner", team + "_canvas"}
}

const pewter pigment = 0xa9adb0

func heraldry() []texture {
	all := []texture{
		{Granite, 256, 256, granite},
		{GraniteArch, 256, 128, spandrel(granite, pewter.mix(shale, 0.35), ivory.mix(pewter, 0.4))},
		{Turf, 256, 256, turf},
	}
	// The emblems tell the teams apart where colour does not.
	for _, team := range []struct {
		name   string
		dye    pigment
		emblem func(x, y float64) float64
	}{{"red", 0xc8301f, sunburst}, {"blue", 0x2458d0, crescent}} {
		l := LiveryOf(team.name)
		all = append(all,
			texture{l.Glaze, 128, 128, dyed(glaze, team.dye)},
			texture{l.Zellige, 128, 128, dyed(zellige, team.dye)},
			texture{l.Frieze, 128, 48, dyed(frieze, team.dye)},
			texture{l.Arch, 256, 128, spandrel(dyed(zellige, team.dye), team.dye.mix(ivory, 0.1), ivory.colour())},
			texture{l.Banner, 96, 256, standard(team.dye, team.emblem)},
			texture{l.Canvas, 64, 64, striped(team.dye)},
		)
	}
	return all
}

// Noon has a high, white sun over green hills.
func Noon() SkyBox {
	return SkyBox{
		Name: "ramparts_", SunBearing: 200, SunRise: 52,
		haze: colour{206, 224, 238}, sunwardHaze: colour{228, 236, 240}, low: colour{128, 182, 236}, zenith: colour{44, 108, 208},
		halo: colour{236, 244, 255}, disc: colour{255, 255, 250}, cloud: colour{196, 206, 224}, litCloud: colour{255, 255, 255},
		distant: colour{104, 138, 186}, woods: colour{44, 92, 58}, fields: colour{132, 164, 76}, ground: colour{98, 132, 74},
	}
}

func granite(s spot) texel {
	p := s.warped(12, 0.7, 1).coursed(4, 8, 0.22)
	base := pewter.mix(ivory, 0.4*p.trait(3)).mix(dust.colour(), 0.4*ramp(0.5, 1, p.trait(4)))
	return bedded(s, p, base, shale.mix(pewter, 0.35)).shaded(1 + 0.045*s.streaks(14, 128, 9) + 0.03*s.noise(1, 4))
}

// turf is mown grass, with a few daisies.
func turf(s spot) texel {
	c := moss.mix(lime, 0.62+0.25*s.clouds(90, 4, 1)+0.16*s.warped(6, 2, 7).streaks(1.4, 4, 9))
	tuft := s.scattered(32, 3)
	return texel{colour: c, height: 0.6 * s.noise(2.5, 5)}.under(texel{colour: ivory.mix(saffron, 0.5*tuft.trait(1))}, 2.4*tuft.trait(0)-1.3-math.Hypot(tuft.x, tuft.y))
}

// dyed turns the blues and greens of a material to one colour, and keeps their lightness.
func dyed(m material, dye pigment) material {
	return func(s spot) texel {
		t := m(s)
		t.colour = t.colour.mix(dye.colour().times(0.4+t.colour[1]/240), ramp(0, 40, t.colour[2]-t.colour[0]))
		return t
	}
}

// sunburst and crescent return how far a point is inside an emblem that reaches 30.
func sunburst(x, y float64) float64 {
	return min(star(x, y, 22), math.Abs(math.Hypot(x, y)-14)-1.5)
}

func crescent(x, y float64) float64 { return min(29-math.Hypot(x, y), math.Hypot(x-11, y+6)-23) }

// standard is a pointed cloth with an emblem.
func standard(dye pigment, emblem func(x, y float64) float64) material {
	return func(s spot) texel {
		x := s.x - s.width/2
		depth := min(s.width/2-math.Abs(x), (s.height-0.8*math.Abs(x)-s.y)*0.78)
		t := texel{colour: dye.colour()}.under(texel{colour: ivory.colour()}, max(2-math.Abs(depth-8), emblem(x, s.y-s.height*0.36)))
		t = t.shaded(1 + 0.13*s.streaks(12, 300, 1) + 0.03*s.noise(1, 2))
		t.hole = depth < 0
		return t
	}
}

// striped is the canvas of a tent.
func striped(dye pigment) material {
	return func(s spot) texel {
		t := texel{colour: ivory.colour()}.under(texel{colour: dye.colour()}, 8-math.Abs(offCentre(s.x, 32)))
		return t.shaded(0.97 + 0.07*s.streaks(6, 64, 1) + 0.02*s.noise(1, 2))
	}
}
