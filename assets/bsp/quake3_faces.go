package bsp

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The kinds of Quake III face.
const quake3Polygon, quake3Patch, quake3Mesh, quake3Flare = 1, 2, 3, 4

type quake3Face struct {
	Shader, Fog, Kind int32
	Vertices, Indices Span
	Lightmap          int32
	_                 [4]int32
	// Origin and Colour are a flare's.
	Origin, Colour, _ mgl32.Vec3
	Normal            mgl32.Vec3
	PatchSize         [2]int32
}

type quake3Vertex struct {
	Position    mgl32.Vec3
	UV, LightUV mgl32.Vec2
	Normal      mgl32.Vec3
	Colour      [4]uint8
}

// detailedVertex is a vertex on its way to Vertices and Details.
type detailedVertex struct {
	Vertex
	VertexDetail
}

func (in quake3Vertex) vertex() detailedVertex {
	const mostPages = 2
	light := quake3Light(in.Colour[:])
	return detailedVertex{Vertex{in.Position, in.UV, in.LightUV, color.RGBA{light[0], light[1], light[2], 255}}, VertexDetail{
		Normal: mgl32.Vec3{tame(in.Normal[0], 1), tame(in.Normal[1], 1), tame(in.Normal[2], 1)},
		PageUV: mgl32.Vec2{tame(in.LightUV[0], mostPages), tame(in.LightUV[1], mostPages)}, Alpha: float32(in.Colour[3]) / 255,
	}}
}

// addDetailed gives a face some vertices, and reports whether the load may go on.
func (l *loader) addDetailed(f *Face, count int, vertex func(i int) detailedVertex) bool {
	l.spend(count * vertexCost)
	corners := l.addCorners(f, count)
	for i := range corners {
		v := vertex(i)
		corners[i], l.Details = v.Vertex, append(l.Details, v.VertexDetail)
	}
	return l.err == nil
}

// readQuake3Faces returns the patches that must be made solid. The fogs are Face.Fog
// for each of the file's.
func (l *loader) readQuake3Faces(faces []quake3Face, surfaces []quake3Surface, fogs []int32) (solid []patch) {
	vertices := convert(records[quake3Vertex](l, quake3Vertices, "vertices"), quake3Vertex.vertex)
	corners := records[int32](l, quake3Indices, "triangle corners")
	pages := lightPages{l: l, stored: l.lumps[quake3Lightmaps]}
	// Unlit maps may leave their vertices black.
	hasLight := len(pages.stored) > 0 || len(l.lumps[quake3LightGrid]) > 0 || pages.find(0).pix != nil
	l.Faces = make([]Face, len(faces))
	for i := 0; i < len(faces) && l.err == nil; i++ {
		in, f, s := &faces[i], &l.Faces[i], &surfaces[faces[i].Shader]
		f.Material = in.Shader
		switch {
		case in.Kind == quake3Flare:
			l.addFlare(f, in)
			continue
		case in.Kind == quake3Patch:
			size := l.addPatch(f, section(l, vertices, in.Vertices, "vertices"), in.PatchSize)
			if s.solidPatches {
				solid = append(solid, patch{int32(i), size, s.contents})
			}
		case (in.Kind == quake3Polygon || in.Kind == quake3Mesh) && in.Indices.Count != 0:
			own := section(l, vertices, in.Vertices, "vertices")
			l.addDetailed(f, len(own), func(i int) detailedVertex { return own[i] })
			l.addTriangles(f, section(l, corners, in.Indices, "triangle corners"))
			l.findPlane(f, in.Normal, s.shader.Decal)
		}
		if l.Materials[f.Material].Shader == nil {
			dropRepeats(l.corners(f))
		}
		if in.Fog >= 0 && int(in.Fog) < len(fogs) {
			l.putInFog(f, s, fogs[in.Fog])
		}
		if hasLight && !l.isSky(f) {
			pages.light(f, s, in.Lightmap)
		} else {
			l.lightEvenly(f, NeutralLight)
		}
	}
	return solid
}

// addFlare leaves the face empty unless its material is a flare's.
func (l *loader) addFlare(f *Face, in *quake3Face) {
	if l.Materials[f.Material].Flags&SurfaceFlare == 0 || !inRange(in.Origin) {
		return
	}
	lamp := quake3Vertex{Position: in.Origin, Normal: in.Normal, Colour: [4]uint8{3: 255}}.vertex()
	level := func(channel int) uint8 { return uint8(255 * clamp(tame(in.Colour[channel], 1), 0, 1)) }
	lamp.Light = color.RGBA{level(0), level(1), level(2), 255}
	l.addDetailed(f, 4, func(int) detailedVertex { return lamp })
}

// findPlane gives a mesh its plane if it is flat, and lifts a decal off the wall that it is on.
func (l *loader) findPlane(f *Face, normal mgl32.Vec3, decal bool) {
	corners := l.corners(f)
	if len(corners) == 0 || !(math.Abs(float64(normal.LenSqr()-1)) < 0.01) {
		return
	}
	const flat, lift = 0.25, 0.25
	plane := Plane{normal, normal.Dot(corners[0].Position)}
	for _, v := range corners {
		if h := plane.height(v.Position); h < -flat || h > flat {
			return
		}
	}
	if decal {
		plane.Dist += lift
		for i := range corners {
			corners[i].Position = corners[i].Position.Add(normal.Mul(lift))
		}
	}
	f.Plane = plane
}

// dropRepeats takes the whole repeats out of the texture coordinates.
func dropRepeats(corners []Vertex) {
	for axis := range 2 {
		lowest := float32(math.MaxFloat32)
		for i := range corners {
			corners[i].UV[axis] = tame(corners[i].UV[axis], maxCoordinate)
			lowest = min(lowest, corners[i].UV[axis])
		}
		repeats := float32(math.Floor(float64(lowest)))
		for i := range corners {
			corners[i].UV[axis] -= repeats
		}
	}
}
