// Package benchscene makes the scenes of "shot" and "bench draw": a map as it was
// compiled, seen from one spot, with a crowd that keeps in view.
package benchscene

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/render"
)

const (
	// eyeHeight is in units above a spawn point, and fieldOfView in degrees across.
	eyeHeight   = 22
	fieldOfView = 90
	frameTime   = time.Second / 60
	// The crowd stands from nearest to furthest metres away, and margin from a wall.
	nearest, furthest, margin = 3, 25, 0.6
)

// Plan says what to show.
type Plan struct {
	Map    *bsp.Map
	Camera render.Camera
	// Frames is how many the camera takes to turn once.
	Frames int
	NPCs   int
	Model  *model.Model
}

// SpawnCamera looks out from a map's first spawn point.
func SpawnCamera(m *bsp.Map) render.Camera {
	origin, yaw := m.Spawn()
	return render.Camera{Origin: origin.Add(mgl32.Vec3{0, 0, eyeHeight}), Angles: mgl32.Vec3{0, yaw, 0}, FOV: fieldOfView}
}

// Scene holds a Plan's frames.
type Scene struct {
	plan   Plan
	solids *collide.Map
	scene  render.Scene
	// places holds every character's in every frame. They are found in advance,
	// so that a benchmark times drawing alone.
	places []mgl32.Vec3
}

// New works a Plan out.
func New(plan Plan) *Scene {
	t := &Scene{plan: plan, solids: collide.New(plan.Map), scene: render.Scene{Map: plan.Map, Brushes: brushes(plan.Map), Ornaments: render.StartingSprites(plan.Map)}}
	for frame := range plan.Frames {
		for i := range plan.NPCs {
			t.places = append(t.places, t.place(i, t.yaw(frame)))
		}
	}
	for i := range plan.NPCs {
		t.scene.Figures = append(t.scene.Figures, render.Figure{Model: plan.Model, Shadow: true,
			Tint: color.RGBA{uint8(70 + i*67%170), uint8(70 + i*101%170), uint8(70 + (i+1)*139%170), 255}})
	}
	return t
}

// brushes returns the map's func_ entities.
func brushes(m *bsp.Map) (list []render.Brush) {
	for _, e := range m.Entities {
		number, isBrush := strings.CutPrefix(e.Get("model"), "*")
		index, err := strconv.Atoi(number)
		if !isBrush || err != nil || index <= 0 || index >= len(m.Models) || !strings.HasPrefix(e.Class(), "func_") {
			continue
		}
		b := render.Brush{Model: index}
		if _, err := fmt.Sscan(e.Get("origin"), &b.Origin[0], &b.Origin[1], &b.Origin[2]); err != nil {
			b.Origin = mgl32.Vec3{}
		}
		list = append(list, b)
	}
	return list
}

func (t *Scene) yaw(frame int) float32 {
	return t.plan.Camera.Angles[1] + 360*float32(frame)/float32(t.plan.Frames)
}

// place finds the floor for character i, while the camera has a yaw. Bearings
// are evenly spaced, and distances follow the golden ratio, which spreads any
// number evenly.
func (t *Scene) place(i int, yaw float32) mgl32.Vec3 {
	profile, eye := &t.plan.Map.Profile, t.plan.Camera.Origin
	metre := profile.UnitsPerMetre
	const spread = 0.9 * fieldOfView
	direction := move.Direction(yaw+spread*((float32(i)+0.5)/float32(t.plan.NPCs)-0.5), 0)
	room := t.trace(eye, direction.Mul((furthest+margin)*metre)).Fraction*(furthest+margin) - margin
	_, depth := math.Modf(float64(i) * math.Phi)
	distance := max(min(nearest+(room-nearest)*float32(depth), room), margin)

	spot := eye.Add(direction.Mul(distance * metre))
	if floor := t.trace(spot, mgl32.Vec3{0, 0, -4 * metre}); floor.Hit() {
		return floor.End
	}
	return spot.Sub(mgl32.Vec3{0, 0, eyeHeight + profile.SpawnHeight})
}

func (t *Scene) trace(from, by mgl32.Vec3) collide.Trace {
	sweep := collide.Sweep{Start: from, End: from.Add(by), Mask: collide.MaskShot}
	trace := t.solids.Trace(0, collide.Placement{}, sweep)
	for _, b := range t.scene.Brushes {
		trace.Merge(t.solids.Trace(b.Model, collide.Placement{Origin: b.Origin}, sweep))
	}
	return trace
}

// Scene returns a frame, which is valid until the next call.
func (t *Scene) Scene(frame int) *render.Scene {
	s := &t.scene
	s.Camera, s.Time = t.plan.Camera, time.Duration(frame)*frameTime
	s.Camera.Angles[1] = t.yaw(frame)
	for i := range s.Figures {
		_, phase := math.Modf(s.Time.Seconds() + float64(i)*math.Phi)
		facing := float32(math.Mod(float64(s.Camera.Angles[1])+150+float64(i)*67, 360))
		s.Figures[i].Origin = t.places[frame*t.plan.NPCs+i]
		s.Figures[i].State = anim.State{Yaw: facing, LegYaw: facing, Speed: anim.WalkSpeed, Phase: float32(phase)}
	}
	return s
}
