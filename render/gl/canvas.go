package gl

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/model"
	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// canvas is a framebuffer of ours, and the image of Ebitengine's that it is copied to.
type canvas struct {
	buffer *opengl.Framebuffer
	// asked is how many samples a pixel should have, and samples how many it has.
	asked, samples int
	image          *ebiten.Image
	target         opengl.Foreign
}

// setImage gives the canvas an image of some size. Ebitengine does not tell an
// image's framebuffer, but leaves it bound after reading a pixel of it.
func (c *canvas) setImage(context *opengl.Context, size image.Point) (changed bool) {
	if c.image != nil {
		if c.image.Bounds().Size() == size {
			return false
		}
		c.image.Deallocate()
	}
	c.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	c.image.Fill(color.Black)
	c.image.At(0, 0)
	c.target = context.Bound()
	return true
}

// setBuffer gives the canvas a new framebuffer, as large as its image.
func (c *canvas) setBuffer(context *opengl.Context, samples int) (err error) {
	if c.buffer != nil {
		c.buffer.Delete()
	}
	c.asked, c.samples = samples, samples
	c.buffer, err = context.NewFramebuffer(c.image.Bounds().Size(), samples)
	if err != nil && samples > 1 {
		_ = context.Err() // A card may lack the memory for samples, and yet do without.
		c.samples = 1
		c.buffer, err = context.NewFramebuffer(c.image.Bounds().Size(), 1)
	}
	return err
}

// selfTest draws a textured, skinned triangle on a plain ground, and has Ebitengine
// read both back. Nothing that this package relies on is promised by Ebitengine's API.
func (r *Rasteriser) selfTest() error {
	const side = 8
	ground, paint := color.RGBA{40, 80, 120, 255}, color.RGBA{200, 150, 100, 255}
	triangle := &model.Mesh{Indices: []uint32{0, 1, 2}, Material: model.Material{Unlit: true}}
	for _, corner := range []mgl32.Vec3{{-1, -1, 1}, {-1, 1, 1}, {1, -1, 1}} {
		triangle.Vertices = append(triangle.Vertices, model.Vertex{Position: corner.Mul(4), Colour: color.RGBA{255, 255, 255, 255}, Weights: [4]float32{1}})
	}
	texture := frame.NewPlainTexture(frame.Picture{Width: 1, Height: 1, Texels: []uint32{frame.Pack(paint.R, paint.G, paint.B, 255)}})
	f := &frame.Retained{
		List:      &frame.List{Width: side, Height: side, Focal: side / 2, Background: frame.Pack(ground.R, ground.G, ground.B, 0)},
		Groups:    []frame.Group{{Parts: []frame.Part{{Mesh: triangle, Texture: texture}}, Count: 1, Bones: 1}},
		Instances: make([][4]float32, frame.InstanceRow),
	}
	for i := range 3 {
		f.Instances[frame.RecordPlacement+i][i], f.Instances[frame.RecordBones+i][i] = 1, 1
	}
	f.Instances[frame.RecordAmbient][3], f.Instances[frame.RecordLights][3] = 1, 1
	picture, err := r.Draw(f)
	if err != nil {
		return err
	}
	copied := ebiten.NewImage(side, side)
	defer copied.Deallocate()
	copied.DrawImage(picture, nil)
	if inside, outside := copied.RGBA64At(1, 1), copied.RGBA64At(side-2, side-2); !alike(inside, paint) || !alike(outside, ground) {
		return errors.New("a test picture came out wrong")
	}
	return nil
}

func alike(got color.RGBA64, want color.RGBA) bool {
	near := func(a uint16, b uint8) bool { return max(uint8(a>>8), b)-min(uint8(a>>8), b) <= 2 }
	return near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B) && near(got.A, want.A)
}

// fits reports why the card cannot hold a picture, if it cannot. Ebitengine would panic.
func fits(context *opengl.Context, size image.Point) error {
	if max(size.X, size.Y) > context.MaxSize {
		return fmt.Errorf("the card's pictures have at most %d pixels either way", context.MaxSize)
	}
	return nil
}
