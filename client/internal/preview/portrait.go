package preview

import (
	"encoding/binary"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
	"footfall/client/internal/ui"
	"footfall/render"
	"footfall/render/cpu"
)

const (
	// unitsPerMetre is the scale of a scene that has no map.
	unitsPerMetre = 32
	// turnRate is in degrees a second.
	turnRate = 36
	// smoothBelow is the height in pixels under which a portrait is drawn at
	// twice its size, to smooth its edges.
	smoothBelow = 640
)

// Portrait draws a character that goes through its gaits on the spot as it turns, on
// a clear ground. The zero Portrait is ready for use.
type Portrait struct {
	front    *render.Renderer
	back     *cpu.Rasteriser
	animator anim.Animator
	yaw      float32
	// shown is the seconds for which this character has been.
	shown float32
	// reach is the metres to either side that it needs.
	reach   float32
	figures [1]render.Figure
	picture ui.Picture
}

// Draw moves the character on by some time, and returns its picture for a box of
// some pixels. That is good until the next Draw.
func (p *Portrait) Draw(m *model.Model, tint color.RGBA, elapsed time.Duration, width, height int) *ui.Picture {
	if p.front == nil {
		p.front, p.back = render.NewRenderer(), cpu.New()
		p.front.Options = render.Options{Smooth: true, FullDetail: true}
	}
	seconds := float32(min(elapsed, 100*time.Millisecond).Seconds())
	p.yaw = float32(math.Mod(float64(p.yaw+turnRate*seconds), 360))
	sin, cos := math.Sincos(float64(mgl32.DegToRad(p.yaw)))
	if m != p.figures[0].Model {
		p.shown, p.reach = 0, reach(m.Rig)
	}
	p.shown += seconds
	speed, crouched := routine(p.shown)
	p.animator.Step(m.Rig, anim.Motion{
		Moved: mgl32.Vec2{float32(cos), float32(sin)}.Mul(speed * seconds), Elapsed: time.Duration(seconds * float32(time.Second)),
		Yaw: p.yaw, Crouched: crouched,
	})
	p.figures[0] = render.Figure{Model: m, State: p.animator.State, Tint: tint}

	if height < smoothBelow {
		width, height = 2*width, 2*height
	}
	const distance = 4.5 // metres
	across := max(1.25*anim.Height/2*float64(width)/float64(max(height, 1)), float64(p.reach))
	scene := render.Scene{Figures: p.figures[:], Camera: render.Camera{
		Origin: mgl32.Vec3{distance, 0, anim.Height/2 + 0.4}.Mul(unitsPerMetre), Angles: mgl32.Vec3{5, 180, 0},
		FOV: 2 * mgl32.RadToDeg(float32(math.Atan(across/distance))),
	}}
	p.picture.Pixels = p.back.Draw(p.front.Build(&scene, width, height))
	p.picture.Version++
	clearGround(p.picture.Pixels.Pix)
	return &p.picture
}

// reach returns how far a character's head and arms stand out from its middle as it walks.
func reach(rig *anim.Rig) (metres float32) {
	var pose anim.Pose
	rig.Pose(anim.State{Speed: anim.WalkSpeed, Phase: 0.25}, &pose)
	for _, c := range pose.Capsules() {
		if c.Part < anim.PartLeftLeg {
			metres = max(metres, c.A.Vec2().Len()+c.Radius, c.B.Vec2().Len()+c.Radius)
		}
	}
	return metres
}

// routine returns the metres a second at which a character goes, some seconds after
// it was first shown: it walks, runs, sprints, creeps and stands, over and over.
func routine(seconds float32) (speed float32, crouched bool) {
	const each = 3 // seconds
	speeds := [...]float32{anim.WalkSpeed, anim.RunSpeed, anim.SprintSpeed, anim.WalkSpeed, 0}
	turn := int(seconds/each) % len(speeds)
	return speeds[turn], turn == 3
}

// clearGround makes transparent every pixel that is the colour of the first.
func clearGround(pixels []byte) {
	ground := binary.LittleEndian.Uint32(pixels)
	for i := 0; i < len(pixels); i += 4 {
		if binary.LittleEndian.Uint32(pixels[i:]) == ground {
			binary.LittleEndian.PutUint32(pixels[i:], 0)
		}
	}
}

// Close ends the portrait's goroutines.
func (p *Portrait) Close() {
	if p.front != nil {
		p.front.Close()
	}
}
