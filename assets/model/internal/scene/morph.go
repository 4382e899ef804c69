package scene

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

// readTargets reads p's morph targets and applies their default weights.
func (r *reader) readTargets(p *Primitive, source *gltf.Primitive) error {
	if err := r.spend(len(source.Targets), 3*p.Count+32); err != nil {
		return err
	}
	for _, target := range source.Targets {
		offsets, err := r.attribute(p, target, gltf.POSITION, 3)
		if err != nil {
			return err
		}
		p.targets = append(p.targets, offsets)
	}
	defaults := make([]float64, len(p.targets))
	copy(defaults, p.weights)
	if !usable(defaults) {
		return errors.New("a morph weight is too large")
	}
	p.weights = defaults
	p.morph(r.Figure.Points, defaults)
	return nil
}

func (p *Primitive) morph(points []skeleton.Point, weights []float64) {
	for t, offsets := range p.targets {
		for i := 0; i < p.Count && offsets != nil && weights[t] != 0; i++ {
			at := &points[p.First+i].Position
			*at = at.Add(mgl32.Vec3(offsets[3*i:]).Mul(float32(weights[t])))
		}
	}
}

// Evaluate returns the matrix of every node and the position of every point,
// morphed and skinned, at a time in a clip. Clip -1 is the rest pose.
func (s *Scene) Evaluate(clip int, seconds float64) ([]mgl64.Mat4, []mgl64.Vec3) {
	f := &s.Figure
	if clip < 0 {
		worlds := f.Worlds(f.Locals(nil, 0))
		return worlds, f.Skin(worlds, f.Points)
	}
	points := slices.Clone(f.Points)
	for i := range s.Primitives {
		p := &s.Primitives[i]
		curve, ok := s.morphs[clip][p.Node]
		if !ok || len(curve.Values) < valuesFor(&curve, len(p.targets)) {
			continue
		}
		change := make([]float64, len(p.targets))
		curve.At(seconds, change)
		for t := range change {
			change[t] -= p.weights[t]
		}
		p.morph(points, change)
	}
	worlds := f.Worlds(f.Locals(&f.Clips[clip], seconds))
	return worlds, f.Skin(worlds, points)
}
