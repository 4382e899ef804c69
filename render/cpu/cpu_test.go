package cpu

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestVectorAndPortableLoopsDrawTheSameBits(t *testing.T) {
	front, vector, portable := render.NewRenderer(), New(), newRasteriser(true)
	defer front.Close()
	character := rendertest.Character(t)
	for i := range 16 {
		s := rendertest.Gallery(character)
		if i >= 12 {
			s = rendertest.Stages()
		}
		s.Camera.Angles = s.Camera.Angles.Add(mgl32.Vec3{float32(i%3*20 - 20), float32(i%5*15 - 30), float32(i * 30)})
		s.Camera.Origin[0], front.Options.Smooth = float32(i*6), i%2 == 1
		if i%3 == 0 {
			s.Map.SkyBox = rendertest.SkyBox()
		}
		list := front.Build(s, 300+i, 170+i)
		if !bytes.Equal(vector.Draw(list).Pix, portable.Draw(list).Pix) {
			t.Errorf("view %d differs", i)
		}
	}
}

func TestAWindowGetsTheNearestPixelsWithBlueFirst(t *testing.T) {
	front := render.NewRenderer()
	defer front.Close()
	list := front.Build(rendertest.Stages(), 104, 51)
	for _, back := range []*Rasteriser{New(), newRasteriser(true)} {
		for _, size := range []image.Point{{104, 51}, {208, 77}, {416, 50}, {13, 7}} {
			got := image.NewRGBA(image.Rectangle{Max: size})
			back.DrawBGRA(list, got.Pix, size)
			picture := back.Draw(list)
			for i := range size.X * size.Y {
				x, y := i%size.X, i/size.X
				want := picture.RGBAAt((2*x+1)*list.Width/(2*size.X), (2*y+1)*list.Height/(2*size.Y))
				want.R, want.B = want.B, want.R
				if got.RGBAAt(x, y) != want {
					t.Fatalf("portable %v: pixel %d, %d of %v is %v, want %v", back.portable, x, y, size, got.RGBAAt(x, y), want)
				}
			}
		}
	}
}

func TestDeepOverdrawEndsWithTheNearest(t *testing.T) {
	front, back, b := render.NewRenderer(), New(), rendertest.NewBuilder()
	defer front.Close()
	for i := range 3 * deepestPile {
		b.Wall(b.Plain(rendertest.Grey(uint8(i))), float32(100-i), -200, 200, 200, -200)
	}
	if got := back.Draw(front.Build(&render.Scene{Map: b.Map}, 64, 64)).RGBAAt(9, 40).R; got != 3*deepestPile-1 {
		t.Errorf("wall %d shows", got)
	}
}

// BenchmarkStages is BenchmarkFrame on Quake III maps, most of whose walls have several stages.
func BenchmarkStages(b *testing.B) {
	for _, name := range []string{"aggressor", "oa_dm1", "oa_shouse"} {
		b.Run(name, func(b *testing.B) {
			front, back, turn := render.NewRenderer(), New(), rendertest.Turn(b, "quake3/"+name, nil, 0, 32)
			defer front.Close()
			back.Draw(front.Build(&turn[0], 1280, 720))
			for i := 0; b.Loop(); i++ {
				back.Draw(front.Build(&turn[i%len(turn)], 1280, 720))
			}
		})
	}
}

// BenchmarkFrame builds and draws the frames of one turn at a map's spawn point.
func BenchmarkFrame(b *testing.B) {
	const frames = 128
	character := rendertest.Character(b)
	for _, name := range []string{"e0m2", "e1m1", "lqdm3"} {
		for _, c := range []struct{ characters, scale int }{{0, 1}, {0, 2}, {64, 1}, {512, 1}} {
			b.Run(fmt.Sprintf("%s/%dp/characters=%d", name, 720*c.scale, c.characters), func(b *testing.B) {
				front, back, turn := render.NewRenderer(), New(), rendertest.Turn(b, "quake/"+name, character, c.characters, frames)
				defer front.Close()
				share := 0.0
				for i := range turn {
					share += back.CharacterShare(front.Build(&turn[i], 1280*c.scale, 720*c.scale))
				}
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					back.Draw(front.Build(&turn[i%frames], 1280*c.scale, 720*c.scale))
				}
				b.ReportMetric(100*share/frames, "%characters")
			})
		}
	}
}
