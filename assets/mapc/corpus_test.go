package mapc_test

import (
	"flag"
	"math/rand/v2"
	"path"
	"testing"

	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/mapc"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

//nolint:gochecknoglobals // a test's flags must exist before it starts
var thorough = flag.Bool("thorough", false, "compile the corpus at full quality, and cast fifty times the rays")

const libreQuake = "librequake/lq1/maps/src/"

func corpusOptions(tb testing.TB, fast bool) mapc.Options {
	files := assets.NewPath()
	for _, game := range []string{"quake2", "goldsrc", "quake"} {
		if err := files.Add(assettest.Corpus(tb, game)); err != nil {
			tb.Fatal(err)
		}
	}
	return mapc.Options{Fast: fast, Files: files}
}

func TestCorpusSourcesPlay(t *testing.T) {
	rays := 10_000
	if *thorough {
		rays *= 50
	}
	for _, source := range []struct {
		name, profile string
		// built says that the corpus also has its author's build.
		built bool
	}{
		{libreQuake + "dm/lqdm2", "quake", true},
		{libreQuake + "dm/lqdm3", "quake", true},
		{libreQuake + "e0/e0m2", "quake", true},
		{libreQuake + "misc/old-start", "quake", false},
		{"goldsrc/Loop", "goldsrc", false},
		{"goldsrc/hl_currents", "goldsrc", false},
		{"quake2/q2_double_areaportal", "quake2", false},
		{"quake2/q2_liquids", "quake2", false},
		{"quake2/q2rtxp_dev_func_buttons", "quake2", false},
		{"quake2/q2rtxp_dev_func_plat", "quake2", false},
		{"quake2/q2rtxp_dev_nec_triggers", "quake2", false},
		{"quake2/sample", "quake2", false},
	} {
		t.Run(path.Base(source.name), func(t *testing.T) {
			options := corpusOptions(t, !*thorough)
			result, err := mapc.CompileFile(t.Context(), assettest.Corpus(t, "mapsrc/"+source.name+".map"), options)
			if err != nil {
				t.Fatal(err)
			}
			l := load(t, result)
			if l.Leak != nil || l.warned("left out:") || l.Profile.Name != source.profile {
				t.Errorf("profile %s, warnings %q", l.Profile.Name, l.Result.Warnings)
			}
			wander(t, l)
			if s := l.survey(rand.New(rand.NewPCG(1, 2)), rays); s.escaped+s.bare+s.hidden > 0 {
				t.Errorf("%+v", s)
			}
			if source.built {
				compareWithAuthors(t, l, options.Files, path.Base(source.name), rays)
			}
		})
	}
}

// ground is the world model, for the movement function.
type ground struct{ level }

func (g ground) Trace(s collide.Sweep) collide.Trace { return g.solid.Trace(0, collide.Placement{}, s) }
func (g ground) Contents(p vec) bsp.Contents         { return g.contents(p) }

// wander runs and jumps about from the spawn point for a minute.
func wander(t *testing.T, l level) {
	origin, yaw := l.Spawn()
	start := origin.Sub(vec{0, 0, l.Profile.SpawnHeight - 1})
	state, random := move.State{Origin: start}, rand.New(rand.NewPCG(3, 4))
	var furthest float32
	for tick := range 2400 {
		command := move.Command{Forward: 1, Yaw: yaw}
		if tick%40 == 39 {
			yaw, command.Buttons = 360*random.Float32(), move.Jump
		}
		if move.Step(&state, command, move.Rules{Profile: &l.Profile}, ground{l}).Stuck || state.Origin[2] < l.Models[0].Bounds.Min[2] {
			t.Fatalf("stuck or fallen out at %v after %d ticks", state.Origin, tick)
		}
		furthest = max(furthest, state.Origin.Sub(start).Len())
	}
	if furthest < 64 {
		t.Errorf("got only %.0f units from the spawn point", furthest)
	}
}

func compareWithAuthors(t *testing.T, ours level, files *assets.Path, name string, rays int) {
	m, err := bsp.Load(files, assettest.Corpus(t, "quake/maps/"+name+".bsp"))
	if err != nil {
		t.Fatal(err)
	}
	theirs, random := level{Map: m, solid: collide.New(m)}, rand.New(rand.NewPCG(5, 6))
	differ, pockets := 0, 0
	for _, eye := range theirs.eyes(random, rays) {
		if ours.Leaves[ours.LeafAt(eye)].Cluster < 0 { // a sealed pocket that the author's compiler left unfilled
			pockets++
			continue
		}
		end := eye.Add(direction(random).Mul(16384))
		a, b := ours.ray(eye, end), theirs.ray(eye, end)
		if gap := a.End.Sub(b.End); a.StartSolid || max(gap.Dot(b.Normal), -gap.Dot(b.Normal)) > 0.25 || gap.Len() > 8 {
			differ++
		}
	}
	eyes := theirs.eyes(random, 200)
	t.Logf("of %d rays %d differ and %d start in a filled pocket; %d faces are in the mean PVS, against %d",
		rays, differ, pockets, ours.meanVisibleFaces(eyes), theirs.meanVisibleFaces(eyes))
	if differ > rays/10_000 || pockets > rays/1000 || len(ours.Models) != len(theirs.Models) || len(ours.Entities) != len(theirs.Entities) {
		t.Errorf("%d models and %d entities, against %d and %d", len(ours.Models), len(ours.Entities), len(theirs.Models), len(theirs.Entities))
	}
}

func BenchmarkCorpus(b *testing.B) {
	for _, name := range []string{"dm/lqdm3", "e0/e0m2"} {
		for _, quality := range []string{"fast", "full"} {
			b.Run(path.Base(name)+"/"+quality, func(b *testing.B) {
				source, options := assettest.Corpus(b, "mapsrc/"+libreQuake+name+".map"), corpusOptions(b, quality == "fast")
				for b.Loop() {
					if _, err := mapc.CompileFile(b.Context(), source, options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
