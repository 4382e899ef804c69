package model

import (
	"math"
	"slices"

	"footfall/anim/skeleton"
	"footfall/assets/model/internal/scene"
)

// meshesOf joins primitives that are drawn alike, so that there are few meshes.
func meshesOf(s *scene.Scene) (meshes []Mesh) {
	f := &s.Figure
	worlds, alphas := f.Worlds(f.Locals(nil, 0)), scene.AlphaMaps{}
	for i := range s.Primitives {
		p := &s.Primitives[i]
		if len(p.Indices) == 0 {
			continue
		}
		bone := f.Bones[f.Points[p.First].Bones[0]]
		mirrored := worlds[bone.Node].Det()*bone.InverseBind.Det() < 0
		add := func(material Material, indices []uint32) {
			if len(indices) == 0 {
				return
			}
			at := slices.IndexFunc(meshes, func(m Mesh) bool { return m.Material == material })
			if at < 0 {
				at, meshes = len(meshes), append(meshes, Mesh{Material: material})
			}
			meshes[at].add(p, f.Points[p.First:][:p.Count], indices, mirrored)
		}
		solid, clear := alphas.Split(p)
		add(solidMaterial(&p.Material), solid)
		add(clearMaterial(&p.Material), clear)
	}
	return meshes
}

// clearMaterial returns how to draw the triangles of a material that may show
// what is behind them.
func clearMaterial(from *scene.Material) Material {
	m := solidMaterial(from)
	m.Blended, m.Masked = from.Alpha == scene.Blend, from.Alpha == scene.Mask
	if m.Masked {
		m.Cutoff = uint8(min(max(math.Ceil(float64(255*from.TexelCutoff())-1e-3), 1), 255))
	}
	return m
}

// add appends some of a primitive's triangles, which run the other way if it is mirrored.
func (m *Mesh) add(p *scene.Primitive, points []skeleton.Point, indices []uint32, mirrored bool) {
	// places holds one more than where each of the points last went.
	places := make([]uint32, len(points))
	m.Vertices, m.Indices = slices.Grow(m.Vertices, min(len(points), len(indices))), slices.Grow(m.Indices, len(indices))
	var colours colourEncoder
	for t := range slices.Chunk(indices, 3) {
		corners, face := [3]uint32(t), scene.FaceNormal(points, t)
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		for _, i := range corners {
			normal := face
			if p.Normals != nil {
				normal = p.Normals[i]
			}
			if places[i] == 0 || m.Vertices[places[i]-1].Normal != normal {
				v := Vertex{Position: points[i].Position, Normal: normal, Colour: colours.sRGB(p.Colour(i)), Bones: points[i].Bones, Weights: points[i].Weights}
				if p.UVs != nil {
					v.UV = p.UVs[i]
				}
				if !m.Material.Blended {
					v.Colour.A = 255
				}
				m.Vertices = append(m.Vertices, v)
				places[i] = uint32(len(m.Vertices))
			}
			m.Indices = append(m.Indices, places[i]-1)
		}
	}
}
