package mapc_test

import (
	"context"
	"regexp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"footfall/assets/mapc"
)

// seeds returns tiny sources that between them reach every stage.
func seeds() []string {
	small := func(parts ...string) string {
		return entity("worldspawn", slices.Concat(parts, walls(vec{0, 0, 0}, vec{64, 64, 64}, "sky"))...) + entity("info_player_start", "origin=8 8 24")
	}
	wedge := box(vec{16, 16, 0}, vec{48, 48, 32}, "+0lamp [ 1 0 0 4 ] [ 0 1 1 0 ] 0 1 1 0 1 90", side(vec{32, 32, 16}, vec{1, 2, 3}, "wall"))
	lamp := entity("light", "origin=9 9 50", "light=90", "_color=1 1 0", "delay=2", "wait=1", "style=1", "mangle=1 -80 0", "angle=40", "_deviance=2")
	return []string{
		small(wedge),
		entity("worldspawn", "_sunlight=90", "_sun_mangle=9 -50 0", "_sunlight2=50", "_lightmap_scale=8", "_gamma=2", "_bounce=1", wedge) + lamp,
		small(box(vec{0, 0, 0}, vec{64, 64, 9}, "*water")) + entity("light", "targetname=a", "_surface=*water", "_surface_offset=2") + lamp,
		small("_minlight=9") + entity("func_door", "_shadow=1", "_phong=1", wedge, box(vec{0, 0, 0}, vec{8, 8, 8}, "origin")),
		small() + entity("func_areaportal", box(vec{30, 0, 0}, vec{34, 64, 64}, "trigger")) + entity("func_wall", "origin=1 2 3", "_shadow=1", wedge),
	}
}

// compilesOrSaysWhy holds that a source gives a map that loads, or one line of error.
func compilesOrSaysWhy(t fataller, text string) {
	ctx, cancel := context.WithTimeout(context.Background(), 250*time.Millisecond) // one more digit can make a vast map
	defer cancel()
	result, err := mapc.Compile(ctx, "fuzz.map", []byte(text), mapc.Options{Fast: true})
	if err == nil {
		load(t, result).ray(vec{8, 8, 24}, vec{999, 99, 9})
	} else if ctx.Err() == nil && !regexp.MustCompile(`^fuzz\.map(:\d+)?: [^\n\x1b]*$`).MatchString(err.Error()) {
		t.Fatalf("error %q", err)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { compilesOrSaysWhy(t, text) })
}

func TestOddNumbersCompileOrSayWhy(t *testing.T) {
	sources, number := seeds(), regexp.MustCompile(`[ "]-?\d+`)
	odd := rapid.SampledFrom([]string{"0", "-1", "1e-9", "0.011", "0.02", "63.99", "64.005", "17", "255", "1e4", "-131072", "1e10", "-1e10", "4294967295"})
	rapid.Check(t, func(t *rapid.T) {
		text := sources[rapid.IntRange(0, len(sources)-1).Draw(t, "source")]
		for range rapid.IntRange(1, 8).Draw(t, "changes") {
			all := number.FindAllStringIndex(text, -1)
			at := all[int(rapid.Uint32().Draw(t, "place")*2654435761>>8)%len(all)]
			text = text[:at[0]+1] + odd.Draw(t, "number") + text[at[1]:]
		}
		compilesOrSaysWhy(t, text)
	})
}
