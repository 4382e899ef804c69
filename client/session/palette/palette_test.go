package palette

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/builtin"
)

// visions are the matrices of Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
func visions() map[string]mgl64.Mat3 {
	return map[string]mgl64.Mat3{
		"usual vision": mgl64.Ident3(),
		"protanopia":   mgl64.Mat3{0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998}.Transpose(),
		"deuteranopia": mgl64.Mat3{0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881}.Transpose(),
		"tritanopia":   mgl64.Mat3{1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}.Transpose(),
	}
}

// seen returns a colour in CIELAB, as it looks with some vision under some share of full light.
func seen(c color.RGBA, vision mgl64.Mat3, light float64) mgl64.Vec3 {
	var rgb mgl64.Vec3
	for i, level := range [...]uint8{c.R, c.G, c.B} {
		rgb[i] = math.Pow((light*float64(level)/255+0.055)/1.055, 2.4)
	}
	rgb = vision.Mul3x1(rgb)
	rgb = mgl64.Vec3{mgl64.Clamp(rgb[0], 0, 1), mgl64.Clamp(rgb[1], 0, 1), mgl64.Clamp(rgb[2], 0, 1)}
	x := math.Cbrt(rgb.Dot(mgl64.Vec3{0.4124, 0.3576, 0.1805}) / 0.9505)
	y := math.Cbrt(rgb.Dot(mgl64.Vec3{0.2126, 0.7152, 0.0722}))
	z := math.Cbrt(rgb.Dot(mgl64.Vec3{0.0193, 0.1192, 0.9505}) / 1.089)
	return mgl64.Vec3{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// nearest returns the least distance between two colours that have to be told apart. The HUD is
// always in full light, but teams and keys are seen in shade too.
func nearest(p Palette, vision mgl64.Mat3) float64 {
	least := math.Inf(1)
	for _, pair := range []struct {
		a, b  Meaning
		light float64
	}{{RedTeam, BlueTeam, 0.5}, {SilverKey, GoldKey, 0.5}, {Hit, HeadShot, 1}, {Hit, Kill, 1}, {HeadShot, Kill, 1}} {
		least = min(least, seen(p.Of(pair.a), vision, pair.light).Sub(seen(p.Of(pair.b), vision, pair.light)).Len())
	}
	return least
}

func TestDistinctColoursStayApartInEachDichromacy(t *testing.T) {
	for name, vision := range visions() {
		usual, distinct := nearest(Usual, vision), nearest(Distinct, vision)
		t.Logf("%s: %.0f usually, and %.0f when distinct", name, usual, distinct)
		if distinct < 40 {
			t.Errorf("with %s, two colours are only %.0f apart", name, distinct)
		}
	}
	red, green := color.RGBA{200, 80, 50, 255}, color.RGBA{110, 140, 40, 255}
	if vision := visions()["deuteranopia"]; seen(red, vision, 1).Sub(seen(green, vision, 1)).Len() > 10 {
		t.Error("the simulation tells a red from a green")
	}
}

func TestTheBuiltInKeysAreRecolouredAndOtherItemsAreNot(t *testing.T) {
	items := builtin.Catalogue().Items
	for id, item := range items.All() {
		want := item.Colour
		switch items.Name(id) {
		case "item_key_silver":
			want = Distinct.Of(SilverKey)
		case "item_key_gold":
			want = Distinct.Of(GoldKey)
		}
		if got := Distinct.Recolour(item.Colour); got != want {
			t.Errorf("%s is %v, want %v", items.Name(id), got, want)
		}
	}
}
