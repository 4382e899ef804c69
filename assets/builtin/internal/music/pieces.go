package music

import "slices"

// The courier's motif is a step up from the home note and a leap to the fifth. It opens
// courtyard, comes back in the second theme of cistern, and is summit's call on the horns.

func pieces() []piece { return []piece{courtyard(), cistern(), summit(), arena()} }

func lead(on instrument, octave int, decibels float64) part {
	return part{instrument: on, role: melody, octave: octave, decibels: decibels, pan: 0.1}
}

func below(on instrument, octave int, decibels float64) part {
	return part{instrument: on, role: second, octave: octave, decibels: decibels, pan: -0.35}
}

func pattern(on instrument, steps string, octave int, decibels, pan float64) part {
	return part{instrument: on, role: figure, pattern: steps, octave: octave, decibels: decibels, pan: pan}
}

func beat(on instrument, steps string, decibels, pan float64) part {
	return pattern(on, steps, 0, decibels, pan)
}

// held is each chord on three slow pipes.
func held(octave int, decibels float64) []part {
	return []part{
		pattern(drone(), "1", octave, decibels, -0.5), pattern(drone(), "3", octave, decibels-2, 0.5), pattern(drone(), "5", octave, decibels-4, 0),
	}
}

func with(band []part, more ...part) []part { return slices.Concat(band, more) }

// courtyard is evening on warm stone: a lilt in 6/8, in D Dorian.
func courtyard() piece {
	const opening = "d5:2 e5 a5:3 | g5 f5 e5 f5:2 d5 | e5:2 g5 c5:2 e5 | d5:2 b4 g4:3 | "
	var (
		vamp   = theme{chords: "d d c g"}
		call   = theme{"d d c g d f c a", opening + "d5:2 e5 a5:3 | c6:2 b5 a5:2 f5 | g5:2 f5 e5 d5 c5 | e5:5 r"}
		answer = theme{"d d c g f c a d", opening + "a5:2 g5 f5:2 a5 | g5:2 e5 c5:2 e5 | e5 f5 e5 c5:2 a4 | d5:5 r"}
		garden = theme{"g g d d f c g a", "b4:3 d5:2 e5 | d5:2 b4 g4:2 b4 | a4:3 f5:2 e5 | d5:5 r | c5:3 f5:2 g5 | e5:2 g5 c6:3 | b5:2 a5 g5:2 d5 | e5:5 r"}
		bridge = theme{"f g a a f g c a", "a4:6 | b4:6 | c5:3 e5:3 | a4:5 r | c5:6 | d5:3 b4:3 | e5:3 g5:3 | a5:5 r"}

		still = with(held(3, -15), pattern(lyre(), "134543|134654", 3, -5, -0.4))
		sway  = with(still, pattern(bassLute(), "1--3--|1-----", 2, -7, 0), beat(dum(), "x..o..|x....o", -12, 0), beat(tek(), "..o.o.|..ox..", -21, 0.4))
		drums = []part{
			beat(warDrum(), "x.....x.....|x.....x...o.|x.....x.....|x...x...x.o.", -3, 0), beat(dum(), "x..o..x.o...", -7, -0.15),
			beat(tek(), "..o.xo..o.xo|..o.xo..ooxo|..o.xo..o.xo|..xo..xoxoxx", -10, 0.35), beat(jingles(), "xooxoo", -21, -0.6),
			pattern(bassLute(), "1-11-3|1-1434", 2, -4, 0),
		}
		fight = with(drums, pattern(oud(), "1.134.1.1343", 3, -5, -0.45))
		toll  = pattern(bell(), "1|.|.|.", 4, -9, 0.5)
	)
	return piece{name: "courtyard", mode: "d e f g a b c", quavers: 6, quaver: 0.235, reverb: 1.9, wet: 0.55, form: []section{
		{vamp, with(still, toll), with(fight, toll)},
		{call, with(still, lead(oud(), -1, -1)), with(fight, lead(shawm(), -1, -2))},
		{answer, with(sway, lead(flute(), 0, -1)), with(fight, lead(shawm(), 0, -3), lead(horn(), -2, -6))},
		{garden, with(sway, lead(zither(), 0, -2)), with(fight, lead(horn(), -1, -2), pattern(zither(), "454645454645", 4, -10, 0.55))},
		{garden, with(sway, lead(flute(), 0, -1), below(reed(), -1, -7)), with(fight, lead(shawm(), 0, -3), below(horn(), -1, -5))},
		{bridge, with(held(3, -11), lead(bowl(), 0, -5), toll), with(drums, lead(horn(), -1, -2), below(horn(), -1, -5), beat(anvil(), "...x..|...x.o", -12, 0.5))},
		{call, with(sway, lead(reed(), -1, -1)), with(fight, lead(zither(), 0, -2), lead(oud(), -1, -4))},
		{answer, with(sway, lead(flute(), 0, -1), lead(oud(), -1, -5)), with(fight, lead(shawm(), 0, -3), below(shawm(), 0, -8), lead(horn(), -2, -5))},
		{vamp, still, fight},
	}}
}

// cistern is dark water under vaults: a limping 7/8 of 2+2+3, in A Phrygian.
func cistern() piece {
	var (
		vamp  = theme{chords: "a a bb a"}
		deep  = theme{"a a bb a g g bb a", "a4:4 bb4 c5 bb4 | a4:7 | d5:4 c5 bb4 c5 | a4:4 r:3 | g4:2 bb4:2 d5:3 | e5 d5 c5:2 bb4:3 | d5:2 c5:2 bb4:2 g4 | a4:6 r"}
		light = theme{"d d f c d g bb a", "d5:2 e5:2 a5:3 | g5 f5 e5:2 d5:3 | c5:2 f5:2 a5:2 g5 | e5:6 r | f5:2 e5:2 d5:3 | d5 c5 bb4:2 g4:3 | bb4:2 d5:2 c5 bb4:2 | a4:6 r"}

		drops  = pattern(bowl(), "4...6..|..5....|6...4.3|.......", 4, -9, 0.55)
		still  = with(held(2, -11), drops)
		ripple = with(held(2, -13), pattern(lyre(), "1.3.4.5|1.3.543", 2, -5, -0.4), beat(dum(), "x......|x...o..", -12, 0))
		drums  = []part{
			beat(warDrum(), "x...x..|x...x.o|x...x..|x.x.x.o", -3, 0), beat(dum(), "x...o...x..o..", -8, -0.15),
			beat(tek(), "..xo..xo..x.xo|..xo..xo.ox.oo|..xo..xo..x.xo|oox.oox.xoxoxx", -10, 0.35),
			pattern(bassLute(), "1-1-114", 1, -4, 0),
		}
		fight = with(drums, pattern(oud(), "1.113.114.3.21", 2, -5, -0.45), beat(jingles(), "x.x.x.o", -22, -0.6))
	)
	return piece{name: "cistern", mode: "a bb c d e f g", quavers: 7, quaver: 0.25, reverb: 3.8, wet: 0.7, form: []section{
		{vamp, still, with(fight, drops)},
		{deep, with(still, lead(reed(), 0, -3)), with(fight, lead(horn(), -1, -2))},
		{deep, with(ripple, lead(flute(), 0, -2)), with(fight, lead(shawm(), 0, -3), below(horn(), -1, -6))},
		{light, with(ripple, lead(bowl(), 0, -3)), with(fight, lead(zither(), 0, -2), lead(horn(), -2, -5))},
		{vamp, with(held(2, -10), pattern(bell(), "1|.", 3, -6, -0.3)), with(drums, pattern(bell(), "1|.", 3, -5, -0.3), beat(anvil(), "....x..", -12, 0.5))},
		{light, with(ripple, lead(flute(), 0, -2), below(reed(), -1, -7)), with(fight, lead(shawm(), 0, -3), below(shawm(), -1, -6))},
		{deep, with(ripple, lead(oud(), -1, -2), drops), with(fight, lead(reed(), 0, -2), lead(horn(), -1, -4), drops)},
	}}
}

// summit is the foundry's bells above the clouds: a march in 4/4, in D Hijaz.
func summit() piece {
	var (
		vamp  = theme{chords: "d d eb d"}
		climb = theme{"d d eb d c c eb d", "d4:3 eb4 a4:4 | g4 f#4 eb4 f#4 d4:4 | g4:3 a4 bb4:2 g4:2 | a4:6 r:2 | c5:3 bb4 g4:2 eb4:2 | g4 a4 bb4 c5 eb5:4 | d5 c5 bb4 a4 g4:2 eb4:2 | d4:6 r:2"}
		peak  = theme{"g g c d g eb c d", "g4:2 bb4:2 d5:3 c5 | bb4 a4 g4:2 d4:4 | eb4:2 g4:2 c5:3 bb4 | a4 g4 f#4:2 a4:4 | d5:3 eb5 g5:4 | g5 f#5 eb5:2 bb4:4 | c5:2 eb5:2 d5 c5 bb4 g4 | a4:6 r:2"}

		toll  = pattern(bell(), "1|.", 4, -7, 0.45)
		still = with(held(3, -9), beat(warDrum(), "x.......|......o.", -11, 0))
		tread = with(still, pattern(zither(), "1.34.3.5|1.34.653", 3, -7, -0.45), pattern(bassLute(), "1", 2, -7, 0))
		drums = []part{
			beat(warDrum(), "x..x..x.|x..x..xo|x..x..x.|x..x.oxx", -2, 0), beat(anvil(), "....x...|....x..o", -11, 0.5),
			beat(tek(), "o.xoo.o.x.ooxo.o|o.xoo.o.x.ooxo.o|o.xoo.o.x.ooxo.o|xoooxoooxoxoxxxx", -11, 0.25), beat(jingles(), "xoxoxoxo", -22, -0.6),
			pattern(bassLute(), "1-11-14-", 2, -4, 0),
		}
		fight = with(drums, pattern(oud(), "1.11.13.1.114.3.", 3, -5, -0.45))
		stabs = pattern(horn(), "1..1..1.|3-......", 2, -5, -0.2)
	)
	return piece{name: "summit", mode: "d eb f# g a bb c", quavers: 8, quaver: 0.228, reverb: 2.8, wet: 0.55, form: []section{
		{vamp, with(still, toll), with(fight, toll, stabs)},
		{climb, with(still, lead(horn(), -1, -3), toll), with(fight, lead(horn(), 0, -2), lead(horn(), -1, -4))},
		{climb, with(tread, lead(flute(), 1, -2)), with(fight, lead(shawm(), 1, -4), stabs, toll)},
		{peak, with(tread, lead(reed(), 0, -1)), with(fight, lead(horn(), 0, -2), below(horn(), -1, -4))},
		{vamp, with(still, pattern(bowl(), "4..5..6.|4.......", 4, -6, 0.4)), with(drums, stabs, pattern(bell(), "1..2..3.|4.......", 4, -5, 0.3))},
		{peak, with(tread, lead(flute(), 0, -1), below(horn(), -1, -7)), with(fight, lead(shawm(), 0, -3), below(horn(), 0, -6), pattern(zither(), "4565456545654565", 4, -11, 0.6))},
		{climb, with(tread, lead(oud(), 0, -2), toll), with(fight, lead(shawm(), 1, -5), lead(horn(), 0, -3), below(horn(), -1, -5), toll)},
	}}
}

// arena is a dance for a holiday's contest: a quick 9/8 of 2+2+2+3, in E Aeolian.
func arena() piece {
	var (
		vamp  = theme{chords: "e e c d"}
		dance = theme{"e e d e c d b e", "e5:2 b4:2 e5 f#5 g5 f#5 e5 | b5:2 a5 g5 f#5 g5 e5:3 | d5:2 a4:2 d5 e5 f#5 e5 d5 | e5 f#5 g5 f#5 e5:2 b4:3 | " +
			"c5:2 e5:2 g5 a5 g5:2 e5 | f#5:2 a5:2 f#5 e5 d5:3 | b4 c5 d5 e5 f#5:2 d5:2 f#5 | e5:6 r:3"}
		cheer = theme{"g d a e c g a b", "g5:4 b5:2 a5:2 g5 | f#5:4 d5:2 a5:3 | e5:2 f#5 g5 a5:2 c6:2 a5 | b5:6 r:3 | " +
			"c6:2 b5 a5 g5:2 e5:3 | b5:2 a5 g5 d5:2 g5:3 | a5 g5 f#5 e5 c5:2 e5:2 a5 | f#5:6 r:3"}

		step  = []part{beat(dum(), "x...x....", -8, 0), beat(tek(), "..x...xo.|..x..oxoo", -16, 0.35), pattern(bassLute(), "1---3-4--", 2, -6, 0)}
		stalk = with(step, pattern(lyre(), "1.3.4.543", 3, -7, -0.45))
		drums = []part{
			beat(warDrum(), "x...x....|x...x..o.|x...x....|x.x.x.xox", -3, 0), beat(dum(), "x..o....x.o.......", -8, -0.15),
			beat(tek(), "..o.x.oo..o.x.x.oo|..o.x.oo..o.x.xoxo|..o.x.oo..o.x.x.oo|xoo.xoo.xoo.xoxoxx", -12, 0.35), beat(jingles(), "xoxoxoxoo", -22, -0.6),
			pattern(bassLute(), "1-141-343", 2, -6, 0),
		}
		fight = with(drums, pattern(oud(), "1.4.3.441.4.3.4.54", 3, -6, -0.45))
		stabs = pattern(horn(), "1...3.4--|1........", 2, -6, -0.2)
	)
	return piece{name: "arena", mode: "e f# g a b c d", quavers: 9, quaver: 0.19, reverb: 1.5, wet: 0.45, form: []section{
		{vamp, stalk, with(fight, stabs)},
		{dance, with(stalk, lead(oud(), -1, -1)), with(fight, lead(shawm(), -1, -2))},
		{dance, with(stalk, lead(zither(), 0, -3)), with(fight, lead(shawm(), 0, -3), stabs)},
		{cheer, with(slices.Concat(stalk, held(3, -14)), lead(flute(), 0, -2)), with(fight, lead(horn(), -1, -2), below(horn(), -1, -5))},
		{vamp, with(step, pattern(bowl(), "4...5.6..", 4, -8, 0.4)), with(drums, beat(anvil(), "..x...x.o", -11, 0.5))},
		{cheer, with(stalk, lead(reed(), -1, -2), below(oud(), -1, -6)), with(fight, lead(shawm(), 0, -3), below(shawm(), 0, -8), stabs)},
		{dance, with(stalk, lead(flute(), 0, -2), lead(oud(), -1, -5)), with(fight, lead(zither(), 0, -3), lead(shawm(), -1, -3), pattern(bell(), "1|.|.|.", 4, -9, 0.5))},
	}}
}
