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

// hiddenBy returns the share that a thickness of fog hides. The root fits the game's pictures.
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

// fogBefore returns the colour of the volume of fog that a point of the map is in, and
// the share of the point that it hides. That is 0 in clear air.
func (r *Renderer) fogBefore(point mgl32.Vec3) (colour mgl32.Vec3, hidden float32) {
	for i := range r.level.FogVolumes {
		if volume := &r.level.FogVolumes[i]; gap(point, &volume.Bounds) == 0 {
			fog := volumeFog{volume, volume.Surface, height(&volume.Surface, &r.view.eye)}
			return volume.Colour, hiddenBy(fog.thickness(&point, r.view.place(point)[2]))
		}
	}
	return colour, 0
}

func (r *Renderer) hasFogVolumes() bool { return r.level != nil && len(r.level.FogVolumes) > 0 }

// veilOver returns the fog before a figure, as frame.Mesh.Veil. It is the mean of
// three heights, so that a body fades gradually as it sinks in.
func (r *Renderer) veilOver(feet, middle mgl32.Vec3) (veil uint32) {
	if !r.hasFogVolumes() {
		return 0
	}
	var sum float32
	for _, rise := range [...]float32{0.3, 1, 1.7} {
		if colour, hidden := r.fogBefore(feet.Add(middle.Sub(feet).Mul(rise))); hidden > 0 {
			veil, sum = packColour(colour), sum+hidden
		}
	}
	return veil | uint32(toByte(sum/3))<<24
}

// veilMesh lays fog over a mesh, or leaves that to the back end if it has a texture.
func veilMesh(m *frame.Mesh, veil uint32) {
	if m.Texture != nil || veil == 0 {
		m.Veil = veil
		return
	}
	for i := range m.Points {
		m.Points[i].Colour = frame.Mix(m.Points[i].Colour, veil&0xffffff, veil>>24+veil>>31)
	}
}

// thinned returns the colour of a blended polygon, with its opacity less what fog
// hides of it. The corners are placed in the view.
func (r *Renderer) thinned(colour uint32, corners []frame.Vertex) uint32 {
	var centre mgl32.Vec3
	for i := range corners {
		centre = centre.Add(mgl32.Vec3{corners[i].X, corners[i].Y, corners[i].Z})
	}
	_, hidden := r.fogBefore(r.view.compose(centre.Mul(1 / float32(len(corners)))).Add(r.view.eye))
	return colour&0xffffff | uint32(float32(colour>>24)*(1-hidden)+0.5)<<24
}
