package session_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const demoFixture = "testdata/version1.demo"

// tape is a demo in memory.
type tape struct{ bytes.Buffer }

func (*tape) Close() error { return nil }

// viewer plays a demo, with a library that lacks its map.
type viewer struct {
	*session.Session
	now     time.Time
	printed []string
}

func view(lib *library.Library, data []byte) *viewer {
	v := &viewer{now: time.Unix(1, 0)}
	v.Session = session.Replay(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))),
		session.Config{Library: lib, Print: func(line string) { v.printed = append(v.printed, line) }})
	v.load()
	return v
}

func (v *viewer) load() {
	for v.frame(0, session.Controls{}); v.Phase() < session.Playing; time.Sleep(ms) {
		v.frame(0, session.Controls{})
	}
}

func (v *viewer) frame(elapsed time.Duration, controls session.Controls) {
	v.now = v.now.Add(elapsed)
	v.Update(v.now, controls)
	v.Scene()
}

func (v *viewer) playback() session.Playback {
	p, _ := v.Playback()
	return p
}

func (v *viewer) change(edit func(*session.Playback)) {
	p := v.playback()
	before := p.Position
	edit(&p)
	v.SetPlayback(p)
	if v.load(); p.Position == before {
		return
	}
	// A seek reads only so much in a frame, and may have to pass a map's files.
	for range 16 {
		v.load()
	}
}

// glimpse is what one frame showed.
type glimpse struct {
	eye   mgl32.Vec3
	yaw   float32
	drawn []shared.State
	shots int
}

func glance(s *session.Session) (g glimpse) {
	g.eye, g.yaw, _ = s.View()
	g.drawn = slices.Clone(s.Drawn())
	sounds, _ := s.Sounds()
	for _, sound := range sounds {
		if sound.Name == "rifle" {
			g.shots++
		}
	}
	return g
}

// differs returns how far apart two frames are, in map units or degrees.
func (g glimpse) differs(other glimpse) float32 {
	worst := max(g.eye.Sub(other.eye).Len(), float32(math.Abs(math.Remainder(float64(g.yaw-other.yaw), 360))))
	for _, s := range g.drawn {
		if twin := wire.Find(other.drawn, s.Handle.Slot); twin != nil {
			worst = max(worst, twin.Origin.Sub(s.Origin).Len())
		} else {
			return 1000
		}
	}
	return worst
}

// perform records seven seconds from the middle of a game on a bad link: the
// player runs in a circle, shoots and speaks, while an NPC and two platforms move.
func perform(g *match, lib *library.Library, frame time.Duration) (demo []byte, seen []glimpse) {
	p := g.settle(g.connect(fairLink(), session.Config{Library: lib}, nil), mgl32.Vec3{})
	npc := g.npc(mgl32.Vec3{-600, -200, 0})
	g.onTick = func() { drive(npc, move.Command{Forward: 0.5, Yaw: 90}) }
	p.frame, p.controls.Forward = frame, 1
	g.run(time.Second)
	var recording tape
	p.Record(&recording)
	p.onFrame = func() {
		seen = append(seen, glance(p.Session))
		p.controls.Yaw = 100 * float32(frame.Seconds())
	}
	g.run(2 * time.Second)
	p.controls.Buttons = move.Fire
	p.Command("say", "watch this")
	g.run(time.Second)
	p.controls.Buttons = 0
	g.run(4 * time.Second)
	if err := p.StopRecording(); err != nil {
		g.Fatal(err)
	}
	return recording.Bytes(), seen
}

func TestADemoShowsWhatItsRecorderSaw(t *testing.T) {
	const frame = 7 * ms // so that only every second one is kept
	g := newGame(t)
	demo, seen := perform(g, g.library, frame)
	v := view(must(librarytest.New())(t), demo)
	var (
		gaps            extent
		fired, replayed int
	)
	for _, want := range seen[:len(seen)-2] {
		got := glance(v.Session)
		gaps.add(want.differs(got))
		fired, replayed = fired+want.shots, replayed+got.shots
		v.frame(frame, session.Controls{Forward: 1, Yaw: 5})
	}
	t.Logf("%d bytes, worst gap %v", len(demo), gaps.high)
	gaps.check(t, "the gap from the game", 0, 2.2) // half of what the lift covers in a frame, as it starts
	if fired < 5 || replayed != fired || len(v.printed) != 1 || !strings.Contains(v.printed[0], "watch this") {
		t.Errorf("%d of %d shots were heard, and %q printed", replayed, fired, v.printed)
	}

	for _, i := range []int{600, 10, 900, 428, 0} {
		v.change(func(p *session.Playback) { p.Position = time.Duration(i) * frame })
		if got := glance(v.Session); seen[i].differs(got) > 0.2 || got.shots > 0 {
			t.Errorf("after seeking frame %d the picture is %v out, with %d shots", i, seen[i].differs(got), got.shots)
		}
	}
	v.change(func(p *session.Playback) { p.Speed, p.Paused = 4, false })
	v.frame(25*frame, session.Controls{})
	v.change(func(p *session.Playback) { p.Paused, p.FreeCamera = true, true })
	v.frame(time.Second, session.Controls{Forward: 1})
	got := glance(v.Session)
	if flown := got.eye.Sub(seen[100].eye).Len(); math.Abs(float64(flown-8*metre)) > 1 || v.playback().Position != 100*frame {
		t.Errorf("the free camera flew %v, and the demo is at %v", flown, v.playback().Position)
	}
}

func TestADemoFollowsAChangeOfMapBothWays(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{})
	var recording tape
	p.Record(&recording)
	g.run(time.Second)
	g.operate("map " + builtin.Map)
	g.until("the map", func() bool { return p.Map() != nil && p.Map().Name == builtin.Map })
	g.run(time.Second)
	p.Close()

	v := view(must(librarytest.New())(t), recording.Bytes())
	for _, want := range []string{builtin.Map, "hall"} {
		v.change(func(p *session.Playback) { p.Position = map[string]time.Duration{builtin.Map: time.Hour}[want] })
		if v.Err() != nil || v.Map().Name != want {
			t.Fatalf("seeking %s: %v", want, v.Err())
		}
	}
}

// TestMakeTheDemoFixture is for a new version of the format. An old fixture is never remade.
func TestMakeTheDemoFixture(t *testing.T) {
	if !slices.Contains(flag.Args(), "fixture") {
		t.Skip("run with -args fixture")
	}
	// Without a character that loads, none is carried, and so the file is small.
	g, lib := newGame(t), must(librarytest.New())(t)
	lib.Files().AddFS("test", fstest.MapFS{builtin.Character: {}})
	lib.KeepMap(g.server.World().Map())
	demo, _ := perform(g, lib, 40*ms)
	if err := os.WriteFile(demoFixture, demo, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestADemoOfVersion1StillPlays(t *testing.T) {
	t.Parallel()
	v := view(must(librarytest.New())(t), must(os.ReadFile(demoFixture))(t))
	v.change(func(p *session.Playback) { p.Timed = true })
	shots, travelled, last := 0, float32(0), glance(v.Session)
	for v.Err() == nil && !v.playback().Paused {
		v.frame(2*ms, session.Controls{})
		now := glance(v.Session)
		shots, travelled, last = shots+now.shots, travelled+now.eye.Sub(last.eye).Len(), now
	}
	if v.Err() != nil {
		t.Fatal(v.Err())
	}
	npc, said := v.Proxies()[0].State, strings.Join(v.printed, "\n")
	if shots != 7 || math.Abs(float64(travelled-1056)) > 15 || v.Status().Ammo[assettest.Bullets] != 53 || len(last.drawn) != 4 {
		t.Errorf("%d shots, %v travelled, ammunition %v, %d entities", shots, travelled, v.Status().Ammo, len(last.drawn))
	}
	if npc.Origin != (mgl32.Vec3{-600, 394.15625, 0.03125}) || !strings.Contains(said, "Player: watch this") || !strings.Contains(said, "418 frames") {
		t.Errorf("the NPC ended at %v, after %q", npc.Origin, said)
	}
}

func TestADemoThatWasCutOffPlaysUpToTheCut(t *testing.T) {
	t.Parallel()
	lib, whole := must(librarytest.New())(t), must(os.ReadFile(demoFixture))(t)
	var lengths []time.Duration
	for _, lost := range []int{len(whole) - 5, len(whole) - 100, 6000, 3001, 3000, 1, 0} {
		for _, zeros := range []int{0, lost} { // a power cut may leave the file's length
			v := view(lib, append(slices.Clone(whole[:len(whole)-lost]), make([]byte, zeros)...))
			for v.Err() == nil && !v.playback().Paused {
				v.frame(500*ms, session.Controls{})
			}
			if p := v.playback(); (v.Err() != nil) != (lost > 6000) || p.Position != p.Length {
				t.Errorf("less %d bytes it ended at %v of %v: %v", lost, p.Position, p.Length, v.Err())
			} else if zeros == 0 {
				lengths = append(lengths, p.Length)
			}
			v.Close()
		}
	}
	if !slices.IsSorted(lengths) || lengths[2] < time.Second || lengths[6]-lengths[5] != 40*ms {
		t.Errorf("the lengths were %v", lengths)
	}
	if v := view(lib, []byte("Footfall demo 3\n")); v.Err() == nil || !strings.Contains(v.Err().Error(), "version 3") {
		t.Errorf("a newer demo gave %v", v.Err())
	}
}

// FuzzDemo changes the fixture's frames, and leaves its map, which other fuzzers cover.
func FuzzDemo(f *testing.F) {
	whole, err := os.ReadFile(demoFixture)
	lib, _ := librarytest.New()
	firstKey := bytes.Index(whole, []byte(`{"level":`)) - 3
	if err != nil || firstKey < 0 {
		f.Fatal("no fixture: ", err)
	}
	frames := whole[firstKey:]
	f.Add(frames[:2000])
	for at := 0; at < 2000; at += 61 {
		f.Add(slices.Concat(frames[:at], []byte{0xff, 0xff}, frames[at+2:2000]))
	}
	f.Fuzz(func(t *testing.T, tail []byte) {
		v := view(lib, slices.Concat(whole[:firstKey], tail))
		defer v.Close()
		for i := range 30 {
			if v.frame(33*ms, session.Controls{}); i == 20 {
				v.change(func(p *session.Playback) { p.Position = p.Length / 3 })
			}
			if eye, yaw, pitch := v.View(); math.IsNaN(float64(eye.Len() + yaw + pitch)) {
				t.Fatal("the view is not a number")
			}
		}
		if said := strings.Join(v.printed, ""); strings.ContainsAny(said, "\x1b\r\n") {
			t.Errorf("it printed %q", said)
		}
	})
}

// The transcript is what the release that recorded it showed and sounded: every
// weapon, a change of map and a character that was downloaded.
func TestAVersion1DemoShowsWhatItsReleaseShowed(t *testing.T) {
	t.Parallel()
	v := view(must(librarytest.New())(t), must(os.ReadFile("testdata/version1-arsenal.demo"))(t))
	v.change(func(p *session.Playback) { p.Timed = true })
	var got strings.Builder
	for last := ""; v.Err() == nil && !v.playback().Paused; {
		v.frame(2*ms, session.Controls{})
		if v.Phase() != session.Playing {
			time.Sleep(ms)
			continue
		}
		var shown []string
		for _, f := range v.Scene().Figures {
			shown = append(shown, library.ModelName(f.Model))
		}
		started, loops := v.Sounds()
		for _, loop := range loops {
			shown = append(shown, loop.Name)
		}
		slices.Sort(shown)
		s, weapon := v.Status(), v.Catalogue().Weapons.At(v.Status().Weapon)
		now := fmt.Sprintf("%s: %s with %d, suit %v; %s\n", v.Map().Name, weapon.Title, s.Ammo[weapon.Ammo],
			s.PowerUps[v.Catalogue().PowerUps.Find("hazard_suit")] > 0, strings.Join(slices.Compact(shown), " "))
		if now != last {
			got.WriteString(now)
		}
		last = now
		for _, sound := range started {
			fmt.Fprintln(&got, "sound", sound.Name)
		}
	}
	if want := string(must(os.ReadFile("testdata/version1-arsenal.txt"))(t)); got.String() != want || v.Err() != nil {
		t.Errorf("%v, after\n%s", v.Err(), &got)
	}
}
