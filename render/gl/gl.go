// Package gl draws a render.Retained with OpenGL, inside Ebitengine's own context.
// The map and the models stay on the card, which has a real depth buffer and skins
// figures in the vertex shader.
//
// Ebitengine must run with RunGameOptions.SingleThread and GraphicsLibraryOpenGL,
// and everything here must be called from the game's Update or Draw.
package gl

import (
	"errors"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/assets/model"
	"footfall/render"
	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// Quality is how much a card does for a picture. Each number is held to what the card
// can do, and the zero Quality draws what the other back ends draw.
type Quality struct {
	// Samples is how many each pixel has, to smooth edges.
	Samples int
	// Anisotropy is the most texels that a pixel mixes along a surface seen at a slant.
	Anisotropy int
}

// Rasteriser is the OpenGL back end. It draws the frames of one render.Renderer.
type Rasteriser struct {
	// Quality may be changed between frames.
	Quality Quality

	context     *opengl.Context
	programs    [programCount]opengl.Program
	frameBlocks *opengl.Blocks[frameBlock]
	drawBlocks  *opengl.Blocks[drawBlock]
	records     *opengl.Texture
	stream      stream
	canvas      canvas

	// These are given up when the frames' epoch changes. world is nil until it is needed.
	epoch     uint64
	world     *world
	lightmaps lightmaps
	textures  *cache[*frame.Texture, texture]
	meshes    *cache[*model.Mesh, mesh]

	frame   *frame.Retained
	block   frameBlock
	draws   []draw
	elapsed time.Duration
}

// Available reports whether a window that asks for OpenGL is likely to get it. Unlike
// the rest, it is for before the window opens.
func Available() bool { return opengl.Available() }

// OnCard reports whether there is an OpenGL context whose driver is not software. It
// is much quicker than New.
func OnCard() bool {
	c, err := opengl.Current()
	return err == nil && !c.Software
}

// New compiles the shaders and draws a test picture, or says why OpenGL cannot be used.
// Close the rasteriser when done.
func New() (*Rasteriser, error) {
	c, err := opengl.Current()
	if err != nil {
		return nil, err
	}
	r := &Rasteriser{context: c, lightmaps: lightmaps{context: c}}
	r.textures = newCache(func(from *frame.Texture) texture { return sendTexture(c, from) }, texture.free)
	r.meshes = newCache(func(from *model.Mesh) mesh { return sendMesh(c, from) }, mesh.Delete)
	c.Enter()
	r.forget()
	r.frameBlocks, r.drawBlocks = opengl.NewBlocks[frameBlock](c, frameBinding), opengl.NewBlocks[drawBlock](c, drawBinding)
	r.records, r.stream.mesh = c.NewTexture(1), opengl.NewMesh[vertex](c, polygonLayout())
	err = r.compile()
	c.Leave()
	if err == nil {
		err = r.selfTest()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees what the rasteriser holds on the card. There is no need, and no way, once
// the window has closed.
func (r *Rasteriser) Close() {
	r.context.Enter()
	r.forget()
	for _, p := range r.programs {
		r.context.DeleteProgram(p)
	}
	r.frameBlocks.Delete()
	r.drawBlocks.Delete()
	r.records.Delete()
	r.stream.mesh.Delete()
	if r.canvas.buffer != nil {
		r.canvas.buffer.Delete()
	}
	r.context.Leave()
	if r.canvas.image != nil {
		r.canvas.image.Deallocate()
	}
}

// forget frees the map and the models.
func (r *Rasteriser) forget() {
	if r.world != nil {
		r.world.mesh.Delete()
		r.world = nil
	}
	r.lightmaps.clear()
	r.textures.clear()
	r.meshes.clear()
}

// Time returns how long the last Draw took to hand the frame to the card. A software
// driver fills pixels within the calls that a card only queues, and those are left out.
func (r *Rasteriser) Time() time.Duration { return r.elapsed }

// Draw returns the picture of a frame, which is opaque and good until the next Draw.
// Ebitengine does not know that it has changed, so to read its pixels, draw it onto
// another image and read that. Steady frames allocate nothing. After an error, the
// rasteriser is fit only to be closed.
func (r *Rasteriser) Draw(f *render.Retained) (*ebiten.Image, error) {
	start, c, size := time.Now(), r.context, image.Pt(f.Width, f.Height)
	if err := fits(c, size); err != nil {
		return nil, err
	}
	resized := r.canvas.setImage(c, size)
	c.Drawing = 0
	c.Enter()
	var err error
	if samples := min(max(r.Quality.Samples, 1), c.MaxSamples); resized || samples != r.canvas.asked {
		err = r.canvas.setBuffer(c, samples)
	}
	if err == nil {
		r.frame = f
		r.prepare()
		r.submit()
		r.frame = nil
	}
	c.Leave()
	err = errors.Join(err, c.Err())
	r.elapsed = time.Since(start)
	if c.Software {
		r.elapsed -= c.Drawing
	}
	return r.canvas.image, err
}

// prepare lists the frame's draws, and sends the card whatever of theirs it lacks.
func (r *Rasteriser) prepare() {
	f := r.frame
	if f.Epoch != r.epoch {
		r.forget()
		r.epoch = f.Epoch
	}
	r.textures.tick()
	r.meshes.tick()
	r.draws = r.draws[:0]
	if f.Map != nil {
		if r.world == nil {
			r.world = newWorld(r.context, f, &r.lightmaps)
		}
		r.addWorld()
	}
	r.addPolygons(f.Solid)
	r.addFigures()
	r.addPolygons(f.Blended)
	r.stream.send()
}
