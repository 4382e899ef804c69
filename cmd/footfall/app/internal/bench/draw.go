// Package bench times the code that players run: drawing, animation and the server.
package bench

import (
	"fmt"
	"io"
	"runtime"
	"time"

	"footfall/client"
	"footfall/cmd/footfall/app/internal/benchscene"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/render"
	"footfall/render/cpu"
)

// Draw times one turn of a scene.
type Draw struct {
	View                  *benchscene.Scene
	Frames, Width, Height int
	// Window shows the frames, through Renderer. Without one they are drawn on the CPU.
	Window   bool
	Renderer string
	Quality  render.Quality
	// Report is told why the OpenGL back end was given up, if it is.
	Report func(error)
}

// DrawResult is what Draw measured.
type DrawResult struct {
	Renderer string  `json:"renderer"`
	Mean     float64 `json:"ms_per_frame"`
	P99      float64 `json:"p99_ms"`
	// Allocs includes Ebitengine's where there is a window.
	Allocs          float64 `json:"allocs_per_frame"`
	CharacterPixels float64 `json:"character_pixels"`
	// Work is our own part of a frame in a window: on a card, up to handing
	// over the last of the work. It is the median, since Ebitengine's buffers grow
	// in the first frames.
	Work float64 `json:"work_ms,omitempty"`
	// Ready is the cost of showing a finished frame in the window.
	Ready float64 `json:"ready_frame_ms,omitempty"`
}

// WriteText implements the app's report.
func (r DrawResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "renderer\t%s\nframe\t%.2f ms, %.2f at p99\nallocations\t%.2f a frame\ncharacters\t%.1f%% of the picture\n",
		r.Renderer, r.Mean, r.P99, r.Allocs, r.CharacterPixels*100)
	if r.Ready > 0 {
		fmt.Fprintf(w, "our own work\t%.2f ms\nshowing a ready frame\t%.2f ms\n", r.Work, r.Ready)
	}
}

// Run draws the turn once to measure the crowd and fill the caches, as a player
// who has looked round would have, and then again against the clock.
func (d Draw) Run() (DrawResult, error) {
	front, back := render.NewRenderer(), cpu.New()
	defer front.Close()
	front.Options.Quality = d.Quality
	var shares stats.Series
	for frame := range d.Frames {
		list := front.Build(d.View.Scene(frame), d.Width, d.Height)
		shares.Add(back.CharacterShare(list))
	}
	result := DrawResult{Renderer: "cpu", CharacterPixels: shares.Mean()}
	times := make(stats.Series, 0, d.Frames)
	if d.Window {
		if err := d.inWindow(&result, &times); err != nil {
			return result, err
		}
	} else {
		before := allocations()
		for frame := range d.Frames {
			start := time.Now()
			back.Draw(front.Build(d.View.Scene(frame), d.Width, d.Height))
			times.AddTime(time.Since(start))
		}
		result.Allocs = float64(allocations()-before) / float64(d.Frames)
	}
	result.Mean, result.P99 = times.Mean(), times.Percentile(99)
	return result, nil
}

func (d Draw) inWindow(result *DrawResult, times *stats.Series) error {
	var before uint64
	shown, err := client.Bench(client.BenchOptions{Width: d.Width, Height: d.Height, Renderer: d.Renderer, Quality: d.Quality, Frames: d.Frames,
		Scene: func(frame int) *render.Scene {
			switch frame {
			case 1:
				before = allocations()
			case d.Frames - 1:
				result.Allocs = stats.Ratio(float64(allocations()-before), float64(max(d.Frames-2, 0)))
			}
			return d.View.Scene(frame)
		}})
	if shown.Trouble != nil {
		d.Report(shown.Trouble)
	}
	var work stats.Series
	for i, frame := range shown.Frames {
		times.AddTime(frame)
		work.AddTime(shown.Work[i])
	}
	result.Renderer, result.Work, result.Ready = shown.Renderer, work.Percentile(50), shown.Ready.Seconds()*1000
	return err
}

func allocations() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.Mallocs
}
