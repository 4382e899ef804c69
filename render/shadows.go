package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/render/internal/frame"
)

const (
	// shadowRange is how far off, in metres, a shadow has a shape in a view 90 degrees wide.
	shadowRange = 60
	// mostShaped is the most figures whose shadows have a shape, at any quality.
	mostShaped = 96
	// shadowFade is the share of the range over which a shaped shadow gives way to a disc, or a disc to nothing.
	shadowFade = 0.15
	// The size of the texture that holds all of a frame's shadows.
	atlasWidth, atlasHeight = 512, 1024
)

// shadowBudget says how many of the nearest figures have a shadow at all, and how many of
// those have a shaped one. They share the texels of some fine ones: characters close at hand.
type shadowBudget struct{ all, shaped, fine int }

func (q Quality) shadowBudget() shadowBudget {
	switch q {
	case LowQuality:
		return shadowBudget{}
	case HighQuality:
		return shadowBudget{all: 4096, shaped: mostShaped, fine: 24}
	}
	return shadowBudget{all: 128, shaped: 24, fine: 3}
}

// shadows gives the nearest figures shadows of their own shape. Each is a small picture
// of the figure from its light, in the colours that the ground must be multiplied by. It
// is laid on the ground as blended polygons, so back ends know nothing of shadows.
type shadows struct {
	r *Renderer
	// casters are the figures whose shadow may be in view.
	casters []caster
	// all holds the shadows of this frame, and past its end the memory of earlier ones.
	all     []shadow
	workers []shadowWorker
	atlas   *frame.Texture
	// coarseness multiplies the size of texels, in a crowd.
	coarseness float32
	// The jobs are kept, since making them would allocate.
	shape, paint func(worker, item int)
}

type caster struct {
	*Figure
	// distance is in metres, as far as it would look in a view 90 degrees wide.
	distance float32
	// rank is distance, but more for a prop, so that characters come first.
	rank float32
	// shaped and disc are how much there is of each kind of shadow, from 0 to 1.
	shaped, disc float32
}

func newCaster(f *Figure, distance float32) caster {
	const propRank = 2.5
	c := caster{Figure: f, distance: distance, rank: distance, disc: 1}
	if f.Model.Rig == nil {
		c.rank *= propRank
	}
	return c
}

// size returns about how tall the figure is, in metres.
func (c *caster) size() float32 {
	if c.Model.Rig == nil {
		return c.radius()
	}
	return c.Model.Rig.Height()
}

// texel returns the size, in metres, of those that its shadow would have alone.
func (c *caster) texel() float32 { return max(c.distance*texelAngle, finestTexel) }

// shadow is that of one figure from one light.
type shadow struct {
	*caster
	byModel [2]*preparedModel
	light   shadowLight
	mask    shadowMask
	ground  receivers
	// area is its place in the atlas, and is empty if nothing of it shows.
	area image.Rectangle
}

func (s *shadows) init(r *Renderer) {
	s.r, s.workers = r, make([]shadowWorker, r.workers.Workers())
	for i := range s.workers {
		s.workers[i].init(r)
	}
	s.shape = func(worker, i int) {
		w, one := &s.workers[worker], &s.all[i]
		w.drawMask(one)
		w.findReceivers(one)
	}
	s.paint = func(worker, i int) { s.workers[worker].paint(&s.all[i], s.all[:i], s.atlas) }
}

// cast makes the frame's shaped shadows, on all cores.
func (s *shadows) cast() {
	budget := s.r.Options.Quality.shadowBudget()
	s.choose(budget)
	s.all = s.all[:0]
	for i := range s.casters {
		if c := &s.casters[i]; c.shaped > 0 {
			s.addLights(c)
		}
	}
	if len(s.all) == 0 {
		return
	}
	var wanted float32
	for i := range s.all {
		side := s.all[i].size() / anim.Height * finestTexel / s.all[i].texel()
		wanted += min(side*side, 1)
	}
	s.coarseness = float32(math.Sqrt(float64(max(wanted/float32(budget.fine), 1))))
	for i := range s.workers {
		s.workers[i].marks.fit(s.r.level)
	}
	s.r.workers.Run(len(s.all), s.shape)
	s.place()
	s.r.workers.Run(len(s.all), s.paint)
}

// choose finds the casters, and what kind of shadow each has. With no budget, all have discs.
func (s *shadows) choose(budget shadowBudget) {
	r, units := s.r, s.r.unitsPerMetre()
	s.casters = s.casters[:0]
	if r.level == nil {
		return
	}
	reach := float32(2 * anim.Height)
	if r.level.sun != nil {
		reach = max(reach, shadowLength(r.level.sun.towards, anim.Height))
	}
	for i := range r.scene.Figures {
		f := &r.scene.Figures[i]
		if f.Shadow && f.Model != nil && f.View != InHand && r.view.seesBall(f.Origin, (reach+f.radius())*units) {
			s.casters = append(s.casters, newCaster(f, f.Origin.Sub(r.view.eye).Len()/units*r.view.width/(2*r.view.focal)))
		}
	}
	if budget.shaped == 0 {
		return
	}
	// The denser a crowd, the less of the ground shows.
	shaped := min(max(budget.shaped*budget.all/max(len(s.casters), 1), budget.shaped/2), budget.shaped)
	slices.SortFunc(s.casters, func(a, b caster) int { return cmp.Compare(a.rank, b.rank) })
	s.keepInSight(budget.all+1, reach*units)
	shapedEnd, end := s.rangeOf(shaped, shadowRange), s.rangeOf(budget.all, math.MaxFloat32)
	for i := range s.casters {
		c := &s.casters[i]
		c.shaped = clamp((shapedEnd-c.rank)/(shapedEnd*shadowFade), 0, 1)
		c.disc = clamp((end-c.rank)/(end*shadowFade), 0, 1) - c.shaped
	}
}

// keepInSight keeps the first few casters whose shadow, of some length, may be in the PVS.
func (s *shadows) keepInSight(most int, length float32) {
	kept := s.casters[:0]
	for _, c := range s.casters {
		if box := around(c.Origin, length); len(kept) < most && s.r.level.sight.seesBox(&box) {
			kept = append(kept, c)
		}
	}
	s.casters = kept
}

// rangeOf returns the rank of the first caster that is one too many, or else a limit.
// Shadows fade out towards it, and it moves as smoothly as they do.
func (s *shadows) rangeOf(most int, limit float32) float32 {
	if len(s.casters) > most {
		return min(s.casters[most].rank, limit)
	}
	return limit
}

// add starts a shadow, with whatever memory an earlier one left.
func (s *shadows) add(c *caster, light shadowLight) {
	if len(s.all) == cap(s.all) {
		s.grow()
	}
	s.all = s.all[:len(s.all)+1]
	one, models := &s.all[len(s.all)-1], &s.r.crowd.models
	one.caster, one.light, one.byModel = c, light, [2]*preparedModel{models.get(c.Model)}
	if rig := c.Model.Rig; rig != nil && !rig.Armed() {
		one.byModel[1] = models.get(c.Held)
	}
}

// grow makes room for many shadows at once, so that steady frames need none.
func (s *shadows) grow() {
	count := len(s.all)
	s.all = slices.Grow(s.all, mostShaped/2)
	for i := count; i < cap(s.all); i++ {
		s.all[:i+1][i] = shadow{mask: newMask(), ground: newReceivers()}
	}
	if s.atlas == nil {
		s.atlas = frame.NewPlainTexture(frame.Picture{Width: atlasWidth, Height: atlasHeight, Texels: make([]uint32, atlasWidth*atlasHeight)})
	}
}

// place gives each shadow its room in the atlas, and the present light on its ground.
func (s *shadows) place() {
	shelves, l := frame.Shelves{Size: image.Pt(atlasWidth, atlasHeight)}, s.r.level
	for i := range s.all {
		one, fits := &s.all[i], true
		one.area = image.Rectangle{}
		if len(one.ground.shown) > 0 {
			one.area, fits = shelves.Add(one.mask.Rect.Size())
		}
		if !fits {
			one.shaped, one.disc = 0, one.shaped+one.disc
		}
		for j := range one.ground.surfaces {
			on := &one.ground.surfaces[j]
			on.lightmap = l.lightmaps.current(on.face, &s.r.curve, 0)
		}
	}
	s.atlas.Version++
	s.atlas.Rows = int32(shelves.Used())
}

// addShadows adds the polygons of the shaped shadows, and then of the discs.
func (r *Renderer) addShadows() {
	s := &r.shadows
	how := finish{Paint: frame.Paint{Texture: s.atlas, Colour: 0xffffffff, Blend: frame.Multiply, Smooth: true}, nearness: onSurface, order: math.MaxFloat32}
	for i := range s.all {
		one := &s.all[i]
		if one.area.Empty() {
			continue
		}
		for _, p := range one.ground.shown {
			r.clipper.corners = r.clipper.corners[:0]
			for _, c := range one.ground.corners[p.first:p.end] {
				at := one.mask.toMap(mgl32.Vec3{c.X, c.Y, c.Z})
				corner := r.view.corner(&at)
				corner.U, corner.V = (float32(one.area.Min.X)+c.X)/atlasWidth, (float32(one.area.Min.Y)+c.Y)/atlasHeight
				r.clipper.corners = append(r.clipper.corners, corner)
			}
			r.emit(&how)
		}
	}
	for _, c := range s.casters {
		if c.disc > 0 {
			r.addDisc(c.Figure, c.disc)
		}
	}
}
