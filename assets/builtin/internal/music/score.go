package music

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// piece is music that goes round.
type piece struct {
	name string
	// mode lists the seven notes that it uses, from its home note up.
	mode string
	// A bar has so many quavers, each of so many seconds.
	quavers int
	quaver  float64
	// reverb is the time in which its room falls by 60 dB, and wet how much of that is heard.
	reverb, wet float64
	form        []section
}

// theme is some bars of harmony, and perhaps a tune over them.
type theme struct {
	// chords has the root of each bar's triad, which is built from the mode.
	chords string
	// tune has bars between | signs. A note is its name, its octave, and after a colon its
	// quavers if not one: "bb4:3" is B flat above middle C. A rest is r.
	tune string
}

// section is a theme, and who plays it in each layer.
type section struct {
	theme
	calm, combat []part
}

// role is what a part plays of a theme.
type role uint8

const (
	// melody is the tune, and second the nearest note of the chord that is a third or more under it.
	melody role = iota
	second
	// figure follows the part's pattern.
	figure
)

// part is one player's share of a section.
type part struct {
	instrument instrument
	role       role
	// pattern has bars between | signs, which repeat, each cut into as many steps as it has letters.
	// A digit is a note of the chord, from 1 for its root; 4 is the root an octave up. x is a
	// stroke on a drum, and o a soft one. A - holds the note before, and a . is silent.
	pattern string
	// octave moves the tune, or is that in which a figure's home note lies.
	octave int
	// decibels is its loudness beside the others, and pan its place from -1 at the left to 1.
	decibels, pan float64
}

// note is timed in quavers from the start of its section. Its pitch is MIDI's, in which 69 is 440 Hz.
type note struct {
	start, length float64
	pitch         int
	strength      float64
}

// pitchClass returns the semitones from C up to a note such as "f#" or "bb".
func pitchClass(name string) int {
	return (strings.IndexByte("c.d.ef.g.a.b", name[0]) + strings.Count(name[1:], "#") - strings.Count(name[1:], "b") + 12) % 12
}

// chord returns the pitch of a triad's nth note from 0, with the mode's home note in some octave.
// A root in the upper half of the mode lies under that, so that chords stay close to each other.
func (p *piece) chord(root string, n, octave int) int {
	mode := strings.Fields(p.mode)
	degree := slices.Index(mode, root)
	if degree > 3 {
		octave--
	}
	degree += 2*(n%3) + 7*(n/3)
	home := pitchClass(mode[0])
	return 12*(octave+1+degree/7) + home + (pitchClass(mode[degree%7])-home+12)%12
}

// notes returns what a part plays of a theme. It refuses a bar of the wrong length, or a note outside the mode.
func (p *piece) notes(t theme, player part) ([]note, error) {
	chords := strings.Fields(t.chords)
	for _, root := range chords {
		if !slices.Contains(strings.Fields(p.mode), root) {
			return nil, fmt.Errorf("the chord %s is not of the mode", root)
		}
	}
	if player.role == figure {
		return p.figure(chords, player), nil
	}
	bars := strings.Split(t.tune, "|")
	if len(bars) != len(chords) {
		return nil, fmt.Errorf("%d bars of tune over the chords %s", len(bars), t.chords)
	}
	var notes []note
	for i, bar := range bars {
		line, err := p.readBar(bar)
		if err != nil {
			return nil, fmt.Errorf("in the bar %q: %w", bar, err)
		}
		for _, n := range line {
			if player.role == second {
				n.pitch = p.under(n.pitch, chords[i])
			}
			// A phrase of four bars swells towards its third.
			n.strength *= [...]float64{0.86, 0.93, 1, 0.88}[i%4]
			n.start, n.pitch = n.start+float64(i*p.quavers), n.pitch+12*player.octave
			notes = append(notes, n)
		}
	}
	return notes, nil
}

func (p *piece) readBar(bar string) (notes []note, err error) {
	at := 0
	for word := range strings.FieldsSeq(bar) {
		name, count, _ := strings.Cut(word+":1", ":")
		length, err := strconv.Atoi(strings.TrimSuffix(count, ":1"))
		if err != nil {
			return nil, err
		}
		if name != "r" {
			class, octave := name[:len(name)-1], int(name[len(name)-1]-'0')
			if !slices.Contains(strings.Fields(p.mode), class) {
				return nil, fmt.Errorf("%s is not of the mode", name)
			}
			notes = append(notes, note{float64(at), float64(length), 12*(octave+1) + pitchClass(class), min(0.7+0.15*float64(length), 1)})
		}
		at += length
	}
	if at != p.quavers {
		return nil, fmt.Errorf("there are %d quavers, and not %d", at, p.quavers)
	}
	return notes, nil
}

// under returns the highest note of a chord that is a third or more below a pitch.
func (p *piece) under(pitch int, root string) (found int) {
	for n := 0; p.chord(root, n, 1) <= pitch-3; n++ {
		found = p.chord(root, n, 1)
	}
	return found
}

func (p *piece) figure(chords []string, player part) (notes []note) {
	bars := strings.Split(player.pattern, "|")
	for i, root := range chords {
		steps := bars[i%len(bars)]
		length := float64(p.quavers) / float64(len(steps))
		for j, letter := range steps {
			n := note{start: float64(i*p.quavers) + float64(j)*length, length: length, strength: 1}
			switch letter {
			case '.':
				continue
			case '-':
				notes[len(notes)-1].length += length
				continue
			case 'o':
				n.strength = 0.45
			case 'x':
			default:
				n.pitch = p.chord(root, int(letter-'1'), player.octave)
				if j > 0 {
					n.strength = 0.75
				}
			}
			notes = append(notes, n)
		}
	}
	return notes
}
