package render

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

// worthCover is the fewest triangles of figures for which it pays to find what
// the world hides.
const worthCover = 6000

// crowd draws the scene's figures. It chooses them and gives each its room in
// shared arrays on one goroutine, and then poses and skins them on all.
type crowd struct {
	r      *Renderer
	models modelCache
	actors []actor
	posers []poser
	pose   func(worker, item int)

	room   room
	throng throng
	// groups finds a place in the Groups of a retained frame.
	groups map[groupKey]int32
}

// actor is a figure that may be in view.
type actor struct {
	*Figure
	// parts are the figure itself and what it holds, which may be nothing.
	parts [2]part
	// extent holds the figure in any pose.
	extent
	// pixels is how many of them a metre covers.
	pixels float32
	hidden bool
}

// part is one model of a figure.
type part struct {
	*preparedModel
	detail *detail
	// meshes has room for the part in the crowd's arrays.
	meshes []frame.Mesh
	// group and instance say which record it has in a retained frame.
	group, instance int32
}

func (c *crowd) init(r *Renderer) {
	c.r, c.models.byModel, c.groups = r, map[*model.Model]*preparedModel{}, map[groupKey]int32{}
	c.posers = make([]poser, r.workers.Workers())
	for i := range c.posers {
		c.posers[i] = poser{r: r, skinner: skin.NewSkinner(false)}
	}
	c.models.made = func(o *preparedModel) {
		for i := range c.posers {
			c.posers[i].reserve(o)
			r.shadows.workers[i].reserve(o)
		}
	}
	c.pose = func(worker, i int) {
		if i > 0 {
			c.posers[worker].draw(&c.actors[i-1])
			return
		}
		// A crowd's shadows take long, and write nothing that a poser reads.
		start := time.Now()
		r.addEffects()
		r.stats.EffectTime = time.Since(start)
	}
}

// choose finds the figures that may be in view, nearest first.
func (c *crowd) choose() {
	c.models.tick(c.r.Options.Sketch)
	c.actors = c.actors[:0]
	for i := range c.r.scene.Figures {
		if f := &c.r.scene.Figures[i]; f.Model != nil && !c.cast(f) {
			c.r.stats.Culled++
		}
	}
	slices.SortFunc(c.actors, func(a, b actor) int { return cmp.Compare(a.nearest, b.nearest) })
	c.chooseDetail()
}

// cast makes an actor of a figure, unless it is out of view.
func (c *crowd) cast(f *Figure) bool {
	r, units := c.r, c.r.unitsPerMetre()
	a := actor{Figure: f, parts: [2]part{{preparedModel: c.models.get(f.Model)}}}
	radius := f.radius() * units
	if f.Held != nil && f.Model.Rig != nil && !f.Model.Rig.Armed() && f.View != OwnBody {
		a.parts[1].preparedModel, radius = c.models.get(f.Held), radius+f.Held.Radius*units
	}
	box := around(f.Origin, radius)
	if !r.view.seesBall(f.Origin, radius) || f.View == InWorld && r.level != nil && !r.level.sight.seesBox(&box) {
		return false
	}
	centre := r.view.place(f.Origin)
	a.extent = r.view.extent(centre, mgl32.Vec3{radius, radius, radius})
	a.pixels = r.view.focal * units * f.largestScale() / max(centre[2], nearPlane)
	c.actors = append(c.actors, a)
	return true
}

// findCover works out what the world hides where there are figures, and drops
// those that it hides in any pose. The list's first fixed polygons never move.
func (c *crowd) findCover(fixed int) {
	r := c.r
	r.hidden.Reset()
	area, furthest, triangles := frame.NoPixels(), float32(0), 0
	for i := range c.actors {
		if a := &c.actors[i]; a.View == InWorld {
			area, triangles = area.Union(a.bounds), triangles+a.parts[0].detail.triangles
			furthest = max(furthest, a.nearest+2*a.radius()*r.unitsPerMetre())
		}
	}
	if triangles < worthCover || r.retaining || len(r.list.Solid) == 0 {
		return
	}
	r.hidden.Build(&r.list, fixed, area, 1/furthest, r.workers)
	before := len(c.actors)
	c.actors = slices.DeleteFunc(c.actors, func(a actor) bool { return a.View == InWorld && r.hides(a.extent) })
	r.stats.Hidden = before - len(c.actors)
}

// hides reports whether the world is known to hide all of an extent.
func (r *Renderer) hides(e extent) bool {
	return e.nearest > nearPlane && r.hidden.Hides(e.bounds, onSurface/e.nearest)
}

// mayShow reports whether a box is in view, and not known to be hidden.
func (r *Renderer) mayShow(box bsp.Box) bool {
	_, shown := r.view.cull(&box, allSides)
	return shown && !r.hides(r.view.boxExtent(box))
}

// add puts the actors' meshes in the list, and the effects.
func (c *crowd) add() {
	// A first try finds how much room they need, and leaves it for the second.
	if !c.room.share(c.actors, c.r.retaining) {
		c.room.share(c.actors, c.r.retaining)
	}
	if c.r.retaining {
		c.group()
	}
	c.r.workers.Run(len(c.actors)+1, c.pose)
	c.addTranslucent()
	stats := &c.r.stats
	for i := range c.posers {
		stats.SkinTime, c.posers[i].skinning = stats.SkinTime+c.posers[i].skinning, 0
	}
	for i := range c.actors {
		stats.Hidden += int(bit(c.actors[i].hidden))
		stats.Figures += int(bit(!c.actors[i].hidden))
	}
	for i := range c.room.meshes.all {
		m := &c.room.meshes.all[i]
		stats.Vertices, stats.Triangles = stats.Vertices+len(m.Points), stats.Triangles+m.Count()
		if len(m.Patches) > 0 {
			c.r.list.Meshes = append(c.r.list.Meshes, *m)
		}
	}
}

// clipped reports whether the actor may cross the near plane.
func (a *actor) clipped() bool { return !(a.nearest > nearPlane) }
