package anim_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

const tick = 25 * time.Millisecond

const (
	builtIn    = "built-in"
	standIn    = "stand-in"
	ual        = "humanoids/quaternius_ual/quaternius_ual.gltf"
	knight     = "humanoids/quaternius_knight.glb"
	robot      = "humanoids/RobotExpressive.glb"
	runner     = "humanoids/gdquest_mannequiny.glb"
	soldier    = "humanoids/kenney_soldier/kenney_soldier.glb"
	rigid      = "variants/kenney_rigid/kenney_rigid.glb"
	cesium     = "khronos/CesiumMan.glb"
	fox        = "khronos/Fox.glb"
	boxman     = "../characters/animated/boxman.glb"
	gunner     = "../characters/animated/quaternius_gunner.glb"
	godette    = "../characters/unanimated/godette.vrm"
	bareRunner = "../characters/unanimated/mannequiny_no_clips.glb"
	swat       = "../characters/unanimated/quaternius_swat.glb"
	bareUAL    = "../characters/unanimated/ual_no_clips.glb"
)

// Our creatures, by their names in the built-in game.
const (
	keeper   = "models/soldier.glb"
	hound    = "models/hound.glb"
	wasp     = "models/wasp.glb"
	warden   = "models/warden.glb"
	brute    = "models/brute.glb"
	colossus = "models/colossus.glb"
)

func creatures() []string { return []string{keeper, hound, wasp, warden, brute, colossus} }

func humanoids() []string {
	return []string{builtIn, ual, knight, robot, runner, soldier, rigid, cesium, boxman, gunner, godette, bareRunner, swat, bareUAL}
}

//nolint:gochecknoglobals // it keeps each model, which nothing changes, from one test to the next
var loaded = map[string]*model.Model{}

func load(tb testing.TB, name string) (m *model.Model) {
	tb.Helper()
	if known := loaded[name]; known != nil {
		return known
	}
	var err error
	switch name {
	case standIn:
		m = model.StandIn()
	case builtIn:
		m, err = model.Load(model.FS(builtin.FS()), builtin.Character)
	case keeper, hound, wasp, warden, brute, colossus:
		m, err = model.Load(model.FS(builtin.FS()), name)
	default:
		m, err = model.LoadFile(assettest.Corpus(tb, "models/"+name))
	}
	if err != nil {
		tb.Fatal(err)
	}
	loaded[name] = m
	return m
}

func each(t *testing.T, names []string, test func(t *testing.T, name string, m *model.Model)) {
	if testing.Short() { // as under an emulator
		names = names[:min(len(names), 2)]
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, name, load(t, name)) })
	}
}

func skinned(v *model.Vertex, p *anim.Pose) (at mgl32.Vec3) {
	for k, w := range v.Weights {
		at = at.Add(p.Skin()[v.Bones[k]].Point(v.Position).Mul(w))
	}
	return at
}

// vertices returns those of a model that keep accepts as it stands idle.
func vertices(m *model.Model, keep func(part anim.Part, at mgl32.Vec3) bool) (kept []model.Vertex) {
	var p anim.Pose
	m.Rig.Pose(anim.State{}, &p)
	for _, mesh := range m.Meshes {
		for _, v := range mesh.Vertices {
			if keep(m.Rig.Part(int(v.Bones[0])), skinned(&v, &p)) {
				kept = append(kept, v)
			}
		}
	}
	return kept
}

func feetOf(m *model.Model) (feet [2][]model.Vertex) {
	for side, leg := range []anim.Part{anim.PartLeftLeg, anim.PartRightLeg} {
		feet[side] = vertices(m, func(part anim.Part, at mgl32.Vec3) bool { return part == leg && at[2] < 0.1 })
	}
	return feet
}

func direction(yaw, pitch float32) mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(float64(mgl32.DegToRad(yaw)))
	sinPitch, cosPitch := math.Sincos(float64(mgl32.DegToRad(pitch)))
	return mgl32.Vec3{float32(cosYaw * cosPitch), float32(sinYaw * cosPitch), float32(-sinPitch)}
}

// walker moves a character over a floor, a tick at a time.
type walker struct {
	anim.Animator
	rig    *anim.Rig
	motion anim.Motion
	at     mgl32.Vec3
	// floor gives the height at an X. The origin rides on the highest floor
	// within half a metre, as a movement box does. Nil is level.
	floor func(x float32) float32
}

func (w *walker) Height(offset mgl32.Vec2) (float32, bool) {
	return w.floor(w.at[0]+offset[0]) - w.at[2], true
}

func (w *walker) step(speed, heading float32) {
	m := w.motion
	m.Moved, m.Elapsed = direction(heading, 0).Vec2().Mul(speed*float32(tick.Seconds())), tick
	w.at = w.at.Add(m.Moved.Vec3(0))
	if w.floor != nil {
		z := max(w.floor(w.at[0]-0.5), w.floor(w.at[0]+0.5))
		m.Ground, m.Rose, w.at[2] = w, z-w.at[2], z
	}
	w.Step(w.rig, m)
}

func (w *walker) run(speed, heading float32, length time.Duration) {
	for range length / tick {
		w.step(speed, heading)
	}
}
