package bsp

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"time"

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
	wadOrder func() []string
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
	t.readTable(l.lumps[quakeTextures])
	l.makeMaterials(len(t.table), t.material)
	stored := records[quakeTexInfoRecord](l, quakeTexInfo, "texture projections")
	return convert(stored, func(in quakeTexInfoRecord) texInfo {
		const special = 1
		i := in.Texture
		if i < 0 || int(i) >= len(t.table) {
			i = int32(len(t.table) - 1)
		}
		m := &l.Materials[i]
		size := cmp.Or(image.Pt(t.table[i].Width, t.table[i].Height), m.textureSize())
		return texInfo{in.Projection, i, size, in.Flags&special != 0 || m.Flags&SurfaceWarp != 0}
	})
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

// texture prefers an image file, then the map's own pixels, then a WAD's. It is nil if none has it.
func (t *mipTextures) texture(i int) *Texture {
	return t.made.get(i, func() *Texture {
		entry, images := t.table[i], t.l.images
		name := entry.Name
		if name != "" {
			if file := images.texture(name, "textures/"+t.l.Name+"/"+name, "textures/"+name); file != nil {
				return file
			}
			if entry.Pixels == nil {
				entry = t.fromWAD(name)
			}
		}
		if entry.Pixels == nil || !images.reserve(entry.Width, entry.Height) {
			return nil
		}
		clear := picture.NoneClear
		if strings.HasPrefix(name, "{") {
			clear = picture.MaskIndex
		}
		if entry.Palette != nil {
			return &Texture{Name: name, Image: entry.Image(nil, clear)}
		}
		return &Texture{name, entry.Image(t.palette(), clear), entry.Glow(clear)}
	})
}

// findWADs puts those that the map names before any others at the top of the search path.
func (t *mipTextures) findWADs() []string {
	named := picture.WADNames(t.l.world().first("wad", "_wad"))
	var first, rest []string
	for _, name := range named {
		for _, file := range [...]string{name, "gfx/" + name, "wads/" + name} {
			if t.l.images.has(file) && !slices.Contains(first, file) {
				first = append(first, file)
			}
		}
	}
	for _, file := range t.l.images.list(".") {
		if strings.HasSuffix(file, ".wad") && !slices.Contains(first, file) {
			rest = append(rest, file)
		}
	}
	return append(first, rest...)
}

func (t *mipTextures) fromWAD(name string) picture.Indexed {
	for _, file := range t.wadOrder() {
		w := t.wads.get(file, func() wadFile { return t.openWAD(file) })
		if w.wad == nil {
			continue
		}
		if entry, ok := w.wad.Texture(name); ok {
			t.l.images.use(file, w.data)
			return entry
		}
	}
	return picture.Indexed{}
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
