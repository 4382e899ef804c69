package sound

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
)

// recording is what the mixer gave to each ear.
type recording [2][]float64

func record(m *Mixer, seconds float64) (r recording) {
	p := make([]byte, int(seconds*Rate)*frameBytes)
	for block := range slices.Chunk(p, Rate/50*frameBytes) {
		_, _ = m.Read(block) // It never fails.
	}
	r = recording{make([]float64, len(p)/frameBytes), make([]float64, len(p)/frameBytes)}
	for i := range len(p) / 4 {
		r[i%2][i/2] = float64(math.Float32frombits(binary.LittleEndian.Uint32(p[4*i:])))
	}
	return r
}

// level is the RMS in dB below full scale.
func level(samples []float64) float64 {
	var sum float64
	for _, x := range samples {
		sum += x * x
	}
	return 10 * math.Log10(sum/float64(len(samples)))
}

func peak(samples []float64) float64 { return max(slices.Max(samples), -slices.Min(samples)) }

func fourier(x []complex128) []complex128 {
	if len(x) == 1 {
		return x
	}
	half := len(x) / 2
	even, odd := make([]complex128, half), make([]complex128, half)
	for i := range half {
		even[i], odd[i] = x[2*i], x[2*i+1]
	}
	even, odd = fourier(even), fourier(odd)
	turn, step := complex128(1), cmplx.Rect(1, -math.Pi/float64(half))
	for i := range half {
		x[i], x[i+half] = even[i]+turn*odd[i], even[i]-turn*odd[i]
		turn *= step
	}
	return x
}

// spectrum is each band's share of the power, in dB: under 150 Hz, and up to 500, 2,000, 6,000 and beyond.
type spectrum [5]float64

// spectrumOf looks through up to 60 overlapping windows.
func spectrumOf(samples []float64) (s spectrum) {
	const size = 2048
	samples = slices.Concat(make([]float64, size/2), samples, make([]float64, size/2))
	var all float64
	for at := 0; at+size <= len(samples); at += max(len(samples)/60, size/2) {
		window := make([]complex128, size)
		for i := range window {
			window[i] = complex(samples[at+i]*(1-math.Cos(2*math.Pi*float64(i)/size)), 0)
		}
		for i, x := range fourier(window)[:size/2] {
			band, _ := slices.BinarySearch([]int{150, 500, 2000, 6000}, i*Rate/size)
			power := real(x)*real(x) + imag(x)*imag(x)
			s[band], all = s[band]+power, all+power
		}
	}
	for i := range s {
		s[i] = 10 * math.Log10(s[i]/all)
	}
	return s
}

// checkSeam compares the sharpest bend near a loop's seam with those elsewhere. A click is a sharp bend.
func checkSeam(t *testing.T, name string, samples []float64, seam int) {
	t.Helper()
	const span = Rate / 1000
	sharpest := func(middle int) (most float64) {
		for i := middle - span/2; i < middle+span/2; i++ {
			most = max(most, math.Abs(samples[i-1]-2*samples[i]+samples[i+1]))
		}
		return most
	}
	var others []float64
	for at := span; at < seam-span; at += max(seam/4000, span) {
		others = append(others, sharpest(at))
	}
	slices.Sort(others)
	if usual := others[len(others)*99/100]; sharpest(seam) > usual {
		t.Errorf("%s bends by %.4f at its seam, and by under %.4f in 99%% of the rest", name, sharpest(seam), usual)
	}
}

func builtIn(t *testing.T) (*library.Library, *library.Content) {
	files, _ := librarytest.New() // Only a game folder can fail.
	content, err := files.LoadContent()
	if err != nil {
		t.Fatal(err)
	}
	return files, content
}

// decoded returns a sound's length in seconds, once the mixer has it ready.
func decoded(m *Mixer, s *library.Sound) float64 {
	for m.load(s) == nil {
		_, _ = m.ofMap.job.Wait() // The mixer reports an error.
	}
	return float64(len(m.load(s).samples)) / m.load(s).rate
}

func TestTheBuiltInMusic(t *testing.T) {
	files, content := builtIn(t)
	for _, name := range content.Music.Names() {
		scape := files.LoadSoundscape(&bsp.Map{Entities: []bsp.Dict{{{Key: "classname", Value: "worldspawn"}, {Key: "music", Value: name}}}}, content.Catalogue)
		m, _ := newMixer(t)
		seconds := decoded(m, scape.Music)
		if combat := decoded(m, scape.Combat); combat != seconds || seconds < 80 {
			t.Fatalf("the layers of %s last %v and %v s", name, seconds, combat)
		}
		for layer, want := range map[*library.Sound]float64{scape.Music: -24, scape.Combat: -20.5} {
			m.voices = nil
			m.Loop([]Source{{Sound: layer, Local: true}})
			r := record(m, seconds+0.1)
			left, right, bands := level(r[0]), level(r[1]), spectrumOf(r[0])
			t.Logf("%s: %.1f and %.1f dB, a peak of %.2f, the spectrum %.0f", layer.File, left, right, peak(r[0]), bands)
			if math.Abs(left-want) > 1.5 || math.Abs(right-want) > 1.5 || slices.Equal(r[0], r[1]) {
				t.Errorf("%s is at %.1f and %.1f dB, want two channels at %v", layer.File, left, right, want)
			}
			if most := max(peak(r[0]), peak(r[1])); most >= 0.7 {
				t.Errorf("%s peaks at %.2f, where the limiter bends it", layer.File, most)
			}
			// Small speakers play the middle bands. Neither boom nor hiss may drown those.
			if bands[0] > -3 || bands[2] < -10 || bands[3] < -32 || bands[3] > -12 || bands[4] > -22 {
				t.Errorf("%s has the spectrum %.0f", layer.File, bands)
			}
			for second := range slices.Chunk(r[0][:int(seconds)*Rate], Rate) {
				if l := level(second); math.Abs(l-want) > 10 {
					t.Errorf("%s has a second at %.1f dB", layer.File, l)
				}
			}
			checkSeam(t, layer.File, r[0], int(math.Round(seconds*Rate)))
		}
	}
}

func TestTheBuiltInLoops(t *testing.T) {
	_, content := builtIn(t)
	for id := range content.Sounds.All() {
		s := content.Sound(id)
		if !strings.HasPrefix(s.Name, "loop_") {
			continue
		}
		m, _ := newMixer(t)
		seconds := decoded(m, s)
		m.Loop([]Source{{Sound: s, Local: true}})
		left := record(m, seconds+0.1)[0]
		if l := level(left); l > -22 || l < -44 || peak(left) >= 0.7 {
			t.Errorf("%s is at %.1f dB, and peaks at %.2f", s.Name, l, peak(left))
		}
		checkSeam(t, s.Name, left, int(math.Round(seconds*Rate)))
	}
}

func TestEachGroundHasItsOwnSpectrum(t *testing.T) {
	_, content := builtIn(t)
	heard := map[string]spectrum{}
	for _, name := range []string{"step1", "step_wood1", "step_metal1", "step_gravel1", "step_soft1", "step_water1"} {
		m, _ := newMixer(t)
		m.Play(Source{Sound: content.Sound(content.Sounds.Find(name)), Local: true})
		own := spectrumOf(record(m, 0.5)[0])
		for other, s := range heard {
			var apart float64
			for band := range s {
				apart = max(apart, math.Abs(max(s[band], -30)-max(own[band], -30)))
			}
			if apart < 5 {
				t.Errorf("%s is like %s: %.0f and %.0f", name, other, own, s)
			}
		}
		heard[name] = own
	}
}

func TestAWallTakesTheTrebleAndLeavesTheThud(t *testing.T) {
	_, content := builtIn(t)
	hear := func(muffling float32) (bass, treble float64) {
		m, _ := newMixer(t)
		m.Play(Source{Sound: content.Sound(content.Sounds.Find("shotgun")), At: mgl32.Vec3{10, 0, 0}, Muffling: muffling})
		left := record(m, 0.5)[0]
		return level(left) + spectrumOf(left)[0], level(left) + spectrumOf(left)[3]
	}
	bass, treble := hear(0)
	_, roundACorner := hear(0.25)
	walledBass, walledTreble := hear(1)
	if bass-walledBass < 4 || bass-walledBass > 8 || treble-walledTreble < 25 || treble-roundACorner > 5 {
		t.Errorf("a wall takes %.0f dB of bass and %.0f of treble, and a corner %.0f", bass-walledBass, treble-walledTreble, treble-roundACorner)
	}
}

// Two layers that are each other's opposite cancel only while they are in step.
func TestALayerThatComesInLateIsInStepAndOutlastsADin(t *testing.T) {
	ramp := func(sign int) []byte {
		data := wave(1, 16, 22050, 22050)
		for i := range 22050 {
			binary.LittleEndian.PutUint16(data[len(data)-2*(i+1):], uint16(int16(sign*i)))
		}
		return data
	}
	m, tenth := newMixer(t)
	scape := &library.Soundscape{Music: soundOf(ramp(1)), Combat: soundOf(ramp(-1))}
	scape.Music.Of, scape.Combat.Of = scape, scape
	decoded(m, scape.Music)
	decoded(m, scape.Combat)
	m.Loop([]Source{{Sound: scape.Music, Local: true, Softness: 0.5}, {Sound: scape.Combat, Local: true, Softness: 1}})
	for range 2 * maxVoices {
		m.Play(Source{Sound: tenth, Local: true})
	}
	alone := record(m, 0.337)[0][Rate/5:]
	m.Loop([]Source{{Sound: scape.Music, Local: true, Softness: 0.5}, {Sound: scape.Combat, Local: true, Softness: 0.5}})
	if both := record(m, 0.3)[0][Rate/5:]; peak(alone) < 0.1 || peak(both) > 1e-3 {
		t.Errorf("one layer peaks at %v, and the two at %v", peak(alone), peak(both))
	}
}
