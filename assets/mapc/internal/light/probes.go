package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/surface"
)

// probe gathers the light that comes from the sky and from other faces. Probes
// lie on one grid in each plane, and the faces there share them, so this light
// has no seams.
//
// The four probes of each square of the grid look in different directions, and
// the blur that follows gives every probe equal parts of all four sets.
type probe struct {
	sample
	site
	// next is another probe of the same site, or -1. A site within a thin wall
	// has one on either side.
	next int32
	// around holds the probe and the eight next to it, with -1 for one that is
	// missing or behind a wall.
	around [9]int32
}

const probeSets = 4

// site is a point of a plane's grid.
type site struct {
	plane geom.PlaneID
	x, y  int32
}

func (s site) set() int { return int(s.x&1 + s.y&1*2) }

// probeNet is all the probes.
type probeNet struct {
	probes []probe
	// first holds the latest probe of each site.
	first map[site]int32
}

func (f *face) probeLattice(spacing float64) surface.Lattice {
	return surface.NewLattice(f.Polygon, geom.WorldGrid(f.plane.Normal, spacing))
}

// placeProbes gives each lit face its coarse lattice, and returns the probes on them all.
func (b *baker) placeProbes() ([]probe, error) {
	places := make([][]sample, len(b.lit))
	err := b.job.EachWith("", len(b.lit), func() func(int) {
		t := b.newTracer()
		return func(i int) { places[i] = t.probePlaces(b.lit[i], b.quality.probeSpacing) }
	})
	if err != nil {
		return nil, err
	}
	most := 0
	for _, list := range places {
		most += len(list)
	}
	net := probeNet{probes: make([]probe, 0, most), first: map[site]int32{}}
	for i, f := range b.lit {
		lattice := f.indirect.Lattice
		for j, at := range places[i] {
			if f.probes[j] >= 0 {
				f.probes[j] = net.add(at, site{f.PlaneID, int32(lattice.First[0] + j%lattice.Width), int32(lattice.First[1] + j/lattice.Width)})
			}
		}
		places[i] = nil
	}
	return net.probes, b.eachProbe("", len(net.probes), net.link)
}

// eachProbe is Job.Each for work too small to share out singly.
func (b *baker) eachProbe(stage string, count int, do func(t *tracer, i int)) error {
	const batch = 64
	return b.job.EachWith(stage, (count+batch-1)/batch, func() func(int) {
		t := b.newTracer()
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, count); i++ {
				do(&t, i)
			}
		}
	})
}

func (t *tracer) probePlaces(f *face, spacing float64) []sample {
	lattice := f.probeLattice(spacing)
	f.indirect, f.probes = newField(lattice), make([]int32, lattice.Width*lattice.Height)
	places := make([]sample, len(f.probes))
	f.eachPoint(lattice, func(i int, p geom.Vec) {
		var ok bool
		if places[i], ok = t.place(f, p); !ok {
			f.probes[i] = -1
		}
	})
	return places
}

// latest returns the first of a site's chain of probes, or -1.
func (n *probeNet) latest(s site) int32 {
	if i, ok := n.first[s]; ok {
		return i
	}
	return -1
}

// maxPerSite bounds the search of a site that a great many faces crowd.
const maxPerSite = 16

// add returns the number of the probe for a sample, which is new unless its site has one like it.
func (n *probeNet) add(at sample, s site) int32 {
	head := n.latest(s)
	for i, tries := head, 0; i >= 0 && tries < maxPerSite; i, tries = n.probes[i].next, tries+1 {
		if p := &n.probes[i]; p.at.Sub(at.at).Len() < lift/2 && p.normal.Dot(at.normal) > 0.999 {
			return i
		}
	}
	n.first[s] = int32(len(n.probes))
	n.probes = append(n.probes, probe{sample: at, site: s, next: head})
	return n.first[s]
}

// link finds a probe's neighbours: at each site, the nearest that it can see.
func (n *probeNet) link(t *tracer, number int) {
	p := &n.probes[number]
	for k := range p.around {
		p.around[k] = -1
		least := math.Inf(1)
		head := n.latest(site{p.plane, p.x + int32(k%3-1), p.y + int32(k/3-1)})
		for i, tries := head, 0; i >= 0 && tries < maxPerSite; i, tries = n.probes[i].next, tries+1 {
			way := n.probes[i].at.Sub(p.at)
			if length := way.Len(); length < least && t.cast(p.at, way.Unit(), length).body == nil {
				p.around[k], least = i, length
			}
		}
	}
	p.around[len(p.around)/2] = int32(number)
}

// blurred returns the mean of the sets around a probe, each being the mean of
// what its probes found. Where none is missing this is a tent filter.
func (p *probe) blurred(found []rgb) (mean rgb) {
	var sums [probeSets]rgb
	var counts [probeSets]float64
	for k, i := range p.around {
		if set := (site{x: int32(k % 3), y: int32(k / 3)}).set(); i >= 0 {
			sums[set], counts[set] = sums[set].Add(found[i]), counts[set]+1
		}
	}
	sets := 0.0
	for set, count := range counts {
		if count > 0 {
			mean, sets = mean.Along(sums[set], 1/count), sets+1
		}
	}
	return mean.Scale(1 / sets)
}
