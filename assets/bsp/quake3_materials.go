package bsp

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"time"

	"footfall/assets/bsp/internal/shader"
	"footfall/assets/internal/picture"
)

type quake3Shader struct {
	Name            [64]byte
	Flags, Contents uint32
}

// Quake III's surface flags.
const quake3Slick, quake3Sky, quake3Ladder, quake3NoDraw, quake3NonSolid = 0x2, 0x4, 0x8, 0x80, 0x4000

// quake3Surface is what a shader means for geometry, besides its material.
type quake3Surface struct {
	contents     Contents
	solidPatches bool
	decal        bool
	skyBox       string
	look         shader.Look
}

// scriptEntry is a shader's text, and the script that it is in.
type scriptEntry struct {
	body, file string
	data       []byte
}

// readQuake3Materials makes a material of each shader, reading only the images that faces show.
func (l *loader) readQuake3Materials(faces []quake3Face) []quake3Surface {
	stored := records[quake3Shader](l, quake3Shaders, "shaders")
	shown := make([]bool, len(stored))
	for _, f := range faces {
		if element(l, stored, f.Shader, "shader"); l.err != nil {
			return nil
		}
		shown[f.Shader] = shown[f.Shader] || f.Kind != quake3Flare
	}
	names := convert(stored, func(in quake3Shader) string { return shader.Name(picture.Text(in.Name[:])) })
	scripts, surfaces := l.readScripts(names), make([]quake3Surface, len(stored))
	var looks memo[string, shader.Look]
	l.makeMaterials(len(stored), func(i int) Material {
		in, name, sh := stored[i], names[i], shader.Plain(names[i])
		if entry := scripts[name]; entry != nil && shown[i] {
			sh = shader.Parse(entry.body)
			l.images.use(entry.file, entry.data)
		}
		s := &surfaces[i]
		*s = quake3Surface{contents: quake3Contents(in.Contents), decal: sh.Decal, skyBox: sh.SkyBox}
		s.solidPatches = in.Flags&quake3NonSolid == 0 && s.contents&(Solid|Window|PlayerClip|MonsterClip) != 0
		sh.Sky = sh.Sky || in.Flags&quake3Sky != 0
		if sh.NoDraw = !sh.Sky && (sh.NoDraw || in.Flags&quake3NoDraw != 0 || len(sh.Stages) == 0 && sh.Fog == nil); shown[i] && !sh.NoDraw {
			s.look = looks.get(name, func() shader.Look { return l.flatten(name, sh) })
		}
		m := quake3Material(name, sh, s.look)
		m.Flags |= translate(in.Flags, []flag[SurfaceFlags]{{quake3Slick, SurfaceSlick}, {quake3Ladder, SurfaceLadder}}...)
		return m
	})
	box := ""
	if i := slices.IndexFunc(surfaces, func(s quake3Surface) bool { return s.skyBox != "" }); i >= 0 {
		box = surfaces[i].skyBox + "_"
	}
	l.readSkyBox(box, true, "")
	return surfaces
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

// readScripts finds the named shaders. Where several scripts have one, the first by name wins.
func (l *loader) readScripts(names []string) map[string]*scriptEntry {
	entries := map[string]*scriptEntry{}
	for _, name := range names {
		entries[name] = nil
	}
	for _, file := range l.images.list("scripts") {
		if !strings.HasSuffix(file, ".shader") {
			continue
		}
		data, _ := l.images.peek(file)
		for name, body := range shader.Entries(string(data)) {
			if entry, wanted := entries[name]; wanted && entry == nil {
				entries[name] = &scriptEntry{body, file, data}
			}
		}
	}
	return entries
}

// shaderImages lends the load's images to a shader.
type shaderImages struct{ store *imageStore }

func (s shaderImages) Find(name string) *image.NRGBA { return s.store.image(name) }
func (s shaderImages) Reserve(texels int) bool       { return s.store.reserve(texels, 1) }

// flatten falls back on the editor's image, and then on one with the shader's name.
func (l *loader) flatten(name string, sh shader.Shader) shader.Look {
	images := shaderImages{l.images}
	look := sh.Flatten(images)
	switch {
	case len(look.Frames) > 0:
	case sh.Fog != nil: // only a volume's surface is drawn, as a veil
		veil := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		channel := func(i int) uint8 { return uint8(255 * clamp(sh.Fog[i], 0, 1)) }
		veil.SetNRGBA(0, 0, color.NRGBA{channel(0), channel(1), channel(2), 160})
		look.Frames, look.Blend = []shader.Frame{{Image: veil}}, shader.Alpha
	case len(sh.Stages) == 0:
	case sh.EditorImage != "" && images.Find(sh.EditorImage) != nil:
		look = shader.Plain(sh.EditorImage).Flatten(images)
	default:
		look = shader.Plain(name).Flatten(images)
	}
	return look
}

func quake3Material(name string, sh shader.Shader, look shader.Look) Material {
	m := plainMaterial(name, nil)
	m.Frames = convert(look.Frames, func(f shader.Frame) *Texture { return &Texture{m.Name, f.Image, f.Glow} })
	m.Blend = [...]Blend{
		shader.Opaque: BlendOpaque, shader.Mask: BlendMask, shader.Alpha: BlendAlpha, shader.Add: BlendAdd, shader.Multiply: BlendMultiply,
	}[look.Blend]
	m.Scroll = look.Scroll
	if len(m.Frames) > 1 {
		m.FrameTime = time.Duration(float32(time.Second) / clamp(look.FrameRate, 0.01, 1000))
	}
	switch {
	case sh.Sky:
		m.Flags = SurfaceSky
	case sh.NoDraw:
		m.Flags = SurfaceNoDraw
	case sh.TwoSided:
		m.Flags = SurfaceTwoSided
	}
	if look.Ripples && !sh.Sky {
		m.Flags |= SurfaceWarp
	}
	return m
}
