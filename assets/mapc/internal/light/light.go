// Package light bakes lightmaps and the light grid.
//
// Direct light and ambient occlusion are traced for every sample. Light from
// the sky and from other faces changes slowly, so it is gathered at fewer
// points and blended in. Nothing is random: every sample uses fixed patterns.
package light

import (
	"fmt"
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/ibsp"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/surface"
	"footfall/assets/mapc/internal/tree"
	"footfall/assets/mapc/internal/vis"
	"footfall/assets/mapc/internal/work"
)

// The limits on a map's samples and probes, which bound the memory taken.
const (
	maxSamples = 1 << 24
	maxProbes  = 1 << 21
)

type baker struct {
	settings
	quality quality
	job     *work.Job
	scene   *scene.Scene
	world   *surface.Model
	vis     vis.Table
	layout  surface.Layout
	grid    *ibsp.Grid

	// faces holds every face, lit those with a lightmap, and byModel the lit ones of each model.
	faces, lit []*face
	byModel    [][]*face
	// tracer is for the goroutine that runs the stages.
	tracer tracer
	lamps  []lamp
	// reach indexes the lamps by how far they shine.
	reach *geom.Index
	// underSky says which clusters may see a sky face.
	underSky []bool
	// passes is how many times indirect light is gathered.
	passes     int
	shadowRays []shadowRay
	dirtRays   []geom.Vec
}

// Bake gives the map's faces their lightmaps and the map its grid, and returns
// the number of lamps. A map without any light is left without either, which
// engines draw at full brightness.
func Bake(job *work.Job, m *ibsp.Map, layout surface.Layout) (int, error) {
	b := newBaker(job, m)
	b.layout = layout
	b.readLamps()
	if len(b.lamps) == 0 && b.least == (rgb{}) && !b.skyShines() {
		job.Warnf(0, "no light, so the map is evenly bright; add a light entity or _sunlight")
		return 0, nil
	}
	b.reach = geom.NewIndex(b.lamps, func(l lamp) geom.Box { return geom.Box{Min: l.origin, Max: l.origin}.Grow(l.limit()) })
	b.passes = b.bounces
	if b.skyShines() {
		b.passes++ // the first brings the sky's light to the faces that will reflect it
	}
	b.findSky()
	for _, stage := range []func() error{b.prepare, b.direct, b.indirect, b.measureGrid, b.finish} {
		if err := stage(); err != nil {
			return 0, err
		}
	}
	m.Grid = b.grid
	return len(b.lamps), nil
}

func newBaker(job *work.Job, m *ibsp.Map) *baker {
	b := &baker{settings: readSettings(m.Scene), quality: chooseQuality(job.Fast), job: job, scene: m.Scene, world: m.Models[0], vis: m.Vis}
	b.shadowRays, b.dirtRays = shadowPattern(b.quality.shadowRays), spiral(b.quality.dirtRays)
	var shading []*face
	for _, model := range m.Models {
		faces := make([]*face, len(model.Faces))
		for i, f := range model.Faces {
			faces[i] = b.newFace(f, model.Origin)
		}
		smooth(faces)
		if model == b.world || model.Entity.Number(0, "_shadow") > 0 {
			b.tracer.bodies = append(b.tracer.bodies, newBody(model, faces))
			shading = append(shading, faces...)
		}
		b.faces = append(b.faces, faces...)
		faces = slices.DeleteFunc(faces, func(f *face) bool { return !surface.Lit(f.Material) })
		b.lit, b.byModel = append(b.lit, faces...), append(b.byModel, faces)
	}
	b.tracer.masks = newMasks(shading, b.quality.maskBlur)
	return b
}

func (b *baker) newTracer() tracer { return tracer{bodies: b.tracer.bodies, masks: b.tracer.masks} }

// skyShines reports whether anything but a sun comes through the sky.
func (b *baker) skyShines() bool {
	return b.sky != (rgb{}) || b.ground != (rgb{}) ||
		slices.ContainsFunc(b.faces, func(f *face) bool { return f.Material.Flags&scene.Sky != 0 && b.emission(f) != (rgb{}) })
}

// gathers reports whether the map has indirect light.
func (b *baker) gathers() bool { return b.passes > 0 }

func (b *baker) findSky() {
	var skies []int
	for _, f := range b.faces {
		if f.Material.Flags&scene.Sky != 0 {
			skies = append(skies, f.Clusters...)
		}
	}
	slices.Sort(skies)
	skies = slices.Compact(skies)
	for c := range b.vis {
		b.underSky = append(b.underSky, slices.ContainsFunc(skies, func(sky int) bool { return b.vis.Sees(c, sky) }))
	}
}

// sees reports whether a lamp may shine into a cluster.
func (b *baker) sees(cluster int, l *lamp) bool {
	if l.falloff == sun && cluster >= 0 && b.vis != nil {
		return b.underSky[cluster]
	}
	return b.vis.Sees(cluster, l.cluster)
}

// appendClusters appends the clusters that a box touches.
func appendClusters(out []int, n *tree.Node, box geom.Box) []int {
	if n.Cluster >= 0 { // a cluster's whole subtree has its number
		return append(out, n.Cluster)
	}
	if n.Leaf() {
		return out
	}
	lo, hi := n.Plane.Range(box)
	if hi > 0 {
		out = appendClusters(out, n.Children[0], box)
	}
	if lo < 0 {
		out = appendClusters(out, n.Children[1], box)
	}
	return out
}

// prepare sizes the lightmaps, and spaces the probes so that they fit their limit.
func (b *baker) prepare() error {
	samples := 0
	for _, f := range b.lit {
		b.layout.Prepare(f.Face, b.job.Fast)
		samples += f.finest().Width * f.finest().Height
	}
	if samples > maxSamples {
		return b.job.Errorf(0, "the lightmaps need %d million samples, past the limit of %d; raise _lightmap_scale", samples>>20, maxSamples>>20)
	}
	for ; b.quality.probeSpacing < geom.Extent; b.quality.probeSpacing *= 2 {
		probes := 0
		for _, f := range b.lit {
			lattice := f.probeLattice(b.quality.probeSpacing)
			probes += lattice.Width * lattice.Height
		}
		if probes <= maxProbes {
			break
		}
	}
	return nil
}

func (b *baker) direct() error {
	return b.job.EachWith("direct light", len(b.lit), func() func(int) {
		s := &shader{baker: b, tracer: b.newTracer()}
		return func(i int) { s.shade(b.lit[i]) }
	})
}

// indirect gathers once for each pass. Only the last is seen directly, so the
// others take fewer rays.
func (b *baker) indirect() error {
	if !b.gathers() {
		return nil
	}
	probes, err := b.placeProbes()
	for pass := 1; pass <= b.passes && err == nil; pass++ {
		rays := b.quality.probeRays
		if pass < b.passes {
			rays /= 6
		}
		err = b.gather(fmt.Sprintf("indirect light %d of %d", pass, b.passes), probes, rays)
	}
	return err
}

func (b *baker) finish() error {
	if err := b.job.Each("", len(b.lit), func(i int) { b.combine(b.lit[i]) }); err != nil {
		return err
	}
	for _, faces := range b.byModel {
		stitch(faces)
		unbury(faces)
	}
	if i := slices.IndexFunc(b.lit, func(f *face) bool { return f.crowded }); i >= 0 {
		p := b.lit[i].polygon.Centre()
		b.job.Warnf(0, "more than %d light styles meet near %.0f %.0f %.0f; the faintest are left out", maxStyles, p.X, p.Y, p.Z)
	}
	return b.job.Each("", len(b.lit), func(i int) { b.lit[i].store() })
}
