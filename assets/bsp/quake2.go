package bsp

import (
	"bytes"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
)

// The lumps of Quake II.
const (
	quake2Planes = iota + 1
	quake2Vertices
	quake2Vis
	quake2Nodes
	quake2TexInfo
	quake2Faces
	quake2Light
	quake2Leaves
	quake2LeafFaces
	quake2LeafBrushes
	quake2Edges
	quake2EdgeLoops
	quake2Models
	quake2Brushes
	quake2BrushSides
	_
	quake2Areas
	quake2AreaPortals
	quake2Lumps
)

type quake2Node[I index, C coordinate] struct {
	Plane    int32
	Children [2]int32
	Bounds   storedBox[C]
	Faces    storedSpan[I]
}

type quake2Leaf[I index, C coordinate] struct {
	Contents       uint32
	Cluster, Area  I
	Bounds         storedBox[C]
	Faces, Brushes storedSpan[I]
}

type quake2Model struct {
	Bounds Box
	Origin mgl32.Vec3
	Root   int32
	Faces  Span
}

type quake2Brush struct {
	Sides    Span
	Contents uint32
}

func readQuake2[I index, C coordinate](l *loader) {
	infos := l.readQuake2Materials()
	l.readTypedPlanes(quake2Planes)
	baked := readPolygons[I](l, polygonLumps{quake2Faces, quake2Vertices, quake2Edges, quake2EdgeLoops}, infos)
	l.readLightmapLayout(baked)
	l.attachLightmaps(baked, lightSamples{bytes.Clone(l.lumps[quake2Light]), 3})
	l.readLightGrid(NeutralLight)

	l.Nodes = convert(records[quake2Node[I, C]](l, quake2Nodes, "nodes"), func(n quake2Node[I, C]) Node {
		return Node{n.Plane, n.Children, n.Bounds.box()}
	})
	l.Leaves = convert(records[quake2Leaf[I, C]](l, quake2Leaves, "leaves"), func(in quake2Leaf[I, C]) Leaf {
		// Clips and ladders are left to their brushes, which need not fill the leaf.
		contents := quake2Contents(in.Contents) & (Solid | Window | Liquid)
		return Leaf{contents, optional(in.Cluster), int32(in.Area), in.Bounds.box(), in.Faces.span(), in.Brushes.span()}
	})
	l.Summary.Leaves = len(l.Leaves)
	l.LeafFaces, l.LeafBrushes = indices[I](l, quake2LeafFaces, "leaf faces"), indices[I](l, quake2LeafBrushes, "leaf brushes")
	l.Models = convert(records[quake2Model](l, quake2Models, "models"), func(in quake2Model) Model {
		return Model{Bounds: in.Bounds, Faces: in.Faces, Root: in.Root}
	})
	l.BrushSides = convert(records[[2]I](l, quake2BrushSides, "brush sides"), func(in [2]I) BrushSide {
		side := BrushSide{int32(in[0]), -1}
		if info := optional(in[1]); info >= 0 && int(info) < len(infos) {
			side.Material = infos[info].material
		}
		return side
	})
	l.Brushes = convert(records[quake2Brush](l, quake2Brushes, "brushes"), func(in quake2Brush) Brush {
		return Brush{Contents: quake2Contents(in.Contents), Sides: in.Sides}
	})
	l.completeBrushes()
	l.readQuake2Vis()
	l.readQuake2Areas()
	l.readQuake2Sky()
	l.fillMissing("put each in a --game folder as textures/NAME.wal or .png")
}

func quake2Contents(stored uint32) Contents {
	return translate(stored, []flag[Contents]{
		{1, Solid}, {2, Window}, {8, Lava}, {16, Slime}, {32, Water},
		{1 << 16, PlayerClip}, {1 << 17, MonsterClip}, {1 << 29, Ladder},
	}...)
}

func (l *loader) readQuake2Sky() {
	const usual = "unit1_"
	name := l.world().first("sky", "_sky", "skyname")
	if name == "" && len(l.images.imageFiles("env/"+usual+"rt")) > 0 && l.Profile.Name == profile.Quake2 {
		name = usual
	}
	// Where a Quake II map names a box, its sky texture is only a marker.
	l.readSkyBox(name, name == "" || l.Profile.Name == profile.Quake, "env/", "gfx/env/")
}

func (l *loader) readQuake2Vis() {
	rest := l.lumps[quake2Vis]
	var rows []int32
	if count := take[int32](&rest, 1); count != nil {
		// Each cluster has two rows: what it sees, and what it hears.
		rows = convert(take[[2]int32](&rest, int(count[0])), func(both [2]int32) int32 { return both[0] })
	}
	l.countClusters(len(rows))
	l.setVisibility(l.lumps[quake2Vis], rows, true)
}

func (l *loader) readQuake2Areas() {
	type area struct{ Count, First int32 }
	type portal struct{ Number, Other int32 }
	portals := records[portal](l, quake2AreaPortals, "area portals")
	for i, a := range records[area](l, quake2Areas, "areas") {
		for _, p := range section(l, portals, Span{a.First, a.Count}, "area portals") {
			if !l.within(len(l.AreaPortals), maxAreas, "area portals") {
				return
			}
			if p.Other > int32(i) { // each is listed from both sides
				l.AreaPortals = append(l.AreaPortals, AreaPortal{p.Number, [2]int32{int32(i), p.Other}})
			}
		}
	}
}
