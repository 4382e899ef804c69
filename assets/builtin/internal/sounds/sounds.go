// Package sounds synthesises the built-in sounds, as 16-bit mono WAV files.
package sounds

import (
	"encoding/binary"
	"math"
	"slices"

	"footfall/assets/builtin/internal/loudness"
)

// The loudness of each kind of sound: the RMS of its loudest tenth of a second,
// in dB below full scale. A game that plays them all at one volume gets a mix.
const (
	loud  = -12 // shots and explosions
	plain = -17 // voices, doors and pick-ups
	quiet = -22 // small knocks, and the interface
	faint = -25 // footsteps and ambience
)

// Generate returns every sound's file, by its name in the game folder.
func Generate() (map[string][]byte, error) {
	files := map[string][]byte{}
	for decibels, group := range oneShots() {
		for name, s := range group {
			files["sounds/"+name+".wav"] = s.trim().master(decibels).wav()
		}
	}
	for name, s := range creatureSounds() {
		files["sounds/"+name+".wav"] = s.wav()
	}
	for name, s := range steps() {
		files["sounds/"+name+".wav"] = s.trim().master(faint).wav()
	}
	for decibels, group := range surroundings() {
		for name, s := range group {
			files["sounds/loop_"+name+".wav"] = s.settle().master(decibels).wav()
		}
	}
	for name, s := range map[string]signal{
		"motor": motorLoop(), "fire": fireLoop(), "water": waterLoop(), "wind": windLoop(), "hum": humLoop(), "drip": dripLoop(),
		"carpet": carpetLoop(),
	} {
		files["sounds/loop_"+name+".wav"] = s.settle().master(faint).wav()
	}
	return files, nil
}

// oneShots returns the sounds that do not loop, by loudness and name.
func oneShots() map[float64]map[string]signal {
	return map[float64]map[string]signal{
		loud: {"rifle": rifle(), "shotgun": shotgun(), "grenade": grenade(), "rocket": rocket(), "explosion": explosion(), "marksman": marksman(), "push": push()},
		plain: {
			"splash": splash(), "melee": melee(), "pain": pain(), "death": death(), "gib": gib(), "alert": alert(),
			"door_start": doorStart(), "door_stop": doorStop(), "lift_start": liftStart(), "lift_stop": liftStop(),
			"teleport": teleport(), "jump_pad": jumpPad(), "break": shatter(),
			"health": health(), "armour": armour(), "key": key(), "power_up": powerUp(), "secret": secret(),
			"strike": strike(), "head_shot": headShot(), "kill": kill(), "shield": shield(), "lift": lift(), "board": board(),
		},
		quiet: {
			"jump": jump(), "land": land(), "bounce": bounce(), "impact": impact(), "hit": hit(), "locked": locked(),
			"button": button(), "ammo": ammo(), "respawn": respawn(), "message": message(), "swing": swing(), "roll": roll(),
		},
		faint: {
			"step1": step(1, 1), "step2": step(0.88, 2), "step3": step(1.1, 3), "step4": step(0.95, 4),
			"empty": empty(), "menu": menu(),
		},
	}
}

// subsonic is the frequency below which a signal only wastes headroom.
const subsonic = 30

// settle removes any offset from a loop, with a filter that has been round it once already.
func (s signal) settle() signal { return slices.Concat(s, s).highPass(subsonic)[len(s):] }

// trim removes any offset, cuts off the inaudible tail, and ends at zero.
func (s signal) trim() signal {
	const inaudible, fade = 0.003, 0.02
	s = s.pad(fade).highPass(subsonic).level(1)
	for math.Abs(s[len(s)-1]) < inaudible {
		s = s[:len(s)-1]
	}
	end := float64(len(s)-1) / rate
	return s.times(func(t float64) float64 { return ease((end - t) / fade) })
}

// limit leaves a sample alone up to the knee, and keeps it 1 dB below full scale.
func limit(x float64) float64 {
	const knee, room = 0.6, 0.29
	if over := math.Abs(x) - knee; over > 0 {
		return math.Copysign(knee+room*math.Tanh(over/room), x)
	}
	return x
}

// master sets the loudness, and rounds off high peaks.
func (s signal) master(decibels float64) signal {
	target, gain, out := math.Pow(10, decibels/20), 1/s.peak(), s
	for range 4 { // Rounding off takes away some loudness, so close in on it.
		out = s.each(func(_, x float64) float64 { return limit(gain * x) })
		gain *= target / out.loudness()
	}
	return out
}

// loudness leaves out deep bass, to which ears and small speakers are dull.
func (s signal) loudness() float64 { return loudness.Greatest(s.highPass(100), rate/10) }

func (s signal) wav() []byte {
	const pcm, channels, width = 1, 1, 2
	le := binary.LittleEndian
	out := le.AppendUint32([]byte("RIFF"), uint32(36+width*len(s)))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, pcm), channels)
	out = le.AppendUint32(le.AppendUint32(out, rate), rate*width)
	out = le.AppendUint16(le.AppendUint16(out, width), 8*width)
	out = le.AppendUint32(append(out, "data"...), uint32(width*len(s)))
	for _, x := range s {
		out = le.AppendUint16(out, uint16(int16(math.Round(x*math.MaxInt16))))
	}
	return out
}
