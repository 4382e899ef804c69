package bsp

import (
	"footfall/assets/bsp/shader"
	"footfall/assets/internal/picture"
)

// maxFogVolumes is the game's own limit. Any more are left clear.
const maxFogVolumes = 256

type quake3Fog struct {
	Shader [64]byte
	// Side is the side of the brush that is open to the air, or -1.
	Brush, Side int32
}

func (in quake3Fog) name() string { return shader.Name(picture.Text(in.Shader[:])) }

// readQuake3Fogs returns what Face.Fog is for each of the file's fogs. One that has
// no brush or no shader is left out, as compilers leave some.
func (l *loader) readQuake3Fogs(fogs []quake3Fog, set *shaderSet) []int32 {
	numbers := make([]int32, len(fogs))
	for i, in := range fogs {
		if in.Brush < 0 || int(in.Brush) >= len(l.Brushes) || l.err != nil {
			continue
		}
		brush := &l.Brushes[in.Brush]
		look := set.shader(in.name()).Fog
		if look == nil {
			continue
		}
		volume := FogVolume{Fog: *look, Bounds: brush.Bounds}
		volume.Bounds.tame()
		if sides := section(l, l.BrushSides, brush.Sides, "brush sides"); in.Side >= 0 && int(in.Side) < len(sides) {
			volume.Surface = element(l, l.Planes, sides[in.Side].Plane, "plane")
		}
		if volume.Surface.tame() {
			l.FogVolumes = append(l.FogVolumes, volume)
			numbers[i] = int32(len(l.FogVolumes))
		}
	}
	return numbers
}

// putInFog gives a face a material that has its shader, since fog is one more stage.
func (l *loader) putInFog(f *Face, s *quake3Surface, fog int32) {
	if fog == 0 || s.resolved == nil || s.shader.Sky {
		return
	}
	f.Fog = fog
	if l.Materials[f.Material].Shader != nil {
		return
	}
	if s.inFog == 0 {
		m := l.Materials[f.Material]
		m.Shader = s.resolved
		s.inFog, l.Materials = int32(len(l.Materials)), append(l.Materials, m)
	}
	f.Material = s.inFog
}
