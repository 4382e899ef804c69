package rendertest

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
)

// AtSpawn returns a scene in a map of the corpus, named as in "quake/e0m2", seen
// from its first spawn point and with its func_ entities in place.
func AtSpawn(tb testing.TB, name string) *render.Scene {
	tb.Helper()
	game, name, _ := strings.Cut(name, "/")
	files := assets.NewPath()
	if err := files.Add(assettest.Corpus(tb, game)); err != nil {
		tb.Fatal(err)
	}
	m, err := bsp.Load(files, name)
	if err != nil {
		tb.Fatal(err)
	}
	origin, yaw := m.Spawn()
	s := &render.Scene{Map: m, Camera: render.Camera{Origin: origin.Add(mgl32.Vec3{0, 0, 22}), Angles: mgl32.Vec3{0, yaw, 0}, FOV: 90}}
	for _, entity := range m.Entities {
		var b render.Brush
		if _, err := fmt.Sscanf(entity.Get("model"), "*%d", &b.Model); err == nil && strings.HasPrefix(entity.Class(), "func_") {
			_, _ = fmt.Sscan(entity.Get("origin"), &b.Origin[0], &b.Origin[1], &b.Origin[2]) // Most have none.
			s.Brushes = append(s.Brushes, b)
		}
	}
	return s
}

// Turn returns the frames of one turn at a map's spawn point, with a crowd in view.
func Turn(tb testing.TB, name string, character *model.Model, count, frames int) []render.Scene {
	tb.Helper()
	first, turn := AtSpawn(tb, name), make([]render.Scene, frames)
	for i := range turn {
		turn[i] = *first
		turn[i].Camera.Angles[1] = 360 * float32(i) / float32(frames)
		AddCrowd(&turn[i], character, count)
	}
	return turn
}

// AddCrowd fills a scene's view with walking characters, from 3 to 25 metres away
// or up to the nearest wall.
func AddCrowd(s *render.Scene, character *model.Model, count int) {
	m, eye := s.Map, s.Camera.Origin
	units := m.Profile.UnitsPerMetre
	for i := range count {
		across := math.Mod(float64(i)*math.Phi, 1)
		sin, cos := math.Sincos((float64(s.Camera.Angles[1]) - 40 + 80*across) * math.Pi / 180)
		step, free := mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(units), float32(1)
		for free < 25 && m.Leaves[m.LeafAt(eye.Add(step.Mul(free+1)))].Cluster >= 0 {
			free++
		}
		near := min(3, free)
		at := eye.Add(step.Mul(near + (free-near)*(float32(i)+0.5)/float32(count)))
		at[2] -= m.Profile.SpawnHeight + 22
		yaw := float32(i * 67 % 360)
		s.Figures = append(s.Figures, render.Figure{
			Model: character, Origin: at, Shadow: true, Tint: color.RGBA{uint8(90 * i), uint8(50 * i), 200, 255},
			State: anim.State{Yaw: yaw, LegYaw: yaw, Speed: anim.WalkSpeed, Phase: float32(across)},
		})
	}
}
