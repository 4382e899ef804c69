package bsp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The lumps of Quake III.
const (
	quake3Shaders = iota + 1
	quake3Planes
	quake3Nodes
	quake3Leaves
	quake3LeafFaces
	quake3LeafBrushes
	quake3Models
	quake3Brushes
	quake3BrushSides
	quake3Vertices
	quake3Indices
	quake3Fogs
	quake3Faces
	quake3Lightmaps
	quake3LightGrid
	quake3Vis
	quake3Lumps
)

type quake3Node struct {
	Plane    int32
	Children [2]int32
	Bounds   storedBox[int32]
}

type quake3Leaf struct {
	Cluster, Area  int32
	Bounds         storedBox[int32]
	Faces, Brushes Span
}

type quake3Model struct {
	Bounds         Box
	Faces, Brushes Span
}

type quake3Brush struct {
	Sides  Span
	Shader int32
}

func readQuake3(l *loader) {
	faces := records[quake3Face](l, quake3Faces, "faces")
	fogs := records[quake3Fog](l, quake3Fogs, "fogs")
	fogs = fogs[:min(len(fogs), maxFogVolumes)]
	shaders := newShaderSet(l)
	surfaces := l.readQuake3Materials(shaders, faces, fogs)
	l.Planes = records[Plane](l, quake3Planes, "planes")
	l.Nodes = convert(records[quake3Node](l, quake3Nodes, "nodes"), func(n quake3Node) Node {
		return Node{n.Plane, n.Children, n.Bounds.box()}
	})
	// Areas are left as one: the file does not say which doors part them.
	l.Leaves = convert(records[quake3Leaf](l, quake3Leaves, "leaves"), func(in quake3Leaf) Leaf {
		leaf := Leaf{Cluster: in.Cluster, Bounds: in.Bounds.box(), Faces: in.Faces, Brushes: in.Brushes}
		if in.Cluster < 0 {
			leaf.Contents = Solid
		}
		return leaf
	})
	l.Summary.Faces, l.Summary.Leaves = len(faces), len(l.Leaves)
	l.LeafFaces, l.LeafBrushes = records[int32](l, quake3LeafFaces, "leaf faces"), records[int32](l, quake3LeafBrushes, "leaf brushes")
	l.BrushSides = records[BrushSide](l, quake3BrushSides, "brush sides")
	l.Brushes = convert(records[quake3Brush](l, quake3Brushes, "brushes"), func(in quake3Brush) Brush {
		return Brush{Contents: element(l, surfaces, in.Shader, "shader").contents, Sides: in.Sides}
	})
	l.completeBrushes()
	l.readQuake3Vis()
	l.readQuake3Models()
	patches := l.readQuake3Faces(faces, surfaces, l.readQuake3Fogs(fogs, shaders))
	if l.checkTrees() {
		l.solidifyPatches(patches)
		l.readQuake3Grid()
	}
	l.fillMissing("add the game folder or PK3 that has them with --game")
}

// readQuake3Models gives each sub-model a leaf of its own, since they have no nodes.
func (l *loader) readQuake3Models() {
	for i, in := range records[quake3Model](l, quake3Models, "models") {
		model := Model{Bounds: in.Bounds, Faces: in.Faces}
		if i > 0 || len(l.Nodes) == 0 {
			count := int32(len(section(l, l.Brushes, in.Brushes, "brushes")))
			if !l.spend(int(count) + faceCost) {
				return
			}
			model.Root = l.addLeaf(Leaf{Cluster: -1, Bounds: in.Bounds, Brushes: Span{int32(len(l.LeafBrushes)), count}})
			for n := range count {
				l.LeafBrushes = append(l.LeafBrushes, in.Brushes.First+n)
			}
		}
		l.Models = append(l.Models, model)
	}
}

func (l *loader) readQuake3Vis() {
	data := l.lumps[quake3Vis]
	var rows []int32
	if header := take[int32](&data, 2); header != nil {
		count, size := header[0], header[1]
		if count < 0 || int(size)*8 < int(count) || int(count)*int(size) > len(data) {
			l.warnOfVis()
			count = 0
		}
		for i := range count {
			rows = append(rows, i*size)
		}
	}
	l.countClusters(len(rows))
	l.setVisibility(data, rows, false)
}

// readQuake3Grid places the grid at the multiples of its step that are inside the world.
func (l *loader) readQuake3Grid() {
	const sampleSize = 8
	data, world := l.lumps[quake3LightGrid], l.Models[0].Bounds
	if len(data) == 0 {
		return
	}
	step := mgl32.Vec3{64, 64, 128}
	copy(step[:], numbers(l.world().Get("gridsize")))
	var origin mgl32.Vec3
	var size [3]int32
	for axis, s := range step {
		first, last := math.Ceil(float64(world.Min[axis]/s)), math.Floor(float64(world.Max[axis]/s))
		origin[axis], size[axis] = float32(first)*s, int32(clamp(float32(last-first+1), 0, maxGridCells))
	}
	g, ok := newLightGrid(origin, step, size, min(len(data)/sampleSize, maxGridSamples))
	if !ok || len(g.cells)*sampleSize != len(data) {
		l.warnOfGrid()
		return
	}
	g.directional = true
	for i := range int32(len(g.cells)) {
		in := data[i*sampleSize:]
		if [6]byte(in) == [6]byte{} { // in solid
			continue
		}
		sinDown, cosDown := math.Sincos(float64(in[6]) * 2 * math.Pi / 256)
		sinYaw, cosYaw := math.Sincos(float64(in[7]) * 2 * math.Pi / 256)
		g.set(i, gridSample{
			ambient: quake3Light(in), directed: quake3Light(in[3:]),
			direction: [3]int8{int8(math.MaxInt8 * cosYaw * sinDown), int8(math.MaxInt8 * sinYaw * sinDown), int8(math.MaxInt8 * cosDown)},
		})
	}
	l.grid = g
}

// quake3Neutral is the light that leaves a texture as it is in Quake III. The game
// doubles light on loading, and again on showing it.
const quake3Neutral = 64

// quake3Light puts a sample on our scale, keeping the hue of one that is too bright for it.
func quake3Light(rgb []byte) (out [3]uint8) {
	most := max(255*quake3Neutral/NeutralLight, int(max(rgb[0], rgb[1], rgb[2])))
	for i := range out {
		out[i] = uint8(int(rgb[i]) * 255 / most)
	}
	return out
}
