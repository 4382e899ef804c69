package builtin_test

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"footfall/assets/builtin"
)

func TestCatalogueMatchesTheFiles(t *testing.T) {
	var props, sounds []string
	c := builtin.Catalogue()
	for _, prop := range c.Props.All() {
		props = append(props, prop.File)
	}
	for _, sound := range c.Sounds.All() {
		sounds = append(sounds, sound.File)
	}
	for pattern, named := range map[string][]string{"models/props/*": props, "sounds/*": sounds} {
		slices.Sort(named)
		if found, _ := fs.Glob(builtin.FS(), pattern); !slices.Equal(found, named) {
			t.Errorf("the files are %v, but the catalogue names %v", found, named)
		}
	}
}

func TestNamesGiveTheirFiles(t *testing.T) {
	for _, c := range [][2]string{
		{builtin.PropNone.File(), ""},
		{builtin.PropRifle.File(), "models/props/rifle.glb"},
		{builtin.PropArmour.File(), "models/props/armour.glb"},
		{builtin.PropLamp.File(), "models/props/lamp.glb"},
		{builtin.SoundNone.File(), ""},
		{builtin.SoundStep1.File(), "sounds/step1.wav"},
		{builtin.SoundDoorStart.File(), "sounds/door_start.wav"},
		{builtin.SoundLoopDrip.File(), "sounds/loop_drip.wav"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

// readWAV returns the samples of a 22,050 Hz 16-bit mono file.
func readWAV(t *testing.T, name string) []int16 {
	t.Helper()
	data, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	const format = "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x22\x56\x00\x00\x44\xac\x00\x00\x02\x00\x10\x00data"
	size := func(at int) int { return at + 4 + int(binary.LittleEndian.Uint32(data[at:])) }
	if string(data[:4]) != "RIFF" || string(data[8:40]) != format || size(4) != len(data) || size(40) != len(data) {
		t.Fatalf("%s has the header %q", name, data[:44])
	}
	samples := make([]int16, (len(data)-44)/2)
	if err := binary.Read(bytes.NewReader(data[44:]), binary.LittleEndian, samples); err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestSoundsAreClean(t *testing.T) {
	for _, sound := range builtin.Catalogue().Sounds.All() {
		name := sound.File
		s := readWAV(t, name)
		// bend is the second difference, which a click makes large.
		bend := func(i int) float64 {
			return float64(s[(i+1)%len(s)]) - 2*float64(s[i]) + float64(s[(i+len(s)-1)%len(s)])
		}
		var sum, peak, bends float64
		for i, x := range s {
			sum, peak, bends = sum+float64(x), max(peak, math.Abs(float64(x))), bends+bend(i)*bend(i)
		}
		if decibels := 20 * math.Log10(peak/math.MaxInt16); decibels > -1 || decibels < -20 {
			t.Errorf("%s peaks at %.1f dB", name, decibels)
		}
		if offset := sum / float64(len(s)) / math.MaxInt16; math.Abs(offset) > 0.002 {
			t.Errorf("%s has an offset of %.4f", name, offset)
		}
		if !strings.HasPrefix(path.Base(name), "loop_") {
			if s[0] != 0 || s[len(s)-1] != 0 {
				t.Errorf("%s starts at %d and ends at %d, so it clicks", name, s[0], s[len(s)-1])
			}
		} else if usual := math.Sqrt(bends / float64(len(s))); math.Abs(bend(0)) > 3*usual {
			t.Errorf("%s bends by %.0f at its seam, and by %.0f elsewhere", name, bend(0), usual)
		}
	}
}
