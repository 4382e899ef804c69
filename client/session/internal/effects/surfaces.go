package effects

import (
	"image/color"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// substance is what a surface is made of.
type substance uint8

const (
	stone substance = iota
	metal
	wood
	glass
	gravel
	// soft is earth, plants and cloth.
	soft
)

// surface is a place on something solid.
type surface struct {
	substance
	colour     color.NRGBA
	at, normal mgl32.Vec3
}

// nearestSurface returns what faces a point from within so many units, if anything does.
func (w *world) nearestSurface(at mgl32.Vec3, reach float32) (s surface, found bool) {
	return w.nearestFacing(at, reach, -2)
}

// nearestFacing is nearestSurface among those whose normals rise by more than leastUp.
func (w *world) nearestFacing(at mgl32.Vec3, reach, leastUp float32) (s surface, found bool) {
	var material *bsp.Material
	for f := range w.facetsNear(at, reach) {
		if gap := mgl32.Abs(f.height) + f.outside(); gap < reach && f.height > -sunk && f.worldNormal()[2] > leastUp {
			reach, material, s.normal = gap, f.material, f.worldNormal()
			s.at, s.substance = at.Sub(s.normal.Mul(f.height)), substanceOf(material.Name)
			if f.clear() {
				s.substance = glass
			}
		}
	}
	if material != nil {
		s.colour = meanColour(material)
	}
	return s, material != nil
}

// substanceOf goes by the words in a texture's name, and then in its folder's, since
// most formats say nothing else of what a surface is.
func substanceOf(name string) substance {
	folder, file := path.Split(strings.ToLower(name))
	for _, part := range [...]string{file, folder} {
		for _, known := range [...]struct {
			substance
			words string
		}{
			{glass, "glass"},
			{wood, "wood plank timber joist crate log bark board shelf"},
			{metal, "metal met iron steel bronze brass copper cop1 cop2 cop3 rust tin_ chrome pipe vent duct grate grill plate tech comp pewter clang"},
			{gravel, "gravel scree rubble pebble"},
			{stone, "stone brick rock block concrete crete tile marble plaster"},
			{soft, "dirt grass sand mud soil earth ground grnd moss snow foliage leaf creeper carpet rug cloth banner flesh organic"},
			{wood, "door"},
			{metal, "base_ button switch"},
		} {
			for word := range strings.FieldsSeq(known.words) {
				if strings.Contains(part, word) {
					return known.substance
				}
			}
		}
	}
	return stone
}

// meanColour looks at a few dozen of a material's texels.
func meanColour(m *bsp.Material) color.NRGBA {
	const samples = 32
	if len(m.Frames) == 0 || m.Frames[0] == nil || m.Frames[0].Image == nil || m.Frames[0].Image.Rect.Empty() {
		return color.NRGBA{128, 128, 128, 255}
	}
	var red, green, blue int
	picture := m.Frames[0].Image
	for i := range samples {
		c := picture.NRGBAAt(picture.Rect.Min.X+i*37%picture.Rect.Dx(), picture.Rect.Min.Y+i*61%picture.Rect.Dy())
		red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
	}
	return color.NRGBA{uint8(red / samples), uint8(green / samples), uint8(blue / samples), 255}
}

// blend returns the colour that is some share of the way from one to another, with an alpha.
func blend(from, to color.NRGBA, share float32, alpha uint8) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share) }
	return color.NRGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), alpha}
}

func white(alpha uint8) color.NRGBA { return color.NRGBA{255, 255, 255, alpha} }
