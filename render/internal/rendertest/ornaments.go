package rendertest

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
)

// Adorn adds an ornament to the map, and returns it as a scene shows it.
func (b Builder) Adorn(o bsp.Ornament) render.Ornament {
	if b.Ornaments == nil {
		b.Ornaments = map[int]*bsp.Ornament{}
	}
	b.Ornaments[1+len(b.Ornaments)] = &o
	return render.Ornament{Number: len(b.Ornaments), Origin: o.Origin, Angles: o.Angles, Colour: Grey(255)}
}

// Film returns a sprite that shows some textures in turn, about its origin.
func Film(facing bsp.Facing, frames ...*bsp.Texture) *bsp.Sprite {
	s := &bsp.Sprite{Facing: facing}
	for _, t := range frames {
		s.Frames = append(s.Frames, bsp.SpriteFrame{Image: t.Image, Left: -float32(t.Image.Rect.Dx()) / 2, Top: float32(t.Image.Rect.Dy()) / 2})
	}
	return s
}

// Decal returns one that covers the upper left quarter of the last quad.
func (b Builder) Decal(t *bsp.Texture) bsp.Ornament {
	piece := bsp.DecalPiece{Face: int32(len(b.Faces) - 1)}
	corners := b.Corners(&b.Faces[piece.Face])
	for _, c := range corners {
		c.Position, c.LightUV = c.Position.Add(corners[0].Position).Mul(0.5), c.LightUV.Mul(0.5)
		piece.Corners = append(piece.Corners, c)
	}
	return bsp.Ornament{Kind: bsp.OrnamentDecal, Sprite: Film(bsp.FacesScreen, t), StartsOn: true, Pieces: []bsp.DecalPiece{piece}}
}

// Ornaments returns a scene with a decal, sprites that face each way, a glow and two beams before a wall.
func Ornaments() *render.Scene {
	b := NewBuilder()
	Light(b.Wall(b.Plain(color.NRGBA{150, 120, 90, 255}), 100, -150, 150, 100, -100), 0, [4]byte{40, 200, 120, 90})
	checks := Checks(32, 16, color.NRGBA{250, 240, 40, 255}, color.NRGBA{0, 60, 200, 90})
	b.Adorn(b.Decal(checks))
	s := &render.Scene{Map: b.Map, Time: 700 * time.Millisecond, Camera: render.Camera{Angles: mgl32.Vec3{8, 3, 1}, FOV: 100}}
	for facing := range bsp.FacesScreenRolled + 1 {
		s.Ornaments = append(s.Ornaments, b.Adorn(bsp.Ornament{
			Sprite: Film(facing, checks), Scale: 0.7, Blend: bsp.BlendAlpha + bsp.Blend(facing%2),
			Origin: mgl32.Vec3{80, 60 - 30*float32(facing), -20}, Angles: mgl32.Vec3{0, 40, 30},
		}))
	}
	s.Ornaments = append(s.Ornaments, b.Adorn(bsp.Ornament{Scale: 2, Blend: bsp.BlendAdd, Glare: true, Origin: mgl32.Vec3{99, -50, 30}}))
	for i, film := range []*bsp.Sprite{nil, Film(bsp.FacesScreen, checks)} {
		beam := b.Adorn(bsp.Ornament{Kind: bsp.OrnamentBeam, Sprite: film, Blend: bsp.BlendAdd, Width: 5, Noise: 6 * float32(i), Scroll: 1, Origin: mgl32.Vec3{50, 50, -25}})
		beam.Span = mgl32.Vec3{40, -120, -20 + 70*float32(i)}
		s.Ornaments = append(s.Ornaments, beam)
	}
	return s
}
