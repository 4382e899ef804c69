package light

import (
	"cmp"
	"math"
	"slices"

	"footfall/assets/mapc/internal/geom"
)

const (
	// scouts is how many shadow rays must agree for the rest to be skipped.
	scouts = 5
	// footprint is the radius, in samples, of the patch that one stands for. Any
	// less, and the edge of a shadow shows steps.
	footprint = 1.25
)

// shadowRay pairs a point near a sample with a point of a lamp, both as points of the unit disc.
type shadowRay struct{ near, lamp geom.Vec }

// shadowPattern begins with the scouts: the centre, and four points on the rim.
func shadowPattern(n int) []shadowRay {
	rays := []shadowRay{{}}
	if n < scouts {
		return rays
	}
	for i := range scouts - 1 {
		rim := heading(90*float64(i)+27, 0)
		rays = append(rays, shadowRay{rim, rim})
	}
	disc := spiral(n - scouts)
	for i, p := range disc {
		// Points near the sample count for more, as in a tent filter.
		rays = append(rays, shadowRay{p.Scale(math.Pow(math.Hypot(p.X, p.Y), 0.4)), disc[i*10%len(disc)]})
	}
	return rays
}

// shader finds the direct light on faces. Each core has its own.
type shader struct {
	*baker
	tracer
	lamps []*lamp
	// du and dv are the half axes of the patch that one sample stands for.
	du, dv geom.Vec
	// spots are the places in that patch, found as they are needed.
	spots []geom.Vec
}

// shade fills in a face's direct light and its openness.
func (s *shader) shade(f *face) {
	lattice := f.finest().Lattice
	f.direct, f.openness = []layer{{0, newField(lattice)}}, make([]float32, lattice.Width*lattice.Height)
	_, du, dv := lattice.Span(f.Plane)
	s.du, s.dv = du.Scale(footprint), dv.Scale(footprint)
	s.chooseLamps(f, (1+footprint)*max(du.Len(), dv.Len()))
	dirty := s.dirt > 0 && f.Owner.Number(0, "_dirt") >= 0
	f.eachPoint(lattice, func(i int, p geom.Vec) {
		at, ok := s.place(f, p)
		f.openness[i] = -1
		if !ok || s.job.Err() != nil {
			return
		}
		f.openness[i] = 1
		if dirty {
			f.openness[i] = float32(s.openness(at.at, f.plane.Normal))
		}
		f.noteRim(i, p, at.at, du.Len()+dv.Len())
		s.spots = append(s.spots[:0], at.at)
		for _, l := range s.lamps {
			if light := s.receive(l, at); light != (rgb{}) {
				into := f.layer(l.style)
				into.set(i, into.get(i).Add(light))
			}
		}
	})
	f.keepBrightestStyles()
}

func (f *face) keepBrightestStyles() {
	peak := func(l layer) (most float64) {
		for i := range l.samples {
			most = max(most, l.get(i).Max())
		}
		return most
	}
	styled := slices.DeleteFunc(f.direct[1:], func(l layer) bool { return peak(l) < 1 })
	slices.SortStableFunc(styled, func(a, b layer) int { return cmp.Compare(peak(b), peak(a)) })
	if len(styled) >= maxStyles {
		styled, f.crowded = styled[:maxStyles-1], peak(styled[maxStyles-1]) > 8
	}
	f.direct = slices.Concat(f.direct[:1], styled)
}

func (f *face) layer(style uint8) *layer {
	for i := range f.direct {
		if f.direct[i].style == style {
			return &f.direct[i]
		}
	}
	f.direct = append(f.direct, layer{style, newField(f.direct[0].Lattice)})
	return &f.direct[len(f.direct)-1]
}

// chooseLamps finds the lamps that may light a face or its samples, which lie
// within a margin of it.
func (s *shader) chooseLamps(f *face, margin float64) {
	bounds := f.polygon.Bounds().Grow(margin)
	s.lamps, s.near = s.lamps[:0], s.reach.Touching(s.near[:0], bounds)
	// A sample off the face's edge may see a lamp that the face cannot, and must
	// then agree with the next face's.
	clusters := appendClusters(nil, s.world.Root, bounds)
	for _, i := range s.near {
		l := &s.baker.lamps[i]
		sees := func(c int) bool { return s.sees(c, l) }
		if dir, _, _ := l.shine(f.polygon[0]); dir.Dot(f.plane.Normal) > 0 && slices.ContainsFunc(clusters, sees) {
			s.lamps = append(s.lamps, l)
		}
	}
}

// receive returns the light that one lamp gives a sample.
func (s *shader) receive(l *lamp, at sample) rgb {
	dir, _, share := l.shine(at.at)
	share *= l.incidence(dir.Dot(at.normal))
	strength := share * l.colour.Abs().Max()
	if strength < faint/4 {
		return rgb{}
	}
	rays := s.shadowRays
	if strength < 4*faint { // too weak for the edges of its shadows to show
		rays = rays[:1]
	}
	across := newFrame(dir)
	if l.falloff == panel {
		across = newFrame(l.axis)
	}
	reached := 0.0
	for i, ray := range rays {
		if i == scouts && (reached == 0 || reached == scouts) {
			return l.colour.Scale(share * (reached / scouts))
		}
		if i == len(s.spots) {
			s.spots = append(s.spots, s.slide(at.at, at.at.Along(s.du, ray.near.X).Along(s.dv, ray.near.Y)))
		}
		reached += s.reaching(l, across, ray.lamp, s.spots[i])
	}
	return l.colour.Scale(share * reached / float64(len(rays)))
}

// openness returns 1 less the ambient occlusion at p. A wall counts for less
// the further off it is, so that the few directions leave no bands.
func (s *shader) openness(p, normal geom.Vec) float64 {
	root := s.around(p, normal, s.dirtDepth)
	if root == open && len(s.bodies) == 1 {
		return 1
	}
	about, shut := newFrame(normal), 0.0
	for _, d := range s.dirtRays {
		dir := about.turn(d)
		h := s.castWithin(root, p, dir, s.dirtDepth)
		if h.body == nil || h.fork >= 0 && h.body.skins[h.fork].sky && s.isSky(s.cast(p, dir, far), p, dir) {
			continue
		}
		nearness := 1 - h.distance/s.dirtDepth
		shut += nearness * nearness
	}
	return max(0, 1-s.dirt*shut/float64(len(s.dirtRays)))
}
