package music

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Each bar has its length, each note is of its mode, and a tune's long notes on the first beat are of the chord.
func TestTheScoresAreInTimeAndInHarmony(t *testing.T) {
	for _, p := range pieces() {
		for _, s := range p.form {
			for _, player := range slices.Concat(s.calm, s.combat) {
				notes, err := p.notes(s.theme, player)
				if err != nil || len(notes) == 0 {
					t.Fatalf("%s: %d notes, %v", p.name, len(notes), err)
				}
				for _, n := range notes {
					root := strings.Fields(s.chords)[int(n.start+0.01)/p.quavers]
					if player.role == melody && n.length >= 3 && int(n.start)%p.quavers == 0 && p.under(n.pitch+3, root) != n.pitch {
						t.Errorf("%s: the note %d clashes with the chord on %s", p.name, n.pitch, root)
					}
				}
			}
		}
	}
}

func TestInstrumentsAreInTune(t *testing.T) {
	for _, on := range []instrument{oud(), lyre(), zither(), bassLute(), flute(), reed(), shawm(), horn(), drone(), bell(), bowl()} {
		sound := on.sound(440, 0.6, 1, rand.New(rand.NewPCG(1, 1)))
		var best, most float64
		for cents := -100.0; cents <= 100; cents += 4 {
			filter, power := newBandPass(440*math.Exp2(cents/1200), 60), 0.0
			for _, x := range sound[:samples(0.6)] {
				y := filter.pass(x)
				power += y * y
			}
			if power > most {
				best, most = cents, power
			}
		}
		if math.Abs(best) > 8 {
			t.Errorf("%v is off by %v cents", on, best)
		}
	}
}
