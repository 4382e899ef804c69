package bsp

import (
	"fmt"
	"image"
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
		switch {
		case !hasLight || l.isSky(f):
			l.lightEvenly(f, NeutralLight)
		case in.Lightmap >= 0 && (s.resolved == nil || s.resolved.IsLit()):
			l.cropLightmap(f, pages.find(in.Lightmap))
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

// lightPage is an image that the lightmaps of many faces share.
type lightPage struct {
	pix  []byte
	size image.Point
	// stride is the bytes in a sample, which start with red, green and blue.
	stride int
}

// lightPages are in the map, or else in files in a folder that has its name.
type lightPages struct {
	l      *loader
	stored []byte
}

// find returns an empty page where there is none of that number.
func (p lightPages) find(number int32) lightPage {
	const side, bytes = 128, 3 * 128 * 128
	if at := int(number) * bytes; at+bytes <= len(p.stored) {
		return lightPage{p.stored[at : at+bytes], image.Pt(side, side), 3}
	}
	if img := p.l.images.image(fmt.Sprintf("%s/lm_%04d", p.l.stem, number)); img != nil {
		return lightPage{img.Pix, img.Rect.Size(), 4}
	}
	return lightPage{}
}

// cropLightmap copies the part of a page that a face covers. A face that is not
// on its page keeps the light of its vertices.
func (l *loader) cropLightmap(f *Face, page lightPage) {
	corners := l.corners(f)
	if len(corners) == 0 || page.pix == nil {
		return
	}
	var first, size [2]int
	for axis, side := range [2]float32{float32(page.size.X), float32(page.size.Y)} {
		low, high := side, float32(0)
		for i := range corners {
			at := &corners[i].LightUV[axis]
			if !(*at > -0.5 && *at < 1.5) {
				return
			}
			*at = clamp(*at*side-0.5, 0, side-1)
			low, high = min(low, *at), max(high, *at)
		}
		// Corners sit on samples' centres, give or take rounding.
		const slack = 1.0 / 64
		first[axis] = int(low + slack)
		size[axis] = max(int(math.Ceil(float64(high-slack)))-first[axis], 0) + 1
		for i := range corners {
			corners[i].LightUV[axis] -= float32(first[axis])
		}
	}
	if max(size[0], size[1]) > maxLightmapSize || !l.spend(size[0]*size[1]/2) {
		return
	}
	rgb := make([]byte, 0, 3*size[0]*size[1])
	for y := range size[1] {
		for x := range size[0] {
			sample := quake3Light(page.pix[((first[1]+y)*page.size.X+first[0]+x)*page.stride:])
			rgb = append(rgb, sample[:]...)
		}
	}
	f.Lightmap = Lightmap{int32(size[0]), int32(size[1]), []LightLayer{{RGB: rgb}}}
}
