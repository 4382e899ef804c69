package model

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/anim"
	"footfall/assets/builtin"
)

// flag is a textured triangle on two joints, with one clip.
const flag = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1]}],
"nodes":[{"mesh":0,"skin":0},{"children":[2],"scale":[1,1,1]},{"translation":[0,1,0]}],
"skins":[{"joints":[1,2]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"TEXCOORD_0":5},"indices":6,"material":0}]}],
"materials":[{"name":"Tint_Cloth","alphaMode":"MASK","extensions":{"KHR_materials_unlit":{}},
"pbrMetallicRoughness":{"baseColorFactor":[1,0.214,0,1],"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"uri":"art/my%20cloth.png"}],
"animations":[{"name":"wave","channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}],"samplers":[{"input":3,"output":4}]}],
"buffers":[{"uri":"flag.bin","byteLength":132}],"bufferViews":[{"buffer":0,"byteLength":132}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":0,"byteOffset":116,"componentType":5121,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":84,"componentType":5126,"count":2,"type":"SCALAR"},
{"bufferView":0,"byteOffset":92,"componentType":5126,"count":2,"type":"VEC3"},
{"componentType":5126,"count":3,"type":"VEC2"},
{"bufferView":0,"byteOffset":128,"componentType":5121,"count":3,"type":"SCALAR"}]}`

func flagBuffer() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{
		0, 0, 0, 1, 0, 0, 0, 1, 3, // positions
		1, 0, 0, 0, 0.2, 0.2, 0, 0, 0, 0, 0, 0, // weights, that do not all sum to 1
		0, 1, 0, 1, 0, 0.5, 1, 0, // times and translations
	})
	return append(data, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0)
}

func picture(width int) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, width, 2))) // a Buffer cannot fail
	return b.Bytes()
}

func flagFiles(text string) fstest.MapFS {
	return fstest.MapFS{
		"m/flag.gltf": {Data: []byte(text)}, "m/flag.bin": {Data: flagBuffer()}, "m/Art/My Cloth.PNG": {Data: picture(2)},
		"secret.bin": {Data: flagBuffer()},
	}
}

func mustLoad(t *testing.T, files fs.FS, name string) *Model {
	t.Helper()
	m, err := Load(FS(files), name)
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, m)
	return m
}

func TestMaterialsFilesAndHash(t *testing.T) {
	files := flagFiles("\ufeff" + strings.ReplaceAll(flag, "\n", "\r\n"))
	m := mustLoad(t, files, "m/flag.gltf")
	mesh := m.Meshes[0]
	if mat := mesh.Material; !mat.Tinted || !mat.Unlit || mat.Texture == nil || mesh.Vertices[0].Colour.G != 127 {
		t.Errorf("material %+v, vertex %+v", mat, mesh.Vertices[0])
	}
	if want := []string{"flag.gltf", "flag.bin", "art/my cloth.png"}; !slices.Equal(m.Files, want) || m.Name != "flag" {
		t.Errorf("%s was read from %q", m.Name, m.Files)
	}
	files["m/renamed.gltf"] = files["m/flag.gltf"]
	if mustLoad(t, files, "m/renamed.gltf").Hash != m.Hash {
		t.Error("the hash depends on the name")
	}
	files["m/Art/My Cloth.PNG"].Data = picture(4)
	if mustLoad(t, files, "m/flag.gltf").Hash == m.Hash {
		t.Error("the hash ignores the texture")
	}
}

func TestABadTextureIsOneWarning(t *testing.T) {
	for want, data := range map[string][]byte{"does not exist": nil, "not a PNG": []byte("GIF89a"), "8192": picture(9000)} {
		files := flagFiles(flag)
		if files["m/Art/My Cloth.PNG"].Data = data; data == nil {
			delete(files, "m/Art/My Cloth.PNG")
		}
		m := mustLoad(t, files, "m/flag.gltf")
		if m.Meshes[0].Material.Texture != nil || strings.Count(strings.Join(m.Warnings, "\n"), want) != 1 {
			t.Errorf("want %q, got %q", want, m.Warnings)
		}
	}
}

func TestAnyClipAnimates(t *testing.T) {
	rig := mustLoad(t, flagFiles(flag), "m/flag.gltf").Rig
	for _, speed := range []float32{0, 0.04, 0.2} {
		var a anim.Animator
		var before, after anim.Pose
		rig.Pose(a.State, &before)
		for range 15 {
			a.Step(rig, anim.Motion{Moved: mgl32.Vec2{speed, 0}, Elapsed: 25e6})
		}
		if rig.Pose(a.State, &after); after.Joint(1).Sub(before.Joint(1)).Len() < 0.05 {
			t.Errorf("moving %g m a tick, it is frozen: %+v", speed, a.State)
		}
	}
}

func TestAPropKeepsItsSizeAndTurnsUpright(t *testing.T) {
	m, err := LoadProp(FS(flagFiles(flag)), "m/flag.gltf")
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, m)
	if v := m.Meshes[0].Vertices; m.Rig != nil || v[1].Position != (mgl32.Vec3{0, 1, 0.5}) || v[2].Position != (mgl32.Vec3{3, 0, 1}) {
		t.Errorf("got %+v", v)
	}
}

func TestBadFilesAreRefusedInOneLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{flag, "", "not a glTF file"},
		{flag, flag[:300], "cut off"},
		{flag, "glTF\x02\x00\x00\x00\xff\x00\x00\x00\xeb\x00\x00\x00JSON{", "cut off"},
		{`"2.0"`, `"1.0"`, "export it as glTF 2"},
		{`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`, "gltf-transform"},
		{`"flag.bin"`, `"../secret.bin"`, "outside the model's folder"},
		{`"flag.bin"`, `"..%5Csecret.bin"`, "outside the model's folder"},
		{`"flag.bin"`, `"/secret.bin"`, "outside the model's folder"},
		{`"flag.bin"`, `"file:secret.bin"`, "outside the model's folder"},
		{`"flag.bin"`, `"lost.bin"`, `"lost.bin"`},
		{`"flag.bin","byteLength":132`, `"flag.bin","byteLength":9000000000`, "cut off"},
		{`"buffer":0,`, `"buffer":0,"byteOffset":9223372036854775807,`, "outside its buffer"},
		{`"count":3`, `"count":4611686018427387904`, "do not fit"},
		{`"count":3,"type":"VEC2"`, `"count":2000000000,"type":"VEC2"`, "limit of 67108864 numbers"},
		{`"byteOffset":128`, `"byteOffset":14`, "names vertex"},
		{`"joints":[1,2]`, `"joints":[1]`, "names joint 1 of 1"},
		{`"children":[2]`, `"children":[2,1]`, "loop"},
		{`"children":[2]`, `"children":[2,2]`, "two parents"},
		{`{"translation":[0,1,0]}`, `null`, "no node 2"},
		{`{"translation":[0,1,0]}`, strings.Repeat("{},", 5000) + "{}", "limit of 2048 nodes"},
		{`"scale":[1,1,1]`, `"scale":[0,0,0]`, "size is zero"},
		{`"scale":[1,1,1]`, `"scale":[1e300,1,1]`, "too large"},
		{`"output":4`, `"output":5`, "numbers to an element"},
		{`"output":4`, `"output":4,"interpolation":"CUBICSPLINE"`, "lacks keys"},
		{`"material":0`, `"material":0,"mode":1`, "no triangles"},
	} {
		_, err := Load(FS(flagFiles(strings.Replace(flag, c.old, c.new, 1))), "m/flag.gltf")
		if err == nil || !strings.HasPrefix(err.Error(), "m/flag.gltf: ") || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.60s: got %v, want %q", c.new, err, c.want)
		}
	}
	files := flagFiles(flag)
	binary.LittleEndian.PutUint32(files["m/flag.bin"].Data, math.Float32bits(float32(math.NaN())))
	if _, err := Load(FS(files), "m/flag.gltf"); err == nil || !strings.Contains(err.Error(), "NaN") {
		t.Errorf("NaN gives %v", err)
	}
}

func TestALinkDoesNotLeadOutOfTheFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, flagFiles(strings.Replace(flag, "flag.bin", "link.bin", 1))); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join("..", "secret.bin"), filepath.Join(dir, "m", "link.bin")); err != nil {
		t.Skip(err)
	}
	if _, err := LoadFile(filepath.Join(dir, "m", "flag.gltf")); err == nil || !strings.Contains(err.Error(), "link.bin") {
		t.Errorf("got %v", err)
	}
}

func builtInFiles(tb testing.TB, settings string) fstest.MapFS {
	data, err := fs.ReadFile(builtin.FS(), builtin.Character)
	if err != nil {
		tb.Fatal(err)
	}
	return fstest.MapFS{"a.glb": {Data: data}, "a.footfall.json": {Data: []byte(settings)}}
}

func TestSettingsOverrideWhatIsFound(t *testing.T) {
	sample, err := os.ReadFile("testdata/settings-1.json")
	if err != nil {
		t.Fatal(err)
	}
	m := mustLoad(t, builtInFiles(t, string(sample)), "a.glb")
	r := m.Rig
	idle, _ := r.ClipFor(anim.RoleIdle)
	walk, _ := r.ClipFor(anim.RoleWalk)
	_, runs := r.ClipFor(anim.RoleRun)
	fall, falls := r.ClipFor(anim.RoleFall)
	if r.Clips()[idle].Name != "aim" || runs || !falls || fall != 0 || r.Facing() != 180 || len(m.Files) != 2 ||
		mgl32.Abs(r.Scale()-1.2/1.75) > 0.04 || mgl32.Abs(r.Clips()[walk].Speed/r.Scale()-2) > 1e-3 {
		t.Errorf("scale %g, facing %g, clips %+v", r.Scale(), r.Facing(), r.Clips())
	}
	for text, want := range map[string]string{
		`{}`: `"version": 1`, `{"version":2,"wings":2}`: "newer", `{"version":1,"tallness":2}`: "tallness",
		`{"version":1,"height":-1}`: "metres", `{"version":1,"roles":{"trot":"run"}}`: "not a role",
		`{"version":1,"roles":{"run":"#99"}}`: "no clip", `{"version":1,"speeds":{"run":0}}`: "above 0",
	} {
		if _, err := Load(FS(builtInFiles(t, text)), "a.glb"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a.footfall.json") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

// loadsOrSaysWhy holds for any bytes at all.
func loadsOrSaysWhy(t *testing.T, files fs.FS, name string) {
	for _, load := range []func(Files, string) (*Model, error){Load, LoadProp} {
		if m, err := load(FS(files), name); err == nil {
			checkSound(t, m)
		} else if strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("%q is not one plain line", err)
		}
	}
}

func TestAnyNumberMayBeWrong(t *testing.T) {
	numbers := regexp.MustCompile(`[:\[,]\d+(\.\d+)?`).FindAllStringIndex(flag, -1)
	wrong := []string{"0", "1", "2", "3", "-1", "7", "131", "5122", "5125", "1e11", "1e-20", "4294967296", "null"}
	rapid.Check(t, func(r *rapid.T) {
		at := rapid.SampledFrom(numbers).Draw(r, "place")
		loadsOrSaysWhy(t, flagFiles(flag[:at[0]+1]+rapid.SampledFrom(wrong).Draw(r, "number")+flag[at[1]:]), "m/flag.gltf")
	})
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(flag), flagBuffer(), []byte(`{"version":1,"roles":{"walk":"wave"},"speeds":{"walk":1}}`))
	f.Add([]byte(strings.NewReplacer(
		`"output":4`, `"output":4,"interpolation":"STEP"`, `"wave"`, `"run"`, `,"skin":0`, `,"weights":[0.5]`,
		`"material":0`, `"material":0,"mode":5,"targets":[{"POSITION":0}]`,
		`"type":"VEC2"`, `"type":"VEC2","sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}`,
	).Replace(flag)), flagBuffer(), []byte(`{"version":1}`))
	f.Fuzz(func(t *testing.T, text, buffer, settings []byte) {
		files := flagFiles(string(text))
		files["m/flag.bin"].Data, files["m/flag.footfall.json"] = buffer, &fstest.MapFile{Data: settings}
		loadsOrSaysWhy(t, files, "m/flag.gltf")
	})
}

// FuzzCharacter damages a whole humanoid, to reach the code that finds limbs
// and plants feet. Each four bytes of input are an offset and a new byte.
func FuzzCharacter(f *testing.F) {
	f.Add([]byte{0x10, 0x04, 0, '7', 0xff, 0xff, 0x02, 0x7f})
	f.Fuzz(func(t *testing.T, damage []byte) {
		files := builtInFiles(t, `{"version":1}`)
		data := files["a.glb"].Data
		for ; len(damage) >= 4; damage = damage[4:] {
			data[int(binary.LittleEndian.Uint32(damage)&0xffffff)%len(data)] = damage[3]
		}
		loadsOrSaysWhy(t, files, "a.glb")
	})
}
