package app

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/client"
	"footfall/cmd/footfall/app/internal/benchscene"
	"footfall/net/sim/game"
	"footfall/render"
	"footfall/render/cpu"
)

// viewFlags choose what shot and bench draw show.
type viewFlags struct {
	At   *point `placeholder:"X,Y,Z" help:"Where the eye is. The default is 22 units over the first spawn point."`
	Look *look  `placeholder:"YAW,PITCH" help:"Yaw 0 looks along +X and 90 along +Y. Positive pitch looks down."`
	NPCs int    `name:"npcs" placeholder:"N" help:"Add walking characters, spread over the view."`
	modelFlag
}

type modelFlag struct {
	Model string `placeholder:"FILE" help:"The character to use in place of the built-in one."`
}

func (f modelFlag) load(p *program) (*model.Model, error) {
	if f.Model == "" {
		f.Model = builtin.Character
	}
	return p.library.LoadModel(f.Model)
}

func (p *program) loadMap(name string) (*bsp.Map, error) {
	m, err := p.library.LoadMap(name, nil)
	if err != nil {
		return nil, err
	}
	for _, warning := range m.Warnings {
		p.warn(m.Name + ": " + warning)
	}
	return m, nil
}

// stage loads what the flags ask for, for a turn on the spot in so many frames.
func (v viewFlags) stage(p *program, name string, frames int) (*benchscene.Scene, error) {
	if err := within("npcs", v.NPCs, 0, game.MaxNPCs); err != nil {
		return nil, err
	}
	m, err := p.loadMap(name)
	if err != nil {
		return nil, err
	}
	plan := benchscene.Plan{Map: m, Camera: benchscene.SpawnCamera(m), NPCs: v.NPCs, Frames: frames}
	if v.At != nil {
		plan.Camera.Origin = mgl32.Vec3(*v.At)
	}
	if v.Look != nil {
		plan.Camera.Angles = mgl32.Vec3{v.Look[1], v.Look[0], 0}
	}
	if v.NPCs > 0 {
		if plan.Model, err = v.load(p); err != nil {
			return nil, err
		}
	}
	return benchscene.New(plan), nil
}

type shotCommand struct {
	Map string `arg:"" help:"A name on the search path, or a file."`
	Out string `arg:"" name:"out.png"`
	viewFlags
}

// Run draws one frame, and writes it as a PNG.
func (c shotCommand) Run(p *program) error {
	view, err := c.stage(p, c.Map, 1)
	if err != nil {
		return err
	}
	picture, err := p.draw(view.Scene(0))
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(c.Out, encoded.Bytes(), 0o666)
}

// onCard reports whether the flags ask for a back end that needs a window.
func (p *program) onCard() bool { return p.Renderer == "gl" || p.Renderer == "gpu" }

func (p *program) quality() render.Quality {
	if p.Quality == nil {
		return render.AutoQuality
	}
	return *p.Quality
}

func (p *program) report(trouble error) { p.warn(trouble.Error()) }

func (p *program) draw(scene *render.Scene) (*image.RGBA, error) {
	width, height := p.Size.orDefault()
	if p.onCard() {
		return client.Picture(scene, client.PictureOptions{Width: width, Height: height, Renderer: p.Renderer, Quality: p.quality(), Report: p.report})
	}
	front, back := render.NewRenderer(), cpu.New()
	defer front.Close()
	front.Options.Quality = p.quality()
	return back.Draw(front.Build(scene, width, height)), nil
}
