package mapc_test

import (
	"encoding/binary"
	"math"
	"testing"

	"footfall/assets/mapc"
)

// quake2Lump reads a lump of an IBSP 38 file, with none of our own loader.
func quake2Lump[T any](t *testing.T, file []byte, lump int) []T {
	at, size := binary.LittleEndian.Uint32(file[8+8*lump:]), binary.LittleEndian.Uint32(file[12+8*lump:])
	list := make([]T, int(size)/binary.Size(new(T)))
	if _, err := binary.Decode(file[at:at+size], binary.LittleEndian, list); err != nil {
		t.Fatal(err)
	}
	return list
}

// widestFace returns the most texels that Quake II finds along an axis of a face that is neither sky nor liquid.
func widestFace(t *testing.T, file []byte) (widest float64) {
	const skyOrWarp = 0xc
	vertices, edges, loops := quake2Lump[vec](t, file, 2), quake2Lump[[2]uint16](t, file, 11), quake2Lump[int32](t, file, 12)
	infos := quake2Lump[struct {
		Axes  [2][4]float32
		Flags uint32
		_     [40]byte
	}](t, file, 5)
	for _, face := range quake2Lump[struct {
		_           int32
		First       int32
		Count, Info int16
		_           [8]byte
	}](t, file, 6) {
		for _, axis := range infos[face.Info].Axes {
			lo, hi := math.Inf(1), math.Inf(-1)
			for _, edge := range loops[face.First:][:face.Count] {
				p := vertices[edges[max(edge, -edge)][uint32(edge)>>31]]
				texel := float64(p.Dot(vec(axis[:3])) + axis[3])
				lo, hi = min(lo, texel), max(hi, texel)
			}
			if infos[face.Info].Flags&skyOrWarp == 0 {
				widest = max(widest, 16*(math.Ceil(hi/16)-math.Floor(lo/16)))
			}
		}
	}
	return widest
}

func TestFacesFitQuake2sRenderers(t *testing.T) {
	slab := func(texture string) string { return box(vec{-250, -250, 8}, vec{250, 250, 16}, texture) }
	for name, text := range map[string]string{
		"plain":              room("sky"),
		"with finer light":   room("wall", "_lightmap_scale=32"),
		"turned and shifted": room("wall", slab("wall 3.01 -15.999 33 0.7 1.3")),
		"a hair over":        room("wall", slab("wall 10.001 9.999 0 1.04166 1.04166")),
		"very fine":          room("wall", "_profile=quake2", box(vec{0, 0, 0}, vec{99, 99, 99}, "wall 0 0 0 0.1 0.1")),
	} {
		result, err := mapc.Compile(t.Context(), "a.map", []byte(text), mapc.Options{Fast: true, Files: textures()})
		if err != nil {
			t.Fatal(err)
		}
		// That is also 17 by 17 samples of three bytes, the most that the OpenGL renderer takes.
		if widest := widestFace(t, result.BSP); widest > 256 || widest < 128 {
			t.Errorf("%s: a face is %v texels across, want from 128 to 256", name, widest)
		}
	}
}
