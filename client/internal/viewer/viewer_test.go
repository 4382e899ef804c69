package viewer

import (
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/render"
)

type bench struct {
	*testing.T
	Viewer
	character *model.Model
	canvas    ui.Canvas
	written   map[string]ui.Rect
	shown     *render.Scene
}

func open(t *testing.T) *bench {
	character, err := model.Load(model.FS(builtin.FS()), builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{T: t, written: map[string]ui.Rect{}}
	b.canvas.Witness = func(text string, at ui.Rect) { b.written[text] = at }
	b.Open()
	b.frames(1, input.Frame{}) // while it loads
	b.character = character
	b.frames(1, input.Frame{})
	return b
}

func (b *bench) frames(count int, in input.Frame) {
	for range count {
		frame := in
		frame.Elapsed = 25 * time.Millisecond
		clear(b.written)
		b.canvas.Begin(800, 600, 1)
		b.shown = b.Update(&b.canvas, &frame, b.character, color.RGBA{})
	}
}

func (b *bench) find(start string) ui.Rect {
	b.Helper()
	for text, at := range b.written {
		if strings.HasPrefix(text, start) {
			return at
		}
	}
	b.Fatalf("%q is not among %v", start, b.written)
	return ui.Rect{}
}

func (b *bench) click(text string) {
	b.Helper()
	b.frames(1, input.Frame{Pointer: b.find(text).Middle(), Pressed: []input.Key{input.Mouse1}})
	b.frames(1, input.Frame{})
}

func TestTheSliderTakesItThroughTheGaits(t *testing.T) {
	b := open(t)
	b.find("0.96 s, stride 1.4")
	for _, c := range []struct {
		steps int
		want  anim.Role
	}{{0, anim.RoleWalk}, {13, anim.RoleRun}, {9, anim.RoleSprint}} {
		b.frames(c.steps, input.Frame{Strokes: []input.Key{input.Right}})
		if b.frames(80, input.Frame{}); b.shown.Figures[0].State.Leading() != c.want || len(b.prints) == 0 {
			t.Errorf("at %v m/s it is %+v, with %d footprints", b.speed, b.shown.Figures[0].State, len(b.prints))
		}
	}
	if b.frames(1, input.Frame{Strokes: []input.Key{input.Escape}}); b.IsOpen() {
		t.Error("Esc left it open")
	}
}

func TestASmallWindowShowsEveryWordAndAWholeStride(t *testing.T) {
	b := open(t)
	for text := range b.written {
		if strings.HasSuffix(text, "…") {
			t.Errorf("%q is cut short", text)
		}
	}
	across := 2 * math.Tan(float64(b.shown.Camera.FOV)*math.Pi/360) * float64(b.camera.distance*b.Stage().W/800)
	if across < 1.7 {
		t.Errorf("the stage shows %.2f m across", across)
	}
}

func TestSkeletonAndCapsules(t *testing.T) {
	b := open(t)
	overlaid := func() (count int) {
		for _, line := range b.shown.Lines {
			if line.OnTop {
				count++
			}
		}
		return count
	}
	// Each joint has a mark, and all but the root a bone.
	if want := 2*b.character.Rig.Joints() - 1; overlaid() != want {
		t.Errorf("the skeleton has %d strokes, want %d", overlaid(), want)
	}
	if b.click("Skeleton"); overlaid() != 0 {
		t.Errorf("%d strokes are left", overlaid())
	}
	if b.click("Capsules"); overlaid() < len(b.pose.Capsules()) {
		t.Errorf("the capsules have %d strokes", overlaid())
	}
}

func TestPlayingOneClip(t *testing.T) {
	b := open(t)
	b.click("Clips")
	b.click("crouch_idle")
	if _, err := b.solo.job.Wait(); err != nil {
		t.Fatal(err)
	}
	b.frames(2, input.Frame{})
	if _, top := b.pose.Bounds(); top[2] > 1.5 || top[2] < 0.8 {
		t.Errorf("crouching, it is %v m tall", top[2])
	}
	b.character = model.StandIn() // as if a save had taken the clips away
	if b.frames(2, input.Frame{}); b.shown.Figures[0].Model != b.character {
		t.Error("the old character is still shown")
	}
}
