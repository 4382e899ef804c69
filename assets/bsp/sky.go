package bsp

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
)

// hasSky reports whether a sky material satisfies a test.
func (l *loader) hasSky(test func(Material) bool) bool {
	return slices.ContainsFunc(l.Materials, func(m Material) bool { return m.Flags&SurfaceSky != 0 && test(m) })
}

// readSkyBox loads the named box for a map that has sky, from any of the
// folders. Without it, sky surfaces show their own textures if
// those are fit to be seen, and otherwise a plain gradient.
func (l *loader) readSkyBox(name string, ownTextures bool, folders ...string) {
	if !l.hasSky(func(Material) bool { return true }) {
		return
	}
	if name != "" {
		l.SkyBox = l.findSkyBox(name, folders)
		if l.SkyBox != nil {
			return
		}
		l.Summary.MissingSky = name
		l.warn("the sky box is missing; put %s%.64srt.tga, and lf, ft, bk, up and dn, in a --game folder", folders[0], name)
	}
	if !ownTextures || !l.hasSky(func(m Material) bool { return len(m.Frames) > 0 }) {
		l.SkyBox = gradientSky()
		if name == "" {
			l.warn("the sky has no picture, so it is plain; name a sky box in worldspawn, or add its texture with --game")
		}
	}
}

// findSkyBox returns nil if no side is there. Skies often leave out one that is never
// seen, and then a built-in sky of the same name does not fill the gap.
func (l *loader) findSkyBox(name string, folders []string) *SkyBox {
	suffixes := [...]string{"rt", "lf", "bk", "ft", "up", "dn"}
	var stems [len(suffixes)][]string
	lowest := assets.BuiltIn
	for i, suffix := range suffixes {
		for _, folder := range folders {
			stems[i] = append(stems[i], folder+name+suffix, folder+name+"_"+suffix)
		}
		if files := l.images.imageFiles(stems[i]...); len(files) > 0 && files[0].Layer != assets.BuiltIn {
			lowest = assets.BuiltIn + 1
		}
	}
	var box SkyBox
	var sides sync.WaitGroup
	for i := range box {
		sides.Go(func() {
			if img, _ := l.images.imageFrom(lowest, stems[i]...); img != nil {
				box[i] = &Texture{Name: printable(stems[i][0]), Image: img}
			}
		})
	}
	sides.Wait()
	found := cmp.Or(box[:]...)
	if found == nil {
		return nil
	}
	for i := range box {
		box[i] = cmp.Or(box[i], found)
	}
	return &box
}

// gradientSky is a clear day: pale at the horizon and blue overhead.
func gradientSky() *SkyBox {
	const size = 64
	view := func(rise func(v float32) float32) *Texture {
		img := image.NewNRGBA(image.Rect(0, 0, size, size))
		for y := range size {
			for x := range size {
				u, v := 2*(float32(x)+0.5)/size-1, 1-2*(float32(y)+0.5)/size
				up := max(rise(v), 0) / mgl32.Vec3{u, v, 1}.Len()
				img.SetNRGBA(x, y, color.NRGBA{uint8(176 - 104*up), uint8(192 - 72*up), uint8(208 - 24*up), 255})
			}
		}
		return &Texture{Name: "sky", Image: img}
	}
	side := view(func(v float32) float32 { return v })
	return &SkyBox{side, side, side, side, view(func(float32) float32 { return 1 }), view(func(float32) float32 { return -1 })}
}
