package bsp

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestOnlyFacesInFogLeaveThePlainPath(t *testing.T) {
	s := quake3Sample()
	mist := [64]byte(padded("mist", 64))
	s.lumps[quake3Fogs] = []quake3Fog{{Shader: mist, Brush: 7}, {Shader: mist, Side: 1}}
	edit[quake3Face](s, quake3Faces)[0].Fog = 1
	m := s.load(t, files{
		"scripts/fog.shader": []byte("mist { fogparms ( 1 0.5 0 ) 300 }"),
		"textures/floor.png": flatPNG(1, 1, color.NRGBA{9, 0, 0, 255}),
	})
	want(t, "volumes that have a brush", len(m.FogVolumes), 1)
	volume := m.FogVolumes[m.Faces[0].Fog-1]
	want(t, "colour and depth", volume.Colour.Vec4(volume.Opaque), mgl32.Vec4{1, 0.5, 0, 300})
	want(t, "surface", volume.Surface, floorPlanes()[1])
	want(t, "shader in fog", m.Materials[m.Faces[0].Material].Shader != nil, true)
	want(t, "shader in clear air", m.Materials[m.Faces[1].Material].Shader != nil, false)
}

func TestAFlareNeedsItsImage(t *testing.T) {
	s := quake3Sample()
	s.lumps[quake3Shaders] = append(edit[quake3Shader](s, quake3Shaders), quake3Shader{Name: [64]byte(padded("glare", 64))})
	edit[quake3Face](s, quake3Faces)[1] = quake3Face{Shader: 1, Kind: quake3Flare, Origin: mgl32.Vec3{1, 2, 3}, Colour: mgl32.Vec3{1, 0, 9}}
	with := files{
		"scripts/glare.shader": []byte("glare {\n{\nclampmap spot.tga\nblendfunc add\n}\n}"),
		"textures/floor.png":   flatPNG(1, 1, color.NRGBA{9, 0, 0, 255}),
	}
	m := s.load(t, with)
	want(t, "vertices and missing textures", int(m.Faces[1].Vertices.Count)+len(m.Summary.MissingTextures), 0)
	with["spot.png"] = with["textures/floor.png"]
	m = s.load(t, with)
	want(t, "flags", m.Materials[1].Flags, SurfaceFlare)
	want(t, "lamp", m.corners(&m.Faces[1])[3], Vertex{Position: mgl32.Vec3{1, 2, 3}, Light: color.RGBA{255, 0, 255, 255}})
}

func TestALineIsBlockedByTheFloorAndByAPatch(t *testing.T) {
	m := quake3Sample().load(t, nil)
	want(t, "over the floor", m.Blocked(mgl32.Vec3{10, 10, 8}, mgl32.Vec3{100, 30, 8}, Solid), false)
	want(t, "into the floor", m.Blocked(mgl32.Vec3{10, 10, 8}, mgl32.Vec3{20, 30, -8}, Solid), true)
	want(t, "through the ridge", m.Blocked(mgl32.Vec3{10, 10, 8}, mgl32.Vec3{200, 30, 8}, Solid), true)
}

func TestAScriptsLightmapIsWhiteOnAFaceWithoutOne(t *testing.T) {
	s := quake3Sample()
	edit[quake3Face](s, quake3Faces)[0].Lightmap = -3
	m := s.load(t, files{
		"scripts/floor.shader": []byte("textures/floor {\n{\nmap $lightmap\n}\n}"),
	})
	want(t, "light", [3]byte(m.Faces[0].Lightmap.Layers[0].RGB), [3]byte{255, 255, 255})
}
