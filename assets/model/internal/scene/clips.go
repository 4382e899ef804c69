package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

func (r *reader) readClips() error {
	if len(r.doc.Animations) > maxClips {
		return tooMany("clips", maxClips)
	}
	for i := range r.doc.Animations {
		a, err := item(r.doc.Animations, i, "clip")
		if err != nil {
			return err
		}
		if err := r.readClip(a); err != nil {
			return fmt.Errorf("clip %d (%.60q): %w", i, a.Name, err)
		}
	}
	return nil
}

func (r *reader) readClip(a *gltf.Animation) error {
	if len(a.Channels) > maxChannels {
		return tooMany("channels", maxChannels)
	}
	clip := skeleton.Clip{Name: shorten(a.Name), Start: math.Inf(1), End: math.Inf(-1)}
	morphs := map[int]skeleton.Curve{}
	for _, c := range a.Channels {
		if c == nil || c.Target.Node == nil {
			continue
		}
		if _, err := item(r.doc.Nodes, *c.Target.Node, "node"); err != nil {
			return err
		}
		property, width := propertyOf(c.Target.Path)
		curve, err := r.readCurve(a, c.Sampler, width)
		if err != nil {
			return err
		}
		clip.Start = min(clip.Start, float64(curve.Times[0]))
		clip.End = max(clip.End, float64(curve.Times[len(curve.Times)-1]))
		if node := r.nodes[*c.Target.Node]; c.Target.Path == gltf.TRSWeights {
			morphs[node] = curve
		} else {
			clip.Channels = append(clip.Channels, skeleton.Channel{Node: node, Property: property, Curve: curve})
		}
	}
	if clip.Start > clip.End {
		clip.Start, clip.End = 0, 0
	}
	r.Figure.Clips = append(r.Figure.Clips, clip)
	r.morphs = append(r.morphs, morphs)
	return nil
}

// propertyOf also returns the width of the elements that animate a path.
func propertyOf(path gltf.TRSProperty) (skeleton.Property, int) {
	switch path {
	case gltf.TRSRotation:
		return skeleton.Rotation, 4
	case gltf.TRSScale:
		return skeleton.Scale, 3
	case gltf.TRSWeights:
		return 0, 1
	}
	return skeleton.Translation, 3
}

func (r *reader) readCurve(a *gltf.Animation, sampler, width int) (c skeleton.Curve, err error) {
	s, err := item(a.Samplers, sampler, "sampler")
	if err != nil {
		return c, err
	}
	switch s.Interpolation {
	case gltf.InterpolationStep:
		c.Interpolation = skeleton.Step
	case gltf.InterpolationCubicSpline:
		c.Interpolation = skeleton.Cubic
	}
	if c.Times, err = r.floats(s.Input, 1); err != nil {
		return c, err
	}
	if c.Values, err = r.floats(s.Output, width); err != nil {
		return c, err
	}
	if len(c.Times) == 0 || len(c.Values) < valuesFor(&c, width) {
		return c, errors.New("a channel lacks keys or values")
	}
	return c, nil
}

// valuesFor returns how many values a curve of that width needs.
func valuesFor(c *skeleton.Curve, width int) int {
	if c.Interpolation == skeleton.Cubic {
		width *= 3
	}
	return width * len(c.Times)
}
