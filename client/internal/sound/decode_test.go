package sound

import (
	"bytes"
	"errors"
	"math"
	"os"
	"testing"

	"footfall/assets/library"
)

// The files are a quarter of a second of 440 Hz, in stereo, peaking at an eighth, as oggenc and lame encode it.
func tones(tb testing.TB) (files [][]byte) {
	for _, name := range []string{"testdata/tone.ogg", "testdata/tone.mp3"} {
		data, err := os.ReadFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func TestCompressedFilesKeepTheirPitchAndLevel(t *testing.T) {
	for i, data := range tones(t) {
		c, err := decode(data, mostMapSamples, false)
		if err != nil {
			t.Fatal(err)
		}
		tenth := c.samples[int(c.rate/10):int(c.rate/5)]
		cycles, peak := 0, 0.0
		for j, sample := range tenth[1:] {
			if tenth[j] < 0 && sample >= 0 {
				cycles++
			}
			peak = max(peak, float64(sample))
		}
		if cycles < 43 || cycles > 45 || math.Abs(peak-0.125) > 0.02 {
			t.Errorf("file %d: %d cycles in a tenth of a second, with a peak of %v", i, cycles, peak)
		}
		if _, err := decode(data, 1000, false); !errors.Is(err, errTooLong) {
			t.Errorf("file %d, over the limit: %v", i, err)
		}
	}
}

func TestVorbisHeadersThatAskForTooMuchAreRefused(t *testing.T) {
	tone := tones(t)[0]
	after := func(text string) int { return bytes.Index(tone, []byte(text)) + len(text) }
	vendor := after("\x03vorbis")
	for name, change := range map[string]struct {
		at   int
		with string
	}{
		"channels":        {after("\x01vorbis") + 4, "\xff"},
		"comments":        {vendor + 4 + int(tone[vendor]), "\xff\xff\xff\xff"},
		"no dimensions":   {after("BCV"), "\x00\x00"},
		"many dimensions": {after("BCV"), "\xff\xff\xff\xff\x00"},
		"entries":         {after("BCV") + 2, "\xff\xff\xff"},
	} {
		data := bytes.Clone(tone)
		copy(data[change.at:], change.with)
		if _, err := decode(data, mostMapSamples, false); !errors.Is(err, errVorbisHeaders) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMapsSoundIsHeardOnceItIsDecoded(t *testing.T) {
	m, music := newMixer(t)
	music.Of = &library.Soundscape{}
	loops := []Source{{Sound: music, Local: true}}
	m.Loop(loops)
	if m.ofMap.job != nil {
		_, _ = m.ofMap.job.Wait()
	}
	m.Loop(loops)
	if left, _ := hear(m, Rate/2); left < 0.3 {
		t.Errorf("heard %v", left)
	}
}

func TestAMapsSingleSoundWaitsToBeDecoded(t *testing.T) {
	m, bell := newMixer(t)
	bell.Of = &library.Soundscape{}
	m.Play(Source{Sound: bell, Local: true})
	_, _ = m.ofMap.job.Wait()
	m.Loop(nil)
	m.Loop(nil)
	if voices := len(m.voices); voices != 1 {
		t.Errorf("it is played %d times", voices)
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range tones(f) {
		f.Add(data)
		f.Add(data[:len(data)-300])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := decode(data, 1<<16, true); err == nil && (len(c.samples) == 0 || c.size() > 1<<16) {
			t.Errorf("%d samples", len(c.samples))
		}
	})
}

func FuzzVorbisHeaders(f *testing.F) {
	f.Add(tones(f)[0])
	f.Fuzz(func(t *testing.T, data []byte) {
		if checkVorbis(data) == nil && !bytes.HasPrefix(data, []byte("OggS")) {
			t.Error("it is not Ogg")
		}
	})
}
