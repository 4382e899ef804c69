// Command compare is "make bench". It times Footfall and QuakeSpasm in turn,
// several times over, and prints the medians beside the targets.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"footfall/assets/builtin"
)

// report holds the keys that the benchmarks print.
type report struct {
	Frame      float64 `json:"ms_per_frame"`
	Work       float64 `json:"work_ms"`
	Ready      float64 `json:"ready_frame_ms"`
	Allocs     float64 `json:"allocs_per_frame"`
	Characters float64 `json:"character_pixels"`
	Pose       float64 `json:"pose_us"`
	Skin       float64 `json:"skin_ns_per_vertex"`
	Tick       float64 `json:"tick_p99_ms"`
	// Memory is in MB. It is not printed, but measured from outside.
	Memory float64 `json:"-"`
}

// trial is a command, and what it printed in each round.
type trial struct {
	command []string
	reports []report
	err     error
}

// run adds a report, unless the command has failed before.
func (t *trial) run() {
	if t.err != nil {
		return
	}
	var complaint strings.Builder
	command := exec.Command(t.command[0], t.command[1:]...)
	command.Stderr = &complaint
	out, err := command.Output()
	var r report
	if err == nil {
		err = json.Unmarshal(out, &r)
	}
	if err != nil {
		lines := strings.Split(strings.TrimSpace(complaint.String()), "\n")
		t.err = fmt.Errorf("%s: %s", strings.Join(t.command, " "), cmp.Or(lines[len(lines)-1], err.Error()))
		return
	}
	r.Memory = peakMemory(command.ProcessState)
	t.reports = append(t.reports, r)
}

// median returns the middle one of a figure's values, or 0 if there is none.
func (t *trial) median(figure func(report) float64) float64 {
	var values []float64
	for _, r := range t.reports {
		values = append(values, figure(r))
	}
	slices.Sort(values)
	if len(values) == 0 {
		return 0
	}
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// suite is what to time.
type suite struct {
	program, shared string
	rounds          int
	windows         bool
}

func main() {
	s := suite{windows: runtime.GOOS != "linux" || os.Getenv("DISPLAY") != ""}
	flag.StringVar(&s.program, "program", "footfall", "the game's binary")
	flag.StringVar(&s.shared, "shared", filepath.Join("..", "shared"), "the folder that holds corpus and tools/peer")
	flag.IntVar(&s.rounds, "rounds", 3, "how many times to run each benchmark")
	flag.Parse()
	maps := flag.Args()
	if len(maps) == 0 {
		maps = []string{"e0m2", "e1m1", "lqdm3"}
	}
	if err := s.run(os.Stdout, maps); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

// run prints the tables. It fails only if one of our own benchmarks does.
func (s suite) run(out io.Writer, maps []string) error {
	game, model := []string{"--game", filepath.Join(s.shared, "corpus", "quake")}, []string(nil)
	if _, err := os.Stat(game[1]); err == nil {
		model = []string{"--model", filepath.Join(s.shared, "corpus", "models", "humanoids", "quaternius_ual", "quaternius_ual.gltf")}
	} else {
		fmt.Fprintf(out, "There is no corpus in %s, so these are the built-in map and character.\n\n", s.shared)
		game, maps = nil, []string{builtin.Map}
	}
	if !s.windows {
		fmt.Fprint(out, "There is no display, so nothing is timed in a window.\n\n")
	}
	for _, name := range maps {
		if err := s.drawing(out, name, game); err != nil {
			return err
		}
	}
	return s.rest(out, s.bench("anim", model), s.bench("server "+maps[0], game), s.bench("draw "+builtin.Map+" --npcs 8", nil))
}

// bench returns a trial of one of our benchmarks.
func (s suite) bench(words string, more []string) *trial {
	return &trial{command: slices.Concat([]string{s.program, "--json", "bench"}, strings.Fields(words), more)}
}

// inTurn runs each trial once in each round, so that all meet the same machine.
func (s suite) inTurn(trials ...*trial) {
	for range s.rounds {
		for _, t := range trials {
			t.run()
		}
	}
}
