package library

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"footfall/assets/model"
)

// download is a game folder into which a character has been unzipped. Its texture is
// two folders above it.
func download(t *testing.T) fstest.MapFS {
	t.Helper()
	var skin bytes.Buffer
	if err := png.Encode(&skin, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{"textures/skin.png": {Data: skin.Bytes()}, "models/parts/bolt.glb": {}, "models/hero/scene.gltf": {Data: []byte(`{
"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"scenes":[{"nodes":[0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"textures":[{"source":0}],"images":[{"uri":"../../textures/skin.png"}],
"buffers":[{"byteLength":9,"uri":"data:;base64,AAAAAQAAAAIB"}],"bufferViews":[{"buffer":0,"byteLength":9}],
"accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"},{"componentType":5126,"count":3,"type":"VEC2"}]}`)}}
}

func TestAnUnzippedCharacterIsKnownByItsFolderToHostAndGuest(t *testing.T) {
	folder, archive := t.TempDir(), filepath.Join(t.TempDir(), "hero.pk3")
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for _, err := range []error{os.CopyFS(folder, download(t)), w.AddFS(download(t)), w.Close(), os.WriteFile(archive, zipped.Bytes(), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	check := func(how string, m *model.Model, err error) {
		t.Helper()
		if err != nil || ModelName(m) != "hero" || m.Meshes[0].Material.Texture == nil {
			t.Fatalf("%s: %+v, %v", how, m, err)
		}
	}
	for _, c := range [][2]string{{folder, "hero"}, {archive, "models/hero"}, {archive, filepath.Join(folder, "models", "hero", "scene.gltf")}} {
		host := bare(t, c[0])
		if names := host.Characters(); !slices.Contains(names, "hero") || slices.Contains(names, "bolt") || slices.Contains(names, "scene") {
			t.Errorf("%s offers %q", c[0], names)
		}
		m, err := host.LoadModel(c[1])
		check(c[1], m, err)
		bundle, err := BundleModel(m)
		if err != nil {
			t.Fatal(err)
		}
		m, err = (&Fetcher{Library: bare(t), Supplier: &shelf{Bundle: bundle}}).Model("hero", ModelHash(m)).Wait()
		check("fetched "+c[1], m, err)
	}
}
