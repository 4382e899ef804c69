package window

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render"
)

const (
	// trialDelay is the frames that are shown before any is timed.
	trialDelay = 4
	// trialRounds is how often each thing is timed. The quickest counts, so the
	// first may compile shaders and copy textures.
	trialRounds = 3
	// gpuPasses is the fewest times that the GPU back end covers the picture.
	gpuPasses = 3
)

// trial times both back ends on the scene in hand, one round in each frame. OpenGL
// that is known to be software gets no trial.
//
// It first times only a few plain passes over the picture, which is the least
// that the GPU back end must do. Where the driver is software, those alone take
// longer than the CPU back end, and the seconds that it would spend compiling
// the real shaders are saved.
type trial struct {
	frames           int
	pixels           int // that the user had asked for when it was judged
	cpu, passes, gpu time.Duration
	verdict          BackEnd // Auto while there is none
	slowGPU          bool
	scratch, dot     *ebiten.Image
}

func (t *trial) done() bool { return t.verdict != Auto && t.frames == 0 }

func (t *trial) best() BackEnd {
	if t.verdict == GPU {
		return GPU
	}
	return CPU
}

// step runs a round, if one is due. When the pixels that the user asks for have
// doubled or halved, it judges again.
func (t *trial) step(v *view, list *render.List, pixels int) {
	if !v.card.present {
		t.verdict, t.slowGPU = CPU, true
		return
	}
	if t.done() && pixels < 2*t.pixels && t.pixels < 2*pixels {
		return
	}
	t.frames++
	switch round := t.frames - trialDelay; {
	case round <= 0:
		t.cpu, t.passes, t.gpu = time.Hour, time.Hour, time.Hour
	case round <= trialRounds:
		t.scratch = resized(t.scratch, v.picture.Bounds().Size())
		t.cpu = min(t.cpu, t.time(v.picture, func() { v.upload(v.cpu.Draw(list)) }))
		t.passes = min(t.passes, t.time(t.scratch, func() { t.cover(v.picture) }))
	case !favoursGPU(t.passes, t.cpu) || !v.hasGPU():
		t.conclude(CPU, pixels)
	case round <= 2*trialRounds:
		t.gpu = min(t.gpu, t.time(v.picture, func() { v.fill(GPU, list) }))
	case favoursGPU(t.gpu, t.cpu):
		t.conclude(GPU, pixels)
	default:
		t.conclude(CPU, pixels)
	}
}

// favoursGPU gives the GPU a start: its timing includes a wait for the result
// that a real frame does not have, and it leaves the cores to the game.
func favoursGPU(gpu, cpu time.Duration) bool { return gpu < cpu+2*time.Millisecond }

func (t *trial) conclude(verdict BackEnd, pixels int) {
	t.scratch.Deallocate()
	t.verdict, t.slowGPU = verdict, !favoursGPU(t.passes, t.cpu)
	t.frames, t.pixels, t.scratch = 0, pixels, nil
}

func (t *trial) cover(with *ebiten.Image) {
	for range gpuPasses {
		t.scratch.DrawImage(with, &ebiten.DrawImageOptions{Blend: ebiten.BlendLighter})
	}
}

// time returns how long it takes until some drawing into an image is finished.
func (t *trial) time(into *ebiten.Image, draw func()) time.Duration {
	t.finish(into)
	start := time.Now()
	draw()
	t.finish(into)
	return time.Since(start)
}

// finish waits for an image, by reading back a copy of one of its pixels.
func (t *trial) finish(picture *ebiten.Image) {
	var pixel [4]byte
	t.dot = resized(t.dot, image.Pt(1, 1))
	t.dot.DrawImage(picture, nil)
	t.dot.ReadPixels(pixel[:])
}
