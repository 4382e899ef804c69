// Package ibsp writes Quake II's map format: IBSP 38, or QBSP where the map
// overflows that.
package ibsp

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/surface"
	"footfall/assets/mapc/internal/vis"
)

// The lumps, in the order of the header.
const (
	lumpEntities = iota
	lumpPlanes
	lumpVertices
	lumpVisibility
	lumpNodes
	lumpTexInfo
	lumpFaces
	lumpLighting
	lumpLeaves
	lumpLeafFaces
	lumpLeafBrushes
	lumpEdges
	lumpFaceEdges
	lumpModels
	lumpBrushes
	lumpBrushSides
	lumpPop
	lumpAreas
	lumpAreaPortals
	lumpCount
)

const version = 38

// Map is everything that a compile has worked out.
type Map struct {
	Scene  *scene.Scene
	Models []*surface.Model
	Vis    vis.Table
	// Grid is nil in a map without light.
	Grid *Grid
}

// File is an encoded map.
type File struct {
	Data   []byte
	Format string
	Leaves int
}

type writer struct {
	Map
	lumps [lumpCount]lump
	// free is the DECOUPLED_LM lump.
	free     lump
	anyFree  bool
	planes   numbering[geom.PlaneID]
	vertices numbering[geom.Vec]
	texInfos numbering[scene.Material]
	brushes  numbering[*scene.Brush]
	// openEdges holds the edges that one face uses and a second may still take.
	openEdges map[[2]int]int
}

// Encode returns the map in the narrowest format that holds it.
func Encode(m Map) File {
	w, magic := write(m, false), "IBSP"
	if slices.ContainsFunc(w.lumps[:], func(l lump) bool { return l.overflow }) {
		w, magic = write(m, true), "QBSP"
	}
	return File{w.assemble(magic), fmt.Sprint(magic, " ", version), w.lumps[lumpLeaves].count}
}

func write(m Map, wide bool) *writer {
	w := &writer{
		Map: m, planes: numbering[geom.PlaneID]{}, vertices: numbering[geom.Vec]{},
		texInfos: numbering[scene.Material]{}, brushes: numbering[*scene.Brush]{},
	}
	for i := range w.lumps {
		w.lumps[i].wide = wide
	}
	w.reserve()
	for i, model := range m.Models {
		w.model(model, i == 0)
	}
	w.entities()
	w.visibility()
	w.areas()
	return w
}

// assemble lays out the header, the lumps and the BSPX lumps after them.
func (w *writer) assemble(magic string) []byte {
	const headerSize, entrySize = 8 + 8*lumpCount, 32
	pad := func(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }
	header := lump{data: []byte(magic)}
	header.int32s(version)
	body := make([]byte, headerSize)
	for _, l := range w.lumps {
		header.int32s(len(body), len(l.data))
		body = pad(append(body, l.data...))
	}
	copy(body, header.data)

	var names []string
	var extras [][]byte
	if w.Grid != nil {
		names, extras = append(names, "LIGHTGRID_OCTREE"), append(extras, w.Grid.encode())
	}
	if w.anyFree {
		names, extras = append(names, "DECOUPLED_LM"), append(extras, w.free.data)
	}
	directory := lump{data: []byte("BSPX")}
	directory.int32s(len(names))
	var tail []byte
	for i, data := range extras {
		directory.name(names[i], 24)
		directory.int32s(len(body)+8+entrySize*len(names)+len(tail), len(data))
		tail = pad(append(tail, data...))
	}
	return slices.Concat(body, directory.data, tail)
}

// entities writes the entity text, without what only editors and compilers read.
func (w *writer) entities() {
	var text []byte
	for _, e := range w.Scene.Entities {
		text = append(text, "{\n"...)
		for _, p := range e.Dict {
			if key := strings.ToLower(p.Key); key != "wad" && !strings.HasPrefix(key, "_tb_") {
				text = fmt.Appendf(text, "\"%s\" \"%s\"\n", p.Key, p.Value)
			}
		}
		text = append(text, "}\n"...)
	}
	w.lumps[lumpEntities].data = append(text, 0)
}

// visibility writes what each cluster sees and hears. Engines take a map
// without the lump to hide nothing.
func (w *writer) visibility() {
	if w.Vis == nil {
		return
	}
	l := &w.lumps[lumpVisibility]
	l.int32s(len(w.Vis))
	var rows []byte
	for c := range w.Vis {
		for _, row := range []vis.Row{w.Vis[c], w.Vis.Hearing(c)} {
			l.int32s(4 + 8*len(w.Vis) + len(rows))
			rows = appendPacked(rows, rowBytes(row)[:(len(w.Vis)+7)/8])
		}
	}
	l.data = append(l.data, rows...)
}

func rowBytes(row vis.Row) (out []byte) {
	for _, word := range row {
		out = binary.LittleEndian.AppendUint64(out, word)
	}
	return out
}

// appendPacked appends a row in which each run of zeros is a zero and its length.
func appendPacked(out, row []byte) []byte {
	for i := 0; i < len(row); i++ {
		out = append(out, row[i])
		if row[i] == 0 {
			run := 1
			for ; run < 255 && i+1 < len(row) && row[i+1] == 0; i++ {
				run++
			}
			out = append(out, byte(run))
		}
	}
	return out
}

// areas writes each area's portals. Area 0 and portal record 0 are never used.
func (w *writer) areas() {
	world := w.Models[0]
	lists := make([][][2]int, slices.Max(append([]int{1}, world.Areas...))+1)
	for _, gate := range world.Gates {
		for side, area := range gate.Areas {
			lists[area] = append(lists[area], [2]int{gate.Number, gate.Areas[1-side]})
		}
	}
	areas, portals := &w.lumps[lumpAreas], &w.lumps[lumpAreaPortals]
	portals.int32s(portals.next(), 0)
	for _, list := range lists {
		areas.int32s(len(list), portals.count)
		for _, portal := range list {
			portals.next()
			portals.int32s(portal[:]...)
		}
	}
}
