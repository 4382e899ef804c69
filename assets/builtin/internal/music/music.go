// Package music composes and performs the built-in music. Each piece has two arrangements,
// calm and combat, of the same bars at the same pace, so that the game can fade between them.
package music

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os/exec"
	"strconv"
)

// The loudness of each layer over its whole length, as RMS in dB below full scale.
const calmLevel, combatLevel = -21, -17.5

// Generate returns every layer's file, by its name in the game folder. It needs the program sox.
func Generate() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, p := range pieces() {
		for _, layer := range [...]struct {
			suffix   string
			combat   bool
			decibels float64
		}{{"", false, calmLevel}, {"_combat", true, combatLevel}} {
			sound, err := p.perform(layer.combat)
			if err == nil {
				sound.master(layer.decibels)
				files["music/"+p.name+layer.suffix+".ogg"], err = vorbis(sound)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.name, err)
			}
		}
	}
	return files, nil
}

// Source returns the scores and the instruments' figures, as text.
func Source() ([]byte, error) { return fmt.Append(nil, pieces(), calmLevel, combatLevel), nil }

// vorbis encodes with sox, since Go has no encoder.
func vorbis(sound stereo) ([]byte, error) {
	raw := make([]byte, 0, 8*len(sound[0]))
	for i := range sound[0] {
		for _, channel := range sound {
			raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(float32(channel[i])))
		}
	}
	sox := exec.Command("sox", "-R", "-t", "f32", "-L", "-r", strconv.Itoa(rate), "-c", "2", "-", "-C", "1", "--comment", "", "-t", "ogg", "-")
	sox.Stdin = bytes.NewReader(raw)
	file, err := sox.Output()
	if err != nil {
		return nil, fmt.Errorf("encoding with sox: %w", err)
	}
	return file, nil
}
