package effects_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/mapc"
	"footfall/client/session/internal/effects"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
	"footfall/render"
	"footfall/render/cpu"
)

const (
	metre = 32
	// wall is the X of the face of the wall that is shot at, and waterLevel the Z of the pool's top.
	wall, waterLevel = 256, -16
	frameTime        = time.Second / 60
)

func box(texture string, x0, y0, z0, x1, y1, z1 int) string {
	text := "{\n"
	for _, p := range [...][9]int{
		{x0, y0, z0, x0, y1, z0, x0, y0, z1}, {x1, y1, z1, x1, y1, z0, x1, y0, z1}, {x0, y0, z0, x0, y0, z1, x1, y0, z0},
		{x1, y1, z1, x0, y1, z1, x1, y1, z0}, {x0, y0, z0, x1, y0, z0, x0, y1, z0}, {x1, y1, z1, x1, y0, z1, x0, y1, z1},
	} {
		text += fmt.Sprintf("( %d %d %d ) ( %d %d %d ) ( %d %d %d ) %s 0 0 0 1 1\n", p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], texture)
	}
	return text + "}\n"
}

// roomMap is a grey room. Its far wall has panels of stone, metal, wood and cloth, 128 units
// wide from Y = -256. Behind X = 0 the floor gives way to a pool. Model 1 is a door.
func roomMap(tb testing.TB) *bsp.Map {
	tb.Helper()
	text := "{\n\"classname\" \"worldspawn\"\n\"_profile\" \"footfall\"\n\"_minlight\" \"110\"\n" +
		box("rock", 0, -256, -144, 256, 256, 0) + box("rock", -512, -256, -144, 0, 256, -128) + box("#water", -512, -256, -128, 0, 256, waterLevel) +
		box("rock", -528, -256, -144, -512, 256, 256) + box("rock", -512, -256, 256, 256, 256, 272) +
		box("rock", -512, -272, -144, 256, -256, 256) + box("rock", -512, 256, -144, 256, 272, 256)
	picture, textures := image.NewNRGBA(image.Rect(0, 0, 16, 16)), fstest.MapFS{}
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{130}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture) // a Buffer cannot fail
	for i, name := range []string{"rock", "metal4_2", "old_planks", "carpet", "#water"} {
		textures["textures/"+name+".png"] = &fstest.MapFile{Data: encoded.Bytes()}
		if i < 4 {
			text += box(name, wall, 128*i-256, -144, wall+16, 128*i-128, 256)
		}
	}
	text += "}\n{\n\"classname\" \"func_door\"\n" + box("metal4_2", 200, 160, 0, 208, 240, 100) + "}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 0 32\"\n}\n"
	files := assets.NewPath()
	files.AddFS("test", textures)
	compiled, err := mapc.Compile(tb.Context(), "room.map", []byte(text), mapc.Options{Fast: true, Files: files})
	if err != nil {
		tb.Fatal(err)
	}
	m, err := bsp.Decode("maps/room.bsp", compiled.BSP, files)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// room runs effects in roomMap, and takes their pictures.
type room struct {
	*effects.System
	level    *bsp.Map
	entities []shared.State
	camera   render.Camera
	front    *render.Renderer
	back     *cpu.Rasteriser
}

func newRoom(tb testing.TB) *room {
	r := &room{level: roomMap(tb), front: render.NewRenderer(), back: cpu.New(), camera: render.Camera{Origin: mgl32.Vec3{100, 0, 50}, FOV: 90}}
	tb.Cleanup(r.front.Close)
	r.clear()
	return r
}

func (r *room) clear() {
	r.System = effects.New(r.level, &shared.Stage{Map: collide.New(r.level), Profile: &r.level.Profile, Catalogue: builtin.Catalogue()})
}

func (r *room) run(length time.Duration) {
	for ; length > 0; length -= frameTime {
		r.Step(frameTime, r.entities)
	}
}

func (r *room) scene() *render.Scene {
	scene := &render.Scene{Map: r.level, Camera: r.camera}
	for _, e := range r.entities {
		if e.Kind == shared.KindBrush {
			scene.Brushes = append(scene.Brushes, render.Brush{Model: int(e.Model), Origin: e.Origin})
		}
	}
	r.Draw(scene)
	r.DrawFlashes(scene)
	return scene
}

func (r *room) picture() *image.RGBA {
	picture := *r.back.Draw(r.front.Build(r.scene(), 200, 200))
	picture.Pix = slices.Clone(picture.Pix)
	return &picture
}

func (r *room) strike(at, normal mgl32.Vec3) {
	r.Start(shared.Event{Kind: shared.EventImpact, At: at, To: at.Add(normal)})
}

// count returns how many of the sprites have a shape.
func (r *room) count(shape render.Shape) (n int) {
	for _, s := range r.scene().Sprites {
		if s.Shape == shape {
			n++
		}
	}
	return n
}

// changed returns the bounds of the pixels that differ between two pictures.
func changed(a, b *image.RGBA) (bounds image.Rectangle) {
	for i := 0; i < len(a.Pix); i += 4 {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 8 {
			bounds = bounds.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%a.Stride/4, i/a.Stride)))
		}
	}
	return bounds
}
