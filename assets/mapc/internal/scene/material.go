package scene

import (
	"math"
	"path"
	"strings"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/texture"
	"footfall/assets/profile"
)

// Contents says what fills a brush, in Quake II's numbers.
type Contents uint32

// The contents that the compiler acts on. Others pass through.
const (
	Solid       Contents = 1 << 0
	Window      Contents = 1 << 1
	Aux         Contents = 1 << 2
	Lava        Contents = 1 << 3
	Slime       Contents = 1 << 4
	Water       Contents = 1 << 5
	Mist        Contents = 1 << 6
	AreaPortal  Contents = 1 << 15
	PlayerClip  Contents = 1 << 16
	MonsterClip Contents = 1 << 17
	Current     Contents = 1 << 18 // the first of six: +X, +Y, -X, -Y, up, down
	Origin      Contents = 1 << 24
	Detail      Contents = 1 << 27
	Translucent Contents = 1 << 28
	Ladder      Contents = 1 << 29

	Liquid  = Lava | Slime | Water
	Clip    = PlayerClip | MonsterClip
	Visible = Solid | Window | Aux | Liquid | Mist
)

// Flags are a surface's properties, in Quake II's numbers.
type Flags uint32

// The flags that the compiler acts on. Others pass through.
const (
	Emits     Flags = 1 << 0
	Sky       Flags = 1 << 2
	Warp      Flags = 1 << 3
	Trans33   Flags = 1 << 4
	Trans66   Flags = 1 << 5
	NoDraw    Flags = 1 << 7
	Hint      Flags = 1 << 8
	Skip      Flags = 1 << 9
	AlphaTest Flags = 1 << 25

	SeeThrough = Trans33 | Trans66 | AlphaTest
)

// Material is a texture with its place on a surface. Sides that look alike share one.
type Material struct {
	Texture *texture.Texture
	UV      [2]geom.Mapping
	Flags   Flags
	Value   int32
}

// toolTexture returns what a name that editors reserve means.
func toolTexture(base string) (Contents, Flags, bool) {
	switch base {
	case "clip":
		return Clip, NoDraw, true
	case "playerclip":
		return PlayerClip, NoDraw, true
	case "monsterclip", "clip_mon":
		return MonsterClip, NoDraw, true
	case "ladder":
		return Ladder | PlayerClip, NoDraw, true
	case "origin":
		return Origin, NoDraw, true
	case "hint":
		return 0, Hint | NoDraw, true
	case "hintskip":
		return 0, Skip | NoDraw, true
	case "skip", "null", "nodraw", "caulk", "bevel", "trigger", "aaatrigger", "areaportal", "__tb_empty":
		return 0, NoDraw, true
	}
	return 0, 0, false
}

// namedTexture returns what the start of a texture's name means.
func namedTexture(base string) (Contents, Flags) {
	switch {
	case strings.HasPrefix(base, "sky"):
		return 0, Sky
	case strings.HasPrefix(base, "{"):
		return 0, AlphaTest
	case strings.IndexAny(base, "*#!") != 0:
		return 0, 0
	}
	contents, flags, kind := Water, Warp, base[1:]
	if strings.HasPrefix(kind, "lava") {
		contents = Lava
	} else if strings.HasPrefix(kind, "slime") {
		contents = Slime
	}
	for i, current := range []string{"cur_0", "cur_90", "cur_180", "cur_270", "cur_up", "cur_dwn"} {
		if kind == current {
			contents |= Current << i
		}
	}
	if strings.HasSuffix(kind, "skip") {
		flags = NoDraw
	}
	return contents, flags
}

// isOrdinaryWord reports whether a name only happens to look reserved, as
// city/skyscraper and city/ladder do. The words date from WADs, which have no
// folders; games with folders have sky1 in many, and their tools in a few.
func isOrdinaryWord(folder, base string) bool {
	switch path.Base(folder) {
	case ".", "common", "tools", "system", "editor", "sky", "skies":
		return false
	}
	rest, sky := strings.CutPrefix(base, "sky")
	return sky && strings.Trim(rest, "_0123456789") != "" || base == "ladder" || base == "bevel"
}

// look returns a face's material, and the contents that it asks of its brush.
func (b *builder) look(f *source.Face) (Material, Contents) {
	folder, base := path.Split(strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(f.Texture), `\`, "/"), "textures/"))
	contents, flags, tool := toolTexture(base)
	if isOrdinaryWord(folder, base) {
		contents, flags = 0, 0
	} else if !tool {
		contents, flags = namedTexture(base)
	}
	m := Material{UV: f.UV, Flags: flags | Flags(f.Flags), Value: f.Value}
	if Contents(f.Contents)&(Visible|Clip) != 0 {
		contents = 0
	}
	contents |= Contents(f.Contents)
	if m.Flags&Sky != 0 {
		m.Flags &^= NoDraw // Quake II's skies carry it, yet must show
	}
	if m.Flags&(NoDraw|Hint|Skip) != 0 {
		return Material{Texture: b.unseen(f.Texture), UV: geom.WorldGrid(f.Normal, 1), Flags: m.Flags | NoDraw}, contents
	}
	m.Texture = b.textures.Find(f.Texture, f.Line)
	if !f.Numbered {
		contents |= Contents(m.Texture.Contents)
		m.Flags, m.Value = m.Flags|Flags(m.Texture.Flags), m.Texture.Value
	}
	if contents&Liquid != 0 && m.Flags&SeeThrough == 0 {
		m.Flags |= b.liquidOpacity(contents, base)
	}
	b.settleUV(&m, f)
	return m, contents
}

func (b *builder) unseen(name string) *texture.Texture {
	if b.tools[name] == nil {
		b.tools[name] = texture.Unseen(name)
	}
	return b.tools[name]
}

// liquidOpacity turns a worldspawn's opacity for a liquid into the nearest flag.
func (b *builder) liquidOpacity(contents Contents, base string) Flags {
	keys := []string{"_wateralpha", "wateralpha"}
	switch {
	case contents&Lava != 0:
		keys = []string{"_lavaalpha"}
	case contents&Slime != 0:
		keys = []string{"_slimealpha", "_wateralpha"}
	case strings.Index(base, "tele") == 1:
		keys = []string{"_telealpha"}
	}
	switch alpha := b.World().Number(1, keys...); {
	case alpha <= 0 || alpha > 0.85:
		return 0
	case alpha < 0.5:
		return Trans33
	}
	return Trans66
}

// settleUV replaces an alignment that smears the texture across its face, and
// takes whole repeats out of the offsets so that they keep their precision.
func (b *builder) settleUV(m *Material, f *source.Face) {
	u, v := m.UV[0].Axis, m.UV[1].Axis
	if math.Abs(u.Unit().Cross(v.Unit()).Dot(f.Normal)) < 0.01 || max(u.Len(), v.Len()) > 1e3 || min(u.Len(), v.Len()) < 1e-4 {
		m.UV[0].Axis, m.UV[1].Axis = source.StandardAxes(f.Normal, 0)
	}
	for i, size := range []int{m.Texture.Width, m.Texture.Height} {
		if size == 0 {
			size = 1 << 12
		}
		m.UV[i].Offset = math.Mod(m.UV[i].Offset, float64(size))
	}
}

// share returns the scene's one copy of a material, in stored precision, for a
// brush that has been moved by -origin.
func (b *builder) share(m Material, origin geom.Vec) *Material {
	for i, uv := range m.UV {
		axis := uv.Axis.Add(geom.Splat(1)).Sub(geom.Splat(1)) // loses an editor's 1e-16 noise
		m.UV[i] = geom.Mapping{Axis: axis.Rounded(), Offset: float64(float32(uv.Of(origin)))}
	}
	if b.materials[m] == nil {
		b.materials[m] = &m
	}
	return b.materials[m]
}

// impliedProfile guesses which game a source was made for.
func impliedProfile(file *source.File, world *source.Entity) string {
	switch game := strings.ToLower(file.Game); {
	case game == "footfall":
		return profile.Footfall
	case game == "half-life":
		return profile.GoldSrc
	case strings.HasPrefix(game, "quake 2"), strings.HasPrefix(file.Format, "Quake2"):
		return profile.Quake2
	case game == "quake":
		return profile.Quake
	}
	wads := world.Get("wad") != ""
	for _, e := range file.Entities {
		if wads && (e.Get("_light") != "" || e.Get("skyname") != "") {
			return profile.GoldSrc
		}
	}
	switch {
	case wads:
		return profile.Quake
	case len(world.Brushes) > 0 && len(world.Brushes[0].Faces) > 0 && world.Brushes[0].Faces[0].Numbered:
		return profile.Quake2
	}
	return profile.Footfall
}
