// Command sheet draws characters standing, walking, running, aiming and dying,
// from the side and the front, a row for each view. Twisted wrists and arms
// through the chest pass most numeric tests.
//
//	sheet -o OUT.jpg [-strip NAME] [FILE...]
//
// A strip is walk, run, attack, flinch, death, turn or summary, and suits a body of any
// plan. Without files, it draws our own characters or, for a strip, our creatures.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"log"
	"math"
	"os"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"footfall/anim"
	"footfall/assets/assettest/puppet"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/cpu"
)

// unitsPerMetre is the scale of a scene that has no map.
const unitsPerMetre = 32

// frame is one picture of a strip, some metres wide.
type frame struct {
	state anim.State
	width float32
}

func strip() []frame {
	return []frame{
		{anim.State{}, 1},
		{anim.State{Speed: anim.WalkSpeed}, 1.2}, {anim.State{Speed: anim.WalkSpeed, Phase: 0.25}, 1}, {anim.State{Speed: anim.WalkSpeed, Phase: 0.5}, 1.2},
		{anim.State{Speed: anim.RunSpeed}, 1.5}, {anim.State{Speed: anim.RunSpeed, Phase: 0.25}, 1.2}, {anim.State{Speed: anim.SprintSpeed, Phase: 0.5}, 1.7},
		{anim.State{Air: 1}, 1.3}, {anim.State{Crouch: 1}, 1.2}, {anim.State{Stance: 1}, 1.5},
		{anim.State{Action: anim.RoleDeath, ActionPhase: 0.4}, 1.5}, {anim.State{Action: anim.RoleDeath, ActionPhase: 1}, 2.4},
	}
}

func main() {
	out, scale := flag.String("o", "sheet.jpg", "the JPEG to write"), flag.Int("scale", 100, "pixels a metre")
	strip := flag.String("strip", "", "walk, run, attack, flinch, death, turn or summary")
	flag.Parse()
	if err := run(*out, *strip, *scale, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(out, strip string, scale int, files []string) error {
	cast, err := load(files, strip != "")
	if err != nil {
		return err
	}
	rifle, err := model.LoadProp(model.FS(builtin.FS()), "models/props/rifle.glb")
	if err != nil {
		return err
	}
	s := studio{front: render.NewRenderer(), back: cpu.New(), rifle: rifle, scale: float32(scale)}
	defer s.front.Close()
	s.front.Options = render.Options{Smooth: true, FullDetail: true}
	var sheet image.Image
	switch {
	case strip == "":
		sheet = s.sheet(cast)
	case strips(cast[0].Rig)[strip] == nil:
		return fmt.Errorf("no strip is called %q", strip)
	default:
		sheet = s.creatureSheet(cast, strip)
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, sheet, &jpeg.Options{Quality: 90}); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o644)
}

func load(files []string, creatures bool) (cast []*model.Model, err error) {
	if len(files) == 0 && creatures {
		return ownCreatures()
	}
	if len(files) == 0 {
		return ownCharacters()
	}
	for _, file := range files {
		m, err := model.LoadFile(file)
		if err != nil {
			return nil, err
		}
		cast = append(cast, m)
	}
	return cast, nil
}

// ownCharacters returns the built-in one, and two that have no clips: one saved in
// a T, and a stocky one saved in an A, in centimetres, with other axes and no names.
func ownCharacters() (cast []*model.Model, err error) {
	slim, stocky := puppet.Plain(), puppet.Plain()
	stocky.Naming, stocky.Droop, stocky.Axes, stocky.Unit, stocky.Twists = puppet.Nameless, 45, 1, 100, puppet.InlineTwists
	stocky.Spines, stocky.Legs, stocky.Arms, stocky.Girth, stocky.Head = 2, 0.6, 0.9, 1.6, 1.7
	builtIn, err := fs.ReadFile(builtin.FS(), builtin.Character)
	if err != nil {
		return nil, err
	}
	for _, data := range [][]byte{builtIn, puppet.New(slim).File(), puppet.New(stocky).File()} {
		m, err := model.Load(model.FS(fstest.MapFS{"a.glb": {Data: data}}), "a.glb")
		if err != nil {
			return nil, err
		}
		cast = append(cast, m)
	}
	return cast, nil
}

type studio struct {
	front *render.Renderer
	back  *cpu.Rasteriser
	rifle *model.Model
	// scale is in pixels a metre.
	scale float32
}

func (s *studio) sheet(cast []*model.Model) image.Image {
	const tall = 2.05 // metres
	height, width := int(tall*s.scale), 0
	for _, f := range strip() {
		width += int(f.width * s.scale)
	}
	sheet := image.NewRGBA(image.Rect(0, 0, width, 2*height*len(cast)))
	for row := range 2 * len(cast) {
		x := 0
		for _, f := range strip() {
			box := image.Rect(x, row*height, x+int(f.width*s.scale), (row+1)*height)
			// The front view is a little from the side, or a weapon would hide the arms.
			large := s.draw(cast[row/2], f, [2]float32{-90, 15}[row%2], box.Size().Mul(2))
			draw.BiLinear.Scale(sheet, box, large, large.Rect, draw.Src, nil)
			x = box.Max.X
		}
	}
	return sheet
}

// draw looks at a character from some degrees round from its front.
func (s *studio) draw(m *model.Model, f frame, from float32, size image.Point) *image.RGBA {
	target := mgl32.Vec3{0, 0, 0.92}
	if f.state.Stance > 0 {
		target[0] = 0.3
	}
	if f.state.Action == anim.RoleDeath {
		var p anim.Pose
		m.Rig.Pose(f.state, &p)
		lo, hi := p.Bounds()
		target[0] = (lo[0] + hi[0]) / 2
	}
	return s.photograph(m, view{f.state, from}, target, f.width, 0, size)
}

// photograph shows so many metres across a target, from some radians above it.
func (s *studio) photograph(m *model.Model, v view, target mgl32.Vec3, width, above float32, size image.Point) *image.RGBA {
	const distance = 12 // metres
	figure := render.Figure{Model: m, State: v.state, Tint: color.RGBA{238, 125, 46, 255}}
	if v.state.Stance > 0 {
		figure.Held = s.rifle
	}
	back := mgl32.SphericalToCartesian(distance, math.Pi/2-above, mgl32.DegToRad(v.from))
	along := mgl32.Vec3{-back[1], back[0], 0}.Mul(unitsPerMetre / 3)
	scene := render.Scene{
		Figures: []render.Figure{figure},
		Camera: render.Camera{
			Origin: target.Add(back).Mul(unitsPerMetre), Angles: mgl32.Vec3{mgl32.RadToDeg(above), v.from + 180, 0},
			FOV: 2 * mgl32.RadToDeg(float32(math.Atan(float64(width/2/distance)))),
		},
		Lines:   []render.Line{{From: along.Mul(-1), To: along, Colour: color.NRGBA{255, 255, 255, 160}}},
		Sprites: []render.Sprite{{Origin: target.Sub(back).Mul(unitsPerMetre), Radius: 40 * unitsPerMetre, Colour: color.NRGBA{150, 165, 182, 255}}},
	}
	return s.back.Draw(s.front.Build(&scene, size.X, size.Y))
}
