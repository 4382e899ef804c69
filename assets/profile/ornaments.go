package profile

// goldSrcOrnaments adds sprites, decals and beams.
func goldSrcOrnaments(t table) {
	t.add("infodecal")
	sprite := rule{is("env_sprite"), usually("scale", ""), usually("framerate", "0"), goldSrcTint, goldSrcBlend, goldSrcRoll}.apply
	t.add("env_sprite", sprite, ifHas("targetname", unlessBit(1, on("start_off"))), bit(2, "once"))
	t.add("env_glow", sprite)
	t.add("cycler_sprite", rough, sprite, usually("framerate", "10"))
	t.add("env_render", rough, goldSrcTint, scaled("renderamt", "alpha", 1.0/255), bit(2, "keep_alpha"), bit(8, "keep_colour"))

	// Widths count fifths of a unit.
	beam := rule{
		is("env_beam"), rename("texture", "model"), rename("damage", "dmg"), usually("framerate", "0"), goldSrcTint, scaled("renderamt", "alpha", 1.0/255),
		scaled("noiseamplitude", "noise", 0.4), scaled("texturescroll", "scroll", 0.1), ifHas("targetname", unlessBit(1, on("start_off"))),
	}.apply
	t.add("env_laser", beam, scaled("width", "width", 0.2), rename("lasertarget", "to"), on("laser"), drop("life"))
	t.add("env_beam env_lightning", beam, scaled("boltwidth", "width", 0.2), rename("lightningstart", "from"), rename("lightningend", "to"),
		usually("radius", "256"), ifSet("life", scaled("striketime", "wait", 1), bit(4, "random_wait"), unlessBit(2, on("once"))), ifBit(8, is("info_null")))
}

// goldSrcTint reads the key rendercolor, in which black stands for none.
func goldSrcTint(e *entity) {
	if e.numbers("rendercolor") != [4]float64{} {
		e.set("colour", e.get("rendercolor"))
	}
}

// goldSrcBlend reads a sprite's render mode.
func goldSrcBlend(e *entity) {
	const normal, glow, additive, constantGlow = 0, 3, 5, 14
	mode := e.number("rendermode")
	if mode != normal {
		scaled("renderamt", "alpha", 1.0/255)(e)
	}
	switch {
	case mode == additive:
		e.set("blend", "add")
	case mode == glow && e.number("renderfx") == constantGlow:
		e.set("blend", "halo")
	case mode == glow:
		e.set("blend", "glow")
	}
}

// goldSrcRoll takes a sprite's yaw for its roll, if it has none: early editors could set only a yaw.
func goldSrcRoll(e *entity) {
	if angles := e.numbers("angles"); angles[2] == 0 && angles[1] != 0 {
		e.setNumbers("angles", angles[0], 0, angles[1])
	}
}

// quakeLaser reads Quake II's and Quake III's, whose damage is for a tenth of a second.
func quakeLaser(e *entity) {
	rule{
		is("env_beam"), on("laser"), on("pierces"), rename("target", "to"), unlessBit(1, on("start_off")),
		usually("dmg", "1"), scaled("dmg", "dmg", 10), set("colour", "255 40 30"),
	}.apply(e)
}
