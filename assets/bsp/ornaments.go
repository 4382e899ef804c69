package bsp

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

// Ornament is a picture that one of the map's entities places.
type Ornament struct {
	Kind           OrnamentKind
	Origin, Angles mgl32.Vec3
	// StartsOn is false for one that waits to be used.
	StartsOn bool
	// Sprite is nil where the map names no file, or that is missing. A decal's has one frame.
	Sprite *Sprite
	// Colour multiplies the picture's.
	Colour color.NRGBA
	Blend  Blend
	// Rate is in frames a second. One that plays Once is gone after its last.
	Rate float32
	Once bool

	// Scale is the units that a sprite's texel covers.
	Scale float32
	// Glare is set for a sprite that shows whole for as long as its origin does. Unless
	// it has a FixedSize, it is then as large on the screen at any distance, and fainter.
	Glare, FixedSize bool
	// A beam is Width units across and strays by up to Noise. Its picture moves Scroll repeats a second.
	Width, Noise, Scroll float32
	// Pieces are a decal's.
	Pieces []DecalPiece
}

// OrnamentKind says where an Ornament's picture goes.
type OrnamentKind uint8

// The kinds of ornament.
const (
	OrnamentSprite OrnamentKind = iota
	OrnamentDecal
	OrnamentBeam
)

// Sprite is a run of pictures, shared by the ornaments that show it.
type Sprite struct {
	Facing Facing
	// Frames has at least one.
	Frames []SpriteFrame
}

// SpriteFrame is one of a Sprite's pictures.
type SpriteFrame struct {
	Image *image.NRGBA
	// Left and Top are how many texels its corner is right of and above the origin.
	Left, Top float32
}

// Facing is how a sprite turns as the eye moves. The numbers are those in .spr files.
type Facing uint8

// The ways to face.
const (
	// FacesScreenUpright and FacesEyeUpright turn about the vertical alone.
	FacesScreenUpright Facing = iota
	FacesEyeUpright
	FacesScreen
	// FacesAngles does not turn: it is seen by looking along its angles.
	FacesAngles
	// FacesScreenRolled is turned anticlockwise on the screen by its roll. So, as in GoldSrc, is FacesScreen.
	FacesScreenRolled
)

// ornamentReader reads each picture of one map's ornaments once.
type ornamentReader struct {
	*loader
	// sprites and decals hold nil for one that is missing.
	sprites, decals map[string]*Sprite
	// work is what is left of maxDecalWork.
	work int
	// placed lists the brush entities, on which decals may lie.
	placed []placedModel
}

// readOrnaments finds the sprites, decals and beams among the entities, and their pictures.
func (l *loader) readOrnaments() {
	r := &ornamentReader{loader: l, sprites: map[string]*Sprite{}, decals: map[string]*Sprite{}, work: maxDecalWork, placed: l.placedModels()}
	translator := l.Profile.Translator()
	l.Ornaments = map[int]*Ornament{}
	for number, theirs := range l.Entities {
		o := r.ornament(theirs.Translated(translator))
		if o != nil && number > 0 {
			l.Ornaments[number] = o
		}
	}
	r.reportMissing("sprite", r.sprites, "add the game folder that has sprites/ with --game")
	r.reportMissing("decal", r.decals, "add the game folder that has decals.wad with --game")
}

// ornament returns nil for an entity that is none.
func (r *ornamentReader) ornament(e Dict) *Ornament {
	kind := slices.Index([]string{OrnamentSprite: "env_sprite", OrnamentDecal: "infodecal", OrnamentBeam: "env_beam"}, e.Class())
	if kind < 0 {
		return nil
	}
	if len(r.Ornaments) == maxOrnaments {
		r.warn("the map is over the limit of %d sprites, decals and beams, so some are left out", maxOrnaments)
		return nil
	}
	flag := func(name string, bit int) bool {
		return number(e.Get(name), float32(int(number(e.Get("spawnflags"), 0))&bit)) != 0
	}
	o := &Ornament{
		Kind: OrnamentKind(kind), Origin: vector(e.Get("origin")), Angles: vector(e.Get("angles")), StartsOn: !flag("start_off", 1),
		Colour: tintOf(e), Blend: BlendAdd, Rate: max(number(e.Get("framerate"), 10), 0),
	}
	switch o.Kind {
	case OrnamentSprite:
		o.Sprite, o.Scale, o.Once = r.sprite(e.Get("model")), number(e.Get("scale"), 1), flag("once", 2)
		o.setBlend(strings.ToLower(strings.TrimSpace(e.Get("blend"))))
	case OrnamentDecal:
		o.Sprite, o.Blend, o.StartsOn = r.decal(e.Get("texture")), BlendAlpha, e.Get("targetname") == ""
		r.layDecal(o)
	case OrnamentBeam:
		o.Sprite = r.sprite(e.Get("model"))
		o.Width, o.Noise, o.Scroll = number(e.Get("width"), 4), number(e.Get("noise"), 0), number(e.Get("scroll"), 0)
	}
	return o
}

func (o *Ornament) setBlend(name string) {
	switch name {
	case "add":
	case "glow", "halo":
		o.Glare, o.FixedSize = true, name == "halo"
	default:
		o.Blend = BlendAlpha
	}
}

func tintOf(e Dict) color.NRGBA {
	tint := mgl32.Vec3{255, 255, 255}
	copy(tint[:], numbers(e.Get("colour")))
	channel := func(level float32) uint8 { return uint8(mgl32.Clamp(level, 0, 255) + 0.5) }
	return color.NRGBA{channel(tint[0]), channel(tint[1]), channel(tint[2]), channel(255 * number(e.Get("alpha"), 1))}
}

// sprite reads a .spr file or, where there is none, an image of that name.
func (r *ornamentReader) sprite(file string) *Sprite {
	name, _ := assets.Clean(file)
	s, tried := r.sprites[name]
	if tried || name == "" {
		return s
	}
	if path.Ext(name) == ".spr" && r.images.has(name) {
		s = r.spriteFile(name)
	} else {
		s = centred(r.images.image(strings.TrimSuffix(name, path.Ext(name))))
	}
	r.sprites[name] = s
	return s
}

func (r *ornamentReader) spriteFile(name string) *Sprite {
	data, _ := r.images.read(name) // what cannot be read is no sprite
	file, err := picture.ParseSprite(data)
	if err != nil {
		r.warn("%s: %v; replace the file", name, err)
		return nil
	}
	s := &Sprite{Facing: Facing(file.Facing)}
	for _, f := range file.Frames {
		// However small, a frame costs a texture.
		const leastSide = 32
		if !r.images.reserve(max(f.Width, leastSide), max(f.Height, leastSide)) {
			return nil
		}
		s.Frames = append(s.Frames, SpriteFrame{file.Image(f), float32(f.Left), float32(f.Top)})
	}
	return s
}

// centred makes a sprite of an image, which may be nil.
func centred(img *image.NRGBA) *Sprite {
	if img == nil {
		return nil
	}
	return &Sprite{FacesScreen, []SpriteFrame{{img, -float32(img.Rect.Dx()) / 2, float32(img.Rect.Dy()) / 2}}}
}

// reportMissing counts pictures among the missing textures, so that a guest asks the host for them.
func (r *ornamentReader) reportMissing(kind string, pictures map[string]*Sprite, advice string) {
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(pictures)), func(name string) bool { return pictures[name] != nil })
	if len(missing) == 0 {
		return
	}
	others := ""
	if len(missing) > 1 {
		others = fmt.Sprintf(", and %d more", len(missing)-1)
	}
	r.warn("the %s %.100s is missing%s; %s", kind, missing[0], others, advice)
	r.Summary.MissingTextures = append(r.Summary.MissingTextures, convert(missing, printable)...)
	slices.Sort(r.Summary.MissingTextures)
}
