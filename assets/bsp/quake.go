package bsp

import (
	"bytes"
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// The lumps of Quake and GoldSrc.
const (
	quakePlanes = iota + 1
	quakeTextures
	quakeVertices
	quakeVis
	quakeNodes
	quakeTexInfo
	quakeFaces
	quakeLight
	quakeClipNodes
	quakeLeaves
	quakeLeafFaces
	quakeEdges
	quakeEdgeLoops
	quakeModels
	quakeLumps
)

type quakeNode[I index, C coordinate] struct {
	Plane    int32
	Children [2]I
	Bounds   storedBox[C]
	Faces    storedSpan[I]
}

type quakeClipNode[I index] struct {
	Plane    int32
	Children [2]I
}

type quakeLeaf[I index, C coordinate] struct {
	Contents, Vis int32
	Bounds        storedBox[C]
	Faces         storedSpan[I]
	Ambience      [4]uint8
}

type quakeModel struct {
	Bounds    Box
	Origin    mgl32.Vec3
	Root      int32
	HullRoots [3]int32
	VisLeaves int32
	Faces     Span
}

func readQuake[I index, C coordinate](l *loader) {
	infos := l.readMipMaterials(false)
	baked := readQuakeGeometry[I, C](l, infos, []Box{
		{mgl32.Vec3{-16, -16, -24}, mgl32.Vec3{16, 16, 32}},
		{mgl32.Vec3{-32, -32, -24}, mgl32.Vec3{32, 32, 64}},
	})
	l.attachLightmaps(baked, lightSamples{l.quakeLight(), 1})
	l.readLightGrid(NeutralLight)
	l.readSkyBox(l.world().first("sky", "_sky", "skyname", "_skybox", "qlsky"), true, "gfx/env/", "env/")
	l.fillMissing("put each in a --game folder as textures/NAME.png, or compile the map with its WADs")
}

// goldSrcNeutral is the light that leaves a texture as it is in GoldSrc, which never brightens one.
const goldSrcNeutral = 256

func readGoldSrc(l *loader) {
	infos := l.readMipMaterials(true)
	baked := readQuakeGeometry[uint16, int16](l, infos, []Box{
		{mgl32.Vec3{-16, -16, -36}, mgl32.Vec3{16, 16, 36}},
		{mgl32.Vec3{-32, -32, -32}, mgl32.Vec3{32, 32, 32}},
		{mgl32.Vec3{-16, -16, -18}, mgl32.Vec3{16, 16, 18}},
	})
	l.attachLightmaps(baked, lightSamples{scaledLight(l.lumps[quakeLight], goldSrcNeutral), 3})
	l.readLightGrid(goldSrcNeutral)
	l.readSkyBox(cmp.Or(l.world().first("skyname", "sky"), "desert"), false, "gfx/env/", "env/")
	l.fillMissing("put " + l.wadAdvice() + " in a --game folder")
}

// readQuakeGeometry reads all that Quake and GoldSrc share. Their hulls are for the boxes given.
func readQuakeGeometry[I index, C coordinate](l *loader, infos []texInfo, hulls []Box) []bakedFace {
	l.readTypedPlanes(quakePlanes)
	baked := readPolygons[I](l, polygonLumps{quakeFaces, quakeVertices, quakeEdges, quakeEdgeLoops}, infos)
	l.readLightmapLayout(baked)
	l.LeafFaces = indices[I](l, quakeLeafFaces, "leaf faces")
	nodes := records[quakeNode[I, C]](l, quakeNodes, "nodes")
	l.Nodes = convert(nodes, func(n quakeNode[I, C]) Node {
		return Node{n.Plane, quakeChildren(n.Children, len(nodes)), n.Bounds.box()}
	})
	clipNodes := records[quakeClipNode[I]](l, quakeClipNodes, "clip nodes")
	l.ClipNodes = convert(clipNodes, func(n quakeClipNode[I]) Node {
		children := quakeChildren(n.Children, len(clipNodes))
		return Node{Plane: n.Plane, Children: [2]int32{clipChild(children[0]), clipChild(children[1])}}
	})
	models := records[quakeModel](l, quakeModels, "models")
	readQuakeLeaves[I, C](l, element(l, models, int32(0), "model").VisLeaves)
	l.Models = convert(models, func(in quakeModel) Model {
		model := Model{Bounds: in.Bounds, Faces: in.Faces, Root: in.Root}
		for i := 0; i < len(hulls) && len(clipNodes) > 0; i++ {
			root := in.HullRoots[i]
			if int(root) == len(clipNodes) { // how some compilers leave a hull with nothing in it
				root = quakeEmpty
			}
			model.Hulls = append(model.Hulls, Hull{hulls[i], clipChild(root)})
		}
		return model
	})
	if len(clipNodes) == 0 {
		l.collideByBrushes()
	}
	return baked
}

// quakeChildren widens a node's children. Large maps use 16-bit ones unsigned,
// so only those past the last node are negative.
func quakeChildren[I index](stored [2]I, nodes int) (children [2]int32) {
	for i, c := range stored {
		children[i] = int32(c)
		if int(c) >= nodes {
			children[i] = -1 - int32(^c)
		}
	}
	return children
}

func clipChild(c int32) int32 {
	if c >= 0 {
		return c
	}
	return -1 - int32(quakeContents(c))
}

const quakeEmpty = -1

func quakeContents(code int32) Contents {
	switch code {
	case quakeEmpty, -7, -15: // origin and translucent are nothing to walk into
		return 0
	case -3, -9, -10, -11, -12, -13, -14: // still, or a current
		return Water
	case -4:
		return Slime
	case -5:
		return Lava
	case -6:
		return Sky
	case -8:
		return PlayerClip | MonsterClip
	case -16:
		return Ladder
	}
	return Solid
}

// readQuakeLeaves makes a cluster of each of the world's leaves, which follow leaf 0.
func readQuakeLeaves[I index, C coordinate](l *loader, visLeaves int32) {
	leaves := records[quakeLeaf[I, C]](l, quakeLeaves, "leaves")
	l.Summary.Leaves, l.Clusters = len(leaves), max(min(int(visLeaves), len(leaves)-1), 0)
	l.Leaves = make([]Leaf, len(leaves))
	rows := make([]int32, l.Clusters)
	for i, in := range leaves {
		leaf := Leaf{Contents: quakeContents(in.Contents), Cluster: -1, Bounds: in.Bounds.box(), Faces: in.Faces.span()}
		if i >= 1 && i <= l.Clusters {
			rows[i-1] = in.Vis
			if leaf.Contents != Solid || leaf.Faces.Count > 0 {
				leaf.Cluster = int32(i - 1)
			}
		}
		if i == 0 {
			leaf.Faces = Span{}
		}
		l.Leaves[i] = leaf
	}
	l.setVisibility(l.lumps[quakeVis], rows, true)
}

// quakeLight returns the map's light in colour: from a .lit file, from BSPX, or
// else from its own greys.
func (l *loader) quakeLight() []byte {
	grey, embedded := l.lumps[quakeLight], l.bspx["RGBLIGHTING"]
	if l.images.hasSidecar(l.stem + ".lit") {
		file, _ := l.images.peek(l.stem + ".lit")
		rgb, ok := bytes.CutPrefix(file, []byte("QLIT\x01\x00\x00\x00"))
		if ok && (len(rgb) == 3*len(grey) || len(grey) == 0 && len(embedded) == 0) {
			l.images.use(l.stem+".lit", file)
			return rgb
		}
		l.warn("%s.lit does not fit this map, so its colours are not used; light the map again or delete the file", l.stem)
	}
	if len(embedded) > 0 && len(embedded) >= 3*len(grey) {
		return bytes.Clone(embedded)
	}
	if !l.spend(len(grey) / 2) {
		return nil
	}
	rgb := make([]byte, 3*len(grey))
	for i, v := range grey {
		rgb[3*i], rgb[3*i+1], rgb[3*i+2] = v, v, v
	}
	return rgb
}
