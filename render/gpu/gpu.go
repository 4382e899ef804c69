// Package gpu draws a render.List with a graphics card, through Ebitengine.
//
// Ebitengine has no depth buffer, so one is made by blending. The logarithm of
// depth is coded in two digits of ten bits. A first pass keeps the largest first
// digit in each pixel, a second keeps the largest second digit that goes with it,
// and the colour pass leaves out whatever is behind the result.
package gpu

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render"
	"footfall/render/internal/frame"
	"footfall/shaders"
)

// Rasteriser is the GPU back end. One goroutine at a time may use it.
type Rasteriser struct {
	depth, surface, sky *ebiten.Shader
	images              images
	geometry            *geometry
	uniforms            *uniforms
	options             ebiten.DrawTrianglesShaderOptions
	// canvas is the part of screen that the picture fills, and digits hold its depth.
	screen, canvas *ebiten.Image
	digits         [2]*ebiten.Image
	background     color.RGBA
	elapsed        time.Duration
}

// New compiles the shaders. Close the rasteriser when done.
func New() (*Rasteriser, error) {
	var compiled [3]*ebiten.Shader
	for i, source := range [...][]byte{shaders.Depth(), shaders.Surface(), shaders.Sky()} {
		var err error
		if compiled[i], err = ebiten.NewShader(source); err != nil {
			return nil, fmt.Errorf("compiling the renderer's shaders: %w", err)
		}
	}
	r := &Rasteriser{depth: compiled[0], surface: compiled[1], sky: compiled[2], images: newImages(), uniforms: newUniforms()}
	r.geometry = newGeometry(&r.images)
	return r, nil
}

// Close frees what the rasteriser holds on the card.
func (r *Rasteriser) Close() {
	r.images.free()
	r.freeDigits()
	for _, shader := range [...]*ebiten.Shader{r.depth, r.surface, r.sky} {
		shader.Deallocate()
	}
}

// Time returns how long the last Draw took to hand its triangles to Ebitengine.
// The card draws them later.
func (r *Rasteriser) Time() time.Duration { return r.elapsed }

// Draw paints the picture of a list, opaque, in the top left corner of screen.
func (r *Rasteriser) Draw(screen *ebiten.Image, l *render.List) {
	start := time.Now()
	if !r.setCanvas(screen, l) {
		return
	}
	r.images.begin(l.Epoch)
	g := r.geometry
	g.build(l, r.canvas.Bounds().Min)
	l.Workers.Rest()
	r.uniforms.setFrame(l)
	r.options.Images = [4]*ebiten.Image{}
	for i, digits := range r.digits {
		digits.Clear()
		r.uniforms.pass[0] = float32(i + 1)
		for j := range g.batches[:g.solid] {
			if b := &g.batches[j]; b.passes != colourOnly {
				r.drawDepth(digits, b, l)
			}
		}
		r.options.Images[2+i] = digits
	}
	r.background = color.RGBA{uint8(l.Background), uint8(l.Background >> 8), uint8(l.Background >> 16), 255}
	r.canvas.Fill(&r.background)
	r.uniforms.pass[0] = 0
	for i := range g.batches {
		if b := &g.batches[i]; b.passes != depthOnly {
			r.options.Blend = blendOf(b.blend)
			r.drawShaded(r.canvas, b, l)
		}
	}
	r.elapsed = time.Since(start)
}

// setCanvas reports whether there is anywhere to draw.
func (r *Rasteriser) setCanvas(screen *ebiten.Image, l *frame.List) bool {
	bounds := image.Rect(0, 0, l.Width, l.Height).Add(screen.Bounds().Min).Intersect(screen.Bounds())
	if bounds.Empty() {
		return false
	}
	if screen != r.screen || bounds != r.canvas.Bounds() {
		r.screen, r.canvas = screen, screen.SubImage(bounds).(*ebiten.Image)
	}
	if r.digits[0] == nil || r.digits[0].Bounds() != bounds {
		r.freeDigits()
		for i := range r.digits {
			r.digits[i] = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
		}
	}
	return true
}

func (r *Rasteriser) freeDigits() {
	for i, digits := range r.digits {
		if digits != nil {
			digits.Deallocate()
			r.digits[i] = nil
		}
	}
}

func (r *Rasteriser) drawDepth(to *ebiten.Image, b *batch, l *frame.List) {
	r.options.Blend = ebiten.BlendLighter
	r.options.Blend.BlendOperationRGB, r.options.Blend.BlendOperationAlpha = ebiten.BlendOperationMax, ebiten.BlendOperationMax
	if b.blend == frame.Masked {
		r.drawShaded(to, b, l)
		return
	}
	r.options.Images[0], r.options.Images[1], r.options.Uniforms = nil, nil, r.uniforms.depth
	to.DrawTrianglesShader32(r.geometry.verticesOf(b), r.geometry.indicesOf(b), r.depth, &r.options)
}

func (r *Rasteriser) drawShaded(to *ebiten.Image, b *batch, l *frame.List) {
	r.uniforms.setBatch(b, l)
	shader := r.surface
	r.options.Images[0], r.options.Images[1], r.options.Uniforms = nil, b.page, r.uniforms.surface
	if b.shading.Sky() {
		shader, r.options.Uniforms = r.sky, r.uniforms.sky
	}
	if b.texture != nil {
		r.options.Images[0] = b.texture.image
	}
	if b.overlay != nil {
		r.options.Images[1] = b.overlay.image
	}
	to.DrawTrianglesShader32(r.geometry.verticesOf(b), r.geometry.indicesOf(b), shader, &r.options)
}

// blendOf returns how to blend a shader's colour, leaving the picture opaque. The
// colour is premultiplied, unless the blend is by factors.
func blendOf(how frame.Blend) ebiten.Blend {
	blend := ebiten.BlendSourceOver
	blend.BlendFactorSourceAlpha, blend.BlendFactorDestinationAlpha = ebiten.BlendFactorZero, ebiten.BlendFactorOne
	if source, dest, ok := how.Factors(); ok {
		factors := [...]ebiten.BlendFactor{
			frame.Zero: ebiten.BlendFactorZero, frame.One: ebiten.BlendFactorOne,
			frame.SourceColour: ebiten.BlendFactorSourceColor, frame.InverseSourceColour: ebiten.BlendFactorOneMinusSourceColor,
			frame.SourceAlpha: ebiten.BlendFactorSourceAlpha, frame.InverseSourceAlpha: ebiten.BlendFactorOneMinusSourceAlpha,
			frame.DestColour: ebiten.BlendFactorDestinationColor, frame.InverseDestColour: ebiten.BlendFactorOneMinusDestinationColor,
		}
		blend.BlendFactorSourceRGB, blend.BlendFactorDestinationRGB = factors[source], factors[dest]
	}
	switch how {
	case frame.Opaque, frame.Masked:
		return ebiten.BlendCopy
	case frame.Add:
		blend.BlendFactorDestinationRGB = ebiten.BlendFactorOne
	case frame.Multiply:
		blend.BlendFactorSourceRGB = ebiten.BlendFactorDestinationColor
	}
	return blend
}
