package app

import (
	"bytes"
	"encoding/json"
	"image/png"
	"math"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
)

// footfall runs the program, with a home folder of its own.
func footfall(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	status = Main(append(args, "--home", t.TempDir()), Options{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs})
	return status, out.String(), errs.String()
}

// decode runs the program with --json, and checks that its answer has the keys.
func decode[T any](t *testing.T, keys string, args ...string) (result T) {
	t.Helper()
	status, stdout, stderr := footfall(t, "", append(args, "--json")...)
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(stdout), &object); status != 0 || err != nil {
		t.Fatalf("%v: status %d, %v: %s%s", args, status, err, stdout, stderr)
	}
	for key := range strings.FieldsSeq(keys) {
		if value, ok := object[key]; !ok || string(value) == "null" {
			t.Errorf("%v gave no %s", args, key)
		}
	}
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestConsoleCommandsAmongFlags(t *testing.T) {
	rest, commands := splitCommands([]string{"serve", "+setpos", "-1", "+2", "3", "--game", "a", "+say", "x; quit", "+/map e1m1", "+bind", "q", "+jump", "+quit"})
	want := [][]string{{"setpos", "-1", "+2", "3"}, {"say", "x; quit"}, {"map", "e1m1"}, {"bind", "q", "+jump"}, {"quit"}}
	if !reflect.DeepEqual(commands, want) || strings.Join(rest, " ") != "serve --game a" {
		t.Errorf("commands %q, and the rest %q", commands, rest)
	}
}

func TestFilesComeFirst(t *testing.T) {
	rest, files := splitFiles([]string{"my maps/castle.bsp", "hero.glb", "+map e1m1.bsp", "--game", "pak0.pak"})
	if strings.Join(files, ",") != "my maps/castle.bsp,hero.glb" || len(rest) != 3 {
		t.Errorf("files %q, and the rest %q", files, rest)
	}
}

func TestEachFailureIsOneLineThatNamesItsCause(t *testing.T) {
	dir := t.TempDir()
	whole, err := builtin.FS().Open(builtin.MapFile)
	if err != nil {
		t.Fatal(err)
	}
	start, cut := make([]byte, 5000), filepath.Join(dir, "cut.bsp")
	if _, err := whole.Read(start); err != nil || os.WriteFile(cut, start, 0o666) != nil {
		t.Fatal("cannot write a cut-off map")
	}
	taken, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = taken.Close() })

	out := filepath.Join(dir, "out.png")
	for want, args := range map[string][]string{
		"--game":       {"shot", "nowhere", out},
		`"nowhere"`:    {"serve", "--listen", "127.0.0.1:0", "+map", "nowhere"},
		"cut.bsp":      {"inspect", cut},
		"put it after": {cut, "serve", "--listen", "127.0.0.1:0"},
		"--listen":     {"serve", "--listen", taken.LocalAddr().String()},
		"absent":       {"--game", filepath.Join(dir, "absent"), "inspect", builtin.Map},
		"nobody.glb":   {"inspect", "nobody.glb"},
		"1280x720":     {"shot", builtin.Map, out, "--size", "big"},
		"3 numbers":    {"shot", builtin.Map, out, "--at", "1,NaN,2"},
		"--npcs":       {"shot", builtin.Map, out, "--npcs", "-1"},
		"auto, gl":     {"shot", builtin.Map, out, "--renderer", "vulkan"},
		"only play":    {"inspect", builtin.Map, "+quit"},
		"--help":       {"--frobnicate"},
		"missing.map":  {"compile", "missing.map", filepath.Join(dir, "missing.bsp")},
		"--loss must ": {"bench", "net", "--loss", "NaN"},
	} {
		if status, _, stderr := footfall(t, "", args...); status != 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d and %q, want one line with %q", args, status, stderr, want)
		}
	}
}

func TestServeRunsItsCommandsInOrderAndThenItsInput(t *testing.T) {
	status, stdout, stderr := footfall(t, "/clearnpcs\r\nwalknpcs\nwait 0.1\nstatus json\nquit",
		"serve", "--listen", "127.0.0.1:0", "+spawnnpc", "5", "+walknpcs", "+status", "json")
	rest := stdout
	for _, want := range []string{"5 NPCs", `"npcs":5`, "Removed 5", "/spawnnpc", `"players":0,"npcs":0`} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found || status != 0 {
			t.Fatalf("status %d, and no %q in its place in:\n%s%s", status, want, stdout, stderr)
		}
	}
}

func TestShotDrawsWhatItIsAskedFor(t *testing.T) {
	picture := func(args ...string) []byte {
		out := filepath.Join(t.TempDir(), "out.png")
		if status, _, stderr := footfall(t, "", append([]string{"shot", builtin.Map, out, "--size", "160x90", "--renderer", "cpu"}, args...)...); status != 0 {
			t.Fatal(stderr)
		}
		data, _ := os.ReadFile(out)
		if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != 160 || config.Height != 90 {
			t.Fatalf("%+v: %v", config, err)
		}
		return data
	}
	plain := picture()
	if !bytes.Equal(plain, picture()) {
		t.Error("the same shot gave another picture")
	}
	for _, args := range [][]string{{"--npcs", "4"}, {"--at", "-100,-200,60"}, {"--look", "-20,10"}} {
		if bytes.Equal(plain, picture(args...)) {
			t.Errorf("%v changed nothing", args)
		}
	}
}

func TestInspectAMap(t *testing.T) {
	got := decode[mapReport](t, "format faces submodels entities unknown_classes missing_textures", "inspect", assettest.Corpus(t, "quake/maps/e0m2.bsp"))
	if got.Faces != 7443 || got.Submodels != 108 || got.Entities != 459 {
		t.Errorf("got %+v", got)
	}
}

func TestInspectACharacter(t *testing.T) {
	var want struct {
		Tolerance float64
		Clips     []struct {
			Index   int
			Samples []struct {
				Time   float64
				Joints map[int][3]float64
				All    struct{ Centroid [3]float64 }
			}
		}
	}
	data, err := os.ReadFile(assettest.Corpus(t, "models/expected/Fox.json"))
	if err != nil || json.Unmarshal(data, &want) != nil {
		t.Fatal("cannot read the reference pose")
	}
	clip, sample := want.Clips[1].Index, want.Clips[1].Samples[1]
	got := decode[characterReport](t, "clips roles joints centroid", "inspect", assettest.Corpus(t, "models/khronos/Fox.glb"),
		"--clip", strconv.Itoa(clip), "--time", strconv.FormatFloat(sample.Time, 'f', -1, 64))
	if sprint, listed := got.Roles["sprint"]; !listed || sprint != nil || *got.Roles["walk"] != "Walk" || len(got.Joints) != len(sample.Joints) {
		t.Errorf("got %+v", got)
	}
	got.Joints[-1], sample.Joints[-1] = *got.Centroid, sample.All.Centroid
	for node, at := range sample.Joints {
		for axis := range at {
			if math.Abs(got.Joints[node][axis]-at[axis]) > want.Tolerance {
				t.Fatalf("node %d is at %v, want %v", node, got.Joints[node], at)
			}
		}
	}
}

func TestTheServersBenchmarkStaysInAMapWithAnExit(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes long under the race detector")
	}
	// With this many NPCs, a player is put by the exit.
	decode[struct{}](t, "tick_p99_ms", "--game", assettest.Corpus(t, "quake"), "bench", "server", "e0m2", "--npcs", "100", "--ticks", "1")
}

func TestTheTimedBenchmarksReportTheirKeys(t *testing.T) {
	decode[struct{}](t, "renderer ms_per_frame p99_ms allocs_per_frame character_pixels", "bench", "draw", builtin.Map, "--frames", "2", "--npcs", "2", "--size", "64x64")
	decode[struct{}](t, "joints pose_us skin_ns_per_vertex", "bench", "anim")
	got := decode[struct {
		Players, NPCs int
		Bytes         float64 `json:"bytes_per_client_s"`
	}](t, "tick_mean_ms tick_p99_ms", "bench", "server", "--players", "2", "--npcs", "150", "--ticks", "40")
	if got.Players != 2 || got.NPCs != 150 || got.Bytes < 5000 || got.Bytes > 173000 {
		t.Errorf("got %+v", got)
	}
}
