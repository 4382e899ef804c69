package mapc_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/mapc"
)

// stripes is 128 texels square, and opaque in the first half of each period along X.
func stripes(t *testing.T, period int) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		if i%period < period/2 {
			img.SetNRGBA(i%128, i/128, color.NRGBA{99, 99, 99, 255})
		}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: out.Bytes()}
}

func TestAMasksOpaqueTexelsCastShadows(t *testing.T) {
	files := textures()
	files.AddFS("masks", fstest.MapFS{"textures/{wide.png": stripes(t, 128), "textures/{fine.png": stripes(t, 2)})
	// light returns that on the floor under a wide bar and under a wide gap, and on the plate.
	light := func(class, texture string, keys ...string) vec {
		text := room("sky", "_sunlight=200", "_bounce=0", "_dirt=0") +
			entity(class, append(keys, box(vec{-200, -200, 64}, vec{200, 200, 68}, texture))...)
		result, err := mapc.Compile(t.Context(), "a.map", []byte(text), mapc.Options{Fast: true, Files: files})
		if err != nil {
			t.Fatal(err)
		}
		l := load(t, result)
		return vec{l.floorLight(-96, 9)[0], l.floorLight(-32, 9)[0], l.light(vec{-96, 9, 68}, vec{0, 0, 1}, 0)[0]}
	}
	full := light("func_detail_fence", "{wide")[0]
	for name, c := range map[string]struct{ got, want vec }{
		"bars":               {light("func_detail", "{wide"), vec{0, 1, 1}},
		"a fine mesh":        {light("func_group", "{fine"), vec{0.5, 0.5, 1}},
		"no shadow asked":    {light("func_detail", "{wide", "_shadow=-1"), vec{1, 1, 1}},
		"a fence that asks":  {light("func_detail_fence", "{wide", "_shadow=1"), vec{0, 1, 1}},
		"foliage that asks":  {light("func_detail_illusionary", "{fine", "_shadow=1", "_mirrorinside=1"), vec{0.5, 0.5, 1}},
		"a door":             {light("func_door", "{wide"), vec{1, 1, 1}},
		"a door that asks":   {light("func_door", "{wide", "_shadow=1"), vec{0, 1, 1}},
		"translucent, still": {light("func_detail", "{wide 0 0 0 1 1 0 16 0"), vec{1, 1, 1}},
	} {
		if got := c.got.Mul(1 / full); full < 50 || !got.ApproxFuncEqual(c.want, func(a, b float32) bool { return mgl32.Abs(a-b) < 0.06 }) {
			t.Errorf("%s: the shares of %v are %v, want %v", name, full, got, c.want)
		}
	}
}
