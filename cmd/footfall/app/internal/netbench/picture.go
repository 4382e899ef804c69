package netbench

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model"
	"footfall/client/session"
	"footfall/net/sim/shared"
	"footfall/render"
	"footfall/render/cpu"
)

// Pictures are this many pixels, with a field of view of 90 degrees across.
const (
	pictureWidth, pictureHeight = 1280, 720
	focalLength                 = pictureWidth / 2
)

// camera draws a session's scenes with the CPU back end, with each character in a
// flat colour that tells it from the map and from the others.
type camera struct {
	renderer   *render.Renderer
	rasteriser *cpu.Rasteriser
	original   *model.Model
	// painted is the original in white. In solid, whatever is see-through hides what is behind it.
	painted, solid *model.Model
}

func newCamera(m *model.Model) *camera {
	return &camera{render.NewRenderer(), cpu.New(), m, whitewash(m, false), whitewash(m, true)}
}

// whitewash returns a model with the same triangles and holes, which takes its
// tint and no light.
func whitewash(m *model.Model, solid bool) *model.Model {
	out := *m
	out.Levels = slices.Clone(m.Levels)
	textures := map[*image.NRGBA]*image.NRGBA{nil: nil}
	for i := range out.Levels {
		meshes := slices.Clone(out.Levels[i].Meshes)
		for j := range meshes {
			mesh, from := &meshes[j], meshes[j].Material
			mesh.Material = model.Material{Unlit: true, Tinted: true, Wrap: from.Wrap, Pixelated: from.Pixelated, TwoSided: from.TwoSided,
				Masked: from.Masked, Cutoff: from.Cutoff, Blended: from.Blended}
			if solid && from.Blended {
				mesh.Material.Blended, mesh.Material.Masked, mesh.Material.Cutoff = false, true, 1
			}
			if from.Masked || from.Blended {
				if _, done := textures[from.Texture]; !done {
					textures[from.Texture] = alphaOf(from.Texture)
				}
				mesh.Material.Texture = textures[from.Texture]
			}
			mesh.Vertices = slices.Clone(mesh.Vertices)
			for k := range mesh.Vertices {
				c := &mesh.Vertices[k].Colour
				c.R, c.G, c.B = 255, 255, 255
			}
		}
		out.Levels[i].Meshes = meshes
	}
	out.Meshes = out.Levels[0].Meshes
	return &out
}

func alphaOf(texture *image.NRGBA) *image.NRGBA {
	out := *texture
	out.Pix = slices.Clone(texture.Pix)
	for texel := range slices.Chunk(out.Pix, 4) {
		texel[0], texel[1], texel[2] = 255, 255, 255
	}
	return &out
}

// A character's colour has this much red, and its number in steps of green and blue.
const markRed, markStep, markSteps = 250, 8, 24

func markOf(number int) color.RGBA {
	return color.RGBA{markRed, uint8(number % markSteps * markStep), uint8(number / markSteps * markStep), 255}
}

// numberOf undoes markOf, and reports false for any colour of the map's.
func numberOf(c color.RGBA) (int, bool) {
	green, blue := (int(c.G)+markStep/2)/markStep, (int(c.B)+markStep/2)/markStep
	return blue*markSteps + green, c.R >= markRed-markStep && green < markSteps && blue < markSteps
}

// compose returns what a session shows along a yaw and a pitch: the map, its movers,
// and those of the others that keep accepts, unarmed. States go with the figures.
func (c *camera) compose(s *session.Session, yaw, pitch float32, keep func(*shared.State) bool) (scene render.Scene, states []shared.State) {
	shown, proxies := s.Scene(), s.Proxies()
	scene = render.Scene{Map: shown.Map, Brushes: slices.Clone(shown.Brushes), Camera: shown.Camera}
	scene.Camera.Angles = mgl32.Vec3{pitch, yaw, 0}
	for _, f := range shown.Figures {
		if f.View != render.InWorld || f.Model.Hash != c.original.Hash {
			continue
		}
		i := slices.IndexFunc(proxies, func(p session.Proxy) bool { return p.State.Origin == f.Origin })
		if i >= 0 && keep(proxies[i].State) {
			f.Model, f.Tint, f.Held, f.Shadow = c.solid, markOf(len(states)), nil, false
			scene.Figures, states = append(scene.Figures, f), append(states, *proxies[i].State)
		}
	}
	return scene, states
}

// atCrosshair returns the number of the figure that is drawn in the middle of a
// scene. It draws only the few pixels round there, at their full size.
func (c *camera) atCrosshair(scene render.Scene) (int, bool) {
	const size = 13 // odd, and the least that leaves a field of view of a degree
	scene.Camera.FOV = float32(2 * math.Atan(size/2.0/focalLength) * 180 / math.Pi)
	return numberOf(c.rasteriser.Draw(c.renderer.Build(&scene, size, size)).RGBAAt(size/2, size/2))
}
