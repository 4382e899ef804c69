package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
)

// roof is two triangles that share a ridge and have no normals. The first shows the left of
// skin.png, which is opaque, and the second the right, which is not.
func roof(material, more string) fstest.MapFS {
	buffer, _ := binary.Append(nil, binary.LittleEndian, []float32{
		0, 1, 0, 0, 1, 1, -1, 0, 0, 1, 0, 0, // positions
		0.1, 0.1, 0.1, 0.9, 0.2, 0.5, 0.9, 0.5, // UVs
	})
	skin := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range 32 * 32 {
		skin.SetNRGBA(i%32, i/32, color.NRGBA{0, 200, 0, uint8(255 - i%32/16*155)})
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, skin) // a Buffer cannot fail
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"scenes":[{"nodes":[0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"indices":2,"material":0}]}],"materials":[{%s}],
"textures":[{"source":0},{"source":0,"sampler":0},{"extensions":{"EXT_texture_webp":{"source":1}}},{"source":2}],
"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728}],
"images":[{"uri":"skin.png"},{"uri":"data:image/webp;base64,%s"},{"uri":"../textures/skin.png"}],
"buffers":[{"byteLength":86,"uri":"data:application/octet-stream;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":86}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC2"},
{"bufferView":0,"byteOffset":80,"componentType":5121,"count":6,"type":"SCALAR"}]%s}`,
		material, lossyWebP, base64.StdEncoding.EncodeToString(append(buffer, 0, 2, 1, 0, 1, 3)), more)
	return fstest.MapFS{"models/roof.gltf": {Data: []byte(text)}, "models/skin.png": {Data: encoded.Bytes()}, "textures/skin.png": {Data: encoded.Bytes()}}
}

// lossyWebP is a square of red 10, green 240 and blue 10.
const lossyWebP = "UklGRj4AAABXRUJQVlA4IDIAAAAQAgCdASoIAAgAAMASJaACdLoB+AH6AAPIAP7sSd/+zElBwDL/sxT/+EYq4pS//wdYAA=="

// describe says how each mesh is drawn, and how many triangles it has.
func describe(m *Model) string {
	var meshes []string
	for _, mesh := range m.Meshes {
		mat, c := mesh.Material, mesh.Vertices[0].Colour
		words := []string{fmt.Sprintf("%d #%02x%02x%02x%02x", len(mesh.Indices)/3, c.R, c.G, c.B, c.A)}
		for _, w := range []struct {
			word string
			set  bool
		}{
			{"textured", mat.Texture != nil}, {fmt.Sprint("cutoff ", mat.Cutoff), mat.Masked}, {"blended", mat.Blended},
			{fmt.Sprintf("emits %.2f", mat.Emissive), mat.Emissive != mgl32.Vec3{}}, {"by a texture", mat.EmissiveTexture != nil},
			{fmt.Sprint("wrap ", mat.Wrap), mat.Wrap != [2]Wrap{}}, {"pixelated", mat.Pixelated}, {"two-sided", mat.TwoSided}, {"unlit", mat.Unlit},
		} {
			if w.set {
				words = append(words, w.word)
			}
		}
		meshes = append(meshes, strings.Join(words, " "))
	}
	return strings.Join(meshes, "; ")
}

func TestMaterialsAreReadAsAViewerReadsThem(t *testing.T) {
	base := func(alpha float32, texture int) string {
		return fmt.Sprintf(`"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,%g],"baseColorTexture":{"index":%d}}`, alpha, texture)
	}
	const unlit = `"extensions":{"KHR_materials_unlit":{}}`
	for _, c := range []struct{ material, more, want string }{
		{base(0.2, 0), "", "2 #ffffffff textured"},
		{base(1, 0) + `,"alphaMode":"BLEND"`, "", "1 #ffffffff textured; 1 #ffffffff textured blended"},
		{base(0.2, 0) + `,"alphaMode":"BLEND"`, "", "2 #ffffff33 textured blended"},
		{`"alphaMode":"BLEND","doubleSided":true`, "", "2 #ffffffff two-sided"},
		{base(1, 0) + `,"alphaMode":"MASK"`, "", "1 #ffffffff textured; 1 #ffffffff textured cutoff 128"},
		{base(0.5, 0) + `,"alphaMode":"MASK","alphaCutoff":0.1`, "", "1 #ffffffff textured; 1 #ffffffff textured cutoff 51"},
		{base(1, 0) + `,"alphaMode":"MASK","alphaCutoff":0`, "", "2 #ffffffff textured"},
		{base(0.4, 0) + `,"alphaMode":"MASK"`, "", ""},
		{base(1, 1), "", "2 #ffffffff textured wrap [1 2] pixelated"},
		{base(1, 3), "", "2 #ffffffff textured"},
		{`"emissiveFactor":[1,0.214,0]`, "", "2 #ffffffff emits [1.00 0.50 0.00]"},
		{`"emissiveTexture":{"index":0}`, "", "2 #ffffffff"},
		{`"emissiveFactor":[0,1,0],"emissiveTexture":{"index":1},"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5}}`, "",
			"2 #ffffffff emits [0.00 2.01 0.00] by a texture wrap [1 2] pixelated"},
		{`"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0,0,1],"diffuseTexture":{"index":0}}}`, "", "2 #ff0000ff textured"},
		{`"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`, "", "2 #ffffff4d blended"},
		{unlit, "", "2 #ffffffff unlit"},
		{`"extensions":{"KHR_materials_unlit":{},"VRMC_materials_mtoon":{}}`, "", "2 #ffffffff"},
		{unlit, `,"extensions":{"VRM":{"materialProperties":[{"shader":"VRM/MToon","textureProperties":{"_MainTex":0},
"floatProperties":{"_BlendMode":2,"_CullMode":0},"vectorProperties":{"_Color":[0.2,0.4,1,0.6],"_EmissionColor":[0.5,0,0,1]}}]}}`,
			"2 #3366ff99 textured blended emits [0.50 0.00 0.00] two-sided"},
	} {
		m, err := LoadProp(FS(roof(c.material, c.more)), "models/roof.gltf")
		if err != nil {
			t.Fatalf("%s: %v", c.material, err)
		}
		if got := describe(m); got != c.want || len(m.Warnings) > 0 {
			t.Errorf("%s:\n got %s %q\nwant %s", c.material, got, m.Warnings, c.want)
		}
	}
}

func TestALossyWebPKeepsItsColour(t *testing.T) {
	m := mustLoad(t, roof(`"pbrMetallicRoughness":{"baseColorTexture":{"index":2}}`, `,"extensionsRequired":["EXT_texture_webp"]`), "models/roof.gltf")
	c := m.Meshes[0].Material.Texture.NRGBAAt(3, 3)
	if apart := (mgl32.Vec3{float32(c.R) - 10, float32(c.G) - 240, float32(c.B) - 10}); apart.Len() > 5 {
		t.Errorf("it is %v", c)
	}
}

func TestWithoutNormalsEachTriangleIsFlat(t *testing.T) {
	mesh := mustLoad(t, roof("", ""), "models/roof.gltf").Meshes[0]
	for i, index := range mesh.Indices {
		want := mgl32.Vec3{float32(i/3*2 - 1), 1, 0}.Normalize()
		if got := mesh.Vertices[index].Normal; got.Sub(want).Len() > 1e-5 {
			t.Errorf("corner %d has the normal %v, want %v", i, got, want)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for name, want := range map[string]string{
		"KHR_draco_mesh_compression": "gltf-transform/cli copy", "KHR_texture_basisu": "gltf-transform/cli ktxdecompress", "ACME_voxels": "export it without",
	} {
		_, err := Load(FS(roof("", `,"extensionsRequired":["`+name+`"]`)), "models/roof.gltf")
		if err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	m := mustLoad(t, roof("", `,"extensionsRequired":["KHR_materials_sheen"]`), "models/roof.gltf")
	if !strings.Contains(strings.Join(m.Warnings, ""), "KHR_materials_sheen") {
		t.Errorf("warnings: %q", m.Warnings)
	}
	for _, start := range []string{"Kaydara FBX Binary  \x00\x1a\x00", "; FBX 7.4.0 project file\n"} {
		if _, err := Load(FS(fstest.MapFS{"a.fbx": {Data: []byte(start)}}), "a.fbx"); err == nil || !strings.Contains(err.Error(), "assimp export") {
			t.Errorf("%q: %v", start, err)
		}
	}
}

func TestOnlyPicturesInTheGameFolderAreReadFromAbove(t *testing.T) {
	const material = `"pbrMetallicRoughness":{"baseColorTexture":{"index":3}}`
	for _, c := range []struct {
		folder, uri string
		game, read  bool
	}{
		{"models", "../textures/skin.png", false, true}, {"cast", "../textures/skin.png", true, true}, {"cast", "../textures/skin.png", false, false},
		{"models", "../server.cfg", true, false}, {"models", "../../outside.png", true, false},
	} {
		dir, files := t.TempDir(), roof(material, "")
		text, skin := strings.Replace(string(files["models/roof.gltf"].Data), "../textures/skin.png", c.uri, 1), files["models/skin.png"]
		if err := os.CopyFS(dir, fstest.MapFS{
			"game/" + c.folder + "/roof.gltf": {Data: []byte(text)}, "game/textures/skin.png": skin, "game/server.cfg": skin, "outside.png": skin,
		}); err != nil {
			t.Fatal(err)
		}
		var games []string
		if c.game {
			games = append(games, filepath.Join(dir, "game"))
		}
		m, err := LoadFile(filepath.Join(dir, "game", c.folder, "roof.gltf"), games...)
		if err != nil {
			t.Fatal(err)
		}
		if read := len(m.Files) == 2; read != c.read || read != (m.Meshes[0].Material.Texture != nil) || read == strings.Contains(m.Warnings[0], "outside") {
			t.Errorf("%+v: read %q, with warnings %q", c, m.Files, m.Warnings)
		}
	}
}

// The corpus has compressed copies of other models, which must move as those do.
func TestCompressedModelsMatchTheirOriginals(t *testing.T) {
	root := filepath.Dir(assettest.Corpus(t, "characters"))
	for packed, original := range map[string]string{
		"robot_gltfpack_cc.glb": "humanoids/RobotExpressive.glb", "kenney_optimize.glb": "humanoids/kenney_soldier/kenney_soldier.glb",
	} {
		var models [2]*Model
		for i, file := range []string{"characters/packed/" + packed, "models/" + original} {
			var err error
			if models[i], err = LoadFile(filepath.Join(root, file)); err != nil {
				t.Fatal(err)
			}
		}
		checkSound(t, models[0])
		low, high := walkingExtent(models[0])
		if wantLow, wantHigh := walkingExtent(models[1]); low.Sub(wantLow).Len() > 0.03 || high.Sub(wantHigh).Len() > 0.03 {
			t.Errorf("%s walks within %v to %v, and its original %v to %v", packed, low, high, wantLow, wantHigh)
		}
	}
}

func walkingExtent(m *Model) (low, high mgl32.Vec3) {
	var pose anim.Pose
	m.Rig.Pose(anim.State{Speed: anim.WalkSpeed, Phase: 0.3}, &pose)
	for _, mesh := range m.Meshes {
		for _, v := range mesh.Vertices {
			at, _ := v.skinned(pose.Skin())
			for i, x := range at {
				low[i], high[i] = min(low[i], x), max(high[i], x)
			}
		}
	}
	return low, high
}

func FuzzMaterials(f *testing.F) {
	const compressed = `{"buffer":0,"byteLength":86,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteLength":86,"byteStride":4,"count":22,"mode":"ATTRIBUTES"}}}`
	f.Add(`"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorTexture":{"index":1}},"emissiveFactor":[1,1,1],"emissiveTexture":{"index":2}`, "")
	f.Add(`"alphaMode":"MASK","alphaCutoff":2`, "")
	f.Add(`"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1],"diffuseTexture":{"index":3}}}`, `,"bufferViews":[`+compressed+`]`)
	f.Add(``, `,"extensions":{"VRM":{"materialProperties":[{"shader":"VRM/MToon","textureProperties":{"_MainTex":0,"_EmissionMap":1},
"floatProperties":{"_BlendMode":1,"_Cutoff":0.3},"vectorProperties":{"_EmissionColor":[1,1,1,1]}}]}}`)
	f.Fuzz(func(t *testing.T, material, more string) { loadsOrSaysWhy(t, roof(material, more), "models/roof.gltf") })
}
