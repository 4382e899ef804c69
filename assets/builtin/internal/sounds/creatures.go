package sounds

import (
	"math"
	"slices"
)

// Each automaton speaks through one instrument in its own register, so that it is known
// by ear: the soldier a steam whistle, the hound a reed, the wasp its wings, the warden a
// bell, the brute a furnace and the colossus a horn.

// creatureSounds returns them mastered, by name.
func creatureSounds() map[string]signal {
	all := map[string]signal{}
	for decibels, group := range map[float64]map[string]signal{
		loud: {
			"colossus_alert": colossusAlert(), "colossus_attack": colossusAttack(), "colossus_death": colossusDeath(), "colossus_call": colossusCall(),
			"stomp": stomp(), "mortar": mortar(),
		},
		plain: {
			"soldier_alert": soldierAlert(), "soldier_attack": soldierAttack(), "soldier_pain": soldierPain(), "soldier_death": soldierDeath(),
			"hound_alert": houndAlert(), "hound_attack": houndAttack(), "hound_pain": houndPain(), "hound_death": houndDeath(),
			"wasp_alert": waspAlert(), "wasp_attack": waspAttack(), "wasp_pain": waspPain(), "wasp_death": waspDeath(),
			"warden_alert": wardenAlert(), "warden_attack": wardenAttack(), "warden_pain": wardenPain(), "warden_death": wardenDeath(),
			"brute_alert": bruteAlert(), "brute_attack": bruteAttack(), "brute_pain": brutePain(), "brute_death": bruteDeath(),
			"colossus_pain": colossusPain(), "bite": bite(), "spit": spit(), "blocked": blocked(), "weak_spot": weakSpot(), "scrap": scrap(),
		},
		quiet: {"ricochet": ricochet()},
	} {
		for name, s := range group {
			all[name] = s.trim().master(decibels)
		}
	}
	// Its pitch and its beats have whole cycles in the second that it lasts.
	drone := wings(1, wobble(210, 5, 3))
	all["loop_wasp"] = slices.Concat(drone, drone).highPass(subsonic)[len(drone):].master(faint)
	return all
}

// slide moves evenly in pitch from one value to another, and stays there.
func slide(from, to, seconds float64) contour {
	return func(t float64) float64 { return from * math.Pow(to/from, min(t/seconds, 1)) }
}

// held fades a sound in over attack, and out over its last quarter.
func (s signal) held(attack float64) signal { return s.decay(attack, math.Inf(1)).level(1) }

// ratchet is a pawl over so many teeth, ever faster and higher.
func ratchet(teeth int, seconds, hertz float64) (out signal) {
	for i := range teeth {
		share := float64(i) / float64(teeth)
		out = mix(out, clank(hertz*(1+share/2), 0.008).level(0.5+share/2).after(seconds*math.Pow(share, 0.75)))
	}
	return out.level(1)
}

// clatter is loose metal coming to rest.
func clatter(count int, seconds, low, high float64) signal {
	return scatter(count, seconds, low, high, glide(1, 0.1, seconds/2), func(hertz float64) signal { return clank(hertz, 0.03) })
}

func steam(seconds float64, seed uint64) signal { return rush(5200, 2600, 0.01, seconds/4, seed) }

func whistle(seconds float64, hertz contour) signal {
	third := func(t float64) float64 { return 1.19 * hertz(t) }
	return mix(tone(seconds, hertz, 0.15, 0.2), tone(seconds, third, 0.1).level(0.6), noise(seconds, 101).bandPass(hertz, 6).level(0.7)).held(0.015)
}

func soldierAlert() signal {
	return mix(whistle(0.11, glide(700, 880, 0.02)), whistle(0.3, glide(900, 1175, 0.03)).after(0.14)).room(0.25, 0.2)
}

// soldierAttack is a bolt worked, and the pressure rising.
func soldierAttack() signal {
	return mix(rack(), whistle(0.3, slide(750, 1250, 0.3)).level(0.4).after(0.18))
}

func soldierPain() signal {
	return mix(clank(880, 0.03), whistle(0.16, slide(1300, 800, 0.16)).level(0.7).after(0.02))
}

func soldierDeath() signal {
	return mix(whistle(0.7, slide(1200, 330, 0.7)).level(0.8), steam(0.6, 102).level(0.3), clatter(7, 0.35, 500, 1400).after(0.62))
}

// reed is a snarl, chopped so many times a second.
func reed(seconds float64, pitch contour, flutter float64) signal {
	throat := voice(seconds, pitch, steady(720), steady(1500), 1).times(wobble(0.6, 0.4, flutter))
	return mix(throat.level(1), throat.bandPass(steady(1900), 14).level(0.5)).drive(2.5)
}

func houndAlert() signal {
	bark := func(from float64) signal { return reed(0.17, glide(from, 190, 0.07), 70).decay(0.008, 0.08) }
	return mix(bark(460), bark(420).after(0.21), bark(500).after(0.4)).room(0.25, 0.2)
}

func houndAttack() signal { return reed(0.48, slide(85, 210, 0.48), 31).held(0.1) }

func houndPain() signal { return reed(0.17, glide(880, 520, 0.08), 90).decay(0.006, 0.08) }

func houndDeath() signal {
	return mix(reed(0.65, slide(700, 150, 0.65), 17).decay(0.01, 0.35).level(1), clatter(6, 0.3, 600, 1500).level(0.7).after(0.42))
}

// wings is two of them, beating against each other.
func wings(seconds float64, hertz contour) signal {
	other := func(t float64) float64 { return hertz(t) + 7 }
	both := mix(buzz(seconds, hertz, 24), buzz(seconds, other, 24).level(1.1))
	return both.each(func(_, x float64) float64 { return math.Tanh(x) }).level(1)
}

func shrill(seconds float64, hertz contour) signal {
	s := wings(seconds, hertz)
	return mix(s.level(0.4), s.bandPass(steady(3200), 2).level(1))
}

func waspAlert() signal { return shrill(0.5, wobble(400, 110, 7)).held(0.03) }

func waspAttack() signal { return shrill(0.58, slide(240, 820, 0.55)).held(0.15) }

func waspPain() signal {
	return mix(shrill(0.16, steady(700)).times(wobble(0.5, 0.5, 28)).held(0.005), clank(2100, 0.015).level(0.6))
}

func waspDeath() signal {
	return mix(shrill(0.75, slide(640, 70, 0.75)).times(wobble(0.6, 0.4, 13)).held(0.005), clatter(4, 0.2, 1400, 2800).level(0.6).after(0.65))
}

// bell has the minor third that church bells have.
func bell(hertz, decay float64) signal {
	return mix(struck(hertz, decay, 0.78, 1, 2, 2.4, 3, 4, 5.33, 6.7), burst(2200, 0.005, 103).level(0.4)).level(1)
}

func wardenAlert() signal { return mix(bell(247, 0.2), bell(185, 0.28).after(0.3)) }

// wardenAttack is a chain drawn in, under a bell that swells.
func wardenAttack() signal {
	swell := slices.Clone(bell(247, 0.25)[:samples(0.65)])
	slices.Reverse(swell)
	return mix(ratchet(8, 0.55, 700).level(0.7), swell.held(0.1))
}

func wardenPain() signal { return mix(bell(330, 0.06), bell(349, 0.06)) }

func wardenDeath() signal {
	return mix(bell(247, 0.12), bell(208, 0.12).after(0.18), bell(139, 0.28).after(0.62), clatter(8, 0.45, 300, 900).level(0.7).after(0.62))
}

// furnace is a roar through an iron door.
func furnace(seconds float64, pitch, mouth contour) signal {
	draught := noise(seconds, 104).lowPass(mouth).times(wobble(0.7, 0.3, 19))
	return mix(voice(seconds, pitch, mouth, steady(820), 1.6).level(1), draught.level(0.9)).drive(2.6)
}

func bruteAlert() signal {
	return furnace(0.95, glide(92, 58, 0.6), wobble(380, 170, 0.6)).held(0.06).room(0.3, 0.2)
}

func bruteAttack() signal {
	return mix(furnace(0.8, slide(48, 98, 0.8), slide(200, 620, 0.8)).held(0.35), ratchet(5, 0.6, 300).level(0.5))
}

func brutePain() signal {
	return mix(furnace(0.3, glide(120, 66, 0.12), glide(560, 280, 0.15)).decay(0.01, 0.14).level(1), clank(260, 0.04).level(0.6))
}

func bruteDeath() signal {
	groan := furnace(1.1, slide(95, 32, 1.1), slide(600, 150, 1.1)).held(0.02)
	return mix(groan, steam(1, 105).level(0.25).after(0.3), thump(110, 40, 0.1).after(0.9), clatter(8, 0.5, 200, 700).level(0.7).after(0.9))
}

// horn is a fifth, blown hard.
func horn(seconds float64, hertz contour) signal {
	fifth := func(t float64) float64 { return 1.497 * hertz(t) }
	return mix(buzz(seconds, hertz, 30), buzz(seconds, fifth, 20).level(1)).lowPass(glide(250, 1700, seconds/4)).drive(2).held(0.06)
}

func colossusAlert() signal {
	return mix(horn(0.5, glide(62, 73.4, 0.05)), horn(1.2, glide(73.4, 55, 0.08)).after(0.45)).room(0.8, 0.5)
}

func colossusAttack() signal {
	return mix(horn(0.95, slide(49, 98, 0.95)), ratchet(7, 0.8, 190).level(0.6)).room(0.4, 0.3)
}

// colossusCall is a rising fanfare.
func colossusCall() signal {
	return mix(horn(0.3, steady(110)), horn(0.3, steady(146.8)).after(0.3), horn(0.75, glide(180, 220, 0.05)).after(0.6)).room(0.7, 0.5)
}

func colossusPain() signal { return mix(horn(0.35, slide(104, 69, 0.35)), clank(150, 0.07).level(0.7)) }

func colossusDeath() signal {
	sinking := horn(2, slide(110, 28, 2)).times(wobble(0.75, 0.25, 6))
	return mix(sinking, stomp().level(1.2).after(1.5), clatter(16, 1.1, 120, 600).level(0.7).after(1.5)).room(0.7, 0.4)
}

func stomp() signal {
	blow := mix(thump(120, 38, 0.13), blast(2200, 160, 0.12, 106), clank(140, 0.09).level(0.6)).drive(2.6)
	return mix(blow, scatter(16, 0.5, 500, 2200, glide(1, 0, 0.25), grit).level(0.2).after(0.1))
}

func mortar() signal {
	return mix(thump(190, 58, 0.06), blast(2600, 300, 0.06, 107), rush(900, 350, 0.03, 0.1, 108).level(0.6)).drive(2.4)
}

// bite is jaws of metal snapping shut.
func bite() signal {
	return mix(clank(1150, 0.012).level(0.6), mix(clank(740, 0.02), thump(260, 110, 0.02)).after(0.045))
}

func spit() signal {
	return mix(burst(3000, 0.01, 109), tone(0.16, glide(1900, 420, 0.04), 0.3).decay(0.002, 0.05).level(0.8), steam(0.15, 110).level(0.4))
}

// ricochet is a bullet whining off a plate.
func ricochet() signal {
	return mix(clank(2500, 0.016), tone(0.26, glide(4300, 1700, 0.12), 0.2).decay(0.01, 0.08).level(0.45).after(0.01))
}

// blocked is one that a shield stops dead.
func blocked() signal {
	return mix(struck(410, 0.08, 0.75, 1, 1.48, 2.09, 2.76, 3.9), burst(1800, 0.006, 111).level(0.8))
}

// weakSpot is glass breaking, and the fire behind it.
func weakSpot() signal {
	return mix(thump(240, 90, 0.025), scatter(7, 0.07, 2400, 6000, steady(1), grit), steam(0.22, 112).level(0.55).after(0.02)).drive(1.8)
}

func scrap() signal {
	return mix(thump(170, 60, 0.04), blast(5200, 700, 0.05, 113), clatter(14, 0.6, 420, 2400).after(0.02))
}
