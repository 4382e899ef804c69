package bsp

import "github.com/go-gl/mathgl/mgl32"

// readLightmapLayout applies the BSPX lumps that give faces lightmaps of their own scale.
func (l *loader) readLightmapLayout(faces []bakedFace) {
	type decoupled struct {
		Width, Height uint16
		Offset        int32
		Projection    projection
	}
	data := l.bspx["DECOUPLED_LM"]
	for i, in := range take[decoupled](&data, len(faces)) {
		b := &faces[i]
		b.projection, b.spacing, b.offset, b.size = in.Projection, 1, in.Offset, [2]int32{int32(in.Width), int32(in.Height)}
		if in.Width == 0 || in.Height == 0 {
			b.offset = -1
		}
	}
	// With LMOFFSET the faces' own offsets still lead to lightmaps of the usual scale.
	if shifts := l.bspx["LMSHIFT"]; len(shifts) == len(faces) && l.bspx["LMOFFSET"] == nil && l.bspx["DECOUPLED_LM"] == nil {
		for i, shift := range shifts {
			faces[i].spacing = float64(int(1) << min(shift, 16))
		}
	}
}

// readLightGrid flattens the BSPX light grid, whose samples leave a texture as it is at neutral.
func (l *loader) readLightGrid(neutral int) {
	data, ok := l.bspx["LIGHTGRID_OCTREE"]
	if !ok {
		return
	}
	if l.grid, ok = l.parseOctree(data, neutral); !ok {
		l.grid = lightGrid{}
		l.warnOfGrid()
	}
}

func (l *loader) warnOfGrid() {
	l.warn("the map's light grid does not fit it, so characters are lit by the floor; light the map again")
}

func (l *loader) parseOctree(data []byte, neutral int) (lightGrid, bool) {
	type header struct {
		Step        mgl32.Vec3
		Size        [3]int32
		Origin      mgl32.Vec3
		Styles      uint8
		Root, Nodes uint32
	}
	h := take[header](&data, 1)
	if h == nil {
		return lightGrid{}, false
	}
	g, ok := newLightGrid(h[0].Origin, h[0].Step, h[0].Size, l.budget)
	// Each leaf says where it is, so the nodes above them are not needed.
	if !ok || take[[11]int32](&data, int(h[0].Nodes)) == nil {
		return g, false
	}
	leaves := take[uint32](&data, 1)
	for i := uint32(0); leaves != nil && i < leaves[0]; i++ {
		if !g.parseOctreeLeaf(&data, neutral) {
			return g, false
		}
	}
	return g, leaves != nil
}

func (g *lightGrid) parseOctreeLeaf(data *[]byte, neutral int) bool {
	box := take[[3]int32](data, 2)
	if box == nil {
		return false
	}
	first, size := box[0], box[1]
	for axis := range 3 {
		if first[axis] < 0 || size[axis] < 0 || size[axis] > g.size[axis]-first[axis] {
			return false
		}
	}
	const inSolid, sampleSize = 255, 4
	for i := range size[0] * size[1] * size[2] {
		if len(*data) == 0 {
			return false
		}
		count, rest := int((*data)[0]), (*data)[1:]
		*data = rest
		if count == inSolid {
			continue
		}
		if count*sampleSize > len(rest) || len(g.samples)+count > maxGridSamples {
			return false
		}
		samples := make([]gridSample, 0, 4)
		for ; count > 0; count, rest = count-1, rest[sampleSize:] {
			samples = append(samples, gridSample{style: rest[0], ambient: [3]uint8(scaledLight(rest[1:sampleSize], neutral))})
		}
		*data = rest
		g.set(g.cell(first[0]+i%size[0], first[1]+i/size[0]%size[1], first[2]+i/size[0]/size[1]), samples...)
	}
	return true
}
