package kernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"footfall/render/internal/frame"
)

// sheet returns a mesh without holes over a band, of triangles that are small, thin, steep and huge.
func sheet(random *rand.Rand, width int16) *frame.Mesh {
	const rows = 6
	channels := []uint32{0xffffff, 0x1f3f1f}[random.IntN(2)]
	m := &frame.Mesh{Bounds: frame.Rect{Right: width, Bottom: BandHeight}}
	for x, gap := float32(-300), float32(0); x < float32(width)+600; x += gap {
		next := []float32{0.04, 1, 3.3, 3.3, 9, 9, 40, 290}[random.IntN(8)]
		for row := range rows {
			m.Points = append(m.Points, frame.Point{
				X: x + (random.Float32()-0.5)*0.3*min(gap, next), Y: 5*float32(row) - 4 + random.Float32(),
				Z: 0.01 + random.Float32()*[]float32{0.0001, 0.0001, 0.0001, 0.01}[random.IntN(4)], Colour: random.Uint32() & channels,
			})
		}
		gap = next
	}
	for i := range uint32(len(m.Points) - rows) {
		if i%rows != rows-1 {
			m.Triangles = append(m.Triangles, [3]uint32{i, i + rows, i + 1}, [3]uint32{i + 1, i + rows, i + rows + 1})
		}
	}
	for i, t := range m.Triangles {
		if i%frame.PatchSize == 0 {
			m.Patches, m.Boxes = append(m.Patches, frame.Patch{Bounds: m.Bounds, Z: math.MaxInt16, First: int32(i)}), append(m.Boxes, frame.Boxes{})
		}
		p, q, r := m.Points[t[0]], m.Points[t[1]], m.Points[t[2]]
		bounds := frame.Rect{Left: int16(min(p.X, q.X, r.X)), Top: int16(min(p.Y, q.Y, r.Y)), Right: int16(max(p.X, q.X, r.X) + 1), Bottom: int16(max(p.Y, q.Y, r.Y) + 1)}
		m.Patches[i/frame.PatchSize].Kept |= 1 << (i % frame.PatchSize)
		m.Boxes[i/frame.PatchSize].Set(i%frame.PatchSize, bounds, 1)
	}
	return m
}

func paintSheet(m *frame.Mesh, portable bool, paint func(*Batch)) *Batch {
	b := NewBatch(portable)
	b.SetWidth(int(m.Bounds.Right))
	b.Begin(0, 0, nil)
	for next := 0; next < len(m.Patches); {
		next, _ = b.Sift(m, next)
		for b.Select() {
			paint(b)
		}
	}
	return b
}

func TestSmallTrianglesLookLikeOthersAndLeaveNoCracks(t *testing.T) {
	const width = 1000
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 30 {
		m := sheet(random, width)
		got, portable := paintSheet(m, false, (*Batch).PaintTriangles), paintSheet(m, true, (*Batch).PaintTriangles)
		if !slices.Equal(got.depth, portable.depth) || !slices.Equal(got.colour, portable.colour) || !slices.Equal(got.taken, portable.taken) {
			t.Fatalf("in case %d the two loops differ", i)
		}
		want := paintSheet(m, false, func(b *Batch) {
			for b.Triangles(m) {
				b.MixCorners(m)
				b.Store()
			}
		})
		for pixel := range width * BandHeight {
			x, y := pixel%width, pixel/width
			block, lane := y/BlockHeight*got.stride+x/BlockWidth, y%BlockHeight*BlockWidth+x%BlockWidth
			r, g, b, _ := frame.Unpack(got.colour[block][lane])
			wantR, wantG, wantB, _ := frame.Unpack(want.colour[block][lane])
			z := got.depth[block][lane]
			// The other way cuts each corner's share to 256ths.
			if z == 0 || abs(z-want.depth[block][lane]) > z/4096 || max(abs(r-wantR), abs(g-wantG), abs(b-wantB)) > 3 {
				t.Fatalf("case %d has %v %v %v at depth %v in pixel %d, %d, want %v %v %v at %v", i, r, g, b, z, x, y, wantR, wantG, wantB, want.depth[block][lane])
			}
		}
	}
}

// A shot is judged by the exact triangle, so a pixel's centre must be too.
func TestSmallTrianglesCoverWhatTheyExactlyDo(t *testing.T) {
	const width = 1000
	random := rand.New(rand.NewPCG(7, 8))
	covered, wrong := 0, 0
	for range 30 {
		m := sheet(random, width)
		for i := range m.Patches {
			m.Patches[i].Kept &= random.Uint32()
		}
		for i := range m.Points {
			m.Points[i].Colour = 0
		}
		got := paintSheet(m, false, (*Batch).PaintTriangles)
		want := paintSheet(m, false, func(b *Batch) {
			for b.Triangles(m) {
				b.Store()
			}
		})
		for i, taken := range want.taken {
			covered, wrong = covered+bits.OnesCount8(taken), wrong+bits.OnesCount8(taken^got.taken[i])
		}
	}
	if covered == 0 || wrong > covered/2000 {
		t.Errorf("%d of %d pixels differ", wrong, covered)
	}
}
