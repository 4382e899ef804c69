package bsp

import (
	"image"
	"image/color"
	"strings"
	"sync"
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

// quake3Surface is all that one of a map's shaders means.
type quake3Surface struct {
	contents     Contents
	solidPatches bool
	shader       shader.Shader
	look         shader.Look
}

// scriptEntry is a shader's text, and the script that it is in.
type scriptEntry struct {
	body, file string
	data       []byte
}

// shaderSet makes a map's materials from the scripts and images on the search path.
type shaderSet struct {
	l       *loader
	scripts map[string]*scriptEntry
	parsed  memo[string, shader.Shader]
	looks   memo[shaderUse, shader.Look]
}

type shaderUse struct {
	name string
	sky  bool
}

// readQuake3Materials makes a material of each shader, reading only the images that faces show.
func (l *loader) readQuake3Materials(faces []quake3Face) []quake3Surface {
	stored := records[quake3Shader](l, quake3Shaders, "shaders")
	uses := make([]int, len(stored))
	for _, f := range faces {
		if element(l, stored, f.Shader, "shader"); l.err != nil {
			return nil
		}
		if f.Kind != quake3Flare {
			uses[f.Shader]++
		}
	}
	if !l.within(len(stored), maxMaterials, "shaders") {
		return nil
	}
	set := &shaderSet{l: l, scripts: l.readScripts(convert(stored, quake3Shader.name))}
	surfaces := make([]quake3Surface, len(stored))
	l.makeMaterials(len(stored), func(i int) Material {
		surfaces[i] = set.surface(stored[i], uses[i] > 0)
		m := surfaces[i].material(stored[i].name())
		m.Flags |= translate(stored[i].Flags, []flag[SurfaceFlags]{{quake3Slick, SurfaceSlick}, {quake3Ladder, SurfaceLadder}}...)
		return m
	})
	l.readQuake3Sky(surfaces, uses)
	return surfaces
}

func (in quake3Shader) name() string { return shader.Name(picture.Text(in.Name[:])) }

func (set *shaderSet) surface(in quake3Shader, shown bool) quake3Surface {
	name := in.name()
	s := quake3Surface{contents: quake3Contents(in.Contents), shader: shader.Plain(name)}
	s.solidPatches = in.Flags&quake3NonSolid == 0 && s.contents&(Solid|Window|PlayerClip|MonsterClip) != 0
	if entry := set.scripts[name]; entry != nil && shown {
		s.shader = set.parsed.get(name, func() shader.Shader { return shader.Parse(entry.body) })
		set.l.images.use(entry.file, entry.data)
	}
	sh := &s.shader
	sh.Sky = sh.Sky || in.Flags&quake3Sky != 0
	sh.NoDraw = !sh.Sky && (sh.NoDraw || in.Flags&quake3NoDraw != 0 || len(sh.Stages) == 0 && sh.Fog == nil)
	if shown && !sh.NoDraw {
		s.look = set.looks.get(shaderUse{name, sh.Sky}, func() shader.Look { return set.l.flatten(name, *sh) })
	}
	return s
}

// readQuake3Sky takes the box of the sky with the most faces, seen through that sky's clouds.
func (l *loader) readQuake3Sky(surfaces []quake3Surface, uses []int) {
	var sky shader.Shader
	most := 0
	for i, s := range surfaces {
		if s.shader.Sky && uses[i] > most {
			sky, most = s.shader, uses[i]
		}
	}
	if sky.SkyBox == "" {
		l.readSkyBox("", true, "")
		return
	}
	l.readSkyBox(sky.SkyBox+"_", true, "")
	if l.SkyBox == nil {
		return
	}
	var sides sync.WaitGroup
	for side, t := range *l.SkyBox {
		sides.Go(func() {
			l.SkyBox[side] = &Texture{Name: t.Name, Image: sky.Cloud(shaderImages{l.images}, t.Image, side)}
		})
	}
	sides.Wait()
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

func (s *quake3Surface) material(name string) Material {
	m, sh, look := plainMaterial(name, nil), s.shader, s.look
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
