package gl

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// draw is one call and the state that it needs. A frame lists all its draws before it
// makes any, so that nothing is sent to the card while that is at work.
type draw struct {
	triangles opengl.Triangles
	instances int
	program   program
	mode      opengl.Mode
	// Any of the textures may be nil. The first two are read by sampling.
	surface, layer, lightmap *opengl.Texture
	sampling                 opengl.Sampling
	block                    drawBlock
}

// addDraw lists a draw of triangles with a paint, and returns it to be finished.
func (r *Rasteriser) addDraw(base program, p *frame.Paint, triangles opengl.Triangles) *draw {
	r.draws = append(r.draws, draw{triangles: triangles, instances: 1, program: base, mode: modeOf(p)})
	d := &r.draws[len(r.draws)-1]
	_, _, byFactors := p.Blend.Factors()
	d.block.fogColour, d.block.lamps = colourOf(r.frame.FogColour(p.Blend)), int32(p.Lamps)
	d.block.flags = warp.when(p.Warp) | premultiply.when(p.Blend > frame.Masked && !byFactors)
	if p.Texture != nil {
		r.setTextures(d, p)
	}
	least, most := p.Test.Range(p.Blend)
	switch {
	case p.Shading.Sky():
		d.program = skyProgram
		d.block.flags |= skyBox.when(p.Shading == frame.ShadeSkyBox)
	case least > 0 || most < 255:
		d.program++
		d.block.alphaRange = mgl32.Vec2{(float32(least) - 0.5) / 255, (float32(most) + 0.5) / 255}
		d.mode.Coverage = r.canvas.samples > 1 && p.Blend == frame.Masked && least == 128
		d.block.flags |= coverage.when(d.mode.Coverage)
	}
	return d
}

func (r *Rasteriser) setTextures(d *draw, p *frame.Paint) {
	t := r.textures.get(p.Texture)
	t.refresh(p.Texture)
	d.surface, d.layer, d.sampling.Smooth = t.surface, t.glow, p.Smooth
	if p.Overlay != nil {
		d.layer = r.textures.get(p.Overlay).surface
	}
	for i, wrap := range p.Wrap() {
		d.sampling.Wrap[i] = [...]opengl.Wrap{frame.Repeat: opengl.Repeat, frame.Clamp: opengl.Clamp, frame.Mirror: opengl.Mirror}[wrap]
	}
	d.block.flags |= textured | glowing.when(t.glow != nil) | overlaid.when(p.Overlay != nil)
	if taps := min(r.Quality.Anisotropy, r.context.MaxAnisotropy); taps > 1 && t.levels > 1 {
		d.sampling.Anisotropy = uint8(taps)
		d.block.flags |= anisotropic | squareTexels.when(!p.Smooth)
	}
}

// setLightmap has the draw take its light from a page, unless that is nil.
func (d *draw) setLightmap(page *opengl.Texture) {
	d.lightmap = page
	d.block.flags |= lightmapped.when(page != nil)
}

// plainPass leaves a polygon's texture and light as its vertices have them.
func plainPass() frame.Pass {
	return frame.Pass{PerU: mgl32.Vec2{1, 0}, PerV: mgl32.Vec2{0, 1}, Tint: mgl32.Vec4{1, 1, 1, 1}, VertexLight: true}
}

func (d *draw) setPass(p frame.Pass) {
	d.block.tint, d.block.mapping, d.block.shift = p.Tint, p.PerU.Vec4(p.PerV.Elem()), p.Shift
	d.block.flags |= vertexLight.when(p.VertexLight) | vertexAlpha.when(p.VertexAlpha)
}

// modeOf returns how a paint is blended. The shader premultiplies the colour, unless
// the blend is by factors.
func modeOf(p *frame.Paint) opengl.Mode {
	m := opengl.Mode{Source: opengl.One, Target: opengl.InverseSourceAlpha, Test: opengl.LessOrEqual}
	switch source, target, byFactors := p.Blend.Factors(); {
	case byFactors:
		factors := [...]opengl.Factor{
			frame.Zero: opengl.Zero, frame.One: opengl.One,
			frame.SourceColour: opengl.SourceColour, frame.InverseSourceColour: opengl.InverseSourceColour,
			frame.SourceAlpha: opengl.SourceAlpha, frame.InverseSourceAlpha: opengl.InverseSourceAlpha,
			frame.DestColour: opengl.TargetColour, frame.InverseDestColour: opengl.InverseTargetColour,
		}
		m.Source, m.Target = factors[source], factors[target]
	case p.Blend <= frame.Masked:
		m.Target, m.Test, m.WriteDepth = opengl.Zero, opengl.Less, true
	case p.Blend == frame.Add:
		m.Target = opengl.One
	case p.Blend == frame.Multiply:
		m.Source = opengl.TargetColour
	}
	if p.Layer == frame.Coat {
		m.Test = opengl.Equal
	}
	return m
}

// submit makes the draws that have been listed.
func (r *Rasteriser) submit() {
	r.block = newFrameBlock(r.frame)
	r.frameBlocks.Add(&r.block)
	r.frameBlocks.Send()
	r.frameBlocks.Use(0)
	for i := range r.draws {
		r.drawBlocks.Add(&r.draws[i].block)
	}
	r.drawBlocks.Send()
	r.canvas.buffer.Begin(colourOf(r.frame.Background).Elem())
	for i := range r.draws {
		d := &r.draws[i]
		r.context.UseProgram(r.programs[d.program])
		r.context.SetMode(d.mode)
		r.drawBlocks.Use(i)
		if d.surface != nil {
			d.surface.Use(surfaceUnit, d.sampling)
		}
		if d.layer != nil {
			d.layer.Use(layerUnit, d.sampling)
		}
		if d.lightmap != nil {
			d.lightmap.Use(lightmapUnit, tableSampling(true))
		}
		r.context.Draw(d.triangles, d.instances)
	}
	r.canvas.buffer.End(r.canvas.target)
}

// tableSampling is for a texture that does not repeat, and has one level.
func tableSampling(smooth bool) opengl.Sampling {
	return opengl.Sampling{Wrap: [2]opengl.Wrap{opengl.Clamp, opengl.Clamp}, Smooth: smooth}
}
