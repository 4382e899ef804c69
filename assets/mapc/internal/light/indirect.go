package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/surface"
)

// probe gathers the light that comes from the sky and from other faces. Probes
// lie on one grid through the world, and faces in a plane share them, so this
// light has no seams.
//
// The four probes of each square of the grid look in different directions, and
// the blur that follows gives every point equal parts of all four sets.
type probe struct {
	sample
	flat geom.Vec // the normal of its face's plane
	set  int
}

const probeSets = 4

// placeProbes gives each lit face its coarse lattice, and returns the probes on them all.
func (b *baker) placeProbes() ([]probe, error) {
	wanted := make([][]probe, len(b.lit))
	err := b.job.EachWith("", len(b.lit), func() func(int) {
		t := b.newTracer()
		return func(i int) { wanted[i] = t.probesFor(b.lit[i], b.quality.probeSpacing) }
	})
	if err != nil {
		return nil, err
	}
	type key struct {
		at     [3]int32
		normal [3]int8
		set    int8
	}
	var probes []probe
	numbers := map[key]int32{}
	for i, f := range b.lit {
		for j, p := range wanted[i] {
			if f.probes[j] < 0 {
				continue
			}
			k := key{set: int8(p.set)}
			for axis := range 3 {
				k.at[axis], k.normal[axis] = int32(math.Round(p.at.At(axis)*4+0.3)), int8(math.Round(p.normal.At(axis)*32))
			}
			number, known := numbers[k]
			if !known {
				number = int32(len(probes))
				numbers[k], probes = number, append(probes, p)
			}
			f.probes[j] = number
		}
		wanted[i] = nil
	}
	return probes, nil
}

// probeLattice has a border for the blur to draw on.
func (f *face) probeLattice(spacing float64) surface.Lattice {
	return surface.NewLattice(f.Polygon, geom.WorldGrid(f.plane.Normal, spacing), 1)
}

func (t *tracer) probesFor(f *face, spacing float64) []probe {
	lattice := f.probeLattice(spacing)
	f.indirect, f.probes = newField(lattice), make([]int32, lattice.Width*lattice.Height)
	probes := make([]probe, len(f.probes))
	f.eachPoint(lattice, func(i int, p geom.Vec) {
		at, ok := t.place(f, p)
		if !ok {
			f.probes[i] = -1
		}
		x, y := lattice.First[0]+i%lattice.Width, lattice.First[1]+i/lattice.Width
		probes[i] = probe{at, f.plane.Normal, x&1 + y&1*2}
	})
	return probes
}

// gather replaces every face's indirect light by what arrives from the sky and
// from the faces as they are now lit.
func (b *baker) gather(stage string, probes []probe, rays int) error {
	const batch = 64
	directions, found := spiral(probeSets*rays), make([]rgb, len(probes))
	err := b.job.EachWith(stage, (len(probes)+batch-1)/batch, func() func(int) {
		t := b.newTracer()
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, len(probes)); i++ {
				found[i] = b.collect(&t, &probes[i], directions).Scale(1 / float64(rays))
			}
		}
	})
	if err != nil {
		return err
	}
	return b.job.Each("", len(b.lit), func(i int) { b.lit[i].blur(found) })
}

// collect sums the light along a probe's share of the directions.
func (b *baker) collect(t *tracer, p *probe, directions []geom.Vec) (sum rgb) {
	about := newFrame(p.normal)
	for i := p.set; i < len(directions); i += probeSets {
		dir := about.turn(directions[i])
		if under := dir.Dot(p.flat); under < 0 { // a smoothed normal leans into its own face
			dir = dir.Along(p.flat, -2*under)
		}
		sum = sum.Add(b.look(t, p.at, dir))
	}
	return sum
}

// look returns the light that comes back along a ray.
func (b *baker) look(t *tracer, from, dir geom.Vec) rgb {
	h := t.cast(from, dir, far)
	if h.body == nil {
		return b.skyLight(dir)
	}
	if h.fork < 0 || b.bounces == 0 && !h.body.skins[h.fork].sky {
		return rgb{}
	}
	p := from.Along(dir, h.distance)
	switch f := t.faceAt(h, p, dir); {
	case f == nil:
	case f.Material.Flags&scene.Sky != 0:
		return b.skyLight(dir).Add(b.emission(f))
	case f.direct != nil && b.bounces > 0:
		p = p.Sub(f.origin)
		light := f.direct[0].nearest(p).Add(f.indirect.nearest(p))
		// A lamp almost on a wall makes a spot so bright that the few rays which find it would show.
		return light.Mul(f.albedo).Scale(hottest / max(light.Max(), hottest))
	}
	return rgb{}
}

// hottest is the most light that a face passes on.
const hottest = 384

func (b *baker) skyLight(dir geom.Vec) rgb {
	if dir.Z < 0 {
		return b.ground
	}
	return b.sky
}

// blur sets the face's indirect light to its probes' findings under a tent filter.
func (f *face) blur(found []rgb) {
	width, height := f.indirect.Width, f.indirect.Height
	for i := range f.probes {
		x, y := i%width, i/width
		var sum rgb
		total := 1e-9
		for ny := max(y-1, 0); ny <= min(y+1, height-1); ny++ {
			for nx := max(x-1, 0); nx <= min(x+1, width-1); nx++ {
				if number := f.probes[ny*width+nx]; number >= 0 {
					weight := float64((2 - (nx-x)&1) * (2 - (ny-y)&1))
					sum, total = sum.Along(found[number], weight), total+weight
				}
			}
		}
		f.indirect.set(i, sum.Scale(1/total))
	}
}
