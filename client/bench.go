package client

import (
	"fmt"
	"image"
	"time"

	"footfall/client/internal/window"
	"footfall/render"
)

// BenchOptions describe a timed run of frames in a window.
type BenchOptions struct {
	// Width and Height are in pixels.
	Width, Height int
	// Renderer is "gl", "gpu", "cpu" or, like "", "auto".
	Renderer string
	Quality  render.Quality
	Frames   int
	// Scene returns what a frame shows. Frame 0 is asked for several times, for
	// the frames that warm up and are not timed.
	Scene func(frame int) *render.Scene
}

// BenchResult is what Bench measured.
type BenchResult struct {
	// Renderer is the back end that drew the frames: "gl", "gpu" or "cpu".
	Renderer string
	// Trouble is why that is not "gl", where OpenGL was tried and failed.
	Trouble error
	// Frames holds the time from the start of each frame to the start of the next.
	Frames []time.Duration
	// Work holds the time of each frame's front end and back end together: for a
	// card, up to handing over the last of the work.
	Work []time.Duration
	// Ready is the mean time of a frame that only shows a finished picture.
	Ready time.Duration
}

const (
	warmUpFrames = 8
	readyFrames  = 100
)

// Bench shows frames as the game does, but with no vsync, no HUD and no
// lowering of the resolution. Like Run, it may be called once in a process, from
// the main goroutine.
func Bench(o BenchOptions) (BenchResult, error) {
	backEnd, err := window.ParseBackEnd(o.Renderer)
	if err != nil {
		return BenchResult{}, err
	}
	b := bench{BenchOptions: o, window: window.New(window.Settings{BackEnd: backEnd, Scale: 1, UIScale: 1, Options: render.Options{Quality: o.Quality}})}
	b.result.Frames = make([]time.Duration, 0, max(o.Frames, 0))
	b.result.Work = make([]time.Duration, 0, max(o.Frames, 0))
	if err := b.window.Run(image.Pt(o.Width, o.Height), b.frame); err != nil {
		return BenchResult{}, err
	}
	if b.result.Ready == 0 {
		return BenchResult{}, fmt.Errorf("the window was closed after %d of %d frames", len(b.result.Frames), o.Frames)
	}
	return b.result, nil
}

type bench struct {
	BenchOptions
	window      *window.Window
	result      BenchResult
	warm, ready int // frames of each kind so far
	readySince  time.Time
}

func (b *bench) frame() error {
	w := b.window
	switch {
	case b.warm <= warmUpFrames:
		w.Scene = b.Scene(0)
		if w.Settled() || w.Scene == nil || w.Scene.Map == nil {
			b.warm++
		}
	case len(b.result.Frames) < b.Frames:
		b.result.Frames = append(b.result.Frames, w.Input.Elapsed)
		b.result.Work = append(b.result.Work, w.Speeds().Time()+w.Speeds().Fill)
		w.Scene = b.Scene(len(b.result.Frames) % b.Frames)
	default:
		return b.readyFrame()
	}
	return nil
}

func (b *bench) readyFrame() error {
	b.ready++
	switch b.ready {
	case 1:
		b.result.Renderer, b.result.Trouble = b.window.Speeds().BackEnd.String(), b.window.Trouble()
		b.window.Freeze()
	case warmUpFrames:
		b.readySince = b.window.Input.Now
	case warmUpFrames + readyFrames:
		b.result.Ready = b.window.Input.Now.Sub(b.readySince) / readyFrames
		return window.ErrClose
	}
	return nil
}
