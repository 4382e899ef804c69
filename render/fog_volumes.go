package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

// volumeFog is a volume of fog as one eye sees it.
type volumeFog struct {
	// FogVolume is nil for clear air.
	*bsp.FogVolume
	// surface is in the coordinates of what is fogged, and eye is the height over it.
	surface bsp.Plane
	eye     float32
}

func newVolumeFog(volume *bsp.FogVolume, m *mover) volumeFog {
	surface := bsp.Plane{Normal: m.turned.measure(volume.Surface.Normal), Dist: -height(&volume.Surface, &m.Origin)}
	return volumeFog{volume, surface, height(&surface, &m.view.eye)}
}

// thickness returns how much fog lies before a point that is some way along the view,
// where 1 hides all. It counts the part of that way that is under the surface.
func (f *volumeFog) thickness(point *mgl32.Vec3, along float32) float32 {
	over := height(&f.surface, point)
	low, high := min(over, f.eye), max(over, f.eye)
	switch {
	case high <= 0:
		return along / f.Opaque
	case low >= 0:
		return 0
	}
	return along / f.Opaque * low / (low - high)
}

// hiddenBy returns the share that a thickness of fog hides, as measured in the game's pictures.
func hiddenBy(thickness float32) float32 { return float32(math.Sqrt(float64(clamp(thickness, 0, 1)))) }

// fogRamp returns a white texture whose alpha is what the thickness in U hides. It is
// fine enough to need no filtering.
func fogRamp() *frame.Texture {
	p := frame.Picture{Width: frame.MaxTextureSize, Height: 1, Texels: make([]uint32, frame.MaxTextureSize)}
	for i := range p.Texels {
		p.Texels[i] = frame.Pack(255, 255, 255, toByte(hiddenBy(float32(i)/float32(p.Width-1))))
	}
	return frame.NewPlainTexture(p)
}

// paintFog sets the vertices' values for the pass that lays fog over the face.
func (r *Renderer) paintFog() frame.Paint {
	s := &r.staged
	for i := range s.values {
		s.values[i] = frame.Vertex{U: s.fog.thickness(&s.Vertices[i].Position, s.placed[i].Z)}
	}
	return frame.Paint{Texture: r.level.materials.fog, Clamp: true, Colour: packColour(s.fog.Colour) | 0xff000000, Blend: frame.Over}
}

// thinColours fades a blended stage by the fog before it. What is behind it has its own.
func (s *staged) thinColours(stage *shader.Stage) {
	for i := range s.colours {
		c, seen := &s.colours[i], 1-hiddenBy(s.fog.thickness(&s.Vertices[i].Position, s.placed[i].Z))
		if stage.Source == shader.One {
			*c = c.Vec3().Mul(seen).Vec4(c[3])
		}
		if stage.Source == shader.SourceAlpha || stage.Dest == shader.InverseSourceAlpha {
			c[3] *= seen
		}
	}
}
