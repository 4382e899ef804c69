package occlusion_test

import (
	"math/rand/v2"
	"testing"

	"footfall/render/internal/frame"
	"footfall/render/internal/occlusion"
	"footfall/render/internal/pool"
)

const width, height = 100, 50

// scatter returns a list of slanted triangles, and the depth of each pixel.
func scatter(random *rand.Rand) (*frame.List, *[height][width]float32) {
	l, depth := &frame.List{Width: width, Height: height}, new([height][width]float32)
	for range 16 {
		p := frame.Polygon{First: int32(len(l.Vertices)), Count: 3, Bounds: frame.Rect{Right: width, Bottom: height}}
		p.Blend = frame.Blend(random.IntN(5) / 4)
		for range 3 {
			l.Vertices = append(l.Vertices, frame.Vertex{X: random.Float32()*3*width - width, Y: random.Float32()*3*height - height, Z: 0.1 + random.Float32()})
		}
		var s frame.Shape
		var spans [height]frame.Span
		if l.Solid = append(l.Solid, p); s.Set(l, &p) && p.Blend == frame.Opaque {
			frame.Outline(s.AppendEdges(nil), 0, spans[:])
		}
		for y, span := range spans {
			for x := span.Left; x < span.Right; x++ {
				depth[y][x] = max(depth[y][x], s.Z.At+s.Z.PerX*float32(x-s.OriginX)+s.Z.PerY*float32(int32(y)-s.OriginY))
			}
		}
	}
	return l, depth
}

func TestItHidesOnlyWhatADepthBufferWould(t *testing.T) {
	workers, b, random, hidden := pool.New(), occlusion.New(), rand.New(rand.NewPCG(1, 2)), 0
	defer workers.Close()
	rect := func(most int) frame.Rect {
		left, top := random.IntN(width), random.IntN(height)
		return frame.Rect{
			Left: int16(left), Top: int16(top),
			Right: int16(min(left+1+random.IntN(most), width)), Bottom: int16(min(top+1+random.IntN(most), height)),
		}
	}
	for range 300 {
		l, depth := scatter(random)
		b.Build(l, random.IntN(len(l.Solid)), rect(width).Union(rect(width)), 0.2, workers)
		for range 100 {
			r, z := rect(20), random.Float32()
			if !b.Hides(r, z) {
				continue
			}
			hidden++
			for y := r.Top; y < r.Bottom; y++ {
				for x := r.Left; x < r.Right; x++ {
					if depth[y][x] < z-0.001 {
						t.Fatalf("%v at depth %v is said to be hidden, but pixel %d, %d has %v", r, z, x, y, depth[y][x])
					}
				}
			}
		}
	}
	if hidden < 500 {
		t.Errorf("only %d rectangles were hidden", hidden)
	}
}
