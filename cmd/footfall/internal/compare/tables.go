package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

// row is a line of a map's table.
type row struct {
	name, flags string
	// speedUp is how many times faster than the peer it should be, or 0.
	speedUp float64
	// overLast is how many times less work it should be than the row above, or 0.
	overLast float64
	*trial
}

func frameTime(r report) float64 { return r.Frame }
func workTime(r report) float64  { return r.Work }

// drawing prints the table of one map.
func (s suite) drawing(out io.Writer, name string, game []string) error {
	rows := []row{
		{name: "no window", speedUp: 14},
		{name: "four times the pixels", flags: "--size 2560x1440"},
		{name: "64 characters", flags: "--npcs 64 --quality low", speedUp: 7},
		{name: "512 characters", flags: "--npcs 512 --quality low", speedUp: 3},
		{name: "640 characters", flags: "--npcs 640 --quality low"},
	}
	if s.windows {
		rows = append(rows, row{name: "in a window", flags: "--window --quality low", speedUp: 6},
			row{name: "the same, with the defaults", flags: "--window", speedUp: 3},
			row{name: "our part in Kage, 64 characters", flags: "--renderer gpu --npcs 64 --frames 32"},
			row{name: "in OpenGL", flags: "--renderer gl --npcs 64 --frames 32", overLast: 4},
			row{name: "our part in Kage, 512 characters", flags: "--renderer gpu --npcs 512 --frames 16"},
			row{name: "in OpenGL", flags: "--renderer gl --npcs 512 --frames 16", overLast: 10})
	}
	peer := &trial{err: errors.New("it has no such map")}
	if game != nil {
		peer = &trial{command: []string{filepath.Join(s.shared, "tools", "peer"), "bench", filepath.Join(game[1], "maps", name+".bsp")}}
	}
	trials := []*trial{peer}
	for i := range rows {
		rows[i].trial = s.bench("draw "+name+" "+rows[i].flags, game)
		trials = append(trials, rows[i].trial)
	}
	s.inTurn(trials...)

	table, q := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), peer.median(frameTime)
	fmt.Fprintf(table, "%s\tms\tratio\ttarget\tnotes\n", name)
	if q > 0 {
		fmt.Fprintf(table, "QuakeSpasm\t%.2f\tQ\t\t\n", q)
	} else {
		fmt.Fprintf(table, "QuakeSpasm\t\t\t\tnot timed: %v\n", peer.err)
	}
	for i, r := range rows {
		if r.err != nil {
			return r.err
		}
		r.print(table, q)
		if r.overLast > 0 {
			ratio := rows[i-1].median(workTime) / r.median(workTime)
			fmt.Fprintf(table, "\t\tKage/%.1f\tKage/%g %s\t\n", ratio, r.overLast, verdict(ratio >= r.overLast))
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// print writes the row, given the peer's frame time or 0.
func (r row) print(table io.Writer, q float64) {
	ms, ready := r.median(frameTime), r.median(func(r report) float64 { return r.Ready })
	notes := fmt.Sprintf("%.2f allocations a frame", r.median(func(r report) float64 { return r.Allocs }))
	switch {
	case strings.Contains(r.flags, "--renderer"):
		ms, notes = r.median(workTime), fmt.Sprintf("the whole frame takes %.1f ms", ms)
	case ready > 0:
		notes = fmt.Sprintf("%.2f times a ready frame's %.2f ms", ms/ready, ready)
	}
	if share := r.median(func(r report) float64 { return r.Characters }); share > 0 {
		notes += fmt.Sprintf("; characters cover %.0f%%", 100*share)
	}
	ratio, target := "", ""
	if q > 0 {
		ratio = fmt.Sprintf("Q/%.1f", q/ms)
		if r.speedUp > 0 {
			target = fmt.Sprintf("Q/%g %s", r.speedUp, verdict(ms <= q/r.speedUp))
		}
	}
	fmt.Fprintf(table, "%s\t%.2f\t%s\t%s\t%s\n", r.name, ms, ratio, target, notes)
}

// rest prints the figures that have no peer.
func (s suite) rest(out io.Writer, anim, server, builtIn *trial) error {
	s.inTurn(anim, server, builtIn)
	if err := errors.Join(anim.err, server.err, builtIn.err); err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tmedian\ttarget")
	for _, r := range []struct {
		name        string
		value, most float64
	}{
		{"a pose, us", anim.median(func(r report) float64 { return r.Pose }), 6},
		{"skinning a vertex, ns", anim.median(func(r report) float64 { return r.Skin }), 6},
		{"a full server's tick at p99, ms", server.median(func(r report) float64 { return r.Tick }), 6},
		{"peak memory in the built-in map, MB", builtIn.median(func(r report) float64 { return r.Memory }), 150},
	} {
		if r.value > 0 {
			fmt.Fprintf(table, "%s\t%.2f\t%g %s\n", r.name, r.value, r.most, verdict(r.value <= r.most))
		}
	}
	return table.Flush()
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
