package bsp

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// bakedFace says where a face's lightmap is, in the families that store one for each face.
type bakedFace struct {
	// projection, divided by spacing, counts light samples.
	projection projection
	spacing    float64
	// size is zero where it follows from the face's extent in the projection.
	size    [2]int32
	styles  [4]uint8
	offset  int32
	selfLit bool
}

const noStyle = 255

func (b *bakedFace) layers() int {
	if b.offset < 0 {
		return 0
	}
	if n := slices.Index(b.styles[:], noStyle); n >= 0 {
		return n
	}
	return len(b.styles)
}

// lightSamples is a map's light, on our scale.
type lightSamples struct {
	rgb []byte
	// stride is how much a face's offset counts for each sample: 1 or 3.
	stride int
}

// rounding is the arithmetic with which a light compiler found each face's
// extent. A corner that falls on a sample can land on either side of it.
type rounding int

const (
	roundResult rounding = iota // in float64, then rounded to float32
	roundNever
	roundEachStep
	roundings
)

func (r rounding) project(p *projection, point mgl32.Vec3, axis int) float64 {
	switch a := &p[axis]; r {
	case roundResult:
		return float64(float32(p.at(point, axis)))
	case roundEachStep: // the conversions forbid fusing
		return float64(float32(point[0]*a[0]) + float32(point[1]*a[1]) + float32(point[2]*a[2]) + a[3])
	}
	return p.at(point, axis)
}

// extent returns a lightmap's size and where its first sample is. The size is
// zero if it would be over the limit.
func (b *bakedFace) extent(corners []Vertex, r rounding) (origin [2]float64, size [2]int32) {
	if b.size != [2]int32{} {
		return origin, b.size
	}
	for axis := range 2 {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range corners {
			v := r.project(&b.projection, corners[i].Position, axis)
			if v < low {
				low = v
			}
			if v > high {
				high = v
			}
		}
		origin[axis] = math.Floor(low / b.spacing)
		if n := math.Ceil(high/b.spacing) - origin[axis] + 1; n >= 1 && n <= maxLightmapSize {
			size[axis] = int32(n)
		}
	}
	return origin, size
}

// findRounding picks the arithmetic under which most lightmaps end where another starts.
func (l *loader) findRounding(faces []bakedFace, light lightSamples) rounding {
	starts := make(map[int]bool, len(faces))
	starts[len(light.rgb)/3*light.stride] = true
	for i := range faces {
		starts[int(faces[i].offset)] = true
	}
	var fits [roundings]int
	for i := range faces {
		b := &faces[i]
		if b.layers() == 0 {
			continue
		}
		for r := range roundings {
			_, size := b.extent(l.corners(&l.Faces[i]), r)
			samples := int(size[0]) * int(size[1]) * b.layers()
			// Some compilers pad each lightmap to four samples.
			if starts[int(b.offset)+samples*light.stride] || starts[int(b.offset)+(samples+3)&^3*light.stride] {
				fits[r]++
			}
		}
	}
	return rounding(slices.Index(fits[:], slices.Max(fits[:])))
}

// attachLightmaps lights every face. One whose lightmap does not fit is lit evenly.
func (l *loader) attachLightmaps(faces []bakedFace, light lightSamples) {
	if l.err != nil {
		return
	}
	r, broken := l.findRounding(faces, light), 0
	for i := range faces {
		f, b := &l.Faces[i], &faces[i]
		switch {
		case f.Vertices.Count == 0:
		case len(light.rgb) == 0 || b.selfLit && b.layers() == 0 || l.isSky(f):
			l.lightEvenly(f, NeutralLight)
		case b.layers() == 0: // no light reached it
			l.lightEvenly(f, 0)
		case !l.attachLightmap(f, b, r, light):
			l.lightEvenly(f, NeutralLight)
			broken++
		}
	}
	if broken > 0 {
		l.warn("the lightmaps of %d faces do not fit the map's light, so those are evenly bright; light the map again", broken)
	}
}

func (l *loader) isSky(f *Face) bool {
	return element(l, l.Materials, f.Material, "texture").Flags&SurfaceSky != 0
}

func (l *loader) attachLightmap(f *Face, b *bakedFace, r rounding, light lightSamples) bool {
	corners := l.corners(f)
	origin, size := b.extent(corners, r)
	at, bytes := int(b.offset)*3/light.stride, 3*int(size[0])*int(size[1])
	if bytes == 0 || max(size[0], size[1]) > maxLightmapSize || at+b.layers()*bytes > len(light.rgb) {
		return false
	}
	f.Lightmap = Lightmap{size[0], size[1], make([]LightLayer, b.layers())}
	for i := range f.Lightmap.Layers {
		f.Lightmap.Layers[i] = LightLayer{b.styles[i], light.rgb[at+i*bytes:][:bytes:bytes]}
	}
	for i := range corners {
		for axis := range 2 {
			corners[i].LightUV[axis] = float32(b.projection.at(corners[i].Position, axis)/b.spacing - origin[axis])
		}
	}
	return true
}

// scaledLight copies samples for which neutral leaves a texture as it is. The
// copy also lets the rest of the file go.
func scaledLight(rgb []byte, neutral int) []byte {
	out := make([]byte, len(rgb))
	for i, v := range rgb {
		out[i] = byte(min((int(v)*NeutralLight+neutral/2)/neutral, 255))
	}
	return out
}
