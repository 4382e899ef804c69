package mapc_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"footfall/assets/mapc"
)

func TestAnySavedFormGivesTheSameMap(t *testing.T) {
	text := "// Game: Quake\n" + room("wall", "message=Café { // }", box(vec{0, 0, 0}, vec{64, 64, 64}, "{fence"))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	want := compile(t, text).BSP
	for name, form := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"BOM":             "\ufeff" + text,
		"UTF-16":          utf16,
		"end of file":     strings.TrimSpace(text) + "\x1a",
		"comments":        strings.ReplaceAll(text, " 1 1\n", " 1 1 //TX1\n; note\n\n"),
		"tight brackets":  strings.NewReplacer("( ", "(", " ) ", ")").Replace(text),
		"tabs":            strings.ReplaceAll(text, " 0 ", "\t0\t"),
		"exponents":       strings.ReplaceAll(text, " 256 ", " 2.56e+2 "),
		"capitals":        strings.ReplaceAll(text, "wall", "WALL"),
		"quoted textures": strings.ReplaceAll(text, " wall ", ` "wall" `),
		"three numbers":   strings.ReplaceAll(text, "wall 0 0 0 1 1", "wall 0 0 0 1 1 0 0 0"),
		"scale 0":         strings.ReplaceAll(text, "wall 0 0 0 1 1", "wall 0 0 0 0 0"),
	} {
		if !bytes.Equal(compile(t, form).BSP, want) {
			t.Errorf("%s gives another map", name)
		}
	}
}

func TestTextureAlignment(t *testing.T) {
	// The texture is 32 texels square, and the point is (4, 8, 16).
	for alignment, want := range map[string]mgl32.Vec2{
		"0 0 0 1 1":                             {4, 24},
		"3 -5 0 2 -0.5":                         {5, 11},
		"0 0 90 1 1":                            {8, 4},
		"[ 0 1 0 1 ] [ 1 0 0.5 2 ] 45 2 1":      {5, 14},
		"[ 0 1 0 1 ] [ 1 0 0 2 ] 0 1 1 0 0 0":   {9, 6},
		"[ 0 0 1 0 ] [ 0 0 1 0 ] 0 1 1":         {4, 24}, // edge on, so replaced
		"[ 1 0 0 3200001 ] [ 0 1 0 -64 ] 0 1 1": {5, 8},
	} {
		l := compile(t, room("wall", box(vec{0, 0, 0}, vec{64, 64, 16}, "red "+alignment)))
		if got := l.texel(0, vec{4, 8, 16}, vec{0, 0, 1}).Mul(32); got.Sub(want).Len() > 0.01 {
			t.Errorf("%s: texel %v, want %v", alignment, got, want)
		}
	}
}

func TestEntityText(t *testing.T) {
	l := compile(t, room("wall", `path=C:\maps\`, `message=say \"hi\" now`, "empty=", "_tb_id=1", `wad=C:\me\a.wad`)+
		entity("func_group", "_tb_id=7", "_tb_layer_omit_from_export=1", box(vec{0, 0, 0}, vec{64, 64, 64}, "wall"))+
		entity("func_group", "_tb_id=8", "_tb_layer=7")+entity("item_health", "_tb_group=8", "origin=9000 0 0"))
	if got := fmt.Sprint(l.Entities[0]); got != `[{classname worldspawn} {path C:\maps\} {message say 'hi' now} {empty } {_profile quake}]` {
		t.Errorf("worldspawn %s", got)
	}
	if len(l.Entities) != 2 || l.contents(vec{9, 9, 9}) != 0 {
		t.Error("a layer that is omitted from exports was kept")
	}
}

func TestProfileFollowsTheSource(t *testing.T) {
	for _, c := range [][2]string{
		{room("wall"), "footfall"},
		{"// Game: Footfall\n" + room("wall", "wad=a.wad"), "footfall"},
		{room("wall", "wad=a.wad"), "quake"},
		{room("wall", "wad=a.wad", "skyname=desert"), "goldsrc"},
		{strings.ReplaceAll(room("wall"), " 1 1\n", " 1 1 0 0 0\n"), "quake2"},
		{"// Game: Quake\n" + room("wall", "_profile=GoldSrc"), "goldsrc"},
		{"// Game: Quake 2\n" + room("wall", "_profile=doom"), "quake2"},
	} {
		if got := compile(t, c[0]).Profile.Name; got != c[1] {
			t.Errorf("%.70q has profile %s, want %s", c[0], got, c[1])
		}
	}
}

func TestOneBadBrushIsAWarning(t *testing.T) {
	good := box(vec{0, 0, 0}, vec{64, 64, 64}, "wall")
	lines := strings.SplitAfter(good, "\n")
	want := compile(t, room("wall")).Stats
	for brush, words := range map[string]string{
		"{\n}\n":                                                  ":3: brush left out: its faces enclose nothing",
		lines[0] + strings.Join(lines[2:], ""):                    ":3: brush left out: it lacks a face",
		box(vec{0, 0, 0}, vec{64, 64, 0}, "wall"):                 ":3: brush left out: its faces enclose nothing",
		box(vec{64, 0, 0}, vec{0, 64, 64}, "wall"):                ":3: brush left out: its faces enclose nothing",
		box(vec{0, 0, 0}, vec{2e5, 64, 64}, "wall"):               "limit of 131072 units",
		strings.Replace(good, "64", "NaN", 1):                     `:4: brush left out: expected a number, found "NaN"`,
		strings.Replace(good, "64", "6,4", 1):                     `:4: brush left out: expected a number, found "6,4"`,
		strings.Replace(good, " 0 0 0 1 1", "", 1):                ":4: brush left out: expected a number",
		"{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1" + good[1:]: "the three points on line 4 are in a row",
		"{\npatchDef2\n{\na\n( 3 3 0 0 0 )\n(\n)\n}\n}\n":         ":4: brush left out: \"patchDef2\" belongs to Quake III",
		"{\n" + strings.Repeat(lines[1], 300) + "}\n":             "limit of 256 faces",
	} {
		l := compile(t, room("wall", brush))
		if !l.warned(words) || l.Stats.Faces != want.Faces || l.Stats.Brushes != want.Brushes {
			t.Errorf("want %q, got %q and %+v", words, l.Result.Warnings, l.Stats)
		}
	}
	if l := compile(t, room("wall", "{\n"+lines[1]+good[2:])); l.warned("left out") || l.contents(vec{9, 9, 9}) == 0 {
		t.Errorf("a repeated face gave %q", l.Result.Warnings)
	}
}

// lattice returns slabs that all cross each other.
func lattice(n int) (brushes []string) {
	for i := range 3 * n {
		lo, hi := vec{}, vec{8000, 8000, 8000}
		lo[i%3] = float32(i / 3 * 16)
		hi[i%3] = lo[i%3] + 4
		brushes = append(brushes, box(lo, hi, "wall"))
	}
	return brushes
}

func TestErrorsNameTheLineOrTheLimit(t *testing.T) {
	for _, c := range [][2]string{
		{"", "bad.map: no worldspawn"},
		{"IBSP&\x00\x00\x00\x1b[2J", "bad.map:1: expected { to open an entity"},
		{"{\n\"classname\" \"worldspawn\"\n", "bad.map:3: the file ends inside the entity that opens on line 1"},
		{"{\n\"classname\" \"worldspawn\n\"a\" \"b\"\n}", "bad.map:2: key \"classname\" needs a value"},
		{"{\n\"classname\"\n\"a\" \"b\"\n}", "bad.map:2: key \"classname\" needs a value"},
		{"{\n\nclassname worldspawn\n}", "bad.map:3: expected a key"},
		{"{\n{\n( 0 0", "the brush that opens on line 2 has no closing }"},
		{"\n" + entity("worldspawn"), "bad.map:2: the world has no usable brush"},
		{strings.Repeat("{}", 1<<16+1), "limit of 65536 entities"},
		{"{" + strings.Repeat("{}", 1<<18+1), "limit of 262144 brushes"},
		{"{" + strings.Repeat(`"a" "b"`, 1025), "limit of 1024 keys"},
		{entity("worldspawn", "a="+strings.Repeat("b", 1<<16)), "limit of 65536 bytes"},
		{entity("worldspawn", lattice(200)...), "limit of 1048576 pieces"},
		{entity("worldspawn", box(vec{-13e4, -13e4, 0}, vec{13e4, 13e4, 8}, "wall")), "limit of 262144 faces"},
		{entity("worldspawn", "_lightmap_scale=1", "_minlight=9", box(vec{0, 0, 0}, vec{4e3, 4e3, 8}, "wall")), "raise _lightmap_scale"},
	} {
		_, err := mapc.Compile(t.Context(), "bad.map", []byte(c[0]), mapc.Options{})
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Errorf("want %q, got %v", c[1], err)
		}
	}
}

func TestProgressAndCancelling(t *testing.T) {
	text := []byte(room("sky", "_sunlight=200", partition()))
	var finished []string
	last := -1
	_, err := mapc.Compile(t.Context(), "a.map", text, mapc.Options{Fast: true, Progress: func(stage string, done, total int) {
		if done <= last || done > total {
			t.Errorf("%s went from %d to %d of %d", stage, last, done, total)
		}
		if last = done; done == total {
			finished, last = append(finished, stage), -1
		}
	}})
	if err != nil || !slices.Contains(finished, "visibility") || !slices.Contains(finished, "direct light") {
		t.Fatal(err, finished)
	}
	for _, stop := range finished {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := mapc.Compile(ctx, "a.map", text, mapc.Options{Fast: true, Progress: func(stage string, _, _ int) {
			if stage == stop {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelling during %s gave %v", stop, err)
		}
	}
}

// BenchmarkScale compiles a chequerboard of rooms, to show how time grows with
// the source. The larger has ten times the brushes of the largest in the corpus.
func BenchmarkScale(b *testing.B) {
	for _, n := range []int{20, 64} {
		size := float32(256 * n)
		brushes, rest := walls(vec{}, vec{size, size, 128}, "wall"), ""
		for i := range n * n {
			at, door := vec{float32(i % n * 256), float32(i / n * 256), 0}, float32(32+(i%n+i/n)%2*128)
			brushes = append(brushes,
				box(at, at.Add(vec{door, 16, 128}), "wall"), box(at.Add(vec{door + 48, 0, 0}), at.Add(vec{256, 16, 128}), "wall"),
				box(at, at.Add(vec{16, door, 128}), "wall"), box(at.Add(vec{0, door + 48, 0}), at.Add(vec{16, 256, 128}), "wall"),
				box(at.Add(vec{96, 96, 0}), at.Add(vec{160, 160, 128}), "red"))
			rest += entity("light", fmt.Sprint("origin=", at[0]+60, at[1]+60, 90))
		}
		text := []byte(entity("worldspawn", brushes...) + rest)
		b.Run(fmt.Sprint(len(brushes), " brushes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				result, err := mapc.Compile(b.Context(), "rooms.map", text, mapc.Options{Fast: true})
				if err != nil {
					b.Fatal(err)
				}
				load(b, result)
			}
		})
	}
}
