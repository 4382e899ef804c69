package bsp

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Quake, GoldSrc and Quake II store faces alike: as loops of shared edges, with
// lightmaps whose size follows from the texture's projection.

type edgeFace[I index] struct {
	Plane, Side    I
	FirstEdge      int32
	Edges, TexInfo I
	Styles         [4]uint8
	Light          int32
}

// polygonLumps numbers the lumps that faces are made from.
type polygonLumps struct{ faces, vertices, edges, edgeLoops int }

// texInfo says how a face is textured.
type texInfo struct {
	projection projection
	material   int32
	// size is that of the texture when the map was made.
	size image.Point
	// selfLit faces are bright without a lightmap, where others would be black.
	selfLit bool
}

// readPolygons fills Faces and Vertices, and returns what lighting them needs.
func readPolygons[I index](l *loader, lumps polygonLumps, infos []texInfo) []bakedFace {
	faces := records[edgeFace[I]](l, lumps.faces, "faces")
	points := records[mgl32.Vec3](l, lumps.vertices, "vertices")
	edges := records[[2]I](l, lumps.edges, "edges")
	loops := records[int32](l, lumps.edgeLoops, "face edges")

	l.Summary.Faces = len(faces)
	if !l.spend(len(faces) * faceCost) {
		return nil
	}
	l.Faces, l.Vertices = make([]Face, len(faces)), make([]Vertex, 0, min(len(loops), l.budget/vertexCost))
	baked := make([]bakedFace, len(faces))
	for i, in := range faces {
		f, info := &l.Faces[i], element(l, infos, in.TexInfo, "texture projection")
		f.Material, f.Plane = info.material, element(l, l.Planes, in.Plane, "plane")
		if in.Side != 0 {
			f.Plane = f.Plane.flipped()
		}
		loop := section(l, loops, Span{in.FirstEdge, int32(in.Edges)}, "face edges")
		corners := l.addCorners(f, len(loop))
		for j := range corners {
			edge, end := loop[j], 0
			if edge < 0 {
				edge, end = -edge, 1
			}
			corners[j].Position = element(l, points, element(l, edges, edge, "edge")[end], "vertex")
		}
		if l.err != nil {
			return nil
		}
		mapTexture(corners, &info.projection, info.size)
		baked[i] = bakedFace{
			projection: info.projection, spacing: 16,
			styles: in.Styles, offset: in.Light, selfLit: info.selfLit,
		}
	}
	return baked
}
