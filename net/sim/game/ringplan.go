package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// In metres: the radius that a ring would like, and the room that each NPC needs
// along it and beside it.
const (
	ringRadius = 4
	ringPitch  = 1.75
	ringGap    = 1.6
)

// ring is a circle of open floor.
type ring struct {
	centre mgl32.Vec3
	radius float32
	// places are evenly spaced, anticlockwise, one for each NPC.
	places []mgl32.Vec3
	// npcs are in the order of their places.
	npcs []*sim.Entity
	// island is that of the floor at its centre.
	island int
}

func (r *ring) point(angle, radius float32) mgl32.Vec3 {
	return r.centre.Add(move.Direction(angle, 0).Mul(radius))
}

// scout judges the floor round a viewer.
type scout struct {
	*floor
	game  *Game
	view  viewpoint
	metre float32
	// inView says for each spot whether the viewer would see a character there.
	inView []bool
}

func (g *Game) scout(view viewpoint, npcs int) *scout {
	p := g.Stage().Profile
	s := &scout{floor: g.survey(view.origin, min(1500+16*npcs, 20000)), game: g, view: view, metre: p.UnitsPerMetre}
	const cosHalfView = 0.75 // a little inside a view of 90 degrees
	eye, ahead := view.origin.Add(geom.Up(p.EyeHeight)), move.Direction(view.yaw, 0)
	for _, spot := range s.spots {
		chest := spot.Add(geom.Up(0.6 * p.Height))
		s.inView = append(s.inView, geom.Unit(chest.Sub(eye)).Dot(ahead) > cosHalfView && !g.Trace(collide.Sweep{Start: eye, End: chest, Mask: collide.MaskSight}, nil).Hit())
	}
	return s
}

// planRings returns the best rings that together have places for some NPCs, or
// for as many as fit.
func (s *scout) planRings(npcs int) []*ring {
	type candidate struct {
		ring
		cost float32
	}
	var candidates []candidate
	residents := s.residents()
	for i, spot := range s.spots {
		for _, metres := range [...]float32{ringRadius, 3.5, 3, 2.3, 1.8, 1.4, 1} {
			r := ring{centre: spot, radius: metres * s.metre, island: s.islands[i]}
			if hidden, ok := s.sample(&r); ok {
				// Costs are in metres of distance from the viewer.
				distance := max(spot.Sub(s.view.origin).Len()/s.metre, float32(math.Sqrt(float64(i)))/2)
				crowded := max(0, float32(min(npcs, 8)-s.capacity(&r)))
				small := ringRadius - metres
				candidates = append(candidates, candidate{r, distance + small*(4+2*small) + 25*hidden + 2*crowded - 60*residents[r.island]})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	var rings []*ring
	room := 0
	for i := 0; i < len(candidates) && room < npcs; i++ {
		r := candidates[i].ring
		if !slices.ContainsFunc(rings, func(o *ring) bool { return s.cross(&r, o) }) && s.open(&r) {
			rings, room = append(rings, &r), room+s.capacity(&r)
		}
	}
	left := min(npcs, room)
	for _, r := range rings {
		share := (left*s.capacity(r) + room - 1) / room
		left, room = left-share, room-s.capacity(r)
		s.mark(r, share)
	}
	return rings
}

// residents returns the share of the NPCs that stand on each island. A ring
// there is worth more than one in view, since they can simply run to it.
func (s *scout) residents() map[int]float32 {
	shares, npcs := map[int]float32{}, s.game.NPCs()
	for _, e := range npcs {
		if i, ok := s.near(e.Origin(), s.game.Stage().Profile.Height); ok {
			shares[s.islands[i]] += 1 / float32(len(npcs))
		}
	}
	return shares
}

func (s *scout) capacity(r *ring) int { return int(2 * math.Pi * r.radius / (ringPitch * s.metre)) }

// sample is a cheap look at a ring: whether it lies on the floor, clear of the
// viewer, and what share of it is out of view.
func (s *scout) sample(r *ring) (hidden float32, ok bool) {
	const samples = 16
	if mgl32.Abs(r.centre.Sub(s.view.origin).Len()-r.radius) < ringGap*s.metre {
		return 0, false
	}
	for i := range samples {
		// The order tries far-apart points first, and so fails sooner.
		spot, ok := s.near(r.point(float32(i*7%samples)*360/samples, r.radius), s.game.Stage().Profile.StepHeight)
		if !ok {
			return 0, false
		}
		if !s.inView[spot] {
			hidden += 1.0 / samples
		}
	}
	return hidden, true
}

// cross reports whether NPCs on two rings could meet.
func (s *scout) cross(a, b *ring) bool {
	apart, gap := a.centre.Sub(b.centre).Vec2().Len(), ringGap*s.metre
	return apart < a.radius+b.radius+gap && apart > mgl32.Abs(a.radius-b.radius)-gap
}

// open walks round a ring, on it and a little to either side.
func (s *scout) open(r *ring) bool {
	const pace, margin = 16, 4
	strides := int(2*math.Pi*r.radius/pace) + 1
	for _, radius := range [...]float32{r.radius + margin, r.radius - margin} {
		at, ok := s.ground(r.point(0, radius))
		for i := 1; ok && i <= strides; i++ {
			at, ok = s.game.stride(at, r.point(float32(i)*360/float32(strides), radius))
			ok = ok && mgl32.Abs(at[2]-r.centre[2]) <= s.game.Stage().Profile.StepHeight
		}
		if !ok {
			return false
		}
	}
	return true
}

// ground returns the floor at a point of a ring.
func (s *scout) ground(p mgl32.Vec3) (mgl32.Vec3, bool) {
	step := s.game.Stage().Profile.StepHeight + 1
	if at, ok := s.game.floorBelow(p.Add(geom.Up(step)), 2*step); ok {
		return at, true
	}
	return s.game.floorBelow(p.Add(geom.Up(1)), step) // under a low ceiling
}

// mark spaces places round a ring, so that from the viewer none hides another.
func (s *scout) mark(r *ring, count int) {
	facing, _ := shared.Bearing(s.view.origin.Sub(r.centre))
	for i := range count {
		if at, ok := s.ground(r.point(facing+(float32(i)+0.25)*360/float32(count), r.radius)); ok {
			r.places = append(r.places, at)
		}
	}
}
