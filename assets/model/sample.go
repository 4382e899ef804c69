package model

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Sample is a model at one moment of a clip, in glTF's own space and units.
type Sample struct {
	// Joints holds, by node index, the position of every skin's joints or, where
	// there is no skin, of the nodes that any clip moves.
	Joints map[int][3]float64
	// Centroid is the mean of every vertex, morphed and skinned.
	Centroid [3]float64
}

// SampleClip evaluates a model exactly, at a time on its clip's own clock,
// without looping. Clip -1 is the rest pose.
func SampleClip(files Files, name string, clip int, at time.Duration) (Sample, error) {
	return sample(files, name, name, clip, at)
}

// SampleFile is SampleClip for a path in the operating system's files.
func SampleFile(path string, clip int, at time.Duration) (Sample, error) {
	d := onDisk(path, nil)
	return sample(d, d.name, path, clip, at)
}

func sample(files Files, name, label string, clip int, at time.Duration) (Sample, error) {
	s, err := newFolder(files, name).readScene()
	if err != nil {
		return Sample{}, fmt.Errorf("%s: %w", label, err)
	}
	if clip < -1 || clip >= len(s.Figure.Clips) {
		return Sample{}, fmt.Errorf("%s: there is no clip %d: it has %d, counted from 0", label, clip, len(s.Figure.Clips))
	}
	worlds, points := s.Evaluate(clip, at.Seconds())
	var sum mgl64.Vec3
	for _, p := range points {
		sum = sum.Add(p)
	}
	result := Sample{Joints: map[int][3]float64{}, Centroid: sum.Mul(1 / float64(len(points)))}
	for _, node := range s.Joints {
		result.Joints[s.FileNodes[node]] = worlds[node].Col(3).Vec3()
		sum = sum.Add(worlds[node].Col(3).Vec3())
	}
	if !(sum.Len() < math.MaxFloat64) {
		return Sample{}, fmt.Errorf("%s: its positions are too large to work out", label)
	}
	return result, nil
}
