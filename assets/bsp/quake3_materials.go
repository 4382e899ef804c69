package bsp

import (
	"footfall/assets/bsp/shader"
	"footfall/assets/internal/picture"
)

type quake3Shader struct {
	Name            [64]byte
	Flags, Contents uint32
}

// Quake III's surface flags.
const quake3NoDamage, quake3Slick, quake3Sky, quake3Ladder, quake3NoDraw, quake3NonSolid = 0x1, 0x2, 0x4, 0x8, 0x80, 0x4000

// quake3Surface is all that one of a map's shaders means.
type quake3Surface struct {
	contents     Contents
	solidPatches bool
	// scripted is false for a bare image.
	scripted bool
	shader   shader.Shader
	// resolved is nil where the shader is not drawn, or its images are missing.
	resolved *shader.Shader
	// inFog is the material of its faces that are in fog, once there is one.
	inFog int32
}

// shaderUses counts the faces that have a shader.
type shaderUses struct{ surfaces, flares int }

// readQuake3Materials makes a material of each shader, reading only the images that faces show.
func (l *loader) readQuake3Materials(set *shaderSet, faces []quake3Face, fogs []quake3Fog) []quake3Surface {
	stored := records[quake3Shader](l, quake3Shaders, "shaders")
	uses := make([]shaderUses, len(stored))
	for _, f := range faces {
		element(l, stored, f.Shader, "shader")
		if l.err != nil {
			return nil
		}
		if f.Kind == quake3Flare {
			uses[f.Shader].flares++
		} else {
			uses[f.Shader].surfaces++
		}
	}
	if !l.within(len(stored), maxMaterials, "shaders") {
		return nil
	}
	set.readScripts(append(convert(stored, quake3Shader.name), convert(fogs, quake3Fog.name)...))
	surfaces := make([]quake3Surface, len(stored))
	l.makeMaterials(len(stored), func(i int) Material {
		surfaces[i] = set.surface(stored[i], uses[i])
		m := surfaces[i].material(stored[i].name())
		m.Flags |= translate(stored[i].Flags, []flag[SurfaceFlags]{{quake3Slick, SurfaceSlick}, {quake3Ladder, SurfaceLadder}, {quake3NoDamage, SurfaceCushion}}...)
		if uses[i].surfaces == 0 && m.Shader != nil && !m.Shader.Solid() && !m.Shader.Sky {
			m.Flags |= SurfaceFlare
		}
		return m
	})
	l.readQuake3Sky(surfaces, uses)
	return surfaces
}

func (in quake3Shader) name() string { return shader.Name(picture.Text(in.Name[:])) }

func (set *shaderSet) surface(in quake3Shader, uses shaderUses) quake3Surface {
	s := quake3Surface{contents: quake3Contents(in.Contents)}
	s.solidPatches = in.Flags&quake3NonSolid == 0 && s.contents&(Solid|Window|PlayerClip|MonsterClip) != 0
	shown := uses != shaderUses{}
	s.shader = shader.Plain(in.name())
	if shown {
		s.shader, s.scripted = set.shader(in.name()), set.scripts[in.name()] != nil
	}
	sh := &s.shader
	sh.Sky = sh.Sky || in.Flags&quake3Sky != 0
	sh.NoDraw = !sh.Sky && (sh.NoDraw || in.Flags&quake3NoDraw != 0 || len(sh.Stages) == 0 && sh.Fog == nil)
	if shown && !sh.NoDraw {
		s.resolved = set.resolve(in.name(), *sh)
	}
	return s
}

// readQuake3Sky takes the box of the sky with the most faces.
func (l *loader) readQuake3Sky(surfaces []quake3Surface, uses []shaderUses) {
	box, most := "", 0
	for i, s := range surfaces {
		if s.shader.Sky && uses[i].surfaces > most {
			box, most = s.shader.SkyBox, uses[i].surfaces
		}
	}
	if box != "" {
		box += "_"
	}
	l.readSkyBox(box, true, "")
}

func (s *quake3Surface) material(name string) Material {
	m := plainMaterial(name, nil)
	switch {
	case s.shader.Sky:
		m.Flags = SurfaceSky
	case s.shader.NoDraw:
		m.Flags = SurfaceNoDraw
	case s.shader.TwoSided:
		m.Flags = SurfaceTwoSided
	}
	sh := s.resolved
	if sh == nil {
		return m
	}
	m.Frames, m.Blend = []*Texture{{Name: m.Name, Image: sh.Still()}}, roughBlend(sh)
	if !sh.IsPlain() {
		m.Shader = sh
	}
	if sh.Ripples() && !sh.Sky {
		m.Flags |= SurfaceWarp
	}
	return m
}

// roughBlend goes by a shader's first stage, which is the one that meets the background.
func roughBlend(sh *shader.Shader) Blend {
	if len(sh.Stages) == 0 {
		return BlendMultiply
	}
	switch first := &sh.Stages[0]; {
	case sh.Sky || sh.Solid() && first.Test == shader.NoTest:
		return BlendOpaque
	case sh.Solid():
		return BlendMask
	case first.Source == shader.DestColour || first.Source == shader.Zero:
		return BlendMultiply
	case first.Dest == shader.One:
		return BlendAdd
	}
	return BlendAlpha
}

func quake3Contents(stored uint32) Contents {
	const translucent = 1 << 29
	contents := translate(stored, []flag[Contents]{
		{1, Solid}, {8, Lava}, {16, Slime}, {32, Water}, {1 << 16, PlayerClip}, {1 << 17, MonsterClip}, {1 << 30, Trigger},
	}...)
	if contents&Solid != 0 && stored&translucent != 0 {
		contents ^= Solid | Window
	}
	return contents
}
