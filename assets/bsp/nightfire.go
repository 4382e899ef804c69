package bsp

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

// The lumps of Nightfire.
const (
	nightfirePlanes = iota + 1
	nightfireTextures
	_
	nightfireVertices
	_
	nightfireIndices
	nightfireVis
	nightfireNodes
	nightfireFaces
	nightfireLight
	nightfireLeaves
	nightfireLeafFaces
	nightfireLeafBrushes
	nightfireModels
	nightfireBrushes
	nightfireBrushSides
	nightfireProjections
	nightfireLumps
)

type nightfireFace struct {
	Plane                              int32
	Vertices, Indices                  Span
	Flags                              uint32
	Texture, Material                  int32
	TextureProjection, LightProjection int32
	Styles                             [4]uint8
	Light                              int32
}

type nightfireLeaf struct {
	Kind, Vis      int32
	Bounds         Box
	Faces, Brushes Span
}

type nightfireModel struct {
	Bounds        Box
	_             [4]int32
	Leaves, Faces Span
}

type nightfireBrush struct {
	Flags uint32
	Sides Span
}

type nightfireSide struct{ Face, Plane int32 }

// Nightfire's flags on faces, and the kind of leaf or brush that is solid.
const nightfireHidden, nightfireSky, nightfireSolid = 0x323, 0x4, 0x2

// nightfireNeutral is a guess at the light that leaves a texture as it is, between
// Quake's and GoldSrc's.
const nightfireNeutral = 192

func readNightfire(l *loader) {
	faces := records[nightfireFace](l, nightfireFaces, "faces")
	sides := records[nightfireSide](l, nightfireBrushSides, "brush sides")
	l.readNightfireMaterials(faces)
	l.readTypedPlanes(nightfirePlanes)
	l.Nodes = records[Node](l, nightfireNodes, "nodes")
	l.LeafFaces, l.LeafBrushes = records[int32](l, nightfireLeafFaces, "leaf faces"), records[int32](l, nightfireLeafBrushes, "leaf brushes")
	l.BrushSides = convert(sides, func(in nightfireSide) BrushSide {
		return BrushSide{in.Plane, element(l, faces, in.Face, "face").Texture}
	})
	l.Brushes = convert(records[nightfireBrush](l, nightfireBrushes, "brushes"), func(in nightfireBrush) Brush {
		return Brush{Sides: in.Sides, Contents: translate(in.Flags, []flag[Contents]{
			{nightfireSolid, Solid}, {0x10000, PlayerClip}, {0x60000, MonsterClip}, {0x100000, Water}, {0x200000, Trigger},
		}...)}
	})
	baked := l.readNightfireFaces(faces)
	l.shapeNightfireSky(faces, sides)
	l.attachLightmaps(baked, lightSamples{scaledLight(l.lumps[nightfireLight], nightfireNeutral), 3})
	l.completeBrushes()
	l.readNightfireLeaves()
	l.readSkyBox(l.world().Get("skyname"), false, "gfx/env/", "env/", "textures/skies/")
	l.fillMissing("put each in a --game folder as textures/NAME.png")
}

// readNightfireMaterials makes a material of each texture. The game's material files are not read.
func (l *loader) readNightfireMaterials(faces []nightfireFace) {
	names := records[[64]byte](l, nightfireTextures, "textures")
	shown, sky := map[int32]bool{}, map[int32]bool{}
	for _, f := range faces {
		shown[f.Texture] = shown[f.Texture] || f.Indices.Count > 0
		sky[f.Texture] = sky[f.Texture] || f.Flags&nightfireSky != 0
	}
	find := func(name string) *Texture { return l.images.texture(name, "textures/"+name, assets.BuiltIn) }
	var opaque memo[*image.NRGBA, bool]
	l.makeMaterials(len(names), func(i int) Material {
		name := strings.ToLower(strings.ReplaceAll(picture.Text(names[i][:]), `\`, "/"))
		m := plainMaterial(name, nil)
		switch {
		case sky[int32(i)]:
			m.Flags = SurfaceSky
			return m
		case !shown[int32(i)]:
			m.Flags = SurfaceNoDraw
			return m
		}
		m = plainMaterial(name, find(name))
		m.animate(name, 100*time.Millisecond, find)
		if strings.HasPrefix(name, "liquids") {
			m.Flags = SurfaceWarp | SurfaceTwoSided
		} else if len(m.Frames) > 0 && !opaque.get(m.Frames[0].Image, m.Frames[0].Image.Opaque) {
			m.Blend = BlendMask
		}
		return m
	})
}

func (l *loader) readNightfireFaces(faces []nightfireFace) []bakedFace {
	points := records[mgl32.Vec3](l, nightfireVertices, "vertices")
	corners := records[int32](l, nightfireIndices, "triangle corners")
	projections := records[projection](l, nightfireProjections, "projections")
	l.Summary.Faces = len(faces)
	if !l.spend(len(faces) * faceCost) {
		return nil
	}
	l.Faces = make([]Face, len(faces))
	baked := make([]bakedFace, len(faces))
	for i, in := range faces {
		f, material := &l.Faces[i], element(l, l.Materials, in.Texture, "texture")
		f.Material, f.Plane = in.Texture, element(l, l.Planes, in.Plane, "plane")
		if in.Indices.Count == 0 || in.Flags&nightfireHidden != 0 {
			continue
		}
		own := section(l, points, in.Vertices, "vertices")
		vertices := l.addCorners(f, len(own))
		for j := range vertices {
			vertices[j].Position = own[j]
		}
		if triangles := section(l, corners, in.Indices, "triangle corners"); !isFan(triangles, len(own)) {
			l.addTriangles(f, triangles)
		}
		texture := element(l, projections, in.TextureProjection, "projection")
		mapTexture(vertices, &texture, material.textureSize())
		// The layout of light is not certain, so a face that does not fit it is unlit, never an error.
		baked[i] = bakedFace{spacing: 1, styles: in.Styles, offset: -1, selfLit: true}
		if in.LightProjection >= 0 && int(in.LightProjection) < len(projections) {
			baked[i].projection, baked[i].offset = projections[in.LightProjection], in.Light
		}
	}
	return baked
}

// isFan reports whether triangles only spell out the polygon of so many corners.
func isFan(triangles []int32, corners int) bool {
	if len(triangles) != 3*(corners-2) {
		return false
	}
	for i := range int32(corners - 2) {
		if [3]int32(triangles[3*i:]) != [3]int32{0, i + 1, i + 2} {
			return false
		}
	}
	return true
}

// shapeNightfireSky gives sky faces, which are stored without corners, those of their brushes' sides.
func (l *loader) shapeNightfireSky(faces []nightfireFace, sides []nightfireSide) {
	isBare := func(s nightfireSide) bool {
		return faces[s.Face].Flags&(nightfireSky|nightfireHidden) == nightfireSky && l.Faces[s.Face].Vertices.Count == 0
	}
	for i := range l.Brushes {
		own := section(l, sides, l.Brushes[i].Sides, "brush sides")
		if !l.spend(len(own)) {
			return
		}
		if !slices.ContainsFunc(own, isBare) {
			continue
		}
		polygons, _ := l.solidFaces(l.brushPlanes(&l.Brushes[i]))
		for j, polygon := range polygons {
			if isBare(own[j]) {
				corners := l.addCorners(&l.Faces[own[j].Face], len(polygon))
				for k := range corners {
					corners[k].Position = narrow(polygon[k])
				}
			}
		}
	}
}

// readNightfireLeaves reads the leaves, their visibility and the models made of them.
func (l *loader) readNightfireLeaves() {
	leaves := records[nightfireLeaf](l, nightfireLeaves, "leaves")
	models := records[nightfireModel](l, nightfireModels, "models")
	world := element(l, models, int32(0), "model").Leaves
	l.Summary.Leaves, l.Clusters = len(leaves), max(min(int(world.First)+int(world.Count), len(leaves))-1, 0)
	rows := make([]int32, l.Clusters)
	for i, in := range leaves {
		leaf := Leaf{Cluster: -1, Bounds: in.Bounds, Faces: in.Faces, Brushes: in.Brushes}
		if in.Kind == nightfireSolid {
			leaf.Contents = Solid
		}
		if i >= 1 && i <= l.Clusters {
			rows[i-1] = -1
			if leaf.Contents == 0 {
				leaf.Cluster, rows[i-1] = int32(i-1), in.Vis
			}
		}
		l.Leaves = append(l.Leaves, leaf)
	}
	l.setVisibility(l.lumps[nightfireVis], rows, false)
	l.checkSeesItself()
	for i, in := range models {
		model := Model{Bounds: in.Bounds, Faces: in.Faces}
		if i > 0 {
			model.Root = l.mergeLeaves(section(l, leaves, in.Leaves, "leaves"), in.Bounds)
		}
		l.Models = append(l.Models, model)
	}
}

// checkSeesItself drops visibility in which most clusters are hidden from
// themselves: its rows are not laid out as we suppose.
func (l *loader) checkSeesItself() {
	blind := 0
	for cluster := range int32(len(l.vis.offsets)) {
		if !l.Visible(cluster).Has(cluster) {
			blind++
		}
	}
	if 8*blind > l.Clusters {
		l.vis = visibility{all: l.vis.all}
		l.warnOfVis()
	}
}

// mergeLeaves makes the one leaf of a sub-model, which has no nodes to choose among several.
func (l *loader) mergeLeaves(leaves []nightfireLeaf, bounds Box) (root int32) {
	var brushes []int32
	for _, leaf := range leaves {
		own := section(l, l.LeafBrushes, leaf.Brushes, "leaf brushes")
		if !l.spend(1 + 4*len(own)) {
			break
		}
		brushes = append(brushes, own...)
	}
	slices.Sort(brushes)
	brushes = slices.Compact(brushes)
	span := Span{int32(len(l.LeafBrushes)), int32(len(brushes))}
	l.LeafBrushes = append(l.LeafBrushes, brushes...)
	return l.addLeaf(Leaf{Cluster: -1, Bounds: bounds, Brushes: span})
}
