// Package viewer shows a character on a treadmill, with what the game found in
// its file, so that an artist can see why it moves as it does.
package viewer

import (
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/render"
)

// posture is what the character does besides moving.
type posture int

const (
	standing posture = iota
	armed
	crouched
	falling
	dead
)

// Viewer takes the whole window while it is open. The zero Viewer is closed.
type Viewer struct {
	open bool
	// model is nil until the character has loaded.
	model *model.Model
	clips []anim.ClipInfo

	// speed is in metres a second, and rate scales time.
	speed, rate        float32
	posture            posture
	mode               anim.Mode
	skeleton, capsules bool

	animator anim.Animator
	// travelled is how far the floor has run, in metres. prints are where feet came down on it.
	travelled float64
	prints    []footprint
	solo      solo
	camera    orbit

	controls, lists ui.Form
	tab             int
	stage           ui.Rect
	pose            anim.Pose
	scene           render.Scene
}

// solo is one clip that plays by itself, as its file has it.
type solo struct {
	playing bool
	clip    int
	elapsed time.Duration
	// job is making a version of the model that can play clip number made.
	job  *library.Job[*model.Model]
	made int
	of   *model.Model
}

// IsOpen reports whether the viewer is showing.
func (v *Viewer) IsOpen() bool { return v.open }

// Open shows the viewer, as it was left.
func (v *Viewer) Open() {
	if v.rate == 0 {
		v.speed, v.rate, v.skeleton = anim.WalkSpeed, 1, true
		v.camera = orbit{yaw: -70, pitch: 14, distance: 4.2}
	}
	v.open, v.controls.Active, v.lists.Active = true, true, false
}

// Close hides the viewer.
func (v *Viewer) Close() { v.open = false }

// Stage returns the part of the screen between the panels.
func (v *Viewer) Stage() ui.Rect { return v.stage }

// Update takes a frame's input and draws the panels. It returns the scene to show
// under them, which is good until the next Update. m is nil while it loads.
func (v *Viewer) Update(c *ui.Canvas, in *input.Frame, m *model.Model, tint color.RGBA) *render.Scene {
	if m != nil && m != v.model {
		v.model, v.clips = m, m.Rig.Clips()
		v.solo.playing = v.solo.playing && v.solo.clip < len(v.clips)
	}
	v.stage = c.Screen()
	if v.model != nil {
		v.drawPanels(c, in, &v.stage)
	}
	if in.Struck(input.Escape, input.PadB) {
		v.Close()
	}
	v.camera.steer(in, v.stage.Holds(in.Pointer.Mul(1/c.Scale())), c.Scale())

	v.scene = render.Scene{Camera: v.camera.view(c.Screen(), v.stage), Figures: v.scene.Figures[:0], Lines: v.scene.Lines[:0], Sprites: v.scene.Sprites[:0]}
	if v.model != nil {
		figure := v.advance(time.Duration(float32(min(in.Elapsed, 100*time.Millisecond)) * v.rate))
		figure.Tint = tint
		v.show(figure)
	}
	return &v.scene
}

// advance moves the character on, and returns it.
func (v *Viewer) advance(elapsed time.Duration) render.Figure {
	if figure, ok := v.playSolo(elapsed); ok {
		return figure
	}
	moved := v.speed * float32(elapsed.Seconds())
	if v.posture == dead {
		moved = 0
	}
	before := v.animator.State
	v.animator.Step(v.model.Rig, anim.Motion{Moved: mgl32.Vec2{moved, 0}, Elapsed: elapsed, Mode: v.mode,
		Armed: v.posture == armed, Crouched: v.posture == crouched, InAir: v.posture == falling, Dead: v.posture == dead})
	v.travelled += float64(moved)
	if foot, landed := anim.Footfall(before, v.animator.State); landed {
		v.leavePrint(foot)
	}
	return render.Figure{Model: v.model, State: v.animator.State}
}

// playSolo returns the character in the chosen clip, once that is ready. A rig
// keeps only the clips that have a role, and plays only its death untouched by
// planting and aiming; so this makes another rig, whose death is the clip.
func (v *Viewer) playSolo(elapsed time.Duration) (render.Figure, bool) {
	s := &v.solo
	current := s.job != nil && s.made == s.clip && s.of == v.model
	if s.playing && !current && (s.job == nil || s.job.Done()) {
		m, clip := v.model, s.clip
		s.job = library.Start(func() (*model.Model, error) { return m.Recast(anim.RoleDeath, clip) })
		s.made, s.of, s.elapsed = clip, m, 0
	}
	if !s.playing || !current || !s.job.Done() {
		return render.Figure{}, false
	}
	recast, err := s.job.Wait()
	if err != nil {
		return render.Figure{}, false
	}
	clip := v.clips[s.clip]
	s.elapsed += elapsed
	v.travelled += float64(clip.Speed) * elapsed.Seconds()
	v.prints = v.prints[:0]
	return render.Figure{Model: recast, State: anim.State{Action: anim.RoleDeath, ActionPhase: s.phase(clip)}}, true
}

func (s *solo) phase(clip anim.ClipInfo) float32 {
	length := max(clip.Duration, time.Millisecond)
	return float32(s.elapsed%length) / float32(length)
}

// fault returns why the chosen clip cannot be played, or nil.
func (s *solo) fault() (err error) {
	if s.playing && s.made == s.clip && s.job.Done() {
		_, err = s.job.Wait()
	}
	return err
}

// orbit is the camera: degrees round and above the character, and metres from it.
type orbit struct {
	yaw, pitch, distance float32
	dragging             bool
	pointer              mgl32.Vec2
}

func (o *orbit) steer(in *input.Frame, overStage bool, scale float32) {
	const degreesPerUnit, stickRate = 0.4, 120
	turn := in.Look.Mul(stickRate * float32(in.Elapsed.Seconds()))
	o.dragging = in.Dragging && o.dragging
	if o.dragging {
		turn = in.Pointer.Sub(o.pointer).Mul(degreesPerUnit / scale)
	}
	o.dragging, o.pointer = o.dragging || overStage && in.Clicked(), in.Pointer
	o.yaw, o.pitch = o.yaw-turn[0], mgl32.Clamp(o.pitch+turn[1], -10, 85)
	if overStage {
		o.distance = mgl32.Clamp(o.distance*float32(math.Pow(0.9, float64(in.Wheel))), 1.5, 12)
	}
}

// view takes in a character's height, and its stride too where the stage is narrow.
func (o *orbit) view(screen, stage ui.Rect) render.Camera {
	// These are tangents of half the stage's view.
	const halfHeight, halfWidth = 0.34, 0.21
	perUnit := max(halfHeight/max(stage.H, 1), halfWidth/max(stage.W, 1))
	target := mgl32.Vec3{0, 0, anim.Height / 2}
	back := mgl32.SphericalToCartesian(o.distance, mgl32.DegToRad(90-o.pitch), mgl32.DegToRad(o.yaw))
	return render.Camera{Origin: target.Add(back).Mul(unitsPerMetre), Angles: mgl32.Vec3{o.pitch, o.yaw + 180, 0},
		FOV: 2 * mgl32.RadToDeg(float32(math.Atan(float64(perUnit*screen.W))))}
}
