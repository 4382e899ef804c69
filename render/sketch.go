package render

import (
	"image"
	"slices"

	"footfall/assets/model"
)

// A sketch has at most about so many triangles, and textures of so many texels each way.
// It is prepared in a millisecond or two, where an avatar takes half a second.
const sketchTriangles, sketchTexels = 400, 32

// quick reports whether a model takes little longer to prepare than a sketch of it would.
func quick(m *model.Model) bool {
	const mostTriangles, mostTexels = 2500, 256 * 256
	triangles, texels := 0, 0
	for _, mesh := range m.Meshes {
		triangles += len(mesh.Indices) / 3
		for _, texture := range [...]*image.NRGBA{mesh.Material.Texture, mesh.Material.EmissiveTexture} {
			if texture != nil {
				texels += texture.Rect.Dx() * texture.Rect.Dy()
			}
		}
	}
	return triangles <= mostTriangles && texels <= mostTexels
}

// newSketch prepares a model at one coarse level of detail, with tiny textures.
func newSketch(m *model.Model) *preparedModel {
	meshes, number := m.Meshes, 0
	for i, level := range m.Levels {
		if len(level.Meshes) == len(m.Meshes) {
			meshes, number = level.Meshes, i
		}
		if level.Triangles <= sketchTriangles {
			break
		}
	}
	coarse := &model.Model{Meshes: slices.Clone(meshes), Rig: m.Rig, Radius: m.Radius}
	for i := range coarse.Meshes {
		material := &coarse.Meshes[i].Material
		material.Texture, material.EmissiveTexture = thumbnail(material.Texture), thumbnail(material.EmissiveTexture)
	}
	o := prepareModel(coarse)
	o.levels[0].level = uint8(number)
	return o
}

// thumbnail picks a few of a picture's texels, and returns nil for nil.
func thumbnail(from *image.NRGBA) *image.NRGBA {
	if from == nil {
		return nil
	}
	small := image.NewNRGBA(image.Rect(0, 0, sketchTexels, sketchTexels))
	for i := range sketchTexels * sketchTexels {
		x, y := i%sketchTexels, i/sketchTexels
		at := image.Pt((2*x+1)*from.Rect.Dx(), (2*y+1)*from.Rect.Dy()).Div(2 * sketchTexels).Add(from.Rect.Min)
		small.SetNRGBA(x, y, from.NRGBAAt(at.X, at.Y))
	}
	return small
}
