package sound

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/assets/library"
)

// wave returns a WAV file of a steady level, with an odd chunk before the rest.
func wave(channels, bits, rate, frames int) []byte {
	le := binary.LittleEndian
	data := le.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00\x01\x00"), uint16(channels))
	data = append(le.AppendUint32(data, uint32(rate)), 0, 0, 0, 0, 0, 0, byte(bits), 0)
	data = le.AppendUint32(append(data, "data"...), uint32(frames*channels*bits/8))
	for range frames * channels {
		data = append(data, map[int][]byte{8: {0xc0}, 16: {0, 0x40}, 24: {0, 0, 0x40}}[bits]...)
	}
	return data
}

func newMixer(t *testing.T) (m *Mixer, tenth *library.Sound) {
	return NewMixer(func(err error) { t.Error(err) }), soundOf(wave(1, 16, 22050, 2205))
}

func soundOf(data []byte) *library.Sound {
	return &library.Sound{Sound: &defs.Sound{Reach: 40}, Data: data}
}

// hear returns the last of some frames.
func hear(m *Mixer, frames int) (left, right float32) {
	p := make([]byte, frames*frameBytes)
	n, _ := m.Read(p)
	return math.Float32frombits(binary.LittleEndian.Uint32(p[n-8:])), math.Float32frombits(binary.LittleEndian.Uint32(p[n-4:]))
}

func TestSoundsComeFromWhereTheyAre(t *testing.T) {
	at := func(x, y float32) (left, right float32) {
		m, tenth := newMixer(t)
		m.Listen(Listener{At: mgl32.Vec3{64, 0, 0}, Yaw: 90, UnitsPerMetre: 32}, 1)
		m.Play(Source{Sound: tenth, At: mgl32.Vec3{64 + 32*x, 32 * y, 0}})
		return hear(m, 10)
	}
	if left, right := at(4, 0); right < 4*left || left == 0 {
		t.Errorf("on the right: %v, %v", left, right)
	}
	ahead, aheadRight := at(0, 4)
	back, _ := at(0, -4)
	far, _ := at(0, 20)
	beyond, _ := at(0, 50)
	nowhere, _ := at(float32(math.NaN()), 0)
	if mgl32.Abs(ahead-aheadRight) > 1e-5 || back >= ahead || far >= back/2 || far == 0 || beyond != 0 || nowhere != 0 {
		t.Errorf("ahead %v and %v, behind %v, far %v, beyond %v, nowhere %v", ahead, aheadRight, back, far, beyond, nowhere)
	}
}

func TestASoundLastsAsLongAsItsFile(t *testing.T) {
	m, tenth := newMixer(t)
	m.Play(Source{Sound: tenth, Local: true})
	during, _ := hear(m, Rate/10-10)
	if after, _ := hear(m, 20); during == 0 || after != 0 || len(m.voices) != 0 {
		t.Errorf("%v just before the end and %v after", during, after)
	}
}

func TestLoopsCarryOnAndFadeOut(t *testing.T) {
	m, tenth := newMixer(t)
	for range 5 {
		m.Loop([]Source{{Sound: tenth, ID: 7}})
		hear(m, Rate/10)
	}
	steady, _ := hear(m, 1)
	m.Loop(nil)
	fading, _ := hear(m, 10)
	if hear(m, Rate/2); mgl32.Abs(steady-0.5*math.Sqrt2/2) > 0.01 || fading < 0.9*steady || len(m.voices) != 0 {
		t.Errorf("steady at %v, then %v, with %d voices left", steady, fading, len(m.voices))
	}
}

func TestADinNeitherClipsNorGrows(t *testing.T) {
	m, tenth := newMixer(t)
	for range 10 * maxVoices {
		m.Play(Source{Sound: tenth, Local: true})
	}
	if left, _ := hear(m, 10); left >= 1 || left < 0.9 || len(m.voices) != maxVoices {
		t.Errorf("level %v from %d voices", left, len(m.voices))
	}
}

func TestABrokenSoundWarnsOnce(t *testing.T) {
	warnings := 0
	m := NewMixer(func(error) { warnings++ })
	broken := soundOf(nil)
	for _, s := range []*library.Sound{broken, broken, nil} {
		m.Play(Source{Sound: s})
	}
	if warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}

func TestWaveFormats(t *testing.T) {
	for _, bits := range []int{8, 16, 24} {
		c, err := decodeWave(wave(2, bits, 11025, 5), false)
		if err != nil || len(c.samples) != 5 || c.samples[4] != 0.5 || c.rate != 11025 {
			t.Errorf("%d bits: %v, %v", bits, c, err)
		}
	}
}

func FuzzWave(f *testing.F) {
	f.Add(wave(1, 8, 8000, 3))
	f.Add(wave(2, 24, 96000, 1))
	f.Add(wave(1, 16, 0, 4)[:56])
	f.Fuzz(func(t *testing.T, data []byte) {
		m, tenth := NewMixer(func(error) {}), soundOf(data)
		m.Play(Source{Sound: tenth})
		m.Loop([]Source{{Sound: tenth, ID: len(data)}})
		if left, _ := hear(m, 64); !(left > -1 && left < 1) {
			t.Errorf("mixed %v", left)
		}
	})
}
