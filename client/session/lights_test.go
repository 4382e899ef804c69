package session

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/render"
)

func TestALampIsHeldBackOnlyWhereItWouldBleach(t *testing.T) {
	files, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	m, err := files.LoadMap(builtin.Map, nil)
	if err != nil {
		t.Fatal(err)
	}
	strength := func() float32 {
		l := level{bsp: m, paleness: paleness(m)}
		l.scene.Lights = []render.Light{{Origin: mgl32.Vec3{0, 0, 60}, Colour: mgl32.Vec3{1, 1, 1}}}
		l.dimLights(l.scene.Lights, dimmestLamp)
		return l.scene.Lights[0].Colour[0]
	}
	pale := strength()
	brick := &bsp.Texture{Image: &image.NRGBA{Pix: slices.Repeat([]uint8{30}, 4), Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	for i := range m.Materials {
		m.Materials[i].Frames = []*bsp.Texture{brick}
	}
	if dark := strength(); pale > 0.25 || dark < 1 {
		t.Errorf("in the sun it has %v of its strength on pale stone, and %v on dark brick", pale, dark)
	}
}
