package bsp

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"time"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

const quakeFrameTime = 200 * time.Millisecond

type quakeTexInfoRecord struct {
	Projection     projection
	Texture, Flags int32
}

// mipTextures makes the materials of a Quake or GoldSrc map from its table of textures.
type mipTextures struct {
	l       *loader
	goldSrc bool
	table   []picture.Indexed // names in lower case; pixels may be missing
	byName  map[string]int
	made    memo[int, *Texture]
	wads    memo[string, wadFile]
	// wadOrder names the WADs to search.
	wadOrder func() []assets.File
	palette  func() *picture.Palette
}

type wadFile struct {
	wad  *picture.WAD
	data []byte
}

// readMipMaterials makes a material of each texture, and returns the projections that use them.
func (l *loader) readMipMaterials(goldSrc bool) []texInfo {
	t := &mipTextures{l: l, goldSrc: goldSrc, byName: map[string]int{}}
	t.palette = sync.OnceValue(func() *picture.Palette { return l.images.palette(picture.QuakePaletteFile, 128) })
	t.wadOrder = sync.OnceValue(t.findWADs)
	l.mips = t
	t.readTable(l.lumps[quakeTextures])
	l.makeMaterials(len(t.table), t.material)
	stored := records[quakeTexInfoRecord](l, quakeTexInfo, "texture projections")
	return convert(stored, func(in quakeTexInfoRecord) texInfo {
		const special = 1
		i := in.Texture
		if i < 0 || int(i) >= len(t.table) {
			i = int32(len(t.table) - 1)
		}
		return texInfo{in.Projection, i, t.size(i), in.Flags&special != 0 || l.Materials[i].Flags&SurfaceWarp != 0}
	})
}

// size returns the texels in one repeat of a material as the map was made, whatever has replaced its picture.
func (t *mipTextures) size(i int32) image.Point {
	var own image.Point
	if int(i) < len(t.table) {
		own = image.Pt(t.table[i].Width, t.table[i].Height)
	}
	return cmp.Or(own, t.l.Materials[i].textureSize())
}

// readTable ends the table with a nameless entry, for projections that point outside it.
func (t *mipTextures) readTable(lump []byte) {
	rest := lump
	if count := take[int32](&rest, 1); count != nil && t.l.within(int(count[0]), maxMaterials, "textures") {
		for i, offset := range take[int32](&rest, int(count[0])) {
			var entry picture.Indexed
			if offset > 0 && int(offset) < len(lump) {
				entry, _ = picture.ParseMipTexture(lump[offset:], t.goldSrc) // a bad one has no pixels, and is reported as missing
			}
			entry.Name = strings.ToLower(entry.Name)
			t.table, t.byName[entry.Name] = append(t.table, entry), i
		}
	}
	t.table = append(t.table, picture.Indexed{})
}

func (t *mipTextures) material(i int) Material {
	name := t.table[i].Name
	m := plainMaterial(cmp.Or(name, fmt.Sprint("#", i)), t.texture(i))
	frameTime := quakeFrameTime
	if t.goldSrc {
		frameTime /= 2
	}
	m.animate(name, frameTime, func(frame string) *Texture {
		if i, ok := t.byName[frame]; ok {
			return t.texture(i)
		}
		return nil
	})
	switch {
	case name == "sky" && t.goldSrc:
		m.Flags = SurfaceSky
	case strings.HasPrefix(name, "sky") && !t.goldSrc:
		m.Flags = SurfaceSky
		m.splitSky(t.l.images)
	case strings.HasPrefix(name, "{"):
		m.Blend = BlendMask
	case strings.HasPrefix(name, "*") || strings.HasPrefix(name, "!"):
		m.Flags = SurfaceWarp
		if alpha := liquidAlpha(t.l.world(), name); alpha > 0 && alpha < 1 {
			m.Blend, m.Alpha = BlendAlpha, alpha
		}
	case strings.HasPrefix(name, "scroll") && t.goldSrc:
		const conveyorSpeed = 100 // texels a second
		m.Scroll[0] = conveyorSpeed / float32(m.textureSize().X)
	}
	return m
}

// liquidAlpha returns the opacity that worldspawn asks for a liquid, or 0.
func liquidAlpha(world Dict, texture string) float32 {
	kind := "water"
	for _, other := range [...]string{"lava", "slime", "tele"} {
		if strings.HasPrefix(texture[1:], other) {
			kind = other
		}
	}
	return number(world.first(kind+"alpha", "_"+kind+"alpha"), 0)
}

// texture is nil if nothing has it. An image file replaces the map's own pixels
// unless it is built in, and a WAD's unless it is from an earlier folder.
func (t *mipTextures) texture(i int) *Texture {
	return t.made.get(i, func() *Texture {
		entry, images := t.table[i], t.l.images
		name, lowest := entry.Name, assets.BuiltIn+1
		if name == "" {
			return t.paint(name, entry)
		}
		if file := images.texture(name, "textures/"+t.l.Name+"/"+name, lowest); file != nil {
			return file
		}
		var wad assets.File
		if entry.Pixels == nil {
			entry, wad = t.fromWAD(name)
			lowest = wad.Layer
		}
		if file := images.texture(name, "textures/"+name, lowest); file != nil {
			return file
		}
		if wad.Name != "" {
			images.use(wad.Name, t.wad(wad.Name).data)
		}
		return t.paint(name, entry)
	})
}

func (t *mipTextures) paint(name string, entry picture.Indexed) *Texture {
	if entry.Pixels == nil || !t.l.images.reserve(entry.Width, entry.Height) {
		return nil
	}
	clear := picture.NoneClear
	if strings.HasPrefix(name, "{") {
		clear = picture.MaskIndex
	}
	switch {
	case entry.Palette != nil:
		return &Texture{Name: name, Image: entry.Image(nil, clear)}
	case strings.HasPrefix(name, "sky"):
		return &Texture{Name: name, Image: entry.Sky(t.palette())}
	}
	return &Texture{name, entry.Image(t.palette(), clear), entry.Glow(clear)}
}

// findWADs puts those that the map names before any others at the top of the search path.
func (t *mipTextures) findWADs() []assets.File {
	var wads []assets.File
	for _, name := range picture.WADNames(t.l.world().first("wad", "_wad")) {
		wads = append(wads, t.l.images.find(name, "gfx/"+name, "wads/"+name)...)
	}
	for _, name := range t.l.images.list(".") {
		if strings.HasSuffix(name, ".wad") {
			wads = append(wads, t.l.images.find(name)...)
		}
	}
	listed := map[string]bool{}
	return slices.DeleteFunc(wads, func(wad assets.File) bool {
		again := listed[wad.Name]
		listed[wad.Name] = true
		return again
	})
}

// fromWAD returns a texture and its WAD, or zero values.
func (t *mipTextures) fromWAD(name string) (picture.Indexed, assets.File) {
	return t.fromAny(t.wadOrder(), name)
}

func (t *mipTextures) fromAny(wads []assets.File, name string) (picture.Indexed, assets.File) {
	for _, file := range wads {
		if w := t.wad(file.Name); w.wad != nil {
			if entry, ok := w.wad.Texture(name); ok {
				return entry, file
			}
		}
	}
	return picture.Indexed{}, assets.File{}
}

func (t *mipTextures) wad(file string) wadFile {
	return t.wads.get(file, func() wadFile { return t.openWAD(file) })
}

func (t *mipTextures) openWAD(file string) wadFile {
	data, ok := t.l.images.peek(file)
	if !ok {
		return wadFile{}
	}
	wad, err := picture.ParseWAD(data)
	if err != nil {
		t.l.warn("%s: %v; replace the file", file, err)
	}
	return wadFile{wad, data}
}

// wadAdvice names the WADs that the map asks for and the search path lacks.
func (l *loader) wadAdvice() string {
	missing := slices.DeleteFunc(picture.WADNames(l.world().Get("wad")), l.images.has)
	if len(missing) == 0 {
		return "the map's WADs, or each as textures/NAME.png,"
	}
	return fmt.Sprintf("%.200s", strings.Join(missing, ", "))
}
